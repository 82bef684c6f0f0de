"""Functions that give the same bits from numpy and from compiled code.

numpy's own exp and log differ in the last digit from the C library's, and from one processor to another.
These use only + − × ÷, with the array on the left, so the compiled code runs the same source on its vectors.
"""

import math
from typing import Any

import numpy as np

from core.base.numeric import Floats, Ints

# Exponents are clipped to ± this, so that squares neither overflow nor underflow.
LARGEST_EXPONENT = 300.0
_WHOLE = 1.5 * 2.0**52  # adding it rounds to a whole number
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
_EXP_SERIES = tuple(1 / math.factorial(k) for k in range(12, -1, -1))
_ATANH_SERIES = tuple(2 / k for k in range(31, 0, -2))
DRAW_STATES = 2**31 - 1


def exp_parts(x: Any) -> tuple[Any, Any]:
    """m and k with eˣ = m · 2ᵏ."""
    k = x * (1 / math.log(2)) + _WHOLE - _WHOLE
    rest = x - k * _LN2_HIGH - k * _LN2_LOW
    series = rest * _EXP_SERIES[0] + _EXP_SERIES[1]
    for term in range(2, len(_EXP_SERIES)):
        series = series * rest + _EXP_SERIES[term]
    return series, k


def exp(x: Floats) -> Floats:
    series, k = exp_parts(np.minimum(np.maximum(x, -LARGEST_EXPONENT), LARGEST_EXPONENT))
    power: Floats = np.ldexp(series, k.astype(np.int32))
    return power


def log1p(x: Any) -> Any:
    """ln(1 + x), for x from 0 to 1."""
    ratio = x / (x + 2.0)
    square = ratio * ratio
    series = square * _ATANH_SERIES[0] + _ATANH_SERIES[1]
    for term in range(2, len(_ATANH_SERIES)):
        series = series * square + _ATANH_SERIES[term]
    return series * ratio


def draw(items: Ints, place: int, state: int) -> int:
    """A step of Fisher and Yates's shuffle: fill `place` from the items left. Return the generator's state.

    The generator is Park and Miller's, with states from 1 to DRAW_STATES − 1.
    """
    state = state * 48271 % DRAW_STATES
    other = place + state * (len(items) - place) // DRAW_STATES
    items[place], items[other] = items[other], items[place]
    return state
