"""Compiled scans for the rules whose stumps are not chosen by two-class error.

Each row brings a few numbers, and a split's cost follows from their sums on its three sides.
"""

import math

import numpy as np

from core.learners.compiled import jit
from core.numeric import TAU, Bools, Floats, Ints

# What the columns hold: W₊ and W₋; w and w·z; the weight per class; the signed weight per class.
ROOT_PRODUCT, SQUARES, CLASS_ERROR, HAMMING = range(4)
# Keeps the product of any two weights, from the floor to 1, clear of slow denormals.
_LIFT = 2.0**498


@jit
def first_best(criterion: int, order: Ints, no_split: Bools, known: Ints, columns: Floats) -> tuple[int, int]:
    """The first candidate within τ of the least cost: feature, and position or −1 for a constant stump."""
    features, rows = order.shape
    costs, scratch = np.empty(rows), np.empty((4, rows))
    least, constant = np.full(features, np.inf), np.full(features, np.inf)
    for feature in range(features):
        if known[feature]:
            constant[feature] = _scan(
                criterion, order[feature], no_split[feature], known[feature], columns, costs, scratch
            )
            least[feature] = _least(costs[: known[feature]])
    limit = min(least.min(), constant.min()) + TAU
    feature = int(np.argmax(least <= limit))
    if not (known[feature] and least[feature] <= limit):
        return int(np.argmax(constant <= limit)), -1
    _scan(criterion, order[feature], no_split[feature], known[feature], columns, costs, scratch)
    return feature, int(np.argmax(costs[: known[feature]] <= limit))


@jit
def _least(costs: Floats) -> float:
    least = np.inf
    for cost in costs:
        least = min(least, cost)
    return least


@jit
def _scan(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, scratch: Floats
) -> float:
    """Fill in the cost of a split after each known position, and return that of the constant stump."""
    if criterion in (CLASS_ERROR, HAMMING):
        return _scan_classes(criterion, order, no_split, known, columns, costs)
    return _scan_pairs(criterion, order, no_split, known, columns, costs, scratch)


@jit
def _pair_cost(criterion: int, first: float, second: float) -> float:
    if criterion == ROOT_PRODUCT:
        return math.sqrt((first * _LIFT) * (second * _LIFT)) * (1 / _LIFT)
    # Σw(z − mean)², less Σwz², which every candidate shares.
    return -second * (second / first) if first > 0 else 0.0


@jit
def _scan_pairs(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, scratch: Floats
) -> float:
    first = second = 0.0
    for row in order[known:]:
        first += columns[row, 0]
        second += columns[row, 1]
    missing = _pair_cost(criterion, first, second)
    # Each side is summed from its own rows: the total less the other side would leave only rounding.
    below_first, below_second, above_first, above_second = scratch[0], scratch[1], scratch[2], scratch[3]
    first = second = last_first = last_second = 0.0
    for step in range(known):
        up, down = np.uint64(step), np.uint64(known - 1 - step)  # unsigned, so no test for a negative index
        low, high = np.uint32(order[up]), np.uint32(order[down])
        first += columns[low, 0]
        second += columns[low, 1]
        below_first[up], below_second[up] = first, second
        above_first[down], above_second[down] = last_first, last_second
        last_first += columns[high, 0]
        last_second += columns[high, 1]
    # A loop of its own, which compiles to vector instructions.
    for at in range(known):
        below = _pair_cost(criterion, below_first[at], below_second[at])
        above = _pair_cost(criterion, above_first[at], above_second[at])
        costs[at] = np.inf if no_split[at] else below + above + missing
    return _pair_cost(criterion, first, second) + missing


@jit
def _heaviest(weights: Floats) -> tuple[int, float]:
    most = weights[0]
    for weight in weights:
        most = max(most, weight)
    first = 0
    while weights[first] < most - TAU:
        first += 1
    return first, most


@jit
def _scan_classes(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats
) -> float:
    """Costs are errors, up to a constant that every candidate shares."""
    classes = columns.shape[1]
    below, above, missing = np.zeros(classes), np.zeros(classes), np.zeros(classes)
    for at, row in enumerate(order):
        for k in range(classes):
            if at < known:
                above[k] += columns[row, k]
            else:
                missing[k] += columns[row, k]
    if criterion == HAMMING:
        base = -0.5 * np.abs(missing).sum()
        constant = base - 0.5 * np.abs(above).sum()
    else:
        base = -missing.max()
        constant = base - above.max()
    for at in range(known):
        for k in range(classes):
            below[k] += columns[order[at], k]
            above[k] -= columns[order[at], k]
        costs[at] = np.inf
        if no_split[at]:
            continue
        if criterion == HAMMING:
            edge = 0.0
            for k in range(classes):
                edge += abs(above[k] - below[k])
            costs[at] = base - 0.5 * edge
        else:
            (low_class, low), (high_class, high) = _heaviest(below), _heaviest(above)
            if low_class != high_class:  # sides that agree make a constant stump
                costs[at] = base - low - high
    return float(constant)
