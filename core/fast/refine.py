"""Choose, among the bins that the scan left, the stump that `StumpSearch` chooses.

Sums of its rounded weights are exact, so any order of adding gives the very numbers that it gets.

Candidates are visited backwards in the order that breaks ties, and each one within τ of the least error so
far replaces the choice. That ends on the right one: the least of all is not before it, so has been seen.
"""

import math
from typing import Any

from core.base.numeric import TAU, Bools, Floats, Ints
from core.fast.arrays import ROW, TILE, Batch, SortedData
from core.fast.bins import AHEAD
from core.fast.jit import kernel
from core.fast.scan import edge_between, slack
from core.fast.vectors import get, prefetch


@kernel
def refine(layout: SortedData, batch: Batch, lane: int, cancelled: Bools) -> int:
    """Put the stump into the lane's record. Return how many of its feature's entries are below it."""
    record, weights, lead = batch.latest[lane], batch.weights[lane], batch.totals[lane].lead
    features = len(layout.entries)
    edges = batch.edges[lane :: len(batch.edges) // features]
    enough = 0
    for feature in range(features):
        enough = max(enough, edges[feature])
    enough -= slack(batch.totals[lane].drawn)

    record.feature, record.threshold = 0, -math.inf
    record.sign = record.missing = _majority(lead, 1.0)
    least = math.inf
    for feature in range(features - 1, -1, -1):
        if edges[feature] >= enough and not cancelled[0]:
            entries, known = layout.entries[feature], layout.marks[feature].known
            missing = batch.missing[feature] = lead - _sum_before(
                entries, weights, known, len(layout.X), lead
            )
            for sign in (-1.0, 1.0):
                error = _constant_base(lead, missing, sign)
                if error <= least + TAU and _first_drawn(entries, weights, known) < known:
                    least = min(least, error)
                    record.feature, record.sign, record.missing = feature, sign, _majority(missing, sign)
    position = -1
    for feature in range(features - 1, -1, -1):
        if edges[feature] >= enough and not cancelled[0]:
            least, position = _try_splits(layout, batch, lane, feature, enough, least, position)
    return _place_threshold(layout, weights, position, record) if position >= 0 else 0


@kernel
def _try_splits(
    layout: SortedData, batch: Batch, lane: int, feature: int, enough: int, least: float, chosen: int
) -> tuple[float, int]:
    """Return the new least error, and the position after which the chosen stump splits."""
    record, weights, lead = batch.latest[lane], batch.weights[lane], batch.totals[lane].lead
    entries, marks, missing = layout.entries[feature], layout.marks[feature], batch.missing[feature]
    up, down = _split_base(lead, missing, 1.0), _split_base(lead, missing, -1.0)
    # A split needs a drawn row on each side.
    first, last = _first_drawn(entries, weights, marks.known), marks.known - 1
    while last > first and weights[entries[last] & ROW] == 0:
        last -= 1

    units = batch.sums[feature, lane :: len(batch.edges) // len(layout.entries)]
    known_units = 0
    for slot in range(2 * marks.bins):
        known_units += units[slot]
    before, missing_units = known_units, units[2 * marks.bins] + units[2 * marks.bins + 1]
    reached, running = marks.known, lead - missing  # the sum of that many entries
    for index in range(marks.bins - 1, -1, -1):
        minus, plus, stretch = units[2 * index], units[2 * index + 1], layout.bins[feature, index]
        before -= minus + plus
        start, low, high = stretch.start, before + minus, before + plus
        if not stretch.mixed:  # its only split is at its end
            start, low, high = stretch.end - 1, low + plus, high + minus
        start, end = max(start, first), min(stretch.end, last)
        if start >= end or edge_between(low, high, known_units, missing_units, 0) < enough:
            continue
        reached, running = start, _sum_before(entries, weights, end, reached, running)
        for position in range(end - 1, start - 1, -1):
            if len(entries) > TILE:
                prefetch(weights, get(entries, max(position - AHEAD, 0), 0) & ROW, 0.0)
            error = min(up + running, down - running)
            if error <= least + TAU and get(entries, position, 0) < 0:
                least, chosen = min(least, error), position
                sign = 1.0 if up + running <= least + TAU else -1.0
                record.feature, record.sign, record.missing = feature, sign, _majority(missing, -sign)
            running -= _weight_at(entries, weights, position)
    return least, chosen


@kernel
def _sum_before(entries: Ints, weights: Floats, end: int, reached: int, running: float) -> float:
    """The sum of `end` entries: from the start, or back from the sum of `reached` if that is nearer."""
    first, last = (0, end) if end < reached - end else (end, reached)
    total = 0.0
    for position in range(first, last):
        if len(entries) > TILE:
            prefetch(weights, get(entries, min(position + AHEAD, last), 0) & ROW, 0.0)
        total += _weight_at(entries, weights, position)
    return total if end < reached - end else running - total


@kernel
def _weight_at(entries: Ints, weights: Floats, position: int) -> float:
    """Rounded as `core.base.numeric.summable` rounds its size."""
    weight: float = get(weights, get(entries, position, 0) & ROW, 0.0)
    one = math.copysign(1.0, weight)
    return weight + one - one


@kernel
def _first_drawn(entries: Ints, weights: Floats, known: int) -> int:
    position = 0
    while position < known and weights[entries[position] & ROW] == 0:
        position += 1
    return position


@kernel
def _place_threshold(layout: SortedData, weights: Floats, position: int, record: Any) -> int:
    """Midway between the drawn rows around the split; rows that are not drawn may lie on either side."""
    entries: Ints = layout.entries[record.feature]
    before, after = position, position + 1
    while weights[entries[before] & ROW] == 0:
        before -= 1
    while weights[entries[after] & ROW] == 0:
        after += 1
    below, above = (
        layout.X[entries[before] & ROW, record.feature],
        layout.X[entries[after] & ROW, record.feature],
    )
    middle = below / 2 + above / 2
    record.threshold = middle if middle < above else below
    while layout.X[entries[after - 1] & ROW, record.feature] > record.threshold:
        after -= 1
    return after


@kernel
def _split_base(lead: float, missing: float, sign: float) -> float:
    change = missing * sign
    return (1 - lead * sign) / 2 + (change if abs(change) <= TAU else min(change, 0.0))


@kernel
def _constant_base(lead: float, missing: float, sign: float) -> float:
    change = missing * sign
    return (1 - lead * sign) / 2 + (0.0 if abs(change) <= TAU else min(change, 0.0))


@kernel
def _majority(lead: float, when_tied: float) -> float:
    return when_tied if abs(lead) <= TAU else 1.0 if lead > 0 else -1.0
