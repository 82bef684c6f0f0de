"""The criteria of `core.model.criterion`, compiled with the same arithmetic."""

import math

from core.base.numeric import TAU, Floats
from core.fast.jit import inlined
from core.fast.twins import HAMMING, ROOT_PRODUCT, SQUARES
from core.model.criterion import LIFT


@inlined
def takes_pairs(criterion: int) -> bool:
    return criterion <= SQUARES


@inlined
def pair_cost(criterion: int, first: float, second: float) -> float:
    if criterion == ROOT_PRODUCT:
        return math.sqrt((first * LIFT) * (second * LIFT)) * (1 / LIFT)
    return -second * (second / first) if first > 0 else 0.0


@inlined
def class_cost(criterion: int, sums: Floats, line: int) -> float:
    total = 0.0
    for k in range(sums.shape[1]):
        total = total + abs(sums[line, k]) if criterion == HAMMING else max(total, sums[line, k])
    return -0.5 * total if criterion == HAMMING else -total


@inlined
def heaviest(sums: Floats, line: int, most: float) -> int:
    first = 0
    while sums[line, first] < most - TAU:
        first += 1
    return first
