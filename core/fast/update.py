"""The rest of a round, with the very arithmetic of `discrete.boost` and `measure`."""

import math
from typing import Any

import numpy as np

from core.fast.arrays import PERFECT, STALLED, Batch, Layout
from core.fast.jit import kernel
from core.fast.vectors import as_floats, lane_sum, load, magnitude, spread, store, where
from core.numeric import LANES, TAU, WEIGHT_FLOOR, Ints


@kernel
def begin(layout: Layout, batch: Batch, lane: int) -> None:
    """From the lane's counts to its first weights."""
    counts, totals = batch.counts[lane], batch.totals[lane]
    count, drawn = spread(0.0), spread(np.int32(0))
    for start in range(0, len(counts), LANES):
        times = load(counts, start)
        store(batch.weights[lane], start, as_floats(times))
        count, drawn = count + as_floats(times), drawn + min(times, 1)
    totals.count, totals.drawn = lane_sum(count), lane_sum(drawn)
    totals.lead = _normalise(layout, batch, lane, totals.count)


@kernel
def update(layout: Layout, batch: Batch, lane: int, below: int, learning_rate: float) -> None:
    record, weights, scores = batch.latest[lane], batch.weights[lane], batch.scores[lane]
    ranks, known = layout.ranks[record.feature], layout.marks[record.feature].known
    sign, missing = float(record.sign), float(record.missing)

    mistakes = spread(0.0)
    for start in range(0, len(weights), LANES):
        agreement = load(weights, start) * _votes(ranks, start, below, known, sign, missing)
        mistakes = mistakes - min(agreement, 0.0)
    epsilon = record.epsilon = lane_sum(mistakes)
    if epsilon == 0:  # the floor keeps every drawn row's weight above 0
        record.stop, alpha = PERFECT, 1 + record.total_alpha
    elif epsilon >= 0.5 - TAU:
        record.stop, alpha = STALLED, 0.0
    else:
        alpha = learning_rate * 0.5 * math.log((1 - epsilon) / epsilon)

    more, less = math.exp(alpha), math.exp(-alpha)
    total = train = spread(0.0)
    test = all_rows = spread(np.int32(0))
    for start in range(0, len(weights), LANES):
        votes, old = _votes(ranks, start, below, known, sign, missing), load(weights, start)
        new = old * where(old * votes < 0.0, more, less)
        store(weights, start, new)
        total = total + magnitude(new)
        score = load(scores, start) + votes * alpha
        store(scores, start, score)
        y, counts = load(layout.y, start), load(batch.counts[lane], start)
        wrong = where(score > TAU, y, y * -1) >> 31  # all bits, or none
        train = train + as_floats(counts & wrong)
        test = test - where(counts > 0, wrong & 0, wrong)
        all_rows = all_rows - wrong

    totals, rows = batch.totals[lane], len(layout.X)
    record.train, record.all_rows = lane_sum(train) / totals.count, lane_sum(all_rows) / rows
    record.test = lane_sum(test) / (rows - totals.drawn) if totals.drawn < rows else math.nan
    record.alpha = alpha
    record.total_alpha += alpha
    if alpha != 0:
        record.edge_bound -= 2 * (0.5 - epsilon) * (0.5 - epsilon)
    if record.stop == PERFECT:
        record.z, record.bound = 0.0, -math.inf
    elif record.stop == STALLED:
        record.z = 1.0
    else:
        record.z = lane_sum(total)
        record.bound += math.log(record.z)
        totals.lead = _normalise(layout, batch, lane, record.z)


@kernel
def _votes(ranks: Ints, start: int, below: int, known: int, sign: float, missing: float) -> Any:
    rank = load(ranks, start)
    return where(rank >= known, spread(missing), where(rank >= below, sign, -sign))


@kernel
def _normalise(layout: Layout, batch: Batch, lane: int, z: float) -> float:
    """Return the sum of the new signed weights, each rounded as `core.numeric.summable` rounds it."""
    lead = spread(0.0)
    weights, counts = batch.weights[lane], batch.counts[lane]
    for start in range(0, len(weights), LANES):
        label = as_floats(where(load(counts, start) > 0, load(layout.y, start), 0))
        new = max(magnitude(load(weights, start)) / z, WEIGHT_FLOOR) * label
        store(weights, start, new)
        lead = lead + (new + label - label)
    total: float = lane_sum(lead)
    return total
