# Sourced by start and test. Makes .venv, and on Debian or Ubuntu installs the system libraries that Qt lacks.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
python="$root/.venv/bin/python"

apt_install() {
    if ! command -v apt-get >/dev/null; then
        echo "Please install your system's equivalent of these Debian packages: $*" >&2
        return
    fi
    echo "Installing $*" >&2
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Asked from another folder: here, pyenv would insist on the version that .python-version pins for uv.
suitable_python() (
    cd /
    for name in python3 python3.13 python3.12 python3.11; do
        "$name" -c 'import sys; assert 11 <= sys.version_info[1] <= 13; print(sys.executable)' 2>/dev/null && break
    done
    true
)

make_environment() {
    if command -v uv >/dev/null; then
        uv venv -q --allow-existing --python '>=3.11,<3.14' "$root/.venv"
        uv pip install -q --compile-bytecode --python "$python" -e "$root[test]"
        return
    fi
    base=$(suitable_python)
    if [ -z "$base" ] || ! "$base" -c 'import ensurepip' 2>/dev/null; then
        apt_install "$(basename "${base:-python3}")-venv"
        base=$(suitable_python)
    fi
    if [ -z "$base" ]; then
        echo "boostgui needs Python 3.11 to 3.13. Install it, or uv (https://docs.astral.sh/uv/), and try again." >&2
        exit 1
    fi
    "$base" -m venv "$root/.venv"
    "$python" -m pip install -q --disable-pip-version-check -e "$root[test]"
}

# The copy says which requirements the environment was made for.
if ! cmp -s "$root/pyproject.toml" "$root/.venv/made-for.toml"; then
    echo "Setting up .venv. This takes a minute or two, once." >&2
    make_environment
    cp "$root/pyproject.toml" "$root/.venv/made-for.toml"
fi

if [ "$(uname)" = Linux ]; then
    missing=$("$python" -P -m boostgui.cli.system_libraries)
    [ -z "$missing" ] || apt_install $missing
fi
