"""Jobs off the GUI thread. Their items reach it in order, and a cancel ends them at their next `report`."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer

from core.process.progress import Cancelled, report, watched_by

_DRAIN_MILLISECONDS = 15
_DRAIN_BUDGET_SECONDS = 0.02
# macOS would give a thread 512 KiB, which LLVM, BLAS and deep imports overrun. Python's own threads get this.
_STACK_BYTES = 16 * 2**20


def _ignore(*_: Any) -> None:
    pass


@dataclass(frozen=True)
class Job:
    """`work` runs on a worker thread and must not touch a QObject; the rest is called on the GUI thread."""

    work: Callable[[], Any]  # returns the job's one item, or an iterator of many
    on_error: Callable[[Exception], None]
    on_item: Callable[[Any], object] = _ignore
    on_done: Callable[[], None] = _ignore
    on_progress: Callable[[str, float | None], None] = _ignore


class _Worker(QThread):
    """Each has its own queue, since nothing bounds Qt's and its signals still arrive after a cancel."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.setStackSize(_STACK_BYTES)
        self.job = job
        self.items: deque[Any] = deque()
        self.cancelled = threading.Event()
        self.doing = ""
        self.progress: tuple[str, float | None] | None = None  # until it is delivered
        self.error: Exception | None = None
        self.ended = False

    def run(self) -> None:
        try:
            with watched_by(self._watch):
                outcome = self.job.work()
                self._collect(outcome if isinstance(outcome, Iterator) else iter([outcome]))
        except Cancelled:
            pass
        except Exception as error:
            self.error = error
        except BaseException as error:  # such as a panic in a library written in Rust
            self.error = RuntimeError(repr(error)).with_traceback(error.__traceback__)
        self.ended = True

    def _collect(self, items: Iterator[Any]) -> None:
        try:
            for item in items:
                report()
                self.items.append(item)
        finally:
            if isinstance(items, Generator):
                items.close()

    def _watch(self, doing: str | None, share: float | None) -> None:
        if self.cancelled.is_set():
            raise Cancelled
        if doing or share is not None:
            self.doing = doing or self.doing
            self.progress = self.doing, share


class Jobs(QObject):
    """Each lane has one current job. Cancelling never blocks; shutting down does."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes: dict[Hashable, _Worker] = {}
        self._retired: list[_Worker] = []
        self._closed = False
        self._timer = QTimer(self, interval=_DRAIN_MILLISECONDS)
        self._timer.timeout.connect(self._drain)

    def start(self, lane: Hashable, job: Job) -> None:
        self.cancel(lane)
        if not self._closed:
            self._lanes[lane] = worker = _Worker(job)
            worker.start()
            if not self._timer.isActive():
                self._timer.start()

    def cancel(self, lane: Hashable) -> None:
        if worker := self._lanes.pop(lane, None):
            worker.cancelled.set()
            self._retired.append(worker)

    def busy(self, lane: Hashable) -> bool:
        return lane in self._lanes

    @property
    def idle(self) -> bool:
        return not (self._lanes or self._retired)

    def shut_down(self) -> None:
        """Destroying a running QThread would abort the process."""
        self._closed = True
        for lane in list(self._lanes):
            self.cancel(lane)
        while self._retired:
            self._retired.pop().wait()
        self._timer.stop()

    def _drain(self) -> None:
        self._retired = [worker for worker in self._retired if not worker.wait(0)]
        for lane, worker in list(self._lanes.items()):
            if self._lanes.get(lane) is worker:
                self._deliver(lane, worker)
        if self.idle:
            self._timer.stop()

    def _deliver(self, lane: Hashable, worker: _Worker) -> None:
        job, ended, due = worker.job, worker.ended, time.monotonic() + _DRAIN_BUDGET_SECONDS
        if progress := worker.progress:
            worker.progress = None
            job.on_progress(*progress)
        while worker.items and not worker.cancelled.is_set() and time.monotonic() < due:
            job.on_item(worker.items.popleft())
        if ended and not worker.items and not worker.cancelled.is_set():
            self.cancel(lane)
            if worker.error is None:
                job.on_done()
            else:
                job.on_error(worker.error)
