"""Array types, and the constants that every part of the engine must agree on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]

# The one tolerance, so that rounding never decides between equals.
TAU = 1e-10
# Keeps a row in the sample however long the run, and the arithmetic clear of slow denormals.
WEIGHT_FLOOR = 1e-300
# How many numbers the compiled code handles at once.
LANES = 16


def ordered_sum(values: Floats) -> float:
    """Add every LANES-th value, then those totals in turn: an order that compiled code can repeat exactly."""
    padded = np.zeros(values.size + -values.size % LANES)
    padded[: values.size] = values.ravel()
    return float(np.add.accumulate(np.add.reduce(padded.reshape(-1, LANES), axis=0))[-1])


def summable(weights: Floats) -> Floats:
    """Round weights that sum to 1 to multiples of 2⁻⁵². Their signed sums are then exact, in any order."""
    return weights + 1 - 1


def first_largest(values: Floats) -> Ints:
    """In each row, the first place within τ of the largest value."""
    first: Ints = np.argmax(values >= values.max(axis=1, keepdims=True) - TAU, axis=1)
    return first


def random_stream(*seed: int) -> np.random.RandomState:
    """NumPy freezes RandomState's output but not Generator's, and a seed must outlive an upgrade."""
    return np.random.RandomState(np.random.PCG64(seed))
