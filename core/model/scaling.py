"""Scaling features and filling in missing values, fitted on training rows only."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats, Ints

_FAR = 1e100  # keeps products finite for a row far outside the training range


@dataclass(frozen=True, eq=False)
class Scaling:
    """A missing value takes the training mean."""

    size: Floats  # per feature: the largest magnitude, divided out first so that squares cannot overflow
    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, X: Floats, counts: Ints | Floats) -> "Scaling":
        known, filled = counts[:, None] * ~np.isnan(X), np.nan_to_num(X)
        total = known.sum(axis=0)
        share = known / np.where(total > 0, total, 1)
        size = np.abs(filled).max(axis=0)
        size[size == 0] = 1
        centre = (share * (filled / size)).sum(axis=0)
        spread = np.sqrt((share * (filled / size - centre) ** 2).sum(axis=0))
        # Below this, the spread is a constant feature's rounding.
        return cls(size, centre, np.where(spread > 1e-13, spread, 1))

    @property
    def mean(self) -> Floats:
        return self.centre * self.size

    @property
    def unit(self) -> Floats:
        """What `standardised` divides each feature by."""
        return self.spread * self.size

    def filled(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.mean, X)

    def standardised(self, X: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.nan_to_num(np.clip((X / self.size - self.centre) / self.spread, -_FAR, _FAR))
