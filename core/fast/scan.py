"""Find, in fixed point, the features that could hold the best stump.

A stump's edge is E = Σ D·y·h, so its error is (1 − E)/2. The scan rounds each D·y to a whole number of
units of 2⁻³⁰ and then adds exactly, so with n drawn rows every E is off by at most n/2 units, and the
difference of two by at most n. The float search may pick a stump whose E is up to 4τ below the best (τ for a
tie and τ for the vote on missing values, doubled from error to edge), which is under one unit; its own
rounding, below n·2⁻⁴⁹, is under n/2¹⁶ + 1 units. So a stump whose edge here is more than `slack` below
another's cannot be chosen, nor have the least error.

The scan also tries cuts with no drawn row on one side. They vote as a constant stump does, which is a
candidate anyway, so they never raise the best edge. Edges stay below 2³⁰ + n/2, within int32.
"""

from typing import Any

import numpy as np

from core.base.numeric import LANES, Bools, Ints
from core.fast.arrays import GROUP, ROW, TILE, Batch, SortedData
from core.fast.bins import AHEAD
from core.fast.jit import kernel
from core.fast.vectors import any_lane, get, load, prefetch, put, spread, store, transpose, truncated, where

_UNITS = float(2**30)
_GROUPS_AHEAD = 1024  # numbers; the processor's own prefetching starts too late for lists this short


@kernel
def slack(drawn: int) -> int:
    return drawn + (drawn >> 16) + 2


@kernel
def scan(layout: SortedData, batch: Batch, cancelled: Bools) -> None:
    """Fill `batch.edges`. An edge is exact if it is within `slack` of the best, and else may be too low."""
    if len(batch.weights) == 1:
        _scan(layout, batch, cancelled, 0)
    else:
        _scan(layout, batch, cancelled, spread(np.int32(0)))


@kernel
def _scan(layout: SortedData, batch: Batch, cancelled: Bools, zero: Any) -> None:
    """For one replicate or a vector of them, whichever `zero` is."""
    table, marks, edges, tiles = batch.table, layout.marks, batch.edges, layout.groups.shape[1]
    # An idle lane starts with a best edge that nothing reaches, so it never asks for a walk.
    width = len(edges) // len(marks)
    for lane in range(width):
        edges[lane] = 0 if lane < len(batch.weights) else ROW
    best, minus, plus = get(edges, 0, zero), zero, zero

    for tile in range(tiles):
        start, end = tile * TILE, min((tile + 1) * TILE, len(layout.y))
        _fill(batch, start, end)
        put(table, min(end, len(layout.X)), zero)  # for short groups, until the next tile is filled
        for row in range(start, end):
            weight = get(table, row, zero)
            minus, plus = minus + min(weight, zero), plus + max(weight, zero)
        for feature in range(len(marks)):
            if cancelled[0]:
                return
            sums = batch.sums[feature]
            if tile == 0:
                for slot in range(2 * marks[feature].bins + 2):
                    put(sums, slot, zero)
            groups = layout.groups[feature, tile, : layout.group_counts[feature, tile]]
            _add_groups(sums, groups, table[start * width :], zero)
            if tile == tiles - 1:
                edge, upper_bound = _bounds(sums, marks[feature], minus, plus, zero)
                put(edges, feature, edge)
                put(batch.upper_bounds, feature, upper_bound)
                best = max(best, edge)

    for feature in range(len(marks)):
        enough = best - slack(len(layout.X))
        if any_lane(get(batch.upper_bounds, feature, zero) >= enough) and not cancelled[0]:
            edge = _best_within_bins(layout, feature, table, batch.sums[feature], minus + plus, enough, zero)
            put(edges, feature, max(get(edges, feature, zero), edge))
            best = max(best, edge)


