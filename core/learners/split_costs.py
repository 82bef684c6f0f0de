"""The search of the rules whose stumps are not chosen by two-class error: the readable reference.

Each row brings a few numbers, its columns, and a split's cost follows from their sums on its three sides.
"""

import numpy as np

from core.base.numeric import TAU, Bools, Floats, Ints
from core.model.sample import feature_chunks

# What the columns hold: W₊ and W₋; w and w·z; the weight per class; the signed weight per class.
ROOT_PRODUCT, SQUARES, CLASS_ERROR, HAMMING = range(4)
# Keeps the product of any two weights, from the floor to 1, clear of slow denormals.
LIFT = 2.0**498


def first_best(criterion: int, order: Ints, no_split: Bools, known: Ints, columns: Floats) -> tuple[int, int]:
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
    criterion: int, order: Ints, no_split: Bools, known: Ints, columns: Floats
) -> tuple[Floats, Floats]:
    """Per feature, the cost of a split after each position, and that of the constant stump."""
    values = columns.T.take(order, axis=1)  # (columns, features, positions)
    missing = np.zeros(len(order))
    if known.min() < order.shape[1]:
        lacking = np.arange(order.shape[1]) >= known[:, None]
        missing = _side_cost(criterion, np.cumsum(values * lacking, axis=2)[..., -1])
        values *= ~lacking
    # Each side is summed from its own rows: the total less the other side would leave only rounding.
    below, above = np.cumsum(values, axis=2), np.zeros_like(values)
    np.cumsum(values[..., :0:-1], axis=2, out=above[..., -2::-1])
    if criterion == HAMMING:
        costs = _side_cost(criterion, above - below)
    else:
        costs = _side_cost(criterion, below) + _side_cost(criterion, above)
    if criterion == CLASS_ERROR:  # sides that agree make a constant stump
        no_split = no_split | (_heaviest(below) == _heaviest(above))
    constant = _side_cost(criterion, below[..., -1]) + missing
    return np.where(no_split, np.inf, costs + missing[:, None]), np.where(known > 0, constant, np.inf)


def _side_cost(criterion: int, sums: Floats) -> Floats:
    """Up to a term that every candidate shares."""
    if criterion == ROOT_PRODUCT:
        cost = np.sqrt((sums[0] * LIFT) * (sums[1] * LIFT)) * (1 / LIFT)
    elif criterion == SQUARES:  # Σw(z − mean)², less Σwz²
        cost = -sums[1] * (sums[1] / np.where(sums[0] > 0, sums[0], 1))
    elif criterion == CLASS_ERROR:
        cost = -sums.max(axis=0)
    else:
        cost = -0.5 * sum(np.abs(sums))  # class by class, in the compiled search's order
    return np.asarray(cost)


def _heaviest(sums: Floats) -> Ints:
    first: Ints = np.argmax(sums >= sums.max(axis=0) - TAU, axis=0)
    return first
