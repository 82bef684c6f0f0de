"""Cut each sorted feature into bins.

The sums of the weights per bin and label bound the error of every threshold inside a bin, so only a few
bins are walked in sorted order. Adding them needs no order at all, so it takes the rows a tile at a time,
which keeps them in the cache.
"""

import math

from core.base.numeric import Floats, Ints
from core.fast.arrays import GROUP, ROW, SPLIT, TILE, SortedData
from core.fast.jit import kernel
from core.fast.vectors import prefetch

# How many rows ahead a loop asks for its data, to hide the memory's delay.
AHEAD = 64


@kernel
def rank(layout: SortedData, feature: int, values: Floats, order: Ints) -> None:
    """Fill in a feature's entries and ranks from the order that sorts it."""
    entries, ranks, known = layout.entries[feature], layout.ranks[feature], len(values)
    while known and math.isnan(values[order[known - 1]]):
        known -= 1
    layout.marks[feature].known = known
    for position in range(len(values)):
        row, later = order[position], order[min(position + AHEAD, len(values) - 1)]
        prefetch(values, later, 0)
        prefetch(ranks, later, 0)
        split = position + 1 < known and values[row] < values[order[position + 1]]
        entries[position], ranks[row] = row + SPLIT * split, position


@kernel
def cut(layout: SortedData, feature: int, size: int) -> None:
    """End a bin at the first split after `size` rows. The most common value is a bin of its own."""
    entries, marks, bins = layout.entries[feature], layout.marks[feature], layout.bins[feature]
    known = marks.known
    start = common_start = common_end = 0
    for end in range(1, known + 1):
        if end - start > common_end - common_start:
            common_start, common_end = start, end
        start = end if entries[end - 1] < 0 else start

    start = count = 0
    while start < known:
        if start == common_start:
            marks.common, end = count, common_end
        else:
            end = min(start + size, common_start if start < common_start else known)
        while end < known and entries[end - 1] >= 0:
            end += 1
        split = start
        while split < end - 1 and entries[split] >= 0:
            split += 1
        bins[count].start, bins[count].end, bins[count].mixed = start, end, split < end - 1
        start, count = end, count + 1
    marks.bins = count
    bins[count].start, bins[count].end = known, len(layout.X)


@kernel
def group(layout: SortedData, feature: int, vacant: Ints) -> None:
    """List each slot's rows by tile, except the most common value's: its sums are what is left over.

    `vacant` is scratch: per tile and label, the next free place in the group being filled.
    """
    entries, marks, counts = layout.entries[feature], layout.marks[feature], layout.group_counts[feature]
    groups, rows = layout.groups[feature], len(layout.X)
    for index in range(marks.bins + 1):
        if index == marks.common:
            continue
        for each in range(len(vacant)):
            vacant[each] = 0
        for position in range(layout.bins[feature, index].start, layout.bins[feature, index].end):
            prefetch(layout.y, entries[min(position + AHEAD, rows)] & ROW, 0)
            row = entries[position] & ROW
            tile, plus = row // TILE, int(layout.y[row] > 0)
            number, place = divmod(vacant[2 * tile + plus], 1 + GROUP)
            if place == 0:
                number, place = counts[tile], 1
                counts[tile] += 1
                groups[tile, number, 0] = 2 * index + plus
                for other in range(1, 1 + GROUP):
                    groups[tile, number, other] = min(TILE, rows - tile * TILE)
            groups[tile, number, place] = row % TILE
            vacant[2 * tile + plus] = number * (1 + GROUP) + place + 1
