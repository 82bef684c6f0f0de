"""The compiled functions that Python calls, and keeping their machine code in a folder."""

# numba is only partly annotated.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numba import types

from core.base.numeric import Bools, Floats, Ints
from core.fast.arrays import (
    RECORD,
    RUNNING,
    Batch,
    Records,
    SortedData,
    SplitSearch,
    empty_batch,
    empty_layout,
    empty_search,
)
from core.fast.bins import cut, group, rank
from core.fast.jit import CONFIG, OPTIONS
from core.fast.refine import refine
from core.fast.scan import scan
from core.fast.splits import search_on
from core.fast.trees.entries import TreeKernels, entries
from core.fast.update import begin, update


class Kernels(NamedTuple):
    """Nothing checks the arguments: each array must have the type and the order that `compiled` names."""

    lay_out: Callable[[SortedData, int, Floats, Ints, int, Ints], None]
    begin: Callable[[SortedData, Batch, int], None]
    advance: Callable[[SortedData, Batch, float, Records, Bools], int]
    search_on: Callable[[int, SortedData, Bools, Floats, SplitSearch, int], bool]
    trees: TreeKernels
    threads: int


# Only these three and `search_on` are cached, each with all that it calls.


def _lay_out(
    layout: SortedData, first: int, columns: Floats, orders: Ints, bin_size: int, scratch: Ints
) -> None:
    """Fill the layout for some features, from their values and the orders that sort them."""
    for line in range(len(columns)):
        rank(layout, first + line, columns[line], orders[line])
        cut(layout, first + line, bin_size)
        group(layout, first + line, scratch)


def _begin(layout: SortedData, batch: Batch, lane: int) -> None:
    begin(layout, batch, lane)


def _advance(
    layout: SortedData, batch: Batch, learning_rate: float, records: Records, cancelled: Bools
) -> int:
    """Fill `records`, (lanes, rounds), until every lane has stopped. Return how many rounds that was."""
    lanes, rounds = records.shape
    for t in range(rounds):
        scan(layout, batch, cancelled)
        running = False
        for lane in range(lanes):
            if batch.latest[lane].stop == RUNNING:
                below = refine(layout, batch, lane, cancelled)
                if cancelled[0]:
                    return t
                update(layout, batch, lane, below, learning_rate)
                running |= batch.latest[lane].stop == RUNNING
            records[lane, t] = batch.latest[lane]
        if not running:
            return t + 1
    return int(rounds)


def compiled(folder: str) -> Kernels:
    """Load the machine code from the folder, or compile it and leave it there."""
    example = empty_layout(np.zeros((1, 1)), np.ones(1, np.int32))
    any_matrix = types.Array(types.float64, 2, "A", readonly=True, aligned=False)
    fields = types.NamedTuple([any_matrix, *map(numba.typeof, example[1:])], SortedData)
    batch, records = numba.typeof(empty_batch(example, 1)), numba.from_dtype(RECORD)[:, ::1]
    columns = types.Array(types.float64, 2, "C", readonly=True, aligned=False)
    search = numba.typeof(empty_search(example, 1, 2, paired=True))
    signatures = (
        (fields, types.intp, columns, types.intp[:, ::1], types.intp, types.intp[::1]),
        (fields, batch, types.intp),
        (fields, batch, types.float64, records, types.boolean[::1]),
        (types.intp, fields, types.boolean[::1], columns, search, types.intp),
    )
    # numba reads this setting when it wraps a function. Other users of numba keep their own.
    usual, CONFIG.CACHE_DIR = CONFIG.CACHE_DIR, folder
    try:
        wrapped = [
            numba.njit(cache=True, **OPTIONS)(function)
            for function in (_lay_out, _begin, _advance, search_on)
        ]
        for_trees = [(numba.njit(cache=True, **OPTIONS)(function), given) for function, given in entries()]
    finally:
        CONFIG.CACHE_DIR = usual
    lay_out, begin, advance, go_on = (
        each.compile(given) for each, given in zip(wrapped, signatures, strict=True)
    )
    trees = TreeKernels(*(each.compile(given) for each, given in for_trees))
    return Kernels(lay_out, begin, advance, go_on, trees, CONFIG.NUMBA_NUM_THREADS)
