"""Run generators on threads, as one stream. Closing the stream stops the threads."""

import queue
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np

from core.base.numeric import Bools
from core.process import progress

Job = TypeVar("Job")
Item = TypeVar("Item")

_FINISHED = object()


def on_threads(
    work: Callable[[Job, Bools], Iterable[Item]], jobs: Iterable[Job], threads: int
) -> Generator[Item, None, None]:
    """Yield the items of `work(job, cancelled)` for every job.

    `cancelled` is an array of one flag, so that compiled code can poll it.
    """
    cancelled, waiting, taking = np.zeros(1, bool), iter(jobs), threading.Lock()
    # Bounded, so that a slow reader holds the threads back instead of filling the memory.
    results: queue.Queue[Any] = queue.Queue(2 * threads)

    def cancel_if_asked(*_: object) -> None:
        if cancelled[0]:
            raise progress.Cancelled

    @progress.watched_by(cancel_if_asked)
    def serve() -> None:
        ending: object = _FINISHED
        try:
            while not cancelled[0]:
                with taking:
                    job = next(waiting, None)
                if job is None:
                    break
                for item in work(job, cancelled):
                    if cancelled[0]:
                        break
                    results.put(item)
        except BaseException as error:
            ending = error
        results.put(ending)

    workers = []
    try:
        for _ in range(threads):
            worker = threading.Thread(target=serve, name="fast-worker", daemon=True)
            worker.start()
            workers.append(worker)
        while threads:
            progress.report()
            try:
                item = results.get(timeout=progress.POLL_SECONDS)
            except queue.Empty:
                continue
            if isinstance(item, BaseException):
                raise item
            if item is _FINISHED:
                threads -= 1
            else:
                yield item
    finally:
        cancelled[0] = True
        # Emptied once, the queue has room for all that may still come: an item and an ending per thread.
        with suppress(queue.Empty):
            while True:
                results.get_nowait()
        if not sys.is_finalizing():  # by then the threads are frozen
            for worker in workers:
                worker.join()
