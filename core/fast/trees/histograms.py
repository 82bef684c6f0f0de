"""A large node's best split, from its sums per bin.

A split's worth is convex in the sums below it. Inside a bin those stay within a box: G lies between adding
only the bin's negative r and only its positive r. So no threshold there is worth more than the box's corners,
and only the few bins whose corners reach the best worth so far are walked in sorted order.
"""

import math
from typing import Any

import numpy as np

from core.base.numeric import Bools, Floats
from core.fast.jit import inlined, kernel
from core.fast.trees.arrays import COUNT, FALLING, HESSIAN, NOWHERE, RISING, Binned, Found, Settings, Work
from core.fast.trees.walks import may_reach, no_split, split_worth, walk
from core.fast.vectors import any_lane, get, part, prefetch, put, quad

_ROWS_AHEAD, _POLL_ROWS = 8, 256


@kernel
def add_up(data: Binned, work: Work, node: Any, total: Any, cancelled: Bools) -> None:
    """Fill the node's histogram."""
    histogram, row_bins, starts, zero = (
        work.histograms[node.histogram],
        data.row_bins,
        data.row_starts,
        total * 0.0,
    )
    for index in range(len(data.bins)):
        put(histogram, index, zero)
    rows, terms, scattered = work.rows, work.terms, len(row_bins) > 1 << 19
    for first in range(node.start, node.end, _POLL_ROWS):
        if cancelled[0]:
            return
        for at in range(first, min(first + _POLL_ROWS, node.end)):
            if scattered:
                later = get(rows, min(at + _ROWS_AHEAD, node.end - 1), 0)
                prefetch(row_bins, get(starts, later, 0), 0)
                prefetch(terms, later, zero)
            row = get(rows, at, 0)
            term = get(terms, row, zero)
            for place in range(get(starts, row, 0), get(starts, row + 1, 0)):
                index = get(row_bins, place, 0)
                put(histogram, index, get(histogram, index, zero) + term)
    for feature in range(len(data.features)):
        about, rest = data.features[feature], total
        if about.common != NOWHERE:
            for index in range(about.first, about.missing + 1):
                rest = rest - get(histogram, index, zero)
            put(histogram, about.common, rest)


@kernel
def subtract(whole: Floats, some: Floats) -> None:
    like = quad(0.0, 0.0, 0.0, 0.0)
    for index in range(len(whole) // 4):
        put(whole, index, get(whole, index, like) - get(some, index, like))


@inlined
def _corners_reach(before: Any, after: Any, total: Any, l2: float, least: float, floor: float) -> bool:
    rising, falling = part(after, RISING), part(after, FALLING)
    G = quad(rising, falling, rising, falling)
    rising, falling = part(before, RISING), part(before, FALLING)
    G = G + quad(falling, rising, falling, rising)
    H = quad(part(before, HESSIAN), part(before, HESSIAN), part(after, HESSIAN), part(after, HESSIAN))
    H = min(max(H, least), part(total, HESSIAN) - least)  # neither side can have less
    return bool(any_lane(may_reach(G, H, total, l2, floor)))


@inlined
def _bin_reaches(
    before: Any, after: Any, missing: Any, total: Any, l2: float, least: float, floor: float
) -> bool:
    return _corners_reach(before, after, total, l2, least, floor) or (
        part(missing, COUNT) > 0
        and _corners_reach(before + missing, after + missing, total, l2, least, floor)
    )


@kernel
def best_by_bins(
    data: Binned, work: Work, settings: Settings, number: int, total: Any, margin: float, cancelled: Bools
) -> Found:
    histogram, shortlist, worths = (
        work.histograms[work.growing[number].histogram],
        work.shortlist,
        work.shortlist_worths,
    )
    l2, least = settings.l2, max(settings.least_hessian, work.state[0].lightest)
    best, listed, zero = -math.inf, 0, total * 0.0
    for feature in range(len(data.features)):
        about, after = data.features[feature], zero
        missing = get(histogram, about.missing, zero)
        for index in range(about.first, about.missing):
            before, after = after, after + get(histogram, index, zero)
            # A single value has no threshold inside it.
            stretch = data.bins[np.uint64(index)]
            start = after if stretch.lowest == stretch.highest else before
            reaches = _bin_reaches(start, after, missing, total, l2, least, best - margin)
            if reaches and part(after, COUNT) > part(before, COUNT):
                worths[listed] = split_worth(after, missing, total, settings, math.inf)[0]
                shortlist[listed, 0], shortlist[listed, 1] = feature, index
                put(work.shortlist_sums, listed, before)
                best, listed = max(best, worths[listed]), listed + 1

    # First find the best worth, and then the first split that ties with it.
    keys = work.keys
    for step in range(2 * listed):
        final = step >= listed
        place, enough = (step - listed, best - margin) if final else (step, math.inf)
        if final and (worths[place] < enough or best == -math.inf):
            continue
        feature, index = shortlist[place, 0], shortlist[place, 1]
        before, stretch = get(work.shortlist_sums, place, zero), data.bins[index]
        below = before + get(histogram, index, zero)
        missing, at, count = get(histogram, data.features[feature].missing, zero), 0, 1
        if stretch.lowest == stretch.highest:
            if not final:
                continue
            worth, side = split_worth(below, missing, total, settings, enough)
            keys[0] = stretch.lowest << 32 | data.order[feature, stretch.start]
        elif _bin_reaches(before, below, missing, total, l2, least, best - margin) and not cancelled[0]:
            count = _members(data.order[feature], data.ranks[feature], stretch, work.node_of, number, keys)
            worth, at, side, below = walk(
                keys, count, work.terms, before, missing, total, settings, best - margin, enough
            )
        else:
            continue
        if final:
            high = (
                keys[at + 1]
                if at + 1 < count
                else _next_key(data, work.node_of, number, histogram, feature, index)
            )
            return Found(worth, feature, keys[at], high, side, below, missing)
        worths[place], best = worth, max(best, worth)
    return no_split(zero)


@inlined
def _members(order: Any, ranks: Any, stretch: Any, node_of: Any, number: int, keys: Any) -> int:
    """List the keys of the node's rows in a bin."""
    count = 0
    for position in range(stretch.start, stretch.end):
        row = get(order, position, 0)
        put(keys, count, row)
        count += node_of[row] == number
    for at in range(count):
        row = get(keys, at, 0)
        put(keys, at, get(ranks, row, 0) << 32 | row)
    return count


@inlined
def _next_key(data: Binned, node_of: Any, number: int, histogram: Floats, feature: int, after: int) -> Any:
    """Of the node's first known row beyond a bin."""
    for index in range(after + 1, data.features[feature].missing):
        if histogram[4 * index + COUNT] > 0:
            stretch = data.bins[index]
            for position in range(stretch.start, stretch.end):
                row = data.order[feature, position]
                if node_of[row] == number or stretch.lowest == stretch.highest:
                    return np.int64(data.ranks[feature, row]) << 32 | row
    return NOWHERE
