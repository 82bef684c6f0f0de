"""From a user's columns to the engine's features: for files, DataFrames and test sets alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.numeric import Floats

MISSING_CODE = -1


@dataclass(frozen=True)
class Encoder:
    """A column of numbers is one feature. A column of categories is one 0/1 feature for each value."""

    columns: tuple[str, ...]
    categories: tuple[tuple[Any, ...] | None, ...]  # per column: the values seen in training, sorted

    @classmethod
    def of_numbers(cls, columns: Iterable[str]) -> "Encoder":
        names = tuple(columns)
        return cls(names, (None,) * len(names))

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(
            feature
            for name, values in zip(self.columns, self.categories, strict=True)
            for feature in ([name] if values is None else (f"{name} = {value}" for value in values))
        )

    @cached_property
    def sources(self) -> tuple[int, ...]:
        """Each feature's column."""
        widths = [1 if values is None else len(values) for values in self.categories]
        return tuple(np.repeat(np.arange(len(widths)), widths).tolist())

    @cached_property
    def indicators(self) -> frozenset[int]:
        """The features that stand for a category's value."""
        return frozenset(at for at, column in enumerate(self.sources) if self.categories[column] is not None)

    def encode(self, cells: Sequence[NDArray[Any]]) -> Floats:
        """Per column, `cells` has its numbers, or each value's place among its categories.

        MISSING_CODE is NaN in all of that column's features, and a place past the values is 0 in all.
        """
        parts = [
            each[None]
            if values is None
            else np.where(each == MISSING_CODE, np.nan, each == np.arange(len(values))[:, None])
            for each, values in zip(cells, self.categories, strict=True)
        ]
        # Joined as lines and then turned, since writing down X's columns would miss the cache at every cell.
        return np.concatenate(parts, dtype=np.float64).T
