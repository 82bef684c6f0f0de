"""Call the tree kernels: bin a problem once, then grow trees on it."""

import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from core.base.blocks import row_blocks
from core.base.numeric import Floats, Ints
from core.fast.arrays import Records
from core.fast.trees.arrays import (
    NO_DESCENT,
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
_NO_ROUNDS = np.zeros(0, ROUND)
_MOST_ROUNDS = 256  # in one piece, whose reader holds the GIL
_NEARLY_SORTED_ROWS = 1 << 16  # among more, some values usually differ only in their last bits
_MOST_DRAWN = 1 << 18  # counts of the rounds in one piece
_ROWS_AT_ONCE = 1 << 13  # that go down a tree together, within the cache
_BRIEF_VALUES = 8_000_000  # so many are searched before a Stop would seem late


def _on_a_thread(kernel: Callable[..., Result], *arguments: object) -> Result:
    """This thread watches for a cancel meanwhile, and sets the kernel's flag."""
    (result,) = on_threads(lambda _, cancelled: [kernel(*arguments, cancelled)], [kernel], 1)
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
        for sort in (_nearly_rising, rising)[rows > _NEARLY_SORTED_ROWS :]:
            if kernels.trees.cut_features(
                data, chunk.start, columns, sort(columns), bin_rows(rows, features)
            ):
                break
    data = _packed(data)
    scratch = np.empty(rows + 1, np.int32)
    if problem.X.size > _BRIEF_VALUES:
        _on_a_thread(kernels.trees.list_bins, data, scratch)
    else:
        kernels.trees.list_bins(data, scratch, np.zeros(1, bool))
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


def leaf_of(kernels: "Kernels", tree: Tree, X: Floats) -> Ints:
    if tree.feature.max() >= X.shape[1] or tree.children.max() >= len(tree.feature):
        raise IndexError("The tree does not fit these rows.")  # the kernel checks nothing
    nodes, leaves = np.empty(len(tree.feature), NODE), np.full(len(X), NOWHERE, np.int32)
    nodes["feature"], nodes["threshold"], nodes["children"] = tree.feature, tree.threshold, tree.children
    for block in row_blocks(len(X), 1, _ROWS_AT_ONCE):
        report()
        rows = np.asarray(X[block], np.float64)
        kernels.trees.send_down(rows, nodes, leaves[block], np.empty(len(rows), np.uint32))
    return leaves.astype(np.intp)


def _trees(nodes: Records, ends: list[int]) -> list[Tree]:
    feature, threshold, children, value, rows, gain = (
        nodes[name][: ends[-1]].copy()
        for name in ("feature", "threshold", "children", "value", "rows", "gain")
    )
    return [
        Tree(feature[at], threshold[at], children[at], value[at], rows[at], gain[at])
        for at in map(slice, [0, *ends], ends)
    ]


class GrownRounds(NamedTuple):
    rounds: range  # from 0
    curves: dict[str, Floats]
    sums: Floats | None  # of the trees so far, where the rounds end on a multiple of the stride
    trees: Callable[[], list[Tree]]  # only until the next rounds are asked for


class CompiledGrower:
    """Grows tree after tree on a problem, in the same memory."""

    def __init__(
        self, kernels: "Kernels", problem: Problem, settings: Settings, most_nodes: int, test: Problem | None
    ) -> None:
        self._kernel, self._data, self._settings = kernels.trees.descend, _bin(kernels, problem), settings
        self._test = test
        self._y = problem.y if test is None else np.concatenate([problem.y, test.y])
        self._work = empty_work(self._data, len(self._y), most_nodes, settings.classes)
        self._nodes = np.empty(max(most_nodes, 1 << 11), NODE)
        self._is_brief = problem.X.size <= _BRIEF_VALUES

    def grow(self, counts: Floats, r: Floats | Ints, h: Floats | None, seed: int) -> tuple[Tree, Ints]:
        """The tree, and every row's leaf."""
        work, rows = self._work, len(counts)
        work.counts[:rows], work.r[:rows] = counts, r
        if h is not None:
            work.h[:rows] = h
        size = self._call(NO_DESCENT, _NO_ROUNDS, seed)
        return _trees(self._nodes, [size])[0], work.node_of[:rows].astype(np.intp)

    def descend(
        self, given: Descent, counts: Floats, draws: Iterator[Floats] | None, rounds: int, stride: int | None
    ) -> Iterator[GrownRounds]:
        """Boost, a few rounds at a time. Only the numbers of `given` are read."""
        own, rows, size, test = len(counts), len(self._y), len(self._work.counts), self._test
        run = given._replace(
            test_X=self._data.X[:0] if test is None else test.X,
            draws=np.zeros((0, own)),
            counts=np.zeros(size) if draws else self._work.counts,
            y=np.zeros(size),
            sums=np.zeros(size),
            roles=np.zeros(size, np.int32),
        )
        run.counts[:own], run.y[:rows] = counts, self._y
        run.roles[:own], run.roles[own:rows] = OWN + TESTED * ((counts == 0) & (test is None)), TESTED
        total, tested = counts.sum(), np.count_nonzero(run.roles & TESTED) or np.nan
        divisors = {"train": total, "test": tested, "all_rows": own, "train_loss": total, "test_loss": tested}
        done = 0
        while done < rounds:
            step = min(rounds - done, _MOST_ROUNDS if self._is_brief else 1)
            step = min(step, stride - done % stride) if stride else step
            if draws:
                step = min(step, 1 + _MOST_DRAWN // own)
                run = run._replace(
                    draws=np.vstack([run.draws, *islice(draws, max(0, step - len(run.draws)))])
                )
            records = np.empty(step, ROUND)
            records = records[: self._call(run, records)]
            run = run._replace(draws=run.draws[len(records) :])
            done += len(records)
            yield GrownRounds(
                range(done - len(records), done),
                {name: records[name] / divisor for name, divisor in divisors.items()},
                run.sums[:rows].copy() if stride and done % stride == 0 else None,
                partial(_trees, self._nodes, records["end"].tolist()),
            )

    def _call(self, run: Descent, rounds: Records, seed: int = 1) -> int:
        """Starting a thread costs more than a small tree, so that waits until one has proved large."""
        report()
        given, state = (self._data, self._work, self._settings, run, self._nodes, rounds), self._work.state
        if self._is_brief:
            state["seed"], state["budget"], spent = seed, _BRIEF_VALUES, np.zeros(1, bool)
            done = self._kernel(*given, spent)
            if not spent[0] or (len(rounds) and done):
                return done
            self._is_brief = False
        state["seed"], state["budget"] = seed, np.inf
        return _on_a_thread(self._kernel, *given[:-1], rounds[:1])
