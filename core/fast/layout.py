"""Sort a problem and cut it into bins, once for every round, rule and replicate."""

import threading
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from core.base.numeric import Bools
from core.fast.arrays import SortedData, bin_size, empty_layout
from core.model.sample import Problem, feature_chunks, rising
from core.process.progress import POLL_SECONDS, report
from core.process.threads import on_threads

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

_layouts: WeakKeyDictionary[Problem, SortedData] = WeakKeyDictionary()
_turns: WeakKeyDictionary[Problem, threading.Lock] = WeakKeyDictionary()


def laid_out(kernels: "Kernels", problem: Problem) -> SortedData:
    """Of the threads that ask together, one sorts and the others wait."""
    if problem not in _layouts:
        turn = _turns.setdefault(problem, threading.Lock())
        while not turn.acquire(timeout=POLL_SECONDS):
            report()
        try:
            if problem not in _layouts:
                _layouts[problem] = _lay_out(kernels, problem)
        finally:
            turn.release()
    return _layouts[problem]


def _lay_out(kernels: "Kernels", problem: Problem) -> SortedData:
    layout = empty_layout(problem.X, problem.y)
    chunks = list(feature_chunks(*problem.X.shape[::-1]))

    def sort(features: slice, _: Bools) -> tuple[()]:
        columns, scratch = problem.columns(features), np.empty(2 * layout.groups.shape[1], np.intp)
        kernels.lay_out(layout, features.start, columns, rising(columns), bin_size(len(problem.y)), scratch)
        return ()

    # Each thread needs room for two copies of its chunk.
    list(on_threads(sort, chunks, min(kernels.threads, -(-len(chunks) // 2))))
    return layout
