"""Machine code is kept on disk. A child process compiles it, since numba holds the GIL for seconds."""

import atexit
import hashlib
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
from numba.core import event

from core import numeric
from core.fast.jit import CONFIG
from core.fast.kernels import Kernels, compiled

# A process that ends while another of its threads is inside LLVM may crash, so the exit takes this too.
_READING = threading.Lock()
atexit.register(_READING.acquire, timeout=2)

_PACKAGE = Path(__file__).resolve().parent
_COMPILE = "import sys; sys.path.append(sys.argv[1]); import core.fast.kernels as k; k.compiled(sys.argv[2])"


class _NotCached(Exception):
    pass


class _NoCompiling(event.Listener):
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__ == compiled.__module__:
            raise _NotCached

    def on_end(self, ended: Any) -> None:
        pass


@contextmanager
def folder() -> Iterator[Path]:
    """The user's cache, or a temporary folder where that cannot be written."""
    # numba notices a change to a function's own file, but not to what it calls.
    sources = [*sorted(_PACKAGE.glob("*.py")), Path(numeric.__file__)]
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
    child = subprocess.run(
        [sys.executable, "-P", "-c", _COMPILE, str(_PACKAGE.parent.parent), str(folder)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if kernels := read(folder):
        return kernels
    raise RuntimeError(f"compiling ended with status {child.returncode} and left no code")


def _writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "writable").touch()
    except OSError:
        return False
    return True
