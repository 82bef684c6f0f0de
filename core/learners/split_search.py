"""Which of the two identical searches runs. Small jobs never wait for numba, and no job for its compiler."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from core.child import in_child
from core.learners import split_costs
from core.learners.sample import SortedRows
from core.numeric import Bools, Floats, Ints

Search = Callable[[int, Ints, Bools, Ints, Floats], tuple[int, int]]

_PATIENCE_SECONDS = 0.5  # about what importing numba takes


class SplitSearch:
    """Plain, until that has cost enough; then a child process fills numba's cache while the job goes on."""

    def __init__(self) -> None:
        self._search: Search = split_costs.first_best
        self._seconds = 0.0
        self._cached = False
        self._started = threading.Lock()  # taken once, and never given back
        self._thread = threading.Thread(target=self._fill_cache, name="fast-warm-up", daemon=True)

    def __call__(self, criterion: int, rows: SortedRows, columns: Floats) -> tuple[int, int]:
        if self._cached:
            self._search, self._cached = _compiled(), False
        began = time.perf_counter()
        found = self._search(criterion, rows.order, rows.no_split, rows.known, columns)
        self._seconds += time.perf_counter() - began
        if self._seconds > _PATIENCE_SECONDS:
            self.warm_up()
        return found

    def warm_up(self, *, wait: bool = False) -> None:
        if self._started.acquire(blocking=False):
            self._thread.start()
        if wait:
            self._thread.join()

    def _fill_cache(self) -> None:
        # A broken numba fails in many ways, and the plain search does not need it.
        with suppress(Exception):
            self._cached = any(list(in_child(_compile)))


def _compiled() -> Search:
    from core.learners.split_kernels import first_best

    return first_best


def _compile() -> Iterator[bool]:
    _compiled()(0, np.zeros((1, 1), np.int32), np.ones((1, 1), bool), np.ones(1, np.int64), np.ones((1, 2)))
    yield True


SEARCH = SplitSearch()
