"""The arrays that the tree kernels work on.

Sums over rows are vectors of four floats on a grid (`core.base.grid`), so they add and subtract exactly.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.base.numeric import LANES, Floats, Ints
from core.fast.arrays import Records, aligned_zeros

RISING, FALLING, HESSIAN, COUNT = range(4)  # Σr over r > 0, Σr over r < 0, Σh, Σ counts
ROW = 2**32 - 1  # a key is rank · 2³² + row
NOWHERE = -1
Unsigned = NDArray[np.uint32]  # numba checks signed indices for wrapping around

# Its bins are first … missing. Known values have the ranks below `distinct`, and missing ones have that.
# A value that many rows share has the bin `common`. Its sums are not added up: they are what the rest leave.
FEATURE = np.dtype([(name, np.int64) for name in ("first", "missing", "common", "distinct")], align=True)
# A stretch of a sorted feature, and the ranks at its ends.
BIN = np.dtype([(name, np.int32) for name in ("start", "end", "lowest", "highest")], align=True)
# The fields of `Tree`.
NODE = np.dtype(
    [("feature", np.int64), ("children", np.int64, (3,))]
    + [(name, np.float64) for name in ("threshold", "value", "rows", "gain")],
    align=True,
)
# A node while the tree grows: its stretch of `Work.rows`, and its best split, which is after the rank `cut`.
GROWING = np.dtype(
    [(name, np.int32) for name in ("start", "end", "depth", "histogram", "feature", "cut", "missing")]
    + [(name, np.float64) for name in ("threshold", "gain", "squares", "grid_mass")],
    align=True,
)
STATE = np.dtype(
    [
        *((stack, np.int64) for stack in ("waiting", "vacant")),  # their lengths
        ("seed", np.int64),  # the state of `draw`
        ("scale", np.float64),  # `Objective.scale`
        ("lightest", np.float64),  # the least h of a row
        ("budget", np.float64),  # how many more values may be searched before the kernel cancels itself
    ],
    align=True,
)
SQUARED, LOG, EXPONENTIAL = range(3)
# A round of `Descent`: where its tree ends among the nodes, and the sums behind the curves.
ROUND = np.dtype(
    [("end", np.int64)]
    + [(name, np.float64) for name in ("train", "test", "all_rows", "train_loss", "test_loss")],
    align=True,
)
OWN, TESTED = 1, 2
RADIX_BITS = 11
_HISTOGRAM_BYTES, _MOST_HISTOGRAMS = 32 << 20, 64


class Binned(NamedTuple):
    """A problem's features, sorted and cut into bins once for every round and replicate."""

    X: Floats
    order: Unsigned  # (features, rows): the rows by rising value, missing values last
    ranks: Unsigned  # (features, rows): how many distinct values are lower
    features: Records
    bins: Records
    # Row after row, the bins that it lies in, except each feature's `common` one.
    row_bins: Unsigned
    row_starts: Ints  # (rows + 1,)


class Settings(NamedTuple):
    """`Limits` and an `Objective`, as numbers."""

    depth: int  # NOWHERE for no limit, like `leaves`
    leaves: int
    features: int  # drawn for each split
    least_count: float
    classes: int = 0  # for Gini, where `Work.r` holds the rows' classes
    roots: bool = False  # for Real AdaBoost's criterion
    curved: bool = False  # h counts
    needs_gain: bool = False
    least_hessian: float = 0.0
    l2: float = 0.0


class Found(NamedTuple):
    """A node's best split."""

    worth: float  # −∞ where there is none
    feature: int
    low: int  # the keys of the nearest rows on either side; `high` is NOWHERE if only missing rows are above
    high: int
    side: int  # of the missing values
    below: Any  # the sums of the known rows below
    missing: Any


