"""Generated data. Each toy draws clean points; noise, flipped labels and a test set are added here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import RandomState

from core.base.numeric import Bools, Floats, random_stream
from core.base.wording import subscript
from core.data.dataset import Dataset, Rows, numbers_to_predict
from core.data.points import SIGN_CLASSES
from core.data.source import ToySettings
from core.model.encoder import Encoder

Shape = Callable[[RandomState, int], tuple[Floats, Bools]]

_OUTLIER_SPREADS = 3, 6  # how far outliers lie, in standard deviations of the true values
_DISC = 2 / np.pi  # the squared radius of one with half the square's area
_MEDIAN_OF_10, _MEDIAN_OF_8 = 9.34, 7.344  # of χ², by its degrees of freedom
_FAR = 3  # how far an endless boundary is drawn


@dataclass(frozen=True)
class Toy:
    shape: Shape
    boundary: Callable[[], Floats]
    noise: float = 0.0
    size: int = 200
    test_size: int = 1000
    settings = ("size", "noise", "flip", "seed")  # the fields of ToySettings that apply

    def __call__(self, name: str, settings: ToySettings) -> Dataset:
        noise = self.noise if settings.noise is None else settings.noise
        size = settings.size or self.size
        # Separate streams, so that turning one knob changes only what it names.
        rows = self._draw(random_stream(settings.seed, 1), size, noise)
        test = self._draw(random_stream(settings.seed, 2), self.test_size, noise)
        flipped = random_stream(settings.seed, 3).permutation(size)[: round(size * settings.flip)]
        rows.codes[flipped] ^= 1
        dataset = Dataset(name, rows, SIGN_CLASSES, _numbered(rows.X.shape[1]), "y", test)
        return replace(dataset, boundary=self.boundary, spoilt=flipped, one_unit=True)

    def _draw(self, random: RandomState, size: int, noise: float) -> Rows:
        X, positive = self.shape(random, size)
        return Rows(X + noise * random.standard_normal(X.shape), positive.astype(np.int64))


@dataclass(frozen=True)
class NumberToy:
    """A known function of uniform features from 0 to 1, with noise on its values."""

    truth: Callable[[Floats], Floats]
    features: int
    noise: float
    size: int = 200
    test_size: int = 1000
    settings = ("size", "noise", "outliers", "seed")

    def __call__(self, name: str, settings: ToySettings) -> Dataset:
        noise = self.noise if settings.noise is None else settings.noise
        size = settings.size or self.size
        X, y = self._draw(random_stream(settings.seed, 1), size, noise)
        test = self._draw(random_stream(settings.seed, 2), self.test_size, noise)
        random = random_stream(settings.seed, 3)
        far = random.permutation(size)[: round(size * settings.outliers)]
        shifts = random.choice((-1, 1), size) * random.uniform(*_OUTLIER_SPREADS, size)
        y[far] += shifts[far] * self.truth(test[0]).std()
        rows, encoder = numbers_to_predict(X, y), _numbered(self.features)
        dataset = Dataset(name, rows, (), encoder, "y", numbers_to_predict(*test), target="y")
        return replace(dataset, truth=self.truth, spoilt=far, one_unit=True)

    def _draw(self, random: RandomState, size: int, noise: float) -> tuple[Floats, Floats]:
        X = random.uniform(0, 1, (size, self.features))
        return X, self.truth(X) + noise * random.standard_normal(size)


def _numbered(features: int) -> Encoder:
    return Encoder.of_numbers(["x"] if features == 1 else (f"x{subscript(j + 1)}" for j in range(features)))


def wave(X: Floats) -> Floats:
    return np.sin(3 * np.pi * X[:, 0]) + X[:, 0]


def friedman1(X: Floats) -> Floats:
    x1, x2, x3, x4, x5 = X.T[:5]
    values: Floats = 10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5
    return values


def blobs(random: RandomState, size: int) -> tuple[Floats, Bools]:
    positive = _alternate(size)
    return np.where(positive[:, None], 0.4, -0.4) + 0.2 * random.standard_normal((size, 2)), positive


def diagonal(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, X[:, 1] > X[:, 0]


def ring(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, (X**2).sum(axis=1) < _DISC


def xor(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, X[:, 0] * X[:, 1] < 0


def checkerboard(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, np.floor(2 * X).sum(axis=1) % 2 == 0


def moons(random: RandomState, size: int) -> tuple[Floats, Bools]:
    return _two_arms(_moon(random.uniform(0, np.pi, size)))


def spirals(random: RandomState, size: int) -> tuple[Floats, Bools]:
    radius = np.sqrt(random.uniform(0.01, 1, size))
    return _two_arms(_polar(radius, 3 * np.pi * radius))


def nested_spheres(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.standard_normal((size, 10))
    return X, (X**2).sum(axis=1) > _MEDIAN_OF_10


# The boundaries of the clean points. Between two arms, that is the line midway.


def blobs_boundary() -> Floats:
    return _lines([(-_FAR, _FAR, _FAR, -_FAR)])


def diagonal_boundary() -> Floats:
    return _lines([(-_FAR, -_FAR, _FAR, _FAR)])


def ring_boundary() -> Floats:
    return _circle(_DISC)


def xor_boundary() -> Floats:
    return _lines([(0, -_FAR, 0, _FAR), (-_FAR, 0, _FAR, 0)])


def checkerboard_boundary() -> Floats:
    return _lines([line for at in (-0.5, 0, 0.5) for line in ((at, -1, at, 1), (-1, at, 1, at))])


@cache
def moons_boundary() -> Floats:
    from contourpy import contour_generator

    ticks, arm = np.linspace(-2, 2, 100), _moon(np.linspace(0, np.pi, 80)) @ (1, 1j)
    distances = np.abs((ticks + 1j * ticks[:, None])[..., None] - arm).min(axis=2)
    # The other arm is this one, turned by half a circle.
    line = contour_generator(ticks, ticks, distances - distances[::-1, ::-1]).lines(0)[0]
    return np.asarray(line, np.float64)


def spirals_boundary() -> Floats:
    radius = np.linspace(0, 1, 200)
    half = _polar(radius, 3 * np.pi * radius + np.pi / 2)
    return np.concatenate([-half[::-1], half])


def nested_spheres_boundary() -> Floats:
    """Where both classes are as likely, given two of the ten features."""
    return _circle(_MEDIAN_OF_10 - _MEDIAN_OF_8)


def _lines(ends: list[tuple[float, float, float, float]]) -> Floats:
    return np.pad(np.array(ends, np.float64), ((0, 0), (0, 2)), constant_values=np.nan).reshape(-1, 2)


def _circle(squared_radius: float) -> Floats:
    return _polar(np.full(200, squared_radius**0.5), np.linspace(0, 2 * np.pi, 200))


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moon(angle: Floats) -> Floats:
    return np.column_stack([(np.cos(angle) - 0.5) * 0.7, np.sin(angle) - 0.25])


def _alternate(size: int) -> Bools:
    positive: Bools = np.arange(size) % 2 == 0
    return positive


def _two_arms(arm: Floats) -> tuple[Floats, Bools]:
    positive = _alternate(len(arm))
    return np.where(positive[:, None], arm, -arm), positive
