"""Sums that are exact, and so the same in any order: their terms are first rounded to a common grid.

The grid is as fine as a float can hold for the whole sum, so no more is lost than in adding floats.
"""

from typing import Any

import numpy as np

from core.base.numeric import Floats, Ints

# A part of a sum keeps the whole's grid while it is at least this share of it.
COARSEST = 2.0**-10


def grid_for(bound: Any) -> Any:
    """The number whose last digit is the grid's step, for sums up to `bound`."""
    return np.ldexp(3.0, np.frexp(bound)[1])


def terms(values: Any, counts: Any, grid: Any) -> Any:
    """counts × values, on the grid. Rounding before the product makes a count of 2 equal two copies."""
    return (values + grid - grid) * counts + grid - grid


def summable_counts(counts: Ints | Floats) -> Floats:
    """Whole counts stay as they are."""
    grid = grid_for(float(counts.max()) * np.count_nonzero(counts))
    rounded: Floats = counts + grid - grid
    return rounded


def sums_by(groups: Ints, values: Floats, counts: Floats) -> Floats:
    """Σ counts × values in each group, on a grid of its own. The counts are positive and summable."""
    totals = np.bincount(groups, counts)
    largest = np.zeros(len(totals))
    np.maximum.at(largest, groups, np.abs(values))
    return np.asarray(np.bincount(groups, terms(values, counts, grid_for(largest * totals)[groups])))
