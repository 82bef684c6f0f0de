"""Generated data. Each toy draws clean points; noise, flipped labels and a test set are added here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from core.base.numeric import Bools, Floats, random_stream
from core.data.dataset import Dataset, Rows
from core.data.points import SIGN_CLASSES
from core.data.source import ToySettings
from core.model.encoder import Encoder

Shape = Callable[[RandomState, int], tuple[Floats, Bools]]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Toy:
    shape: Shape
    noise: float = 0.0
    size: int = 200
    test_size: int = 1000

    def __call__(self, name: str, settings: ToySettings) -> Dataset:
        noise = self.noise if settings.noise is None else settings.noise
        size = settings.size or self.size
        # Separate streams, so that turning one knob changes only what it names.
        rows = self._draw(random_stream(settings.seed, 1), size, noise)
        test = self._draw(random_stream(settings.seed, 2), self.test_size, noise)
        flipped = random_stream(settings.seed, 3).permutation(size)[: round(size * settings.flip)]
        rows.codes[flipped] ^= 1
        features = tuple(f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(rows.X.shape[1]))
        return Dataset(name, rows, SIGN_CLASSES, Encoder.of_numbers(features), "y", test)

    def _draw(self, random: RandomState, size: int, noise: float) -> Rows:
        X, positive = self.shape(random, size)
        return Rows(X + noise * random.standard_normal(X.shape), positive.astype(np.int64))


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
