"""Editing a set of points in the plane."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats
from core.data.dataset import Dataset
from core.data.source import Point

MAX_POINTS = 5_000
Points = tuple[Point, ...]


def why_not_paint(dataset: Dataset | None) -> str:
    """Empty where the data can be painted on."""
    if dataset is None or len(dataset.features) != 2 or len(dataset.classes) != 2 or dataset.indicators:
        return "Painting needs two numeric features and two classes. Choose a toy, or a blank canvas."
    if len(dataset.rows.X) > MAX_POINTS or np.isnan(dataset.rows.X).any():
        return f"Painting needs at most {MAX_POINTS:,} rows, with no missing value."
    return ""


def points_of(X: Floats, signs: Iterable[int]) -> Points:
    return tuple((x, y, int(sign)) for (x, y), sign in zip(X.tolist(), signs, strict=True))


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
