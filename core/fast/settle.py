"""Choose the stump among the features that the scan left, with the very arithmetic of `StumpSearch`."""

import math
from typing import Any

from core.fast.arrays import ROW, Batch, Layout
from core.fast.jit import kernel
from core.fast.scan import slack
from core.fast.vectors import any_lane, lane_of, load, spread, store, where
from core.numeric import LANES, TAU, Bools, Floats, Ints


@kernel
def settle(layout: Layout, batch: Batch, lane: int, cancelled: Bools) -> int:
    """Put the stump into the lane's record. Return how many of its feature's entries are below it."""
    record, totals, features = batch.latest[lane], batch.totals[lane], len(layout.entries)
    weights, sums, lead = batch.weights[lane], batch.sums, totals.lead
    enough = 0
    for feature in range(features):
        enough = max(enough, batch.edges[feature, lane])
    enough -= slack(totals.drawn)

    # Backwards, since ties go to the first feature, whose sums are then still there.
    least, summed, missing = math.inf, features, 0.0
    for feature in range(features - 1, -1, -1):
        batch.errors[feature] = math.inf
        if batch.edges[feature, lane] >= enough and not cancelled[0]:
            summed = feature
            known, missing = _running_sums(layout, feature, weights, sums)
            if known:
                low, high = _extremes(sums)
                error = min(_split_base(lead, missing, 1.0) + low, _split_base(lead, missing, -1.0) - high)
                batch.errors[feature] = error
                least = min(least, min(error, _constant_error(lead, missing)))
    limit = least + TAU
    record.feature, record.threshold = 0, -math.inf
    if least == math.inf:
        record.sign = record.missing = _majority(lead, 1.0)
        return 0

    for feature in range(features):
        if batch.errors[feature] <= limit:
            if feature != summed:
                _, missing = _running_sums(layout, feature, weights, sums)
            up, down = _split_base(lead, missing, 1.0), _split_base(lead, missing, -1.0)
            position = _first_within(sums, up, down, limit)
            sign = 1.0 if up + sums[position] <= limit else -1.0
            record.feature, record.sign, record.missing = feature, sign, _majority(missing, -sign)
            return _place_threshold(layout, weights, position, record)

    for feature in range(features):
        if batch.edges[feature, lane] >= enough:
            known, missing = _running_sums(layout, feature, weights, sums)
            if known and _constant_error(lead, missing) <= limit:
                sign = 1.0 if _constant_base(lead, missing, 1.0) <= limit else -1.0
                record.feature, record.sign, record.missing = feature, sign, _majority(missing, sign)
                break
    return 0


@kernel
def _running_sums(layout: Layout, feature: int, weights: Floats, sums: Floats) -> tuple[bool, float]:
    """Fill `sums`, with NaN where no threshold fits between drawn rows.

    Return whether a drawn row has a value, and the sum of those that have none.
    """
    entries, known = layout.entries[feature], layout.marks[feature].known
    running = 0.0
    for position in range(known):
        running += weights[entries[position] & ROW]
        sums[position] = running
    before = running
    for position in range(known, len(layout.X)):
        running += weights[entries[position] & ROW]

    first, last = 0, known - 1
    while first < known and weights[entries[first] & ROW] == 0:
        sums[first] = math.nan
        first += 1
    while last > first and weights[entries[last] & ROW] == 0:
        last -= 1
    for position in range(max(last, 0), len(sums)):
        sums[position] = math.nan
    for start in range(0, len(sums), LANES):
        store(sums, start, where(load(entries, start) < 0, load(sums, start), math.nan))
    return first < known, running - before


@kernel
def _extremes(sums: Floats) -> tuple[float, float]:
    lows, highs = spread(math.inf), spread(-math.inf)
    for start in range(0, len(sums), LANES):
        # Of a NaN and a number, these take the second.
        lows, highs = min(load(sums, start), lows), max(load(sums, start), highs)
    low, high = math.inf, -math.inf
    for lane in range(LANES):
        low, high = min(low, lane_of(lows, lane)), max(high, lane_of(highs, lane))
    return low, high


@kernel
def _first_within(sums: Floats, up: float, down: float, limit: float) -> int:
    position = 0
    while not any_lane(min(load(sums, position) + up, spread(down) - load(sums, position)) <= limit):
        position += LANES
    while not (up + sums[position] <= limit or down - sums[position] <= limit):
        position += 1
    return position


@kernel
def _place_threshold(layout: Layout, weights: Floats, position: int, record: Any) -> int:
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
def _constant_error(lead: float, missing: float) -> float:
    return min(_constant_base(lead, missing, 1.0), _constant_base(lead, missing, -1.0))


@kernel
def _majority(lead: float, when_tied: float) -> float:
    return when_tied if abs(lead) <= TAU else 1.0 if lead > 0 else -1.0
