"""The exact numbers of a table that was worked by hand, as they are typed and as spreadsheets save them."""

import math
import re
import unicodedata

DATE_HINT = " A spreadsheet may have made a date of a fraction: type = before it, as in =1/4."

_FRACTION = r"(\d{1,18})(?: ?/ ?(\d{1,18}))?"
_MIXED = re.compile(rf"([-+]?) ?(?:(\d{{1,18}}) (?=\d+ ?/))?{_FRACTION}")
_LOGARITHM = re.compile(r"(1/2|\(1/2\)|0[.,]5)? ?[*·×]? ?(?:ln|log) ?\(?([\d/ ]+)\)?( ?/ ?2)?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})"
_SHORT_DATE = re.compile(rf"(\d\d?)[-. ]+{_MONTH}|{_MONTH}[-. ]+(\d\d?)")
_FULL_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[/.](\d\d?)[/.](?:\d\d){1,2}")


def exact_value(cell: str, below_one: bool = False) -> float:
    """Of such as 3/10, 2 1/2, ¼ or ½ ln(7/3), else NaN. A fraction `below_one` is also known by its date."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", cell)
    text = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("−", "-").casefold().lstrip("'= ")
    if logarithm := _LOGARITHM.fullmatch(text):
        half, odds, halved = logarithm.groups()
        value = _fraction(odds.strip())
        return math.log(value) / 2 ** (bool(half) + bool(halved)) if value > 0 else math.nan
    return _from_date(text) if below_one and is_date(text) else _fraction(text)


def is_date(cell: str) -> bool:
    return any(each.fullmatch(cell.casefold()) for each in (_SHORT_DATE, _FULL_DATE))


def _fraction(text: str) -> float:
    found = _MIXED.fullmatch(text)
    if not found or not int(found[4] or 1):
        return math.nan
    sign, whole, top, bottom = found.groups()
    return (int(whole or 0) + int(top) / int(bottom or 1)) * (-1 if sign == "-" else 1)


def _from_date(text: str) -> float:
    """3/10 is the 10th of March or the 3rd of October, by the locale: the smaller number was on top."""
    if short := _SHORT_DATE.fullmatch(text):
        parts = [int(short[1] or short[4]), _MONTHS.index(short[2] or short[3]) + 1]
    else:
        full = _FULL_DATE.fullmatch(text)
        assert full
        parts = [int(each) for each in full.groups() if each]
        # The 1st of March 2014 comes from 3/14, and from 1/3 in that year.
        if 1 in (parts[1:] if full[1] else parts):
            return math.nan
    return min(parts) / max(parts) if max(parts) else math.nan
