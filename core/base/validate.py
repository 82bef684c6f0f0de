"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from core.base.errors import InputError
from core.base.numeric import Floats, Ints

MAX_ROUNDS = 1_000_000
MAX_CURVE_CELLS = 20_000_000
MAX_COUNT = MAX_SEED = 2**31 - 1


def whole_number(value: object, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    return int(value)


def real_number(value: object, name: str, least: float, most: float, *, exclude: str = "") -> float:
    """`exclude` names the ends that are not allowed: "least", "most" or "least most"."""
    if not isinstance(value, bool) and isinstance(value, Real):
        try:
            number = float(value)
        except OverflowError:  # a whole number of hundreds of digits
            number = np.nan
        above = number > least if "least" in exclude else number >= least
        below = number < most if "most" in exclude else number <= most
        if above and below:
            return number
    low = "above" if "least" in exclude else "at least"
    high = "below" if "most" in exclude else "at most"
    raise InputError(f"{name} must be {low} {least:g} and {high} {most:g}, not {value!r}.")


def one_of(value: object, name: str, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r:.40}.")


def numbers(values: ArrayLike, name: str) -> Floats:
    try:
        if np.iscomplexobj(values):
            raise TypeError("it holds complex numbers")
        if isinstance(values, np.ma.MaskedArray):
            return np.asarray(np.ma.filled(values.astype(np.float64), np.nan))
        if hasattr(values, "isna"):  # pandas has a missing value of its own
            values = np.where(values.isna(), np.nan, values)
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a rectangular array of real numbers ({error}).") from None


def matrix(values: ArrayLike, *, may_be_empty: bool = False) -> Floats:
    X = numbers(values, "X")
    if X.ndim != 2:
        hint = " For one feature, pass X.reshape(-1, 1)." if X.ndim == 1 else ""
        raise InputError(
            f"X must have a row per example and a column per feature, not shape {X.shape}.{hint}"
        )
    if X.shape[1] == 0 or (len(X) == 0 and not may_be_empty):
        raise InputError(f"X is empty: it has {X.shape[0]} rows and {X.shape[1]} columns.")
    infinite = np.isinf(X)
    if infinite.any():
        row, column = np.unravel_index(infinite.argmax(), X.shape)
        raise InputError(
            f"X has an infinite value in row {row + 1}, column {column + 1} (X[{row}, {column}]). "
            "Use NaN for a missing value."
        )
    return X


def per_row(values: ArrayLike, name: str, X: Floats) -> Floats:
    vector = numbers(values, name)
    if vector.ndim == 2 and 1 in vector.shape:
        vector = vector.ravel()
    if vector.shape != (len(X),):
        hint = " If the examples are in X's columns, pass X.T." if vector.shape == X.shape[1:] else ""
        raise InputError(
            f"X has {len(X)} rows, but {name} has shape {vector.shape}: one value per row.{hint}"
        )
    return vector


def labels(values: ArrayLike, X: Floats, name: str = "y") -> Ints:
    y = per_row(values, f"{name} (labels −1 and +1)", X)
    others = np.unique(y[np.abs(y) != 1])
    if len(others):
        hint = " For labels 0 and 1, use 2*y - 1." if np.isin(y, (0, 1)).all() else ""
        shown = ", ".join(f"{value:g}" for value in others[:5])
        raise InputError(f"Labels must be -1 or +1, but {name} holds {shown}.{hint}")
    return y.astype(np.int64)


def both_classes(y: Ints) -> Ints:
    if (y == y[0]).all():
        raise InputError(f"y holds only one class ({y[0]:+d}). Boosting needs rows of both -1 and +1.")
    return y


def weights(values: ArrayLike, X: Floats) -> Floats:
    """Return the weights scaled to sum to 1."""
    w = per_row(values, "w (the weights)", X)
    bad = ~np.isfinite(w) | (w < 0)
    if bad.any():
        row = int(bad.argmax())
        raise InputError(f"Weights must be finite and not negative, but row {row + 1} has weight {w[row]:g}.")
    if not w.any():
        raise InputError("All weights are 0. At least one row needs a positive weight.")
    scaled: Floats = w / w.max()  # first, or the sum of huge weights overflows
    scaled /= scaled.sum()
    return scaled


def as_counts(given: Floats) -> Floats:
    """Weights act as counts of rows. Those that average less than 1, as shares do, are scaled up to that."""
    shares, heaviest = weights(given, given), min(given.max(), MAX_COUNT)
    if heaviest == given.max() and given.sum() >= np.count_nonzero(shares):
        return np.where(shares > 0, given, 0.0)  # whole ones stay whole
    scaled: Floats = shares * max(heaviest / shares.max(), np.count_nonzero(shares))
    return scaled


def counts(values: ArrayLike, rows: int) -> Ints:
    """Check a (replicates, rows) table of how often each row is drawn."""
    whole = isinstance(values, np.ndarray) and values.dtype.kind in "iub"
    table = np.atleast_2d(np.asarray(values) if whole else numbers(values, "counts"))
    if table.ndim != 2 or table.shape[1] != rows or not len(table):
        raise InputError(
            f"counts must have shape (replicates, {rows}), one count per row, not {table.shape}."
        )
    if not (table.min() >= 0 and table.max() <= MAX_COUNT and (whole or (table == np.floor(table)).all())):
        replicate, row = np.argwhere(~(table >= 0) | (table > MAX_COUNT) | (table != np.floor(table)))[0]
        raise InputError(
            f"Counts must be whole numbers, 0 or more (up to {MAX_COUNT:,}), but replicate {replicate + 1} "
            f"has {table[replicate, row]:g} for row {row + 1}."
        )
    drawn = table.any(axis=1)
    if not drawn.all():
        raise InputError(f"Replicate {drawn.argmin() + 1} has no training row: all its counts are 0.")
    return table if table.dtype.kind == "i" else table.astype(np.int32)


def curve_size(replicates: int, rounds: int) -> None:
    if replicates * rounds > MAX_CURVE_CELLS:
        raise InputError(
            f"{replicates:,} replicates × {rounds:,} rounds is too large: the limit for their product is "
            f"{MAX_CURVE_CELLS:,}. Use fewer rounds or replicates."
        )