@kernel
def _fill(batch: Batch, first: int, end: int) -> None:
    lanes, rows = batch.weights.shape
    for start in range(first, end, LANES):
        if lanes == 1:
            store(batch.table, start, _fixed(load(batch.weights, start)))
            continue
        for lane in range(LANES):
            prefetch(batch.table, (start + lane + AHEAD) * LANES, 0)
            weights = spread(0.0)
            if lane < lanes:
                prefetch(batch.weights, lane * rows + start + AHEAD, 0)
                prefetch(batch.weights, lane * rows + start + AHEAD + LANES // 2, 0)
                weights = load(batch.weights, lane * rows + start)
            store(batch.table, (start + lane) * LANES, _fixed(weights))
        transpose(batch.table, start * LANES)


@kernel
def _fixed(weights: Any) -> Any:
    units = weights * _UNITS
    return truncated(units + where(units < 0.0, -0.5, 0.5))


@kernel
def _add_groups(sums: Ints, groups: Any, table: Ints, zero: Any) -> None:
    for number in range(len(groups)):
        first = number * (1 + GROUP)
        prefetch(groups, first + _GROUPS_AHEAD, 0)
        slot, total = get(groups, first, 0), zero
        for place in range(1, 1 + GROUP):
            total = total + get(table, get(groups, first + place, 0), zero)
        put(sums, slot, get(sums, slot, zero) + total)


@kernel
def edge_between(low: Any, high: Any, known: Any, missing: Any, zero: Any) -> Any:
    """The best edge of cuts with running sums from `low` to `high`. `known` is the sum of all the bins."""
    return max(known - low - low, high + high - known) + max(missing, zero - missing)


@kernel
def _bounds(sums: Ints, marks: Any, minus: Any, plus: Any, zero: Any) -> tuple[Any, Any]:
    """The best edge between two bins, and one that no cut inside a bin exceeds.

    First the most common value gets what the other slots leave of each label's total.
    """
    for index in range(marks.bins + 1):
        minus, plus = minus - get(sums, 2 * index, zero), plus - get(sums, 2 * index + 1, zero)
    put(sums, 2 * marks.common, minus)
    put(sums, 2 * marks.common + 1, plus)
    running = low = high = lowest = highest = zero
    for index in range(marks.bins):
        if index != marks.common:
            lowest = min(lowest, running + get(sums, 2 * index, zero))
            highest = max(highest, running + get(sums, 2 * index + 1, zero))
        running = running + _bin_sum(sums, index, zero)
        low, high = min(low, running), max(high, running)
    missing = _bin_sum(sums, marks.bins, zero)
    upper_bound = edge_between(lowest, highest, running, missing, zero)
    return edge_between(low, high, running, missing, zero), upper_bound


@kernel
def _bin_sum(sums: Ints, index: int, zero: Any) -> Any:
    return get(sums, 2 * index, zero) + get(sums, 2 * index + 1, zero)


@kernel
def _best_within_bins(
    layout: SortedData, feature: int, table: Ints, sums: Ints, lead: Any, enough: Any, zero: Any
) -> Any:
    """Walk only the bins that could reach `enough` if all their rows of one label came first."""
    entries, bins, count = layout.entries[feature], layout.bins[feature], layout.marks[feature].bins
    missing = _bin_sum(sums, count, zero)
    known = lead - missing
    before = low = high = zero
    for index in range(count):
        minus, plus = get(sums, 2 * index, zero), get(sums, 2 * index + 1, zero)
        upper_bound = edge_between(before + minus, before + plus, known, missing, zero)
        if any_lane(upper_bound >= enough) and bins[index].mixed:
            running = before
            for position in range(bins[index].start, bins[index].end):
                if len(entries) > TILE:
                    prefetch(table, get(entries, min(position + AHEAD, len(entries) - 1), 0) & ROW, zero)
                entry = get(entries, position, 0)
                running = running + get(table, entry & ROW, zero)
                # Between equal values this is 0, the constant stump's. A branch would be mispredicted.
                at_split = running & (entry >> 31)
                low, high = min(low, at_split), max(high, at_split)
        before = before + (minus + plus)
    return edge_between(low, high, known, missing, zero)
