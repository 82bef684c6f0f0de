"""A table of examples with all its classes, ready for the engine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.data.conventions import Conventions
from core.model.encoder import Encoder

if TYPE_CHECKING:
    from core.data.table import Column


@dataclass(frozen=True, eq=False)
class Rows:
    X: Floats
    codes: Ints  # each row's place in Dataset.classes
    target: Floats | None = None  # the numbers to predict, where Dataset.target names a column
    weights: Floats | None = None  # in training
    aside: tuple["Column", ...] = ()  # the file's other columns, by which people know a row
    places: Ints | None = None  # of these rows in those columns

    def take(self, rows: slice | Ints) -> "Rows":
        parts = {name: getattr(self, name) for name in ("X", "codes", "target", "weights", "places")}
        return replace(self, **{name: each[rows] for name, each in parts.items() if each is not None})


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    rows: Rows
    classes: tuple[str, ...]  # sorted, numbers as numbers
    encoder: Encoder
    label: str = "class"
    test: Rows | None = None
    image_shape: tuple[int, int] | None = None  # height and width, where a row is a picture
    default_positive: tuple[str, ...] = ()
    default_negative: tuple[str, ...] = ()
    description: str = ""
    credit: str = ""
    notes: tuple[str, ...] = ()  # what was assumed in reading it
    target: str | None = None  # a numeric column to predict; there are then no classes, and all codes are 0
    pixels_by_column: bool = False
    truth: Callable[[Floats], Floats] | None = None  # of a generated number: its mean at each row of X
    # Of generated classes: the rows of a line between them in the plane of two features, broken at each NaN.
    boundary: Callable[[], Floats] | None = None
    spoilt: Ints | None = None  # the generated rows whose label was flipped, or whose number is an outlier
    one_unit: bool = False  # all features share it, so distances mean something
    encoded_before: frozenset[int] = frozenset()  # indicators that came as columns of numbers
    conventions: Conventions = field(default_factory=Conventions)
    unlabelled: bool = False  # its test file has no labels, and so is one to predict

    @property
    def features(self) -> tuple[str, ...]:
        return self.encoder.features

    @cached_property
    def indicators(self) -> frozenset[int]:
        """The 0/1 features that stand for a category's value."""
        return self.encoder.indicators | self.encoded_before

    def picture(self, values: Floats) -> Floats:
        """Lay out one value per feature as the image's rows and columns."""
        assert self.image_shape
        return values.reshape(self.image_shape, order="F" if self.pixels_by_column else "C")

    def class_counts(self) -> dict[str, int]:
        counts = np.bincount(self.rows.codes, minlength=len(self.classes))[: len(self.classes)]
        return dict(zip(self.classes, counts.tolist(), strict=True))

    def class_list(self) -> str:
        return ", ".join(f"{name} ({count:,} rows)" for name, count in self.class_counts().items())

    def split_after(self, rows: int) -> "Dataset":
        """Keep the first rows for training, and make the rest the test set."""
        if self.test is not None:
            raise InputError(f"{self.name} has a test set already, so it cannot be split after row {rows:,}.")
        if rows >= len(self.rows.codes):
            raise InputError(
                f"{self.name} has only {len(self.rows.codes):,} rows: none is left after {rows:,}."
            )
        return replace(self, rows=self.rows.take(slice(rows)), test=self.rows.take(slice(rows, None)))


def numbers_to_predict(X: Floats, y: Floats) -> Rows:
    return Rows(X, np.zeros(len(y), np.int64), y)


def sort_values(values: Iterable[str]) -> tuple[str, ...]:
    """Sort distinct classes or categories: as numbers if they all are, else as text."""
    distinct = sorted(set(values))
    try:
        return tuple(sorted(distinct, key=float))
    except ValueError:
        return tuple(distinct)
