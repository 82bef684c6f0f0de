"""The rest of a round, with the very arithmetic of `discrete.boost` and `measure`."""

import math
from typing import Any

import numpy as np

from core.base.numeric import LANES, TAU, WEIGHT_FLOOR, Floats, Ints
from core.fast.arrays import PERFECT, STALLED, Batch, SortedData
from core.fast.jit import kernel
from core.fast.vectors import as_floats, lane_sum, load, magnitude, spread, store, where


@kernel
def begin(layout: SortedData, batch: Batch, lane: int) -> None:
    """From the lane's counts to its first weights."""
    counts, totals = batch.counts[lane], batch.totals[lane]
    count, drawn, lead = spread(0.0), spread(np.int32(0)), spread(0.0)
    for start in range(0, len(counts), LANES):
        count, drawn = count + as_floats(load(counts, start)), drawn + min(load(counts, start), 1)
    totals.count, totals.drawn = lane_sum(count), lane_sum(drawn)
    for start in range(0, len(counts), LANES):
        times, y = load(counts, start), load(layout.y, start)
        lead = lead + _set_weights(batch.weights[lane], start, as_floats(times) / totals.count, times, y)
    totals.lead = lane_sum(lead)


@kernel
def update(layout: SortedData, batch: Batch, lane: int, below: int, learning_rate: float) -> None:
    record, weights, scores = batch.latest[lane], batch.weights[lane], batch.scores[lane]
    ranks, known = layout.ranks[record.feature], layout.marks[record.feature].known
    sign, missing = float(record.sign), float(record.missing)

    mistaken = correct = spread(0.0)
    for start in range(0, len(weights), LANES):
        agreement = load(weights, start) * _votes(ranks, start, below, known, sign, missing)
        mistaken, correct = mistaken - min(agreement, 0.0), correct + max(agreement, 0.0)
    more, less = _rate(record, lane_sum(mistaken), lane_sum(correct), learning_rate)

    alpha, lead, train = record.alpha, spread(0.0), spread(0.0)
    test = all_rows = spread(np.int32(0))
    for start in range(0, len(weights), LANES):
        votes, old = _votes(ranks, start, below, known, sign, missing), load(weights, start)
        y, counts = load(layout.y, start), load(batch.counts[lane], start)
        new = magnitude(old) * where(old * votes < 0.0, more, less)
        lead = lead + _set_weights(weights, start, new, counts, y)
        score = load(scores, start) + votes * alpha
        store(scores, start, score)
        wrong = where(score > TAU, y, y * -1) >> 31  # all bits, or none
        train = train + as_floats(counts & wrong)
        test = test - where(counts > 0, wrong & 0, wrong)
        all_rows = all_rows - wrong

    totals, rows = batch.totals[lane], len(layout.X)
    totals.lead = lane_sum(lead)
    record.train, record.all_rows = lane_sum(train) / totals.count, lane_sum(all_rows) / rows
    record.test = lane_sum(test) / (rows - totals.drawn) if totals.drawn < rows else math.nan


@kernel
def _rate(record: Any, epsilon: float, correct: float, learning_rate: float) -> tuple[float, float]:
    """Record ε, α, Z and the bounds. Return the factors for the weights of wrong rows and of right ones."""
    record.epsilon = epsilon
    if epsilon >= 0.5 - TAU:
        record.stop, record.alpha, record.z = STALLED, 0.0, 1.0
        return 1.0, 1.0
    record.edge_bound -= 2 * (0.5 - epsilon) * (0.5 - epsilon)
    if epsilon == 0:  # the floor keeps every drawn row's weight above 0
        record.stop, record.alpha, record.z, record.bound = PERFECT, 1 + record.total_alpha, 0.0, -math.inf
        return 1.0, 1.0
    record.alpha = learning_rate * 0.5 * math.log((1 - epsilon) / epsilon)
    more, less = math.exp(record.alpha), math.exp(-record.alpha)
    record.z = epsilon * more + correct * less
    record.total_alpha += record.alpha
    record.bound += math.log(record.z)
    return more / record.z, less / record.z


@kernel
def _votes(ranks: Ints, start: int, below: int, known: int, sign: float, missing: float) -> Any:
    rank = load(ranks, start)
    return where(rank >= known, spread(missing), where(rank >= below, sign, -sign))


@kernel
def _set_weights(weights: Floats, start: int, sizes: Any, counts: Any, y: Any) -> Any:
    """Store them floored and signed. Return them rounded as `numeric.summable` rounds their sizes."""
    label = as_floats(where(counts > 0, y, 0))
    signed = max(sizes, WEIGHT_FLOOR) * label
    store(weights, start, signed)
    return signed + label - label
