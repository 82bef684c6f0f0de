"""Run a generator in a child process: for work that cannot poll for a stop, or that may crash.

This is no sandbox. The child has the user's own rights.
"""

import copyreg
import dataclasses
import os
import pickle
import queue
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, TypeVar

import cloudpickle

from core.base.errors import InputError
from core.process import progress

Item = TypeVar("Item")

# For guarded code. Where it is handed much data, the limit on memory grows with that.
MOST_MEMORY, MOST_FILE_BYTES = 2 * 10**9, 10**9
_MEMORY_PER_BYTE_HANDED = 20
_WEIGHING_SECONDS = 0.2
_QUIET_SECONDS = 0.05  # between a child's reports of progress
# The child takes this very `core`, though a student's core.py or another install may be on its path.
_IMPORT_CORE = """
import importlib.machinery, importlib.util, sys
spec = importlib.machinery.PathFinder.find_spec("core", sys.argv[1:2])
sys.modules["core"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["core"])
"""

serving = False  # whether this process is such a child


class ChildCrashed(InputError):
    """The process ended in the middle of its work."""


class FilledMemory(ChildCrashed):
    """Guarded code was ended for it."""


def start_python(code: str, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    """The arguments are `sys.argv[2:]`, the options Popen's. -P keeps the working folder off the path."""
    root = str(Path(__file__).parents[2])  # links stay, since numba names its cache after the path
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _IMPORT_CORE + code, root, *arguments],
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def in_child(
    function: Callable[..., Iterable[Item]], *arguments: Any, guarded: bool = False
) -> Generator[Item, None, None]:
    """Yield the items of `function(*arguments)`, and pass on its progress.

    Closing or cancelling this ends the process, and every process that it has started. `guarded` is for
    someone's code, which must not fill the memory or the disk.
    """
    # A process that is killed cannot remove its own temporary files.
    with tempfile.TemporaryDirectory(prefix="boostgui-", ignore_cleanup_errors=True) as scratch:
        yield from _in_child(function, arguments, scratch, guarded)


def _in_child(
    function: Callable[..., Iterable[Item]], arguments: tuple[Any, ...], scratch: str, guarded: bool
) -> Generator[Item, None, None]:
    from core.process.offspring import Offspring  # psutil is slow to import

    request: list[bytes] = []  # in pieces, so that large arrays are not copied
    _WithoutCaches(SimpleNamespace(write=request.append), pickle.HIGHEST_PROTOCOL).dump((function, arguments))
    most_memory = MOST_MEMORY + _MEMORY_PER_BYTE_HANDED * sum(memoryview(each).nbytes for each in request)
    pipe, mark = subprocess.PIPE, f"BOOSTGUI_CHILD_{secrets.token_hex(8).upper()}"
    child = start_python(
        f"from core.process.child import serve; serve({mark!r}, {MOST_FILE_BYTES if guarded else None})",
        stdin=pipe,
        stdout=pipe,
        start_new_session=True,
        env=os.environ | {mark: "1", "TMPDIR": scratch},
    )
    offspring, weighed = Offspring(child.pid, mark), time.monotonic()
    messages: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
    talker = threading.Thread(target=_talk, args=(child, request, messages), daemon=True)
    talker.start()
    try:
        while True:
            if guarded and time.monotonic() > weighed + _WEIGHING_SECONDS:
                if offspring.memory() > most_memory:
                    raise FilledMemory(
                        f"It took more than {most_memory / 1e9:.2g} GB of memory, and was stopped."
                    )
                weighed = time.monotonic()
            try:
                kind, value = messages.get(timeout=progress.POLL_SECONDS)
            except queue.Empty:
                kind, value = "progress", ()
            if kind == "progress":
                progress.report(*value)
                continue
            if kind == "done":
                return
            if kind == "error":
                raise value
            if kind == "gone":
                break
            yield value
    finally:
        offspring.end()
        child.kill()
        child.wait()
        # A process that got away may hold the pipe open for ever.
        talker.join(1)
    raise ChildCrashed(f"The process that ran the code ended abruptly (status {child.returncode}).")


