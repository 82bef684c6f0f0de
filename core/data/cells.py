"""What one cell holds: a number, a word or nothing."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

MISSING = ("", "?", "NA", "NaN", "nan", "NAN")
LABEL_NAMES = ("class", "label", "target")

_GROUPED = r"[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+(?:[{mark}]\d*)?"
_PLAIN = r"(?:\d++(?:[{mark}]\d*+)?|[{mark}]\d++)(?:e[+-]?\d++)?"
_NUMBER = {
    mark: re.compile(
        f"[+-]?(?:{_PLAIN}|{_GROUPED}|inf|infinity)".format(mark=mark, other=other), re.IGNORECASE | re.ASCII
    )
    for mark, other in (".,", ",.")
}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_CURRENCY = "[$¢-¥֏฿₠-₿]"
_CURRENCY_NAME = r"USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?|kr\.?"
_AMOUNT = re.compile(
    rf"(?P<sign>[-−+(]?)(?P<before>[A-Z]{{0,2}}{_CURRENCY}|{_CURRENCY_NAME})? ?"
    r"(?P<number>[-−+]?[.,]?\d(?:[\d.,'’]| (?=\d))*+(?:[eE][-+]?\d+)?) ?"
    rf"(?P<after>(?:[^\W\d_]|{_CURRENCY}|[%‰°℃℉])(?:[^\W\d_]|[/·.]|(?<=m)[23]){{0,11}})?(?P<close>\)?)"
)
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b\ufeff]")


def clean(cell: str) -> str:
    """One line without spaces around it, and accents in one form."""
    if not (cell.isascii() and cell.isprintable()):
        cell = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    return cell.strip()


def to_number(cell: str, mark: str = ".") -> float | None:
    """The value of a clean cell, NaN if it is missing, and None if it is a word."""
    if cell in MISSING:
        return math.nan
    if not cell.isascii():
        cell = _plain_digits(cell)
    return float(cell.translate(_TO_PYTHON[mark])) if _NUMBER[mark].fullmatch(cell) else None


def _plain_digits(cell: str) -> str:
    # Digit by digit, because NFKC would also turn 10² into 102.
    return "".join(str(unicodedata.decimal(each, each)) for each in cell).translate(
        str.maketrans("−－．，", "--.,")
    )


def split_amount(cell: str) -> tuple[str, str]:
    """The number and the unit or currency of a cell such as 12 kg or -$5. Any other cell has no unit."""
    found = _AMOUNT.fullmatch(cell)
    if not found or not (found["before"] or found["after"]) or (found["sign"] == "(") != bool(found["close"]):
        return cell, ""
    # Accountants write a loss in brackets.
    number = found["sign"].replace("(", "-") + found["number"]
    return number, " ".join(filter(None, found.group("before", "after")))


def easily_lost(values: Iterable[str]) -> set[str]:
    """Of a category's declared values, those that would not survive as cells: NA, or 1.10 beside 1.1."""
    numbers = {value: to_number(value) for value in values if value}
    counts = Counter(numbers.values())
    return {
        value
        for value, number in numbers.items()
        if value in MISSING or (number is not None and counts[number] > 1)
    }


def is_number(cell: str) -> bool:
    """Under either decimal mark."""
    return cell not in MISSING and (to_number(cell, ".") is not None or to_number(cell, ",") is not None)


def is_word(cell: str) -> bool:
    return cell not in MISSING and not is_number(cell)


def number_text(value: float) -> str:
    """One spelling for each value, so that the labels 6 and 6.0000 are one class."""
    return str(int(value)) if abs(value) < 1e15 and value == int(value) else repr(float(value))


def spelling_key(word: str) -> str:
    """Equal for words that differ only in case, spaces or a final full stop."""
    return "".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")


def quoted(text: str, most: int = 60) -> str:
    """A user's text for a message."""
    shown = "".join(each if each.isprintable() else " " if each.isspace() else "�" for each in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"


def listed(names: list[str], most: int = 12) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(name if len(name) <= 90 else f"{name[:89]}…" for name in names[:most]) + rest
