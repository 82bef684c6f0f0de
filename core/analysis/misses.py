"""How far predicted numbers lie from the true ones."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats, Ints
from core.evaluation.metrics import METRICS
from core.model.gradient_losses import Squared
from core.model.target import NUMBER


@dataclass(frozen=True)
class Misses:
    squared: float  # the mean squared error
    absolute: float
    r_squared: float | None  # None where all true values are the same

    @classmethod
    def of(cls, y: Floats, predicted: Floats, counts: Ints | Floats | None = None) -> "Misses":
        weights = None if counts is None else counts.astype(np.float64)
        mse, mae, r2 = (
            METRICS[name].of(Squared(NUMBER), y, predicted, weights) for name in ("mse", "mae", "r2")
        )
        return cls(mse, mae, None if np.isnan(r2) else r2)
