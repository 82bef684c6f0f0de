"""A DataFrame's columns and labels, as the encoder and scikit-learn need them."""

from typing import Any

import numpy as np
import pandas as pd

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats
from core.data.cells import number_text
from core.model.encoder import MISSING_CODE, Encoder

MAX_VALUES = 1000
CONVENTIONS = "boostgui"  # in the attrs of a DataFrame from load_data: how its file was read
_GAP = "?"  # as UCI files write a missing number


def categories_of(X: object) -> dict[int, tuple[Any, ...]]:
    """The sorted values of each column of text or categories, by the column's place."""
    found = {}
    for place, (name, column) in enumerate(X.items() if isinstance(X, pd.DataFrame) else ()):
        is_text = pd.api.types.infer_dtype(column) in ("string", "categorical") and column.notna().any()
        if is_text and not _is_numbers_with_gaps(column):
            found[place] = tuple(sorted(column.dropna().unique(), key=lambda v: (isinstance(v, str), v)))
            if len(found[place]) > MAX_VALUES:
                raise InputError(
                    f"The column {name} has {len(found[place]):,} different values, and the limit for "
                    f"categories is {MAX_VALUES:,}. Drop it, or convert it to numbers."
                )
    return found


def category_text(value: object) -> str:
    """As a model file spells it."""
    return number_text(value) if isinstance(value, float) else str(value)


def coded(X: Any, categories: dict[int, tuple[Any, ...]]) -> Any:
    """All numbers, which scikit-learn can check with the columns' names. A category becomes its place."""
    if not isinstance(X, pd.DataFrame):
        if categories:
            raise InputError("This model was fitted on a DataFrame with categories, so X must be one too.")
        is_objects = isinstance(X, np.ndarray) and X.dtype == object
        return _without_gaps(X) if is_objects else X
    numbers = X.copy(deep=False)
    for place, (name, column) in enumerate(X.items()):
        if place in categories:
            numbers.isetitem(place, _places(name, column, categories[place]))
        elif not pd.api.types.is_numeric_dtype(column):
            numbers.isetitem(
                place, validate.numbers(_without_gaps(column.to_numpy(object)), f"The column {name}")
            )
    return numbers


def features_of(numbers: Floats, encoder: Encoder) -> Floats:
    """From what `coded` gave."""
    if not encoder.indicators:
        return numbers
    cells = zip(numbers.T, encoder.categories, strict=True)
    return encoder.encode(
        [np.nan_to_num(each, nan=MISSING_CODE) if values else each for each, values in cells]
    )


def plain_labels(y: Any) -> tuple[Any, Any]:
    """Labels that scikit-learn accepts; and the classes, where those labels are only their places."""
    values = np.asarray(y) if hasattr(y, "__array__") else None
    if values is None or values.dtype != object or values.size != len(np.atleast_1d(values)):
        return y, None
    labels = pd.Series(values.ravel()).infer_objects()
    if labels.isna().any():
        raise InputError(f"y has no label for row {labels.isna().argmax() + 1}.")
    if isinstance(labels.dtype, pd.IntervalDtype):
        classes, codes = np.unique(values.ravel(), return_inverse=True)
        return codes, classes
    return labels.to_numpy().reshape(values.shape), None


def _is_numbers_with_gaps(column: "pd.Series[Any]") -> bool:
    cells = pd.Series(column.dropna().unique()).astype(str).str.strip()
    others = cells[cells != _GAP]
    return 0 < len(others) < len(cells) and bool(pd.to_numeric(others, errors="coerce").notna().all())


def _without_gaps(cells: Any) -> Any:
    is_gap = np.frompyfunc(lambda cell: isinstance(cell, str) and cell.strip() == _GAP, 1, 1)
    return np.where(pd.isna(cells) | is_gap(cells).astype(bool), np.nan, cells)


def _places(name: object, column: "pd.Series[Any]", known: tuple[Any, ...]) -> Floats:
    cells = column.astype(object)
    if all(isinstance(value, str) for value in known):
        for value in (each for each in cells.dropna().unique() if not isinstance(each, str)):
            raise InputError(
                f"The column {name} was text in training, such as {known[0]!r}, but now holds {value}. "
                "Convert it to text, or fit again with numbers."
            )
    places = pd.Index(known, dtype=object).get_indexer(pd.Index(cells))
    return np.where(cells.isna(), np.nan, np.where(places < 0, len(known), places))
