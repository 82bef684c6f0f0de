"""Machine code is kept on disk. A child process compiles it, since numba holds the GIL for seconds."""

import atexit
import hashlib
import secrets
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from numba.core import event

from core.base import grid, numeric, portable
from core.fast.jit import CONFIG
from core.fast.kernels import Kernels, compiled
from core.model import criterion, target, tree
from core.process.child import start_python

# A process that ends while another of its threads is inside LLVM may crash, so the exit takes this too.
_READING = threading.Lock()
atexit.register(_READING.acquire, timeout=2)

_PACKAGE = Path(__file__).resolve().parent
# Of several processes that find the cache empty, one compiles, and the others then find its code.
_TAKE_TURN = "from filelock import FileLock; turn = FileLock(sys.argv[2] + '/lock'); turn.acquire(); "
_COMPILE = "from core.fast.kernels import compiled; compiled(sys.argv[2])"


class _NotCached(Exception):
    pass


class _NoCompiling(event.Listener):
    def on_start(self, started: Any) -> None:
        if str(started.data["dispatcher"].py_func.__module__).startswith("core.fast."):
            raise _NotCached

    def on_end(self, ended: Any) -> None:
        pass


@contextmanager
def folder() -> Iterator[Path]:
    """The user's cache, or a temporary folder where that cannot be written."""
    # numba notices a change to a function's own file, but not to what it calls or to its constants.
    sources = sorted(_PACKAGE.rglob("*.py"))
    sources += [Path(str(each.__file__)) for each in (criterion, grid, numeric, portable, target, tree)]
    version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    usual = Path(CONFIG.CACHE_DIR or platformdirs.user_cache_dir("boostgui"), f"kernels-{version}")
    if _writable(usual):
        yield usual.resolve()
    else:
        with tempfile.TemporaryDirectory(prefix="boostgui-", ignore_cleanup_errors=True) as temporary:
            yield Path(temporary)


def read(folder: Path) -> Kernels | None:
    """None where the folder holds no code for this processor and this numba."""
    try:
        with _READING, event.install_listener("numba:compile", _NoCompiling()):
            return compiled(str(folder))
    except _NotCached:
        return None
    except Exception:  # unpickling a damaged file can raise anything
        shutil.rmtree(folder, ignore_errors=True)
        return None


def fill(folder: Path) -> Kernels:
    """The child finishes even if this process ends first, so that short commands gain from it next time."""
    nowhere = subprocess.DEVNULL
    # In a session of its own, Ctrl-C and the closing of the terminal pass it by, as they do on Windows.
    child = start_python(
        _TAKE_TURN + _COMPILE, str(folder), stdin=nowhere, stdout=nowhere, start_new_session=True
    )
    status = child.wait()
    if kernels := read(folder):
        return kernels
    raise RuntimeError(f"compiling ended with status {status} and left no code")


def _writable(folder: Path) -> bool:
    """Not with tempfile, which numba uses: on Windows it tries a forbidden folder for ever."""
    probe = folder / secrets.token_hex(4)
    try:
        probe.mkdir(parents=True)
        probe.rmdir()
    except OSError:
        return False
    return True
