"""Add up a criterion's columns by the bins of one feature.

A table has the columns with a row of zeros after each tile, which fills up short groups. It is either
`pairs`, or `singles`: whole vectors of float32, where each row's absolute sum follows its columns.
"""

import numpy as np
from numpy.typing import NDArray

from core.base.numeric import LANES, Floats
from core.fast.arrays import ALL, BINS, GROUP, KNOWN, LACKING, TILE, SortedData, SplitSearch
from core.fast.jit import kernel
from core.fast.vectors import as_floats, load, prefetch, put, store

# Smaller numbers count as 0, since their products or their float32 copies would be slow denormals.
NEGLIGIBLE = 2.0**-100


@kernel
def fill_table(columns: Floats, search: SplitSearch) -> float:
    """Return the absolute sum of all the numbers."""
    (rows, width), pairs, singles, sums = columns.shape, search.pairs, search.singles, search.sums
    size = 0.0
    for k in range(sums.shape[1]):
        sums[ALL, k] = 0
    for row in range(rows):
        place, row_size = row + row // TILE, 0.0
        for k in range(width):
            value = columns[row, k] if abs(columns[row, k]) > NEGLIGIBLE else 0.0
            sums[ALL, k] += value
            row_size += abs(value)
            if len(pairs):
                pairs[place, k] = value
            else:
                singles[place, k] = value
        size += row_size
        if len(singles):
            singles[place, width] = row_size
            sums[ALL, width] = size
    return size


@kernel
def add_bins(layout: SortedData, feature: int, search: SplitSearch) -> None:
    """Leave in line BINS + b the sums below bin b. The most common value's rows are never read."""
    marks, sums, width = layout.marks[feature], search.sums, search.sums.shape[1]
    for cell in range(BINS * width, (BINS + marks.bins + 1) * width):
        put(sums, cell, 0.0)
    for tile in range(layout.groups.shape[1]):
        groups, first = layout.groups[feature, tile, : layout.group_counts[feature, tile]], tile * (TILE + 1)
        if tile:  # main memory is far quicker in order
            for cell in range(2 * first, min(2 * (first + TILE), search.pairs.size), 8):
                prefetch(search.pairs, cell, 0)
        if len(search.pairs):
            _add_pairs(groups, search.pairs[first:], sums[BINS:])
        else:
            _add_vectors(groups, search.singles[first:], sums[BINS:])
    for k in range(width):
        sums[LACKING, k] = sums[BINS + marks.bins, k]
        sums[KNOWN, k] = sums[BINS + marks.bins, k] = rest = sums[ALL, k] - sums[LACKING, k]
        for line in range(BINS + marks.bins - 1, BINS + marks.common, -1):
            rest -= sums[line, k]
            sums[line, k] = rest
        below = 0.0
        for line in range(BINS, BINS + marks.common + 1):
            below, sums[line, k] = below + sums[line, k], below


@kernel
def _add_pairs(groups: NDArray[np.uint16], table: Floats, sums: Floats) -> None:
    for at in range(len(groups)):
        first, second = table[groups[at, 1], 0], table[groups[at, 1], 1]
        for place in range(2, 1 + GROUP):
            first += table[groups[at, place], 0]
            second += table[groups[at, place], 1]
        sums[groups[at, 0] // 2, 0] += first
        sums[groups[at, 0] // 2, 1] += second


@kernel
def _add_vectors(groups: NDArray[np.uint16], table: NDArray[np.float32], sums: Floats) -> None:
    width = table.shape[1]
    for k in range(0, width, LANES):
        for at in range(len(groups)):
            total = load(table, groups[at, 1] * width + k)
            for place in range(2, 1 + GROUP):
                total = total + load(table, groups[at, place] * width + k)
            cell = groups[at, 0] // 2 * width + k
            store(sums, cell, load(sums, cell) + as_floats(total))
