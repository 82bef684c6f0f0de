"""What a split costs. Each row brings a few numbers, its columns, and the cost follows from their sums.

Sums have the columns along their first axis. A cost may leave out a term that every candidate shares.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.base.numeric import TAU, Floats, Ints

# Keeps the product of any two weights, from the floor to 1, clear of slow denormals.
LIFT = 2.0**498


@dataclass(frozen=True)
class Criterion:
    side_cost: Callable[[Floats], Floats]
    # Only where the two sides of a threshold do not choose their votes independently.
    joint_cost: Callable[[Floats, Floats], Floats] | None = None

    def split_cost(self, below: Floats, above: Floats) -> Floats:
        if self.joint_cost:
            return self.joint_cost(below, above)
        return self.side_cost(below) + self.side_cost(above)


def _root_product(sums: Floats) -> Floats:
    """From W₊ and W₋."""
    plus, minus = sums
    return np.asarray(np.sqrt((plus * LIFT) * (minus * LIFT)) * (1 / LIFT))


def _squares(sums: Floats) -> Floats:
    """From Σw and Σwz: Σw(z − mean)², less Σwz²."""
    weight, total = sums
    return np.asarray(-total * (total / np.where(weight > 0, weight, 1)))


def _class_error(sums: Floats) -> Floats:
    """From the weight per class."""
    return np.asarray(-sums.max(axis=0))


def _error_of_two_classes(below: Floats, above: Floats) -> Floats:
    """Sides that agree make a constant stump, not a split."""
    return np.where(_heaviest(below) == _heaviest(above), np.inf, _class_error(below) + _class_error(above))


def _heaviest(sums: Floats) -> Ints:
    first: Ints = np.argmax(sums >= sums.max(axis=0) - TAU, axis=0)
    return first


def _hamming(sums: Floats) -> Floats:
    """From the signed weight per class."""
    return np.asarray(-0.5 * sum(np.abs(sums)))  # class by class, in the compiled search's order


def _hamming_of_opposite_votes(below: Floats, above: Floats) -> Floats:
    return _hamming(above - below)


ROOT_PRODUCT = Criterion(_root_product)
SQUARES = Criterion(_squares)
CLASS_ERROR = Criterion(_class_error, _error_of_two_classes)
HAMMING = Criterion(_hamming, _hamming_of_opposite_votes)
