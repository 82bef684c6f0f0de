"""Estimate each feature's least cost from sums per bin, so that few features need the exact search.

Every estimate is that of a candidate. A cut with no drawn row on one side costs what a constant stump does,
and so, within 2τ, does one whose sides vote for the same class.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.numeric import LANES, TAU, Floats, Ints
from core.fast.arrays import BINS, KNOWN, LACKING, ROW, TILE, WALKED, SortedData, SplitSearch
from core.fast.bin_sums import NEGLIGIBLE, add_bins, fill_table
from core.fast.bins import AHEAD
from core.fast.costs import pair_cost, takes_pairs
from core.fast.jit import inlined, kernel
from core.fast.twins import HAMMING, ROOT_PRODUCT, SQUARES
from core.fast.vectors import as_floats, load, prefetch, store

# Neighbouring features are often alike. Steps of a large prime meet a good one early, which rules out more.
_STEP = 2_654_435_761


@kernel
def estimate(criterion: int, layout: SortedData, columns: Floats, search: SplitSearch, quota: int) -> int:
    """Put up to `quota` more estimates in `search.least`, and return how many.

    A feature whose estimate exceeds the best by more than the slack cannot be chosen.
    """
    state, features = search.state[0], len(search.least)
    if not state.estimated:
        size, state.steepest, state.best = fill_table(columns, search), 1.0, np.inf
        if criterion == SQUARES:
            for row in range(len(columns)):
                if columns[row, 0] > 0:
                    state.steepest = max(state.steepest, abs(columns[row, 1]) / columns[row, 0])
        state.slack = 2 * _most_error(criterion, columns.size, size, state.steepest) + 4 * TAU
    count: int = min(quota, features - state.estimated)
    for _ in range(count):
        feature, least = state.estimated * _STEP % features, np.inf
        if layout.marks[feature].known:
            add_bins(layout, feature, search)
            if takes_pairs(criterion):
                least = _of_pairs(criterion, layout, feature, search)
            else:
                least = _of_classes(criterion, layout, feature, search, columns.shape[1])
        search.least[feature], state.best = least, min(state.best, least)
        state.estimated += 1
    return count


@kernel
def _most_error(criterion: int, terms: int, size: float, steepest: float) -> float:
    """How far rounding, here and in the exact search, can part an estimate from its exact cost.

    `size` is the absolute sum of all the terms, and `steepest` the largest |z| of least squares.
    """
    in_a_sum = (terms + LANES) * (size * 2.0**-50 + NEGLIGIBLE)
    if criterion == ROOT_PRODUCT:  # the root magnifies an error near 0
        return 3 * (math.sqrt(in_a_sum * size) + in_a_sum)
    if criterion == SQUARES:
        return 9 * steepest * steepest * in_a_sum
    return 3 * (in_a_sum + size * 2.0**-20)  # only GROUP numbers at a time are added in float32


@kernel
def _of_pairs(criterion: int, layout: SortedData, feature: int, search: SplitSearch) -> float:
    """The feature's least cost, which may be too high where it is not within the slack of the best."""
    best, slack, steepest = search.state[0].best, search.state[0].slack, search.state[0].steepest
    bins, count, entries = layout.bins[feature], layout.marks[feature].bins, layout.entries[feature]
    sums, pairs, least = search.sums, search.pairs, np.inf
    missing = _pair_side(criterion, sums[LACKING, 0], sums[LACKING, 1], steepest)
    for line in range(BINS, BINS + count):
        least = min(least, _pair_split(criterion, sums, sums[line, 0], sums[line, 1], steepest))
    for index in range(count):
        enough = min(best - missing, least) + slack
        if bins[index].mixed and _least_corner(criterion, sums, BINS + index, steepest) <= enough:
            first, second = sums[BINS + index, 0], sums[BINS + index, 1]
            for position in range(bins[index].start, bins[index].end - 1):
                entry = _entry(entries, position, pairs)
                place = _place(entry)
                first, second = first + pairs[place, 0], second + pairs[place, 1]
                cost = _pair_split(criterion, sums, first, second, steepest)
                least = min(least, cost if entry < 0 else np.inf)
    return least + missing


