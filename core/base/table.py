"""A table of text and numbers, and its forms for spreadsheets and the terminal."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.base import wording
from core.base.files import write_bytes

Cell = str | int | float | None
_NUMBER = re.compile(r"[+-]?[\d.]+(?:[eE][+-]?\d+)?")


@dataclass(frozen=True)
class ValueTable:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def of_columns(cls, columns: Mapping[str, Sequence[Cell]]) -> "ValueTable":
        return cls(list(columns), list(zip(*columns.values(), strict=True)))

    def delimited(self, separator: str = ",", decimal_mark: str = ".") -> str:
        """At full precision, with text that a spreadsheet will not take for a formula."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerows([for_spreadsheet(cell, decimal_mark) for cell in row] for row in self._lines())
        return text.getvalue()

    def csv(self) -> bytes:
        text = self.delimited()
        # Excel needs the byte-order mark to read UTF-8; plain ASCII is spared it for simpler readers.
        return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")

    def write_csv(self, path: Path) -> None:
        write_bytes(path, self.csv())

    def aligned(self) -> str:
        lines = [[readable(cell) for cell in row] for row in self._lines()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)

    def _lines(self) -> Iterable[Sequence[Cell]]:
        return [self.columns, *self.rows]


def readable(cell: Cell) -> str:
    return str(cell) if isinstance(cell, str | int) else wording.number(cell, 4)


def for_spreadsheet(cell: Cell, decimal_mark: str = ".") -> str:
    if isinstance(cell, str):
        formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
        return f"'{cell}" if formula else cell
    if cell is None or math.isnan(cell):
        return ""
    return str(cell).replace("inf", "Inf").replace(".", decimal_mark)
