"""Rank each feature's values, and cut them into bins."""

import math

from core.base.numeric import Bools, Floats, Ints
from core.fast.jit import kernel
from core.fast.trees.arrays import NOWHERE, Binned


def cut_features(data: Binned, first: int, columns: Floats, orders: Ints, size: int) -> bool:
    """For some features, from their values and the orders that sort them. False if one does not."""
    for line in range(len(columns)):
        if not _rank(data, first + line, columns[line], orders[line]):
            return False
        _cut(data, first + line, size)
    return True


@kernel
def _rank(data: Binned, feature: int, values: Floats, order: Ints) -> bool:
    ranks, rank, previous, rises = data.ranks[feature], -1, -math.inf, True
    for position in range(len(order)):
        row = order[position]
        rises &= (values[row] >= previous) | math.isnan(values[row])
        rank += (values[row] != previous) & (not math.isnan(previous))
        data.order[feature, position], ranks[row], previous = row, rank, values[row]
    data.features[feature].distinct = rank + (not math.isnan(previous))
    return rises


@kernel
def _cut(data: Binned, feature: int, size: int) -> None:
    """A bin is one value, or several with at most `size` rows. Missing values make one more."""
    order, ranks, about, bins = data.order[feature], data.ranks[feature], data.features[feature], data.bins
    about.first = feature * (len(bins) // len(data.features))  # each has equal room, for now
    last, start, common_rows, about.common = about.first - 1, 0, max(size, len(order) // 8), NOWHERE
    while start < len(order) and ranks[order[start]] < about.distinct:
        rank, end = ranks[order[start]], start + 1
        while end < len(order) and ranks[order[end]] == rank:
            end += 1
        # No bound rules out the outermost bins, so they are small.
        room = min(size, max(size // 8, min(start, len(order) - start) // 2))
        if last < about.first or end - bins[last].start > room:
            last += 1
            bins[last].start, bins[last].lowest = start, rank
        bins[last].end, bins[last].highest = end, rank
        if end - start > common_rows:
            about.common, common_rows = last, end - start
        start = end
    about.missing = last + 1
    bins[last + 1].start, bins[last + 1].end = start, len(order)
    bins[last + 1].lowest = bins[last + 1].highest = about.distinct


@kernel
def common_rank(data: Binned, feature: int) -> int:
    common = data.features[feature].common
    return NOWHERE if common == NOWHERE else int(data.bins[common].lowest)


def list_bins(data: Binned, bin_of_rank: Ints, cancelled: Bools) -> None:
    """Fill `row_starts` and `row_bins`. `bin_of_rank` is scratch."""
    starts, rows = data.row_starts, len(data.X)
    for feature in range(len(data.features)):
        if cancelled[0]:
            return
        ranks, skipped = data.ranks[feature], common_rank(data, feature)
        for row in range(rows):
            starts[row + 1] += ranks[row] != skipped
    # While the lists fill, the entry after a row's own tells where its next bin goes.
    total = 0
    for row in range(rows):
        total, starts[row + 1] = total + starts[row + 1], total
    for feature in range(len(data.features)):
        if cancelled[0]:
            return
        about, ranks = data.features[feature], data.ranks[feature]
        for index in range(about.first, about.missing + 1):
            for rank in range(data.bins[index].lowest, data.bins[index].highest + 1):
                bin_of_rank[rank] = index
        for row in range(rows):
            if bin_of_rank[ranks[row]] != about.common:
                data.row_bins[starts[row + 1]] = bin_of_rank[ranks[row]]
                starts[row + 1] += 1
