"""Text with a separator between the cells. pandas parses the body; what it lets pass is checked here."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.data import limits
from core.data.cells import MISSING, clean, is_word
from core.data.formats.content import Content
from core.data.formats.grid import with_names
from core.data.formats.heading import Heading, Line, find_heading, guess_decimal
from core.data.formats.splitting import guess_separator, records
from core.data.formats.text_lines import TextLines, without_comments
from core.data.progress import Progress
from core.data.read_settings import DECIMAL_MARKS, SEPARATORS, Layout
from core.data.table import ColumnBuilder, Table
from core.errors import InputError
from core.numeric import Ints

_BLOCK_CELLS = 1_000_000
_LEAST_BLOCK_ROWS = 500  # pandas pays for every column of every block
_EXCEL_HINT = re.compile(rb'"?sep=(.)"?[,;\t]*\n')
_USUAL_DECIMAL = {"semicolon": "comma"}


def read(content: Content, layout: Layout, progress: Progress) -> Table:
    name = content.name
    separator = layout.separator or _separator(content)
    delimiter = SEPARATORS[separator]
    text, comments = without_comments(content, delimiter)
    top = _top_lines(text, delimiter, layout)
    heading = _heading(name, top, comments, layout)
    decimal = layout.decimal or guess_decimal(name, heading.body, _USUAL_DECIMAL.get(separator), "line")
    body = _Body.below(heading, text, delimiter, DECIMAL_MARKS[decimal])
    table, lines = body.parse(progress)
    header = heading.header.cells if heading.header else None
    if header and body.has_row_names:
        header = ["", *header]
        if table.columns[0].distinct < table.rows:
            raise InputError(
                f"The header of {name} has {len(header) - 1:,} names, but line {lines[0]} has "
                f"{len(header):,} cells."
            )
    header_line = heading.header.number if heading.header else 0
    used = Layout(content.encoding, separator, decimal, header_line, body.first, None, "rows")
    columns = with_names(list(table.columns), header)
    notes = heading.notes(name, "line")
    return replace(table, columns=columns, named=bool(header), layout=used, lines=lines, notes=notes)


def _separator(content: Content) -> str:
    hint = _EXCEL_HINT.match(content.data)
    named = [name for name, mark in SEPARATORS.items() if hint and hint[1] == mark.encode()]
    if named:
        return named[0]
    lines = [line for line in without_comments(content, None)[0].top() if line]
    # Every row may start like a comment.
    return guess_separator(lines or TextLines(content.name, content.data).top())


def _top_lines(text: TextLines, delimiter: str, layout: Layout) -> list[Line]:
    reader = records((f"{line}\n" for line in text.top(layout.first_row or layout.header or 0)), delimiter)
    lines, number = [], 1
    try:
        for cells in reader:
            limits.check_shape(text.name, 1, len(cells))
            cells = list(map(clean, cells))
            if any(cells) and not (number == 1 and _EXCEL_HINT.match(text.data)):
                lines.append(Line(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise _bad_quote(text.name, number) from None
    return lines


def _heading(name: str, top: list[Line], comments: dict[int, list[str]], layout: Layout) -> Heading:
    """NumPy writes its header as a comment."""
    if layout.header in comments:
        top = sorted([*top, Line(layout.header, comments[layout.header])])
    heading = find_heading(name, top, layout)
    first = heading.body[0]
    last = comments.get(first.number - 1, [])
    has_names = len(set(last)) == len(last) == len(first.cells) > 1 and all(map(is_word, last))
    if layout.header is None and not heading.header and has_names:
        return replace(heading, header=Line(first.number - 1, last))
    return heading


@dataclass(frozen=True)
class _Body:
    text: TextLines
    delimiter: str
    mark: str
    first: int  # its first line
    width: int  # of the table
    usual: int  # the cells of a whole line, with those that trailing separators make
    room: int  # the most cells of any line seen
    worded: frozenset[int]
    has_row_names: bool

    @classmethod
    def below(cls, heading: Heading, text: TextLines, delimiter: str, mark: str) -> "_Body":
        rows = [line.cells for line in heading.body]
        names = heading.header.cells if heading.header else []
        lengths = Counter(map(len, rows))
        usual = max(lengths, key=lambda length: (lengths[length] + 1.5 * (length == len(names)), length))
        width = max(_last_filled(row) for row in [names, *rows] if len(row) == usual or row is names)
        has_row_names = len(names) == usual - 1 == width - 1
        if heading.header and not (has_row_names or (_last_filled(names) <= usual and width <= len(names))):
            number = next(line.number for line in heading.body if len(line.cells) == usual)
            raise InputError(
                f"The header of {text.name}, line {heading.header.number}, has {len(names):,} names, "
                f"but line {number} has {usual:,} cells."
            )
        worded = frozenset(
            index for index, cell in enumerate(rows[0]) if cell[:1].isalpha() and is_word(cell)
        )
        first = heading.body[0].number
        return cls(text, delimiter, mark, first, width, usual, max(lengths), worded, has_row_names)

    def parse(self, progress: Progress) -> tuple[Table, Ints]:
        import pandas as pd

        limits.check_shape(self.text.name, self.text.last - self.first + 1, self.width)
        try:
            table, numbers = self._columns(progress), None
        except (pd.errors.ParserError, _Overfull):
            numbers, room = self._scan(progress)
            try:
                limits.check_shape(self.text.name, len(numbers), room)
                table = replace(self, room=room)._columns(progress)
            except (pd.errors.ParserError, _Overfull) as error:
                raise InputError(f"{self.text.name} cannot be read as a table. {error}") from None
        if table.rows == self.text.last - self.first + 1:
            numbers = np.arange(self.first, self.text.last + 1)
            suspects = numbers[table.columns[self.width - 1].gaps()]
            for number in self.text.with_other_count(suspects, self.delimiter, self.usual):
                self._check(number, self.text.cells(number, self.delimiter))
        elif numbers is None:
            numbers = self._scan(progress)[0]
        if len(numbers) != table.rows:
            raise InputError(f"{self.text.name} has quotation marks that do not pair up.")
        return self._without_blank_rows(table, numbers)

    def _columns(self, progress: Progress) -> Table:
        import pandas as pd

        most = self.text.last - self.first + 1
        numbers = np.empty((self.width, most))
        builders = [ColumnBuilder(row, self.mark) for row in numbers]
        stream = io.BytesIO(self.text.data)
        stream.seek(self.text.start(self.first))
        options: dict[str, Any] = {
            "sep": r"\s+" if self.delimiter == " " else self.delimiter,
            "decimal": self.mark if self.mark != self.delimiter else "\x1e",
            # As text, or pandas would respell TRUE.
            "dtype": dict.fromkeys(self.worded, object) or None,
            "names": range(self.room),
            "chunksize": max(_BLOCK_CELLS // self.room, _LEAST_BLOCK_ROWS),
        }
        done = 0
        with pd.read_csv(stream, **options, **_PANDAS_OPTIONS, nrows=most) as blocks:
            for block in blocks:
                self._store(block, numbers[:, done : done + len(block)], builders, done)
                done += len(block)
                progress(f"Reading {self.text.name}", done / most)
        return Table(self.text.name, "text", tuple(each.column("", done) for each in builders), unit="line")

    def _store(self, block: Any, numbers: Any, builders: list[ColumnBuilder], start: int) -> None:
        import pandas as pd

        for index in range(self.width, self.room):
            if any(clean(str(cell)) for cell in block[index].dropna().unique()):
                raise _Overfull
        for index, (_, series) in zip(range(self.width), block.items(), strict=False):
            values = series.to_numpy()
            if values.dtype.kind in "fiu":
                numbers[index] = values
            else:
                codes, distinct = pd.factorize(values)
                builders[index].add_coded(start, distinct.tolist(), codes)

    def _scan(self, progress: Progress) -> tuple[Ints, int]:
        """The slow way, for quoted line breaks and faults: each row's line, and the most cells in one."""
        reader = records(self.text.lines_from(self.first), self.delimiter, strict=True)
        numbers, room = [self.first], self.room
        try:
            for cells in reader:
                self._check(numbers[-1], cells)
                room = max(room, len(cells))
                numbers.append(self.first + reader.line_num)
                if len(numbers) % 20_000 == 0:
                    progress(f"Checking {self.text.name}", numbers[-1] / self.text.last)
        except csv.Error:
            raise _bad_quote(self.text.name, numbers[-1]) from None
        return np.array(numbers[:-1]), room

    def _check(self, number: int, cells: list[str]) -> None:
        filled = _last_filled([cell.strip() for cell in cells])
        if filled > self.width or (0 < filled < self.width and len(cells) < self.usual):
            count = filled if filled > self.width else len(cells) - (self.usual > self.width)
            raise InputError(
                f"The table in {self.text.name} has {self.width:,} columns, but line {number} has "
                f"{max(count, 1):,} {'cells' if count > 1 else 'cell'}."
            )

    def _without_blank_rows(self, table: Table, numbers: Ints) -> tuple[Table, Ints]:
        blank = table.columns[0].gaps()
        for index in range(1, self.width):
            if not blank.any():
                break
            blank &= table.columns[index].gaps()
        # A row of question marks is an example all the same: a file of labels must stay in step.
        for row in np.flatnonzero(blank):
            blank[row] = not any(map(clean, self.text.cells(numbers[row], self.delimiter)))
        kept = np.flatnonzero(~blank)
        return (table, numbers) if len(kept) == table.rows else (table.take(kept), numbers[kept])


_PANDAS_OPTIONS: dict[str, Any] = {
    "header": None,
    "keep_default_na": False,
    "na_values": list(MISSING),
    "skipinitialspace": True,
    "skip_blank_lines": False,  # so that rows and lines stay in step
    "low_memory": False,
    "encoding_errors": "replace",
}


class _Overfull(Exception):
    """A row has cells to the right of the table."""


def _last_filled(cells: list[str]) -> int:
    return next((len(cells) - back for back, cell in enumerate(reversed(cells)) if cell), 0)


def _bad_quote(name: str, number: int) -> InputError:
    return InputError(
        f"A cell in line {number} of {name} does not end: a quotation mark is not closed, or it is very long."
    )
