"""Cutting lines of text into cells, and guessing the separator that does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from core.data.cells import is_number
from core.data.read_settings import SEPARATORS

_GUESS_CELLS = 3000
_BLANKS = re.compile(r"[ \t]+")


def records(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    """A csv reader, whose `line_num` tells how far it is."""
    if separator == " ":
        lines = (_BLANKS.sub(" ", line).strip() for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split(line: str, separator: str) -> list[str]:
    if '"' not in line and separator != " ":
        return line.split(separator)
    try:
        return list(next(records([line], separator), []))
    except csv.Error:  # a cell longer than the module's limit
        return line.split(separator)


def guess_separator(lines: list[str]) -> str:
    """The one that gives most lines the same number of cells, and most cells a number."""
    lines = [line for line in lines if line.strip()]
    scores = {
        name: score
        for name in ("tab", "semicolon", "bar", "comma")
        if (score := _score(lines, SEPARATORS[name]))[0] >= 0.5
    }
    best = max(scores, key=lambda name: sum(scores[name]), default=None)
    if best is None:
        return "spaces" if _score(lines, " ")[0] >= 0.5 else "none"
    if best == "tab" and scores[best][0] < 1 and _aligned_by_tabs(lines):
        return "spaces"
    # 1,5 2,5: the commas are decimal marks.
    if best == "comma" and all(is_number(cell) and cell[-1] != "," for cell in _with_commas(lines[1:][-20:])):
        return "spaces" if _score(lines, " ")[0] >= 0.5 else best
    return best


def _score(lines: list[str], separator: str) -> tuple[float, float]:
    """The share of lines that are cut in the usual way, and the share of their cells that are numbers."""
    rows = [split(line, separator) for line in lines if separator in line or separator == " "]
    cut = [row for row in rows if len(row) > 1]
    if not cut:
        return 0, 0
    width, agreeing = Counter(map(len, cut)).most_common(1)[0]
    cells = [cell for row in [row for row in cut if len(row) == width][-20:] for cell in row][-_GUESS_CELLS:]
    # Ragged lines count for something: they are reported later, by number.
    share = (agreeing + 0.75 * (len(cut) - agreeing)) / len(lines)
    return share, sum(is_number(cell.strip()) for cell in cells) / len(cells)


def _aligned_by_tabs(lines: list[str]) -> bool:
    return any("\t\t" in line for line in lines) and len({len(split(line, " ")) for line in lines}) == 1


def _with_commas(lines: list[str]) -> Iterator[str]:
    return (cell for line in lines for cell in line.split() if "," in cell)
