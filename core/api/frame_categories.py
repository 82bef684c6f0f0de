"""A DataFrame's columns of text or categories, as one 0/1 feature per value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from core.base.errors import InputError
from core.base.numeric import Floats
from core.data.dataset import indicator_columns, indicator_names

MAX_VALUES = 1000


@dataclass(frozen=True)
class FrameCategories:
    """It works in two steps, so that scikit-learn can check the numbers and the column names between them."""

    values: dict[int, list[Any]]  # by the column's place

    @classmethod
    def of(cls, X: object) -> "FrameCategories":
        values = {}
        for place, (name, column) in enumerate(X.items() if isinstance(X, pd.DataFrame) else ()):
            if pd.api.types.infer_dtype(column) in ("string", "categorical") and column.notna().any():
                values[place] = sorted(column.dropna().unique(), key=lambda v: (isinstance(v, str), v))
                if len(values[place]) > MAX_VALUES:
                    raise InputError(
                        f"The column {name} has {len(values[place]):,} different values, and the limit for "
                        f"categories is {MAX_VALUES:,}. Drop it, or convert it to numbers."
                    )
        return cls(values)

    def coded(self, X: Any) -> Any:
        """Each value becomes its place among the known ones, or the place after them."""
        if not self.values:
            return X
        if not isinstance(X, pd.DataFrame):
            raise InputError("This model was fitted on a DataFrame with categories, so X must be one too.")
        coded = X.copy(deep=False)
        for place, known in self.values.items():
            if place < X.shape[1]:
                column = X.iloc[:, place].astype(object)
                codes = pd.Index(known, dtype=object).get_indexer(pd.Index(column))
                coded.isetitem(place, np.where(column.isna(), np.nan, np.where(codes < 0, len(known), codes)))
        return coded

    def expanded(self, coded: Floats) -> Floats:
        if not self.values:
            return coded
        parts = np.hsplit(coded, coded.shape[1])
        for place, known in self.values.items():
            parts[place] = indicator_columns(
                np.nan_to_num(coded[:, place], nan=-1).astype(np.int64), len(known)
            )
        return np.hstack(parts)

    def features(self, names: Sequence[str]) -> list[str]:
        return [
            feature
            for place, name in enumerate(names)
            for feature in indicator_names(name, self.values.get(place, ())) or [name]
        ]