def call_in_child(function: Callable[..., Item], *arguments: Any) -> Item:
    """`function(*arguments)`, in such a way that it can be cancelled at any moment."""
    (outcome,) = in_child(lambda: [function(*arguments)])
    return outcome


class _WithoutCaches(cloudpickle.Pickler):  # type: ignore[misc]
    """Records and local functions go without their caches, which another thread may be filling just now."""

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if hasattr(kind, "cache_info") and "<locals>" in value.__qualname__:
            return _cached, (value.__wrapped__, value.cache_parameters()["maxsize"])
        if not (
            dataclasses.is_dataclass(kind)
            and hasattr(value, "__dict__")
            and (kind.__reduce__, kind.__getstate__) == (object.__reduce__, object.__getstate__)
        ):
            return super().reducer_override(value)
        state = {
            name: each
            for name, each in vars(value).copy().items()
            if not isinstance(getattr(kind, name, None), cached_property)
        }
        return copyreg.__newobj__, (kind,), state  # type: ignore[attr-defined]


def _cached(function: Callable[..., Item], size: int | None) -> Callable[..., Item]:
    return lru_cache(size)(function)


def _talk(
    child: "subprocess.Popen[bytes]", request: list[bytes], messages: "queue.SimpleQueue[tuple[str, Any]]"
) -> None:
    assert child.stdin and child.stdout
    try:
        with suppress(OSError), child.stdin, child.stdout:
            child.stdin.writelines(request)
            child.stdin.flush()
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    messages.put(pickle.load(child.stdout))
    except Exception as error:
        messages.put(("error", error))
    messages.put(("gone", None))


def serve(mark: str, most_file_bytes: int | None) -> None:
    """The child's side. The pipes move aside first, so that `print` and `input` cannot disturb them."""
    global serving
    serving = True
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)  # also, on Windows scipy's import hangs while a thread reads standard input
    os.dup2(nowhere, 1)
    sys.stdout = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")  # cp1252 has no ε
    signal.signal(signal.SIGINT, lambda *_: None)  # a terminal's Ctrl-C is for the parent to act on
    os.environ["MPLBACKEND"] = "Agg"  # plt.show() would wait for a window to be closed
    if sys.platform != "win32":
        # A fork must neither answer in this process's name, nor hold the pipe open once it has gone.
        os.register_at_fork(after_in_child=partial(os.dup2, 1, replies.fileno()))
    if most_file_bytes:
        _confine(most_file_bytes)

    def reply(kind: str, value: object = None) -> None:
        replies.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        replies.flush()

    due = 0.0

    def pass_on(doing: str | None, share: float | None) -> None:
        nonlocal due
        if (doing or share is not None) and time.monotonic() > due:
            due = time.monotonic() + _QUIET_SECONDS
            reply("progress", (doing, share))

    try:
        function, arguments = pickle.load(requests)
        threading.Thread(target=_exit_with_parent, args=(requests, mark), daemon=True).start()
        with progress.watched_by(pass_on):
            for item in function(*arguments):
                reply("item", item)
        reply("done")
    except (InputError, MemoryError) as error:
        reply("error", error)
    except Exception:
        reply("error", RuntimeError(f"In the child process:\n{traceback.format_exc()}"))
    _exit_with_parent(requests, mark)  # until then, its offspring can be found through it


def _exit_with_parent(requests: IO[bytes], mark: str) -> None:
    requests.read()
    try:
        from core.process.offspring import Offspring

        Offspring(os.getpid(), mark).end()
    finally:
        os._exit(1)


def _confine(most_file_bytes: int) -> None:
    from core.process.offspring import adopt_orphans

    adopt_orphans()
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_FSIZE, most_file_bytes), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError):  # the limit is lower already
                resource.setrlimit(kind, (most, most))
