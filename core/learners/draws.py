"""Draw rows at random from a sample, so that neither their order nor copies for counts change the draw."""

from weakref import WeakKeyDictionary

import numpy as np

from core.base.blocks import row_blocks
from core.base.grid import summable_counts
from core.base.numeric import Floats, Ints, random_stream
from core.model.sample import Problem, Sample
from core.process.progress import report

_MOST_COPIES = 10_000_000
_orders: WeakKeyDictionary[Problem, Ints] = WeakKeyDictionary()


class Urn:
    """Each row is in it as often as it is counted. Weights that are no such counts stay with their rows."""

    def __init__(self, sample: Sample) -> None:
        order, counts = _order_by_content(sample.problem), sample.counts
        whole = np.rint(counts)
        countable = np.allclose(counts, whole, 1e-12, 0) and whole.sum() <= max(_MOST_COPIES, len(counts))
        self._size, self._weights = len(counts), None if countable else counts
        self._rows = order.repeat((whole if countable else sample.drawn)[order].astype(np.intp))

    def bootstrap(self, random: np.random.RandomState) -> Floats:
        return self._counts(random.randint(len(self._rows), size=len(self._rows)))

    def share(self, random: np.random.RandomState, share: float) -> Floats:
        """Without replacement."""
        return self._counts(random.permutation(len(self._rows))[: max(1, round(share * len(self._rows)))])

    def _counts(self, picks: Ints) -> Floats:
        counts = np.bincount(self._rows[picks], minlength=self._size).astype(np.float64)
        return counts if self._weights is None else summable_counts(counts * self._weights)


def _order_by_content(problem: Problem) -> Ints:
    """By a hash of the features, and then by the label."""
    if problem not in _orders:
        rows, features = problem.X.shape
        factors = random_stream(0).randint(2**63, size=features, dtype=np.uint64) * 2 + 1
        hashes = np.empty(rows, np.uint64)
        for block in row_blocks(rows, features):
            report()
            bits = np.nan_to_num(problem.X[block] + 0.0, nan=np.inf).view(np.uint64)
            hashes[block] = ((bits ^ (bits >> 32)) * factors).sum(axis=1)
        by_label = np.argsort(problem.y, kind="stable")
        report()
        _orders[problem] = by_label[np.argsort(hashes[by_label], kind="stable")]
        report()
    return _orders[problem]
