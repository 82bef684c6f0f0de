"""Generated data. Each toy draws clean points; noise, flipped labels and a test set are added here."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Toy:
    shape: Shape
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
        return Dataset(name, rows, SIGN_CLASSES, _numbered(rows.X.shape[1]), "y", test)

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
        return Dataset(name, rows, (), encoder, "y", numbers_to_predict(*test), target="y", truth=self.truth)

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
    return X, (X**2).sum(axis=1) < 2 / np.pi  # a disc with half the square's area


def xor(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, X[:, 0] * X[:, 1] < 0


def checkerboard(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.uniform(-1, 1, (size, 2))
    return X, np.floor(2 * X).sum(axis=1) % 2 == 0


def moons(random: RandomState, size: int) -> tuple[Floats, Bools]:
    angle = random.uniform(0, np.pi, size)
    return _two_arms(np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25]) * (0.7, 1))


def spirals(random: RandomState, size: int) -> tuple[Floats, Bools]:
    radius = np.sqrt(random.uniform(0.01, 1, size))
    angle = 3 * np.pi * radius
    return _two_arms(radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))


def nested_spheres(random: RandomState, size: int) -> tuple[Floats, Bools]:
    X = random.standard_normal((size, 10))
    return X, (X**2).sum(axis=1) > 9.34  # the median of χ² with 10 degrees of freedom


def _alternate(size: int) -> Bools:
    positive: Bools = np.arange(size) % 2 == 0
    return positive


def _two_arms(arm: Floats) -> tuple[Floats, Bools]:
    positive = _alternate(len(arm))
    return np.where(positive[:, None], arm, -arm), positive
