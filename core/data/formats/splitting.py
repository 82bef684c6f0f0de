"""Cutting lines of text into cells, and guessing the separator that does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from core.data.cells import is_number, is_word
from core.data.read_settings import SEPARATORS

_GUESS_COLUMNS = 150
_DOUBLE_QUOTED = r'"(?:[^"]++|"")*+"'
_QUOTED_CELL = re.compile(rf"(?<![^\s,;|])(?:{_DOUBLE_QUOTED}|'(?:[^'\n]++|'')*+')(?![^\s,;|])")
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


def with_double_quotes(data: bytes, top: list[str], separator: str) -> bytes:
    """Rewrite cells in single quotes, if every cell of the top lines that opens one also closes it."""
    sample = "\n".join(top).encode()
    if b"'" not in sample:
        return data
    edge = r" \t\n" if separator == " " else rf"{re.escape(separator)}\n"
    end = rf"(?= *(?:[{edge}]|\Z))"
    inside = rf"(?:[^'\\\n]++|\\.|''|'(?!{end}))*+"
    cell = re.compile(rf"(?<![^{edge}]) *(?:{_DOUBLE_QUOTED}|'({inside})'{end}|('))".encode())
    found = list(cell.finditer(sample))
    if any(each[2] for each in found) or all(each[1] is None for each in found):
        return data

    def requoted(match: re.Match[bytes]) -> bytes:
        if match[1] is None:
            return match[0]
        return b'%s"%s"' % (
            b" " * (separator == " "),
            match[1].replace(b"''", b"'").replace(b"\\'", b"'").replace(b'"', b'""'),
        )

    return cell.sub(requoted, data)


def guess_separator(lines: list[str]) -> str:
    """The one that gives most lines the same number of cells, and most cells a number."""
    lines = [line for line in _QUOTED_CELL.sub("0", "\n".join(lines)).split("\n") if line.strip()]
    cuts = {name: _cut(lines, SEPARATORS[name]) for name in ("tab", "semicolon", "bar", "comma", "spaces")}
    cuts = {name: cut for name, cut in cuts.items() if cut.share >= 0.5}
    best = max((name for name in cuts if name != "spaces"), key=lambda name: cuts[name].score, default=None)
    if best is None:
        return next(iter(cuts), "none")
    if best == "comma":
        return next((name for name, cut in cuts.items() if name != best and cut.has_decimal_commas), best)
    if best == "tab" and "spaces" in cuts and cuts["spaces"].share == 1:
        is_aligned = cuts[best].share < 1 and any("\t\t" in line for line in lines)
        return "spaces" if is_aligned or cuts[best].has_runs_of_numbers else best
    return best


class _Cut(NamedTuple):
    share: float  # of the lines that it cuts in the usual way
    cells: list[str]  # some of theirs

    @property
    def score(self) -> float:
        return self.share + sum(map(is_number, self.cells)) / len(self.cells)

    @property
    def has_runs_of_numbers(self) -> bool:
        """Whether the cells with spaces in them are several numbers each."""
        runs = [cell for cell in self.cells if " " in cell]
        return not all(map(is_number, runs)) and not any(
            is_word(part) for run in runs for part in run.split()
        )

    @property
    def has_decimal_commas(self) -> bool:
        with_commas = [cell for cell in self.cells if "," in cell]
        return bool(with_commas) and all(is_number(cell) and cell == cell.strip(",") for cell in with_commas)


def _cut(lines: list[str], separator: str) -> _Cut:
    if separator == " ":
        rows = [line.split() for line in lines]
    else:
        rows = [line.split(separator) for line in lines if separator in line]
    rows = [row for row in rows if len(row) > 1]
    if not rows:
        return _Cut(0, [])
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    usual = [row for row in rows[len(rows) > 1 :] if len(row) == width] or rows
    # Ragged lines count for something: they are reported later, by number.
    share = (agreeing + 0.75 * (len(rows) - agreeing)) / len(lines)
    return _Cut(share, [cell.strip() for row in usual[-20:] for cell in row[:_GUESS_COLUMNS]])