@kernel
def _of_classes(criterion: int, layout: SortedData, feature: int, search: SplitSearch, classes: int) -> float:
    """As `_of_pairs`. A row that changes sides changes the cost by at most its absolute sum."""
    bins, count, entries = layout.bins[feature], layout.marks[feature].bins, layout.entries[feature]
    sums, singles, ends, least, missing = search.sums, search.singles, search.costs, np.inf, 0.0
    best, slack, width = search.state[0].best, search.state[0].slack, sums.shape[1]
    for k in range(classes):
        lacking = sums[LACKING, k]
        missing = missing - abs(lacking) / 2 if criterion == HAMMING else min(missing, -lacking)
    for index in range(count + 1):
        ends[index] = _class_split(criterion, sums, BINS + index, classes)
        least = min(least, ends[index])
    for index in range(count):
        enough, line = min(best - missing, least) + slack, BINS + index
        # How much absolute sum must lie below a threshold whose cost is low enough.
        earliest = sums[line, classes] + (ends[index] - enough)
        latest = sums[line + 1, classes] - (ends[index + 1] - enough)
        if not bins[index].mixed or earliest > latest:
            continue
        for k in range(0, width, LANES):
            store(sums, WALKED * width + k, load(sums, line * width + k))
        for position in range(bins[index].start, bins[index].end - 1):
            entry = _entry(entries, position, singles)
            for k in range(0, width, LANES):
                row = as_floats(load(singles, np.intp(_place(entry)) * width + k))
                store(sums, WALKED * width + k, load(sums, WALKED * width + k) + row)
            if sums[WALKED, classes] >= earliest and entry < 0:
                cost = _class_split(criterion, sums, WALKED, classes)
                least, earliest = min(least, cost), sums[WALKED, classes] + (cost - enough)
                if earliest > latest:
                    break
    return least + missing


@inlined
def _entry(entries: Ints, position: int, table: NDArray[Any]) -> int:
    """Also ask for a later entry's row of the table, where that is too large for the cache."""
    if len(table) > TILE and position + AHEAD < len(entries):
        prefetch(table, _place(entries[position + AHEAD]) * table.shape[1], 0)
    entry: int = entries[np.uint32(position)]
    return entry


@inlined
def _place(entry: int) -> np.uint32:
    """In the table. Unsigned, so that nothing tests for a negative index."""
    row = entry & ROW
    return np.uint32(row + row // TILE)


@inlined
def _class_split(criterion: int, sums: Floats, line: int, classes: int) -> float:
    """The cost of the known rows, where `line` has the sums below the threshold."""
    low = high = 0.0
    if criterion == HAMMING:
        for k in range(classes):
            high += abs(sums[KNOWN, k] / 2 - sums[line, k])
    else:
        for k in range(classes):
            low, high = max(low, sums[line, k]), max(high, sums[KNOWN, k] - sums[line, k])
    return -low - high


@inlined
def _least_corner(criterion: int, sums: Floats, line: int, steepest: float) -> float:
    """Inside a bin the sums stay in a parallelogram, and a concave cost is least at a corner of that.

    These are the two corners besides the bin's ends: all that is positive comes first, or last.
    """
    first, second = sums[line + 1, 0] - sums[line, 0], 0.0
    if criterion == SQUARES:  # as if every z were ±steepest
        second = (first * steepest + sums[line + 1, 1] - sums[line, 1]) / 2
        first = second / steepest
    return min(
        _pair_split(criterion, sums, sums[line, 0] + first, sums[line, 1] + second, steepest),
        _pair_split(criterion, sums, sums[line + 1, 0] - first, sums[line + 1, 1] - second, steepest),
    )


@inlined
def _pair_split(criterion: int, sums: Floats, first: float, second: float, steepest: float) -> float:
    above = _pair_side(criterion, sums[KNOWN, 0] - first, sums[KNOWN, 1] - second, steepest)
    return _pair_side(criterion, first, second, steepest) + above


@inlined
def _pair_side(criterion: int, first: float, second: float, steepest: float) -> float:
    """Subtraction may leave sums that no rows could have, so take the nearest that they could."""
    first = max(first, 0.0)
    second = max(second, 0.0) if criterion == ROOT_PRODUCT else min(abs(second), steepest * first)
    return pair_cost(criterion, first, second)
