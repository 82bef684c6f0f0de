"""Editing a set of points in the plane."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.source import NUMBER_LABEL, Point
from core.model.sample import Problem
from core.model.target import NUMBER

MAX_POINTS = 5_000
Points = tuple[Point, ...]


def why_not_paint(dataset: Dataset | None) -> str:
    """Empty where the data can be painted on."""
    shape = dataset and not dataset.indicators and (len(dataset.features), len(dataset.classes))
    if dataset is None or shape not in ((2, 2), (1, 0)):
        return (
            "Painting needs two numeric features and two classes, or one feature and a number to predict. "
            "Choose a toy, or a blank canvas."
        )
    if len(dataset.rows.X) > MAX_POINTS or np.isnan(dataset.rows.X).any():
        return f"Painting needs at most {MAX_POINTS:,} rows, with no missing value."
    return ""


def points_of(problem: Problem) -> Points:
    rows = zip(problem.X.tolist(), problem.y.tolist(), strict=True)
    if problem.target == NUMBER:
        return tuple((x, y, NUMBER_LABEL) for (x,), y in rows)
    return tuple((x, y, sign) for (x, y), sign in rows)


def added(points: Points, new: Iterable[Point]) -> Points:
    points = (*points, *new)
    if len(points) > MAX_POINTS:
        raise InputError(f"The canvas holds at most {MAX_POINTS:,} points.")
    return points


@dataclass(frozen=True)
class Brush:
    """At (x, y), on a screen where a pixel has this width and height."""

    x: float
    y: float
    pixel: tuple[float, float]

    def point(self, sign: int, right: float = 0, up: float = 0) -> Point:
        """So many pixels from here, with no more decimals than a pixel can tell apart."""
        x, y = (
            round(at + by * size, int(np.ceil(-np.log10(size))))
            for at, by, size in zip((self.x, self.y), (right, up), self.pixel, strict=True)
        )
        return float(x), float(y), sign

    def within(self, points: Points, pixels: float) -> list[int]:
        """The nearest first."""
        offsets = (np.array(points).reshape(-1, 3)[:, :2] - (self.x, self.y)) / self.pixel
        distances = np.hypot(*offsets.T)
        near = np.flatnonzero(distances <= pixels)
        found: list[int] = near[np.argsort(distances[near], kind="stable")].tolist()
        return found


def flipped(points: Points, chosen: set[int]) -> Points:
    return tuple((x, y, -sign if index in chosen else sign) for index, (x, y, sign) in enumerate(points))


def without(points: Points, chosen: set[int]) -> Points:
    return tuple(point for index, point in enumerate(points) if index not in chosen)
