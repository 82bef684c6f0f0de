"""Formulas as pictures, through matplotlib's mathtext. It is not thread-safe: use one thread at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Math:
    """A formula among pieces of plain text. Users' text never goes into one."""

    latex: str


Line = tuple[str | Math, ...]

# The height of a fraction's bar above the baseline, in ems.
_AXIS = 0.27


def typeset(formula: Math, pixels: float) -> NDArray[np.uint8]:
    """The ink of a formula with an em of so many pixels, its axis at half height. Raises ValueError."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import MathTextParser

    font = FontProperties(size=pixels, math_fontfamily="stix")
    parsed = MathTextParser("agg").parse(f"${formula.latex}$", 72, font, antialiased=True)
    ink = np.asarray(parsed.image)
    below = round(parsed.depth + _AXIS * pixels)
    excess = len(ink) - 2 * below
    return np.pad(ink, ((max(0, -excess), max(0, excess)), (0, 0)))
