"""A number as people are shown it, in plain text and in LaTeX: a fraction, a root or a decimal."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from core.base import wording

MAX_DIGITS = 7


@dataclass(frozen=True)
class Exact:
    text: str  # "(√5)/3"
    latex: str


def fraction(value: Fraction) -> Exact:
    top, bottom = value.as_integer_ratio()
    latex = str(top) if bottom == 1 else "-" * (top < 0) + rf"\frac{{{abs(top)}}}{{{bottom}}}"
    return Exact(str(value).replace("-", "−"), latex)


def square_root(value: Fraction) -> Exact:
    """In the form (a√b)/c, with no square left in b. On one line, only brackets show where a root ends."""
    outside, inside = Fraction(1, value.denominator), 1
    for part in value.as_integer_ratio():
        root, rest = _pull_square(part)
        outside, inside = outside * root, inside * rest
    if inside <= 1:
        return fraction(outside * inside)
    factor = "" if outside.numerator == 1 else str(outside.numerator)
    text, latex = f"{factor}√{inside}", rf"{factor}\sqrt{{{inside}}}"
    if outside.denominator == 1:
        return Exact(text, latex)
    return Exact(f"({text})/{outside.denominator}", rf"\frac{{{latex}}}{{{outside.denominator}}}")


def _pull_square(number: int) -> tuple[int, int]:
    """(a, b) with a²b = number. Past the cube root, what is left is a square or free of squares."""
    root, rest, factor = 1, 1, 2
    while factor**3 <= number:
        while number % (factor * factor) == 0:
            root, number = root * factor, number // (factor * factor)
        if number % factor == 0:
            rest, number = rest * factor, number // factor
        factor += 1
    last = math.isqrt(number)
    return (root * last, rest) if last * last == number else (root, rest * number)


def is_short(value: Fraction) -> bool:
    return len(str(max(map(abs, value.as_integer_ratio())))) <= MAX_DIGITS


def decimal(value: float | None, digits: int = 3) -> Exact:
    return _of_text(wording.number(value, digits))


def plain(value: float, digits: int = 6) -> Exact:
    """With no zeros at its end."""
    return _of_text(wording.threshold(value, digits))


def from_log(log: float | None, digits: int = 3) -> Exact:
    return _of_text(wording.from_log(log, digits))


def _of_text(text: str) -> Exact:
    latex = text.replace("−", "-").replace("∞", r"\infty")
    return Exact(text, re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", latex))
