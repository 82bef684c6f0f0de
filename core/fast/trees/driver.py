"""Call the tree kernels: bin a problem once, then grow trees on it."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from core.base.numeric import Floats, Ints
from core.fast.arrays import Records
from core.fast.trees.arrays import (
    NODE,
    NOWHERE,
    OWN,
    ROUND,
    TESTED,
    Binned,
    Descent,
    Settings,
    bin_rows,
    empty_binned,
    empty_work,
)
from core.model.sample import Problem, feature_chunks, rising
from core.model.tree import Tree
from core.process.progress import POLL_SECONDS, report
from core.process.threads import on_threads

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

Result = TypeVar("Result")

_binned: WeakKeyDictionary[Problem, Binned] = WeakKeyDictionary()
_binning = threading.Lock()
_NO_DESCENT = Descent(0, 0.0, np.zeros((0, 1)), np.zeros(0), np.zeros(0), np.zeros(0, np.int32))
_NO_ROUNDS = np.zeros(0, ROUND)
_MOST_ROUNDS = 256  # in one piece, whose reader holds the GIL
_NEVER = np.zeros(1, bool)
# Cells times the levels of a tree: so few are done before a Stop would seem late.
_BRIEF_CELLS, _MOST_LEVELS = 4_000_000, 20


def _interruptibly(data: Binned, levels: int, kernel: Callable[..., Result], *arguments: object) -> Result:
    """A long kernel runs on another thread, while this one watches for a cancel and sets its flag."""
    report()
    if data.X.size * levels <= _BRIEF_CELLS:
        return kernel(data, *arguments, _NEVER)
    (result,) = on_threads(lambda _, cancelled: [kernel(data, *arguments, cancelled)], [kernel], 1)
    return result


def _bin(kernels: "Kernels", problem: Problem) -> Binned:
    """Once for a problem, however many threads ask."""
    while not _binning.acquire(timeout=POLL_SECONDS):
        report()
    try:
        if problem not in _binned:
            _binned[problem] = _sort_and_cut(kernels, problem)
        return _binned[problem]
    finally:
        _binning.release()


def _sort_and_cut(kernels: "Kernels", problem: Problem) -> Binned:
    data, (rows, features) = empty_binned(problem.X), problem.X.shape
    for chunk in feature_chunks(features, rows):
        report()
        columns = problem.columns(chunk)
        for sort in (_nearly_rising, rising):
            if kernels.trees.cut_features(
                data, chunk.start, columns, sort(columns), bin_rows(rows, features)
            ):
                break
    data = _packed(data)
    _interruptibly(data, 1, kernels.trees.list_bins, np.empty(rows + 1, np.int32))
    return data


def _nearly_rising(columns: Floats) -> Ints:
    """Several times quicker than `rising`, and right unless values differ only in their last few bits."""
    rows, bits = columns.shape[1], columns.view(np.int64)
    places = (1 << rows.bit_length()) - 1
    keys = bits >> 63
    keys &= 2**63 - 1
    keys ^= bits  # integers in the order of the floats
    keys &= ~places
    keys |= np.arange(rows)
    keys.sort(axis=1)
    keys &= places
    return keys


def _packed(data: Binned) -> Binned:
    """Close the gaps between the features' bins, and make room for the rows' lists."""
    about, bins = data.features, data.bins
    skips = about["common"] != NOWHERE
    skipped = bins[about["common"][skips]]
    listed = data.X.size - int((skipped["end"] - skipped["start"]).sum())
    sizes = about["missing"] + 1 - about["first"]
    shifts = about["first"] - (np.cumsum(sizes) - sizes)
    about["first"] -= shifts
    about["missing"] -= shifts
    about["common"] -= shifts * skips
    kept = np.arange(sizes.sum()) + np.repeat(shifts, sizes)
    return data._replace(bins=bins[kept], row_bins=np.empty(listed, np.uint32))


def _trees(nodes: Records, ends: list[int]) -> list[Tree]:
    feature, threshold, children, value, rows, gain = (
        nodes[name][: ends[-1]].copy()
        for name in ("feature", "threshold", "children", "value", "rows", "gain")
    )
    return [
        Tree(feature[at], threshold[at], children[at], value[at], rows[at], gain[at])
        for at in map(slice, [0, *ends], ends)
    ]


class CompiledGrower:
    """Grows tree after tree on a problem, in the same memory. `tested` counts separate test rows."""

    def __init__(
        self, kernels: "Kernels", problem: Problem, settings: Settings, most_nodes: int, tested: int = 0
    ) -> None:
        self._kernel, self._data, self._settings = kernels.trees.descend, _bin(kernels, problem), settings
        self._work = empty_work(self._data, len(problem.X) + tested, most_nodes, settings.classes)
        self._nodes = np.empty(max(most_nodes, 1 << 12), NODE)

    def grow(self, counts: Floats, r: Floats | Ints, h: Floats | None, seed: int) -> tuple[Tree, Ints]:
        """The tree, and every row's leaf."""
        work, rows = self._work, len(counts)
        work.counts[:rows], work.r[:rows], work.state["seed"] = counts, r, seed
        if h is not None:
            work.h[:rows] = h
        size = self._call(_NO_DESCENT, _NO_ROUNDS)
        return _trees(self._nodes, [size])[0], work.node_of[:rows].astype(np.intp)

    def descend(
        self,
        loss: int,
        learning_rate: float,
        counts: Floats,
        y: Floats,
        scores: Floats,
        test_X: Floats | None,
        rounds: int,
    ) -> Iterator[tuple[list[Tree], dict[str, Floats], Floats]]:
        """Yield a few rounds at a time: their trees, their curves, and the scores after them.

        `y` and `scores` are of the problem's rows and then the separate test rows.
        """
        own, rows, size, X = len(counts), len(y), len(self._work.counts), self._data.X
        per_row = np.zeros(size), np.zeros(size), np.zeros(size, np.int32)
        run = Descent(loss, float(learning_rate), X[:0] if test_X is None else test_X, *per_row)
        self._work.counts[:own], run.y[:rows], run.scores[:rows] = counts, y, scores
        run.roles[:own], run.roles[own:rows] = OWN + TESTED * ((counts == 0) & (test_X is None)), TESTED
        total, tested = counts.sum(), np.count_nonzero(run.roles & TESTED) or np.nan
        divisors = {"train": total, "test": tested, "all_rows": own, "train_loss": total, "test_loss": tested}
        # A first guess at the rounds between two polls; after that, the clock tells.
        step = int(5e6 // X.size) + 1
        while rounds:
            sums, began = np.empty(min(step, rounds, _MOST_ROUNDS), ROUND), time.perf_counter()
            done = self._call(run, sums)
            step, rounds = (
                int(done * POLL_SECONDS / max(time.perf_counter() - began, 1e-9)) + 1,
                rounds - done,
            )
            curves = {name: sums[name][:done] / divisor for name, divisor in divisors.items()}
            yield _trees(self._nodes, sums["end"][:done].tolist()), curves, run.scores[:rows]

    def _call(self, run: Descent, rounds: Records) -> int:
        settings = self._settings
        levels = settings.depth if 0 <= settings.depth < _MOST_LEVELS else _MOST_LEVELS
        return _interruptibly(
            self._data, levels, self._kernel, self._work, settings, run, self._nodes, rounds
        )
