"""Numbers and names in words, the same in the window, the terminal and reports."""

import math
import re
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal


def number(value: float | None, digits: int = 3) -> str:
    """Fixed decimals where they say enough, else a power of ten."""
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    fixed = value == 0 or 10.0 ** (1 - digits) / 2 <= abs(value) < 1e6
    return (f"{value + 0:.{digits}f}" if fixed else f"{value:.{max(1, digits - 2)}e}").replace("-", "−")


def from_log(log: float | None, digits: int = 3) -> str:
    """exp(log), also where a float cannot hold it."""
    if log is None or not math.isfinite(log) or abs(log) < 600:
        return number(None if log is None else math.exp(log), digits)
    return _scientific(log).replace("-", "−")


def power_from_log(log: float) -> str:
    """exp(log) for print, as in "1.2 × 10⁻⁴⁰⁰"."""
    factor, power = _scientific(log).split("e")
    return f"{factor} × {ten_to_the(int(power))}"


def _scientific(log: float) -> str:
    return f"{Decimal(log).exp(Context(prec=2, Emin=MIN_EMIN, Emax=MAX_EMAX)):.1e}"


def ten_to_the(power: int) -> str:
    return "10" + superscript(power)


def threshold(value: float, digits: int = 6) -> str:
    """Large values keep their decimals, so that a threshold between two dates is not shown as one."""
    if math.isinf(value):
        return number(value)
    whole = len(str(int(abs(value)))) if abs(value) < 1e15 else 0
    return f"{value + 0:.{max(digits, whole + 2)}g}".replace("-", "−")


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, without trailing zeros."""
    return f"{float(f'{value:.{digits}g}') + 0:,.12g}".replace("-", "−")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shorten(text: str, most: int = 28) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def short_feature(name: str, most: int = 28) -> str:
    """The middle goes, since the end holds a category's value, or tells numbered features apart."""
    name = " ".join(name.split())
    if len(name) <= most:
        return name
    _, equals, value = name.rpartition(" = ")
    end = min(len(equals + value), most // 2) if equals else most // 4
    return shorten(name, most - end) + name[len(name) - end :]


def heading(title: str) -> str:
    """A curve's title over a column."""
    return capitalised(title.replace("mean squared error", "MSE"))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def column(name: str) -> str:
    """Within a sentence. One that has no name in its file is known by its number."""
    return name if re.fullmatch(r"column \d+", name) else f"the column “{shorten(name, 60)}”"


def subscript(index: int | str) -> str:
    return str(index).translate(str.maketrans("0123456789mt", "₀₁₂₃₄₅₆₇₈₉ₘₜ"))


def superscript(index: int | str) -> str:
    return str(index).translate(str.maketrans("-0123456789()m", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾ᵐ"))


def joined(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