class Work(NamedTuple):
    """One thread's inputs and scratch. What is per row is padded to whole vectors."""

    counts: Floats
    r: Floats
    h: Floats
    node_of: NDArray[np.int32]  # per row; NOWHERE until a row that is not drawn is sent down the tree
    terms: Floats  # (rows × 4,): each row's part of the sums
    above: Floats  # (rows × 4,): the sums after each key, where they cannot be subtracted
    squares: Floats  # each row's part of the tie margin
    rows: Unsigned  # those drawn, node by node
    rows_above: Unsigned
    keys: Ints
    spare: Ints
    tallies: Unsigned  # of the radix sort
    growing: Records  # (nodes,)
    sums: Floats  # (nodes × 2 × 4,): of each node, and of the side below its best split
    waiting: Ints  # the leaves that can be split, oldest first
    histograms: Floats  # (histograms, bins × 4): a node's sums per bin
    vacant: Ints  # the histograms not in use
    # What may hold the best split: bins, with the sums before them; or whole features.
    shortlist: Ints  # (bins, 2): feature and bin
    shortlist_sums: Floats
    shortlist_worths: Floats
    shuffled: Ints  # the features
    class_sums: Floats  # (4, classes): of a node, its missing rows, those below, and the common value
    state: Records  # (1,)


class Descent(NamedTuple):
    """Gradient boosting on one sample. Per row: the problem's rows, then the separate test rows."""

    loss: int
    learning_rate: float
    start: float
    least_gain: float  # below which a split is pruned
    test_X: Floats
    draws: Floats  # (rounds, the problem's rows): the counts of the coming rounds, if they are subsampled
    counts: Floats
    y: Floats
    sums: Floats  # of the trees so far
    roles: NDArray[np.int32]  # the sum of OWN and TESTED, where they apply


NO_DESCENT = Descent(
    0,
    0.0,
    0.0,
    0.0,
    np.zeros((0, 2)),
    np.zeros((0, 2)),
    np.zeros(0),
    np.zeros(0),
    np.zeros(0),
    np.zeros(0, np.int32),
)


def bin_rows(rows: int, features: int) -> int:
    """Larger bins are quicker to add up and to rule out, but fewer of them can be."""
    return max(8, int(math.sqrt(rows) * (features / 256) ** 0.25), rows // 512)


def padded(rows: int) -> int:
    return -(-rows // LANES) * LANES


def empty_binned(X: Floats) -> Binned:
    """With room for the most bins that there can be. `row_bins` is sized once they are known."""
    rows, features = X.shape
    order, ranks = np.empty((2, features, rows), np.uint32)
    most_bins = 2 * (rows // bin_rows(rows, features)) + 64
    return Binned(
        X,
        order,
        ranks,
        np.zeros(features, FEATURE),
        np.zeros(features * most_bins, BIN),
        np.empty(0, np.uint32),
        np.zeros(rows + 1, np.int64),
    )


def empty_work(data: Binned, rows: int, nodes: int, classes: int) -> Work:
    """`rows` may count test rows beyond the problem's own."""
    bins, rows = len(data.bins), padded(rows + 1)  # one more, to stand for the rows with a common value
    histograms = min(nodes + 1, max(2, min(_MOST_HISTOGRAMS, _HISTOGRAM_BYTES // (32 * bins))))

    def floats(*shape: int) -> Any:
        return aligned_zeros(shape, np.float64)

    return Work(
        np.zeros(rows),
        np.zeros(rows),
        np.ones(rows),
        np.zeros(rows, np.int32),
        floats(4 * rows),
        np.empty(4 * rows),
        np.empty(rows),
        np.empty(rows, np.uint32),
        np.empty(rows, np.uint32),
        np.empty(rows + 1, np.int64),
        np.empty(rows + 1, np.int64),
        np.empty(1 << RADIX_BITS, np.uint32),
        np.empty(nodes, GROWING),
        np.empty(8 * nodes),
        np.empty(nodes, np.int64),
        floats(histograms, 4 * bins),
        np.empty(histograms, np.int64),
        np.empty((bins, 2), np.int64),
        np.empty(4 * bins),
        np.empty(bins),
        np.empty(len(data.features), np.int64),
        np.empty((4, classes)),
        np.zeros(1, STATE),
    )
