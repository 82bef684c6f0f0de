"""Run work that calls someone's code, so that a crash or an endless loop can be traced to a call and a line.

In the child process the work has a thread of its own. The main thread passes its messages on and watches
the clock, which no `except:` in the code can defeat.
"""

import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.base.errors import InputError
from core.process.child import ChildCrashed, in_child
from core.process.progress import also_watched_by, report

Send = Callable[[object], None]

_END = object()


@dataclass(frozen=True)
class Call:
    """Sent before the code is entered, and again without `seconds` once it has returned."""

    function: str
    seconds: float | None = None
    script: str = ""  # Python that repeats the call


class DidNotReturn(InputError):
    """The code never returned: it ran past its time, or took the process with it."""

    def __init__(self, call: Call, problem: str) -> None:
        super().__init__(f"{call.function} {problem}")
        self.call, self.problem = call, problem


@dataclass(frozen=True)
class _Overdue:
    line: int | None


def with_watchdog(work: Callable[..., None], path: Path, *arguments: Any) -> Generator[Any, None, None]:
    """Yield what `work(send, path, *arguments)` sends. Closing this ends the process."""
    call = Call("The code")
    with closing(in_child(_supervise, work, path, arguments, guarded=True)) as messages:
        try:
            while (message := _next_in_time(messages, call)) is not _END:
                if isinstance(message, _Overdue):
                    raise DidNotReturn(call, _overdue(call, message.line))
                if isinstance(message, Call):
                    call = message
                else:
                    yield message
        except ChildCrashed as error:
            raise DidNotReturn(call, f"brought Python down. {error}") from None


def _next_in_time(messages: Iterator[object], call: Call) -> object:
    """One long operation, such as 9**9**9, keeps the child's own watch from running."""
    started = time.monotonic()

    def watch_clock(*_: object) -> None:
        if call.seconds and time.monotonic() - started > call.seconds + 2:
            raise DidNotReturn(call, _overdue(call, None))

    with also_watched_by(watch_clock):
        report()  # the code may be called so often that nothing is ever waited for
        return next(messages, _END)


def _overdue(call: Call, line: int | None) -> str:
    where = f", and was stopped at line {line}" if line else ""
    return f"did not finish within the time limit of {call.seconds:g} s{where}. Is there an endless loop?"


def _supervise(work: Callable[..., None], path: Path, arguments: tuple[Any, ...]) -> Iterator[object]:
    outbox: queue.Queue[object] = queue.Queue()

    def send(message: object) -> None:
        outbox.put(message)
        outbox.join()  # it must be out before the next call can crash the process

    def run() -> None:
        try:
            work(send, path, *arguments)
            outbox.put(_END)
        except BaseException as error:
            outbox.put(error)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    limit = None
    while True:
        try:
            message = outbox.get(timeout=limit)
        except queue.Empty:
            yield _Overdue(_current_line(worker, path))
            return
        if isinstance(message, BaseException):
            raise message
        if message is _END:
            return
        limit = message.seconds if isinstance(message, Call) else None
        yield message
        outbox.task_done()


def _current_line(thread: threading.Thread, path: Path) -> int | None:
    frames = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
    return next((line for frame, line in frames if Path(frame.f_code.co_filename) == path), None)
