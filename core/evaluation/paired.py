"""The corrected resampled t interval of Nadeau and Bengio (2003)."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Interval:
    mean: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def corrected_interval(differences: Floats, test_to_train: float, step: float = 0) -> Interval:
    """Of the mean of two or more replicates' differences.

    Their training sets overlap, so more replicates never shrink the variance below `test_to_train` times one
    replicate's. A score that moves in steps is no surer than its rounding, even where all replicates agree.
    """
    from scipy.special import stdtrit  # slow to import

    count, mean, size = len(differences), float(differences.mean()), np.abs(differences).max() or 1.0
    sd = max(float(size * (differences / size).std(ddof=1)), step / 12**0.5)
    half = float(stdtrit(count - 1, (1 + CONFIDENCE) / 2) * sd * (1 / count + test_to_train) ** 0.5)
    return Interval(mean, mean - half, mean + half)
