"""Small sets of points in the plane: the textbook's, and those that the user paints."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base import validate
from core.base.errors import InputError
from core.data.dataset import Dataset, Rows, numbers_to_predict
from core.data.source import NUMBER_LABEL, Point, ToySettings
from core.model.encoder import Encoder

SIGN_CLASSES = ("-1", "1")
PLANE = ("x₁", "x₂")


def point_set(name: str, points: Sequence[Point]) -> Dataset:
    table = np.array(points, np.float64).reshape(-1, 3)
    X = validate.matrix(table[:, :2], may_be_empty=True)
    if (of_number := table[:, 2] == NUMBER_LABEL).any():
        if not of_number.all():
            raise InputError("Painted points have either classes or a number to predict, not both.")
        return Dataset(
            name,
            numbers_to_predict(X[:, :1].copy(), X[:, 1].copy()),
            (),
            Encoder.of_numbers("x"),
            "y",
            target="y",
        )
    rows = Rows(X, (table[:, 2] > 0).astype(np.int64))
    return Dataset(name, rows, SIGN_CLASSES, Encoder.of_numbers(PLANE), "y", one_unit=True)


@dataclass(frozen=True)
class FixedPoints:
    points: tuple[Point, ...]

    def __call__(self, name: str, _: ToySettings) -> Dataset:
        return point_set(name, self.points)


FOUR_POINTS = FixedPoints(((0, -1, -1), (1, 0, 1), (-1, 0, 1), (0, 1, -1)))
XOR_CORNERS = FixedPoints(((-1, -1, -1), (-1, 1, 1), (1, -1, 1), (1, 1, -1)))
TEN_POINTS = FixedPoints(
    tuple((x, y, 1) for x, y in ((1, 5), (2, 2), (6, 8), (7, 9), (8, 7)))
    + tuple((x, y, -1) for x, y in ((3, 1), (4, 6), (6, 5), (9, 8), (10, 2)))
)


def six_points(name: str, _: ToySettings) -> Dataset:
    return point_set(name, [(x, y, NUMBER_LABEL) for x, y in enumerate((1, 2, 3, 7, 9, 14), 1)])
