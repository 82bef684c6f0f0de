"""The search for a stump by any criterion: the readable reference."""

import numpy as np

from core.base.numeric import TAU, Bools, Floats, Ints
from core.model.criterion import Criterion
from core.model.sample import Sample, feature_chunks
from core.model.stump import midpoints


def best_split(criterion: Criterion, sample: Sample, columns: Floats) -> tuple[int, float, Floats]:
    """The feature, the threshold, and the sums below it, above it and of the missing rows."""
    rows = sample.sorted
    feature, at = _first_best(criterion, rows.order, rows.no_split, rows.known, columns)
    order, known, values = rows.order[feature], rows.known[feature], sample.problem.X[:, feature]
    threshold = -np.inf if at < 0 else float(midpoints(values[order[at]], values[order[at + 1]]))
    along = columns.take(order, axis=0)
    sides = along[: at + 1], along[at + 1 : known], along[known:]
    return feature, threshold, np.array([np.add.reduce(side) for side in sides])


def _first_best(
    criterion: Criterion, order: Ints, no_split: Bools, known: Ints, columns: Floats
) -> tuple[int, int]:
    """The first candidate within τ of the least cost: feature, and position or −1 for a constant stump."""
    least, constant = np.empty((2, len(order)))
    for chunk in feature_chunks(len(order), order.shape[1] * columns.shape[1]):
        costs, constant[chunk] = _costs(criterion, order[chunk], no_split[chunk], known[chunk], columns)
        least[chunk] = costs.min(axis=1)
    limit = min(least.min(), constant.min()) + TAU
    feature = int(np.argmax(least <= limit))
    if not (known[feature] and least[feature] <= limit):
        return int(np.argmax(constant <= limit)), -1
    if feature < chunk.start:
        chunk = slice(feature, feature + 1)
        costs, _ = _costs(criterion, order[chunk], no_split[chunk], known[chunk], columns)
    return feature, int(np.argmax(costs[feature - chunk.start] <= limit))


def _costs(
    criterion: Criterion, order: Ints, no_split: Bools, known: Ints, columns: Floats
) -> tuple[Floats, Floats]:
    """Per feature, the cost of a split after each position, and that of the constant stump."""
    values = columns.T.take(order, axis=1)  # (columns, features, positions)
    missing = np.zeros(len(order))
    if known.min() < order.shape[1]:
        lacking = np.arange(order.shape[1]) >= known[:, None]
        missing = criterion.side_cost(np.cumsum(values * lacking, axis=2)[..., -1])
        values *= ~lacking
    # Each side is summed from its own rows: the total less the other side would leave only rounding.
    below, above = np.cumsum(values, axis=2), np.zeros_like(values)
    np.cumsum(values[..., :0:-1], axis=2, out=above[..., -2::-1])
    costs = criterion.split_cost(below, above)
    constant = criterion.side_cost(below[..., -1]) + missing
    return np.where(no_split, np.inf, costs + missing[:, None]), np.where(known > 0, constant, np.inf)
