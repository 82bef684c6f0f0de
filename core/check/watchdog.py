"""Run work that calls someone's code, so that a crash or an endless loop can be traced to a call and a line.

In the child process the work has a thread of its own. The main thread passes its messages on and watches
the clock, which no `except:` in the code can defeat.
"""

import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any

from core.base.errors import InputError
from core.check.parts import is_students
from core.process.child import ChildCrashed, in_child
from core.process.progress import also_watched_by, report

Send = Callable[[object], None]

_END = object()
_TICK = 0.5
_IDLE_SHARE = 0.04  # of a core; watching a process that sleeps takes less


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

    def __reduce__(self) -> tuple[Any, ...]:
        return DidNotReturn, (self.call, self.problem)


@dataclass(frozen=True)
class _Overdue:
    line: int | None


class _Clock:
    """The seconds that a process has worked or slept, but not those that a busy machine kept it waiting."""

    def __init__(self, pid: int) -> None:
        self._pid, self._read_at, self._worked, self._counted = pid, time.monotonic(), -1.0, 0.0

    def seconds(self) -> float:
        if (passed := time.monotonic() - self._read_at) >= _TICK:
            import psutil

            worked = 0.0
            with suppress(psutil.Error):
                process = psutil.Process(self._pid)
                for each in (process, *process.children(recursive=True)):
                    worked += sum(each.cpu_times()[:2])

            gained = worked - self._worked if self._worked >= 0 else passed
            self._counted += min(gained, passed) if gained > _IDLE_SHARE * passed else passed
            self._read_at, self._worked = time.monotonic(), worked
        return self._counted


def with_watchdog(work: Callable[..., None], *arguments: Any) -> Generator[Any, None, None]:
    """Yield what `work(send, *arguments)` sends. Closing this ends the process."""
    call = Call("The code")
    with closing(in_child(_supervise, work, arguments, guarded=True)) as messages:
        try:
            pid = next(messages)
            assert isinstance(pid, int)
            while (message := _next_in_time(messages, call, pid)) is not _END:
                if isinstance(message, _Overdue):
                    raise DidNotReturn(call, _overdue(call, message.line))
                if isinstance(message, Call):
                    call = message
                else:
                    yield message
        except ChildCrashed as error:
            raise DidNotReturn(call, f"brought Python down. {error}") from None


def _next_in_time(messages: Iterator[object], call: Call, pid: int) -> object:
    """One long operation, such as 9**9**9, keeps the child's own watch from running."""
    clock = _Clock(pid)

    def watch_clock(*_: object) -> None:
        if call.seconds and clock.seconds() > call.seconds + 2:
            raise DidNotReturn(call, _overdue(call, None))

    with also_watched_by(watch_clock):
        report()  # the code may be called so often that nothing is ever waited for
        return next(messages, _END)


def _overdue(call: Call, line: int | None) -> str:
    where = f", and was stopped at line {line}" if line else ""
    return f"did not finish within the time limit of {call.seconds:g} s{where}. Is there an endless loop?"


def _supervise(work: Callable[..., None], arguments: tuple[Any, ...]) -> Iterator[object]:
    outbox: queue.Queue[object] = queue.Queue()

    def send(message: object) -> None:
        outbox.put(message)
        outbox.join()  # it must be out before the next call can crash the process

    def run() -> None:
        try:
            work(send, *arguments)
            outbox.put(_END)
        except BaseException as error:
            outbox.put(error)

    worker = threading.Thread(target=run, daemon=True)
    yield os.getpid()
    worker.start()
    limit, clock = None, _Clock(os.getpid())
    # A function that the endless loop calls does not last from one look to the next.
    lasting: list[FrameType] = []
    looks = 0
    while True:
        try:
            message = outbox.get(timeout=_TICK)
        except queue.Empty:
            frames = _students_frames(worker)
            lasting = [frame for frame in frames if frame in lasting] or frames
            looks += 1
            if limit is None or clock.seconds() < limit or looks < 2:
                continue
            yield _Overdue(lasting[0].f_lineno if lasting else None)
            return
        if isinstance(message, BaseException):
            raise message
        if message is _END:
            return
        limit, clock = message.seconds if isinstance(message, Call) else None, _Clock(os.getpid())
        lasting, looks = [], 0
        yield message
        outbox.task_done()


def _students_frames(thread: threading.Thread) -> list[FrameType]:
    """The innermost first."""
    frames = traceback.walk_stack(sys._current_frames()[thread.ident or 0])
    return [frame for frame, _ in frames if is_students(frame.f_globals.get("__name__", ""))]
