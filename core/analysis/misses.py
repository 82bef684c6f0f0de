"""How far predicted numbers lie from the true ones."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats, Ints
from core.model.target import NUMBER


@dataclass(frozen=True)
class Misses:
    squared: float  # the mean squared error
    absolute: float
    r_squared: float | None  # None where all true values are the same

    @classmethod
    def of(cls, y: Floats, predicted: Floats, counts: Ints | Floats | None = None) -> "Misses":
        def mean(values: Floats) -> float:
            return float(np.average(values, weights=counts))

        squared, variance = (mean(NUMBER.errors(y, each)) for each in (predicted, np.full(len(y), mean(y))))
        return cls(
            squared, mean(np.abs(y - predicted)), 1 - squared / variance if np.ptp(y) and variance else None
        )
