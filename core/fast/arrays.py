"""The arrays that the kernels work on.

Lines are padded to whole vectors with rows that are never drawn, so row number `rows` always weighs 0.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.base.numeric import LANES, Bools, Floats, Ints

SPLIT = -(2**31)  # set in an entry where the next entry's value is larger
ROW = 2**31 - 1  # the other bits
RUNNING, PERFECT, STALLED = range(3)
# The lines of `SplitSearch.sums`. Those of a feature's bins begin at BINS.
ALL, KNOWN, LACKING, WALKED, BINS = range(5)

TILE = 8192  # rows whose weights, in all lanes, fit the second-level cache
GROUP = 8  # rows that are added without a branch

# A replicate after one round. The curves have the names that `measure` gives them.
RECORD = np.dtype(
    [(name, np.int32) for name in ("feature", "sign", "missing", "stop")]
    + [(name, np.float64) for name in ("threshold", "epsilon", "alpha", "z", "total_alpha")]
    + [(name, np.float64) for name in ("train", "test", "all_rows", "bound", "edge_bound")],
    align=True,
)
# How many rows a replicate draws, the sum of their counts, and that of their signed weights.
TOTALS = np.dtype([("drawn", np.int64), ("count", np.float64), ("lead", np.float64)], align=True)
# Of a feature: how many rows have a value, in how many bins, and which bin holds the most common value.
MARKS = np.dtype([(name, np.int64) for name in ("known", "bins", "common")], align=True)
# A stretch of a sorted feature that ends at a split. It is `mixed` if there are more splits inside.
BIN = np.dtype([(name, np.int32) for name in ("start", "end", "mixed")], align=True)
# How many features a SplitSearch has done in each stage, the one it scanned last, and what it has found.
SEARCH_STATE = np.dtype(
    [(name, np.int64) for name in ("estimated", "settled", "feature", "known")]
    + [(name, np.float64) for name in ("steepest", "slack", "best", "threshold")],
    align=True,
)

Records = NDArray[np.void]
_CACHE_LINE = 64


class SortedData(NamedTuple):
    """A problem, sorted once for every round and replicate.

    The rows of bin b belong to slot 2b if their label is −1, else to slot 2b + 1. Missing values come
    after the last bin, as one more. A group is a slot and some of its rows, counted from the start of
    their tile; the row just past the tile fills up a short group.
    """

    X: Floats
    y: Ints  # (rows,): ±1 whatever the target, and 0 in the padding
    entries: Ints  # (features, rows): the rows by rising value, each perhaps with SPLIT
    ranks: Ints  # (features, rows): each row's position in `entries`
    marks: Records  # (features,)
    bins: Records  # (features, most bins)
    groups: NDArray[np.uint16]  # (features, tiles, most groups, 1 + GROUP)
    group_counts: Ints  # (features, tiles)


class Batch(NamedTuple):
    """Up to LANES replicates that are boosted together, a lane each."""

    counts: Ints  # (lanes, rows)
    weights: Floats  # (lanes, rows): D·y, so 0 exactly where a row is not drawn
    scores: Floats  # (lanes, rows)
    totals: Records  # (lanes,)
    latest: Records  # (lanes,)
    # From the scan, in fixed point. An item is LANES numbers wide, or one for a single replicate.
    table: Ints  # (rows × width,): the weights
    sums: Ints  # (features, slots × width)
    edges: Ints  # (features × width,): each feature's best edge
    upper_bounds: Ints  # (features × width,): an edge that none inside a bin exceeds
    missing: Floats  # (features,): scratch for the signed weight of one lane's missing rows


class SplitSearch(NamedTuple):
    """One search for the best split by a criterion."""

    state: Records  # (1,)
    sides: Floats  # (3, columns): the chosen split's sums
    # The columns, with a row of zeros after each tile: either two, or whole vectors with one to spare.
    pairs: Floats
    singles: NDArray[np.float32]
    sums: Floats  # (BINS + bins, that width)
    least: Floats  # (features,): the least cost of a split, first as an estimate
    constant: Floats  # (features,): the cost of the constant stump
    order: Ints  # (drawn rows,): along one feature
    no_split: Bools  # (drawn rows,)
    costs: Floats  # one per drawn row or per end of a bin
    scratch: Floats  # the sums on either side of each position


def bin_size(rows: int) -> int:
    """Larger bins are quicker to rule out, but fewer of them can be."""
    return max(32, math.isqrt(rows), rows // 320)


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """A vector that straddles two cache lines costs two reads."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def empty_layout(X: Floats, y: Ints) -> SortedData:
    rows, features = X.shape
    padded, tiles = (rows // LANES + 1) * LANES, -(-rows // TILE)
    labels = aligned_zeros((padded,), np.int32)
    labels[:rows] = np.where(y > 0, 1, -1)
    # Short ones: before the most common value, that value, the last, and the missing rows.
    bins = rows // bin_size(rows) + 4
    groups = min(rows, min(rows, TILE) // GROUP + 2 * bins)
    return SortedData(
        X,
        labels,
        aligned_zeros((features, padded), np.int32),
        aligned_zeros((features, padded), np.int32),
        np.zeros(features, MARKS),
        np.zeros((features, bins), BIN),
        np.empty((features, tiles, groups, 1 + GROUP), np.uint16),
        np.zeros((features, tiles), np.int32),
    )


def empty_batch(layout: SortedData, lanes: int) -> Batch:
    features, rows = layout.entries.shape
    slots, width = 2 * layout.bins.shape[1], LANES if lanes > 1 else 1
    return Batch(
        aligned_zeros((lanes, rows), np.int32),
        aligned_zeros((lanes, rows), np.float64),
        aligned_zeros((lanes, rows), np.float64),
        np.zeros(lanes, TOTALS),
        np.zeros(lanes, RECORD),
        aligned_zeros((rows * width,), np.int32),
        aligned_zeros((features, slots * width), np.int32),
        aligned_zeros((features * width,), np.int32),
        aligned_zeros((features * width,), np.int32),
        np.zeros(features),
    )


def empty_search(layout: SortedData, drawn: int, columns: int, paired: bool) -> SplitSearch:
    (rows, features), bins = layout.X.shape, layout.bins.shape[1]
    padded, width = rows + layout.groups.shape[1], 2 if paired else (columns // LANES + 1) * LANES
    return SplitSearch(
        np.zeros(1, SEARCH_STATE),
        np.zeros((3, columns)),
        np.zeros((padded if paired else 0, width)),
        np.empty((0, 0), np.float32) if paired else aligned_zeros((padded, width), np.float32),
        np.zeros((BINS + bins, width)),
        np.empty(features),
        np.empty(features),
        np.empty(drawn, np.int32),
        np.empty(drawn, bool),
        np.empty(max(drawn, bins)),
        np.empty((4, drawn) if paired else (drawn + 2, columns)),
    )


def batch_bytes(layout: SortedData, lanes: int) -> int:
    rows = len(layout.y)
    return 20 * rows * lanes + 4 * (LANES if lanes > 1 else 1) * (rows + 2 * layout.bins.size)
