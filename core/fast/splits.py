"""`split_costs.first_best`, compiled. It repeats that arithmetic, so its choices are identical."""

import math

import numpy as np

from core.base.numeric import TAU, Bools, Floats, Ints
from core.fast.jit import kernel
from core.model import criterion as plain
from core.model.criterion import LIFT

# Those with a compiled twin. A kernel knows each by its place here.
CRITERIA = plain.ROOT_PRODUCT, plain.SQUARES, plain.CLASS_ERROR, plain.HAMMING
ROOT_PRODUCT, SQUARES, CLASS_ERROR, HAMMING = range(len(CRITERIA))


def first_best(criterion: int, order: Ints, no_split: Bools, known: Ints, columns: Floats) -> tuple[int, int]:
    features, rows = order.shape
    costs, scratch = np.empty(rows), np.empty((2 * columns.shape[1], rows + 2))
    least, constant = np.empty(features), np.empty(features)
    for feature in range(features):
        constant[feature] = _scan(
            criterion, order[feature], no_split[feature], known[feature], columns, costs, scratch
        )
        least[feature] = _least(costs, known[feature])
    limit = min(_least(least, features), _least(constant, features)) + TAU
    feature = _first_within(least, limit)
    if not (known[feature] and least[feature] <= limit):
        return _first_within(constant, limit), -1
    _scan(criterion, order[feature], no_split[feature], known[feature], columns, costs, scratch)
    return feature, _first_within(costs, limit)


@kernel
def _least(costs: Floats, count: int) -> float:
    least = np.inf
    for at in range(count):
        least = min(least, costs[at])
    return least


@kernel
def _first_within(costs: Floats, limit: float) -> int:
    for at in range(len(costs)):
        if costs[at] <= limit:
            return at
    return 0


@kernel
def _scan(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, scratch: Floats
) -> float:
    """Fill in the cost of a split after each known position, and return that of the constant stump."""
    if not known:
        return np.inf
    if criterion in (CLASS_ERROR, HAMMING):
        return _scan_classes(
            criterion, order, no_split, known, columns, costs, scratch.reshape(-1, columns.shape[1])
        )
    return _scan_pairs(criterion, order, no_split, known, columns, costs, scratch)


@kernel
def _pair_cost(criterion: int, first: float, second: float) -> float:
    if criterion == ROOT_PRODUCT:
        return math.sqrt((first * LIFT) * (second * LIFT)) * (1 / LIFT)
    return -second * (second / first) if first > 0 else 0.0


@kernel
def _scan_pairs(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, scratch: Floats
) -> float:
    first = second = 0.0
    for row in order[known:]:
        first += columns[row, 0]
        second += columns[row, 1]
    missing = _pair_cost(criterion, first, second)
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


@kernel
def _class_cost(criterion: int, sums: Floats, line: int) -> float:
    total = 0.0
    for k in range(sums.shape[1]):
        total = total + abs(sums[line, k]) if criterion == HAMMING else max(total, sums[line, k])
    return -0.5 * total if criterion == HAMMING else -total


@kernel
def _heaviest(sums: Floats, line: int, most: float) -> int:
    first = 0
    while sums[line, first] < most - TAU:
        first += 1
    return first


@kernel
def _scan_classes(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, sums: Floats
) -> float:
    """`sums` has a line for the side above each position, then one for the missing rows and one for below."""
    classes, lacking, below = columns.shape[1], known, known + 1
    for k in range(classes):
        sums[known - 1, k] = sums[lacking, k] = sums[below, k] = 0
    for row in order[known:]:
        for k in range(classes):
            sums[lacking, k] += columns[row, k]
    for at in range(known - 1, 0, -1):
        for k in range(classes):
            sums[at - 1, k] = sums[at, k] + columns[order[at], k]
    missing = _class_cost(criterion, sums, lacking)
    for at in range(known):
        for k in range(classes):
            sums[below, k] += columns[order[at], k]
        costs[at] = np.inf
        if no_split[at]:
            continue
        if criterion == HAMMING:
            for k in range(classes):
                sums[at, k] -= sums[below, k]
            costs[at] = _class_cost(criterion, sums, at) + missing
        else:
            low, high = _class_cost(criterion, sums, below), _class_cost(criterion, sums, at)
            if _heaviest(sums, below, -low) != _heaviest(sums, at, -high):
                costs[at] = low + high + missing
    return _class_cost(criterion, sums, below) + missing
