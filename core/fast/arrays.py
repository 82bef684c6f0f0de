"""The arrays that the kernels work on. Lines are padded to whole vectors with rows that are never drawn."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from core.numeric import LANES, Floats, Ints

SPLIT = -(2**31)  # set in an entry where the next entry's value is larger
ROW = 2**31 - 1  # the other bits
RUNNING, PERFECT, STALLED = range(3)

# A replicate after one round. The curves have the names that `measure` gives them.
RECORD = np.dtype(
    [(name, np.int32) for name in ("feature", "sign", "missing", "stop")]
    + [(name, np.float64) for name in ("threshold", "epsilon", "alpha", "z", "total_alpha")]
    + [(name, np.float64) for name in ("train", "test", "all_rows", "bound", "edge_bound")],
    align=True,
)
# What is known of a replicate's rows: how many are drawn, their counts' sum, and the signed weights' sum.
TOTALS = np.dtype([("drawn", np.int64), ("count", np.float64), ("lead", np.float64)], align=True)
# Positions in a sorted feature: where its most common value starts and ends, and where the gaps start.
MARKS = np.dtype([(name, np.int64) for name in ("common_start", "common_end", "known")], align=True)

Records = NDArray[np.void]
_CACHE_LINE = 64


class Layout(NamedTuple):
    """A problem, sorted once for every round and replicate."""

    X: Floats
    y: Ints  # (rows,), 0 in the padding
    entries: Ints  # (features, rows): the rows by rising value, each perhaps with SPLIT
    ranks: Ints  # (features, rows): each row's position in `entries`
    marks: Records  # (features,)


class Batch(NamedTuple):
    """Up to LANES replicates that are boosted together, a lane each."""

    counts: Ints  # (lanes, rows)
    weights: Floats  # (lanes, rows): D·y, so 0 exactly where a row is not drawn
    scores: Floats  # (lanes, rows)
    totals: Records  # (lanes,)
    latest: Records  # (lanes,)
    # Scratch:
    table: Ints  # the weights in fixed point: (rows, LANES), or (rows, 1) for a single replicate
    edges: Ints  # (features, LANES): each feature's best edge in fixed point
    sums: Floats  # (rows,)
    errors: Floats  # (features,)


def padded(rows: int) -> int:
    return rows + -rows % LANES


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """A vector that straddles two cache lines costs two reads."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def empty_layout(X: Floats, y: Ints) -> Layout:
    rows, features = X.shape
    labels = aligned_zeros((padded(rows),), np.int32)
    labels[:rows] = y
    entries, ranks = (aligned_zeros((features, padded(rows)), np.int32) for _ in range(2))
    return Layout(X, labels, entries, ranks, np.zeros(features, MARKS))


def empty_batch(layout: Layout, lanes: int) -> Batch:
    features, rows = layout.entries.shape
    return Batch(
        aligned_zeros((lanes, rows), np.int32),
        aligned_zeros((lanes, rows), np.float64),
        aligned_zeros((lanes, rows), np.float64),
        np.zeros(lanes, TOTALS),
        np.zeros(lanes, RECORD),
        aligned_zeros((rows, LANES if lanes > 1 else 1), np.int32),
        np.zeros((features, LANES), np.int32),
        aligned_zeros((rows,), np.float64),
        np.zeros(features),
    )


def batch_bytes(rows: int, lanes: int) -> int:
    return rows * (20 * lanes + 4 * (LANES if lanes > 1 else 1) + 8)
