"""The examples of a delimited file. pandas parses them; what it lets pass is checked here."""

import csv
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Ints
from core.data import limits
from core.data.cells import MISSING, clean, is_word
from core.data.formats.heading import Heading
from core.data.formats.splitting import records
from core.data.formats.text_lines import TextLines
from core.data.kinds import MOST_VALUES
from core.data.table import ColumnBuilder, Table
from core.process.progress import report

_BLOCK_CELLS = 1_000_000
_LEAST_BLOCK_ROWS = 500  # pandas pays for every column of every block
_MOST_SPANS, _LEAST_SPAN_BLOCKS = 4, 2
_MOST_TYPED_COLUMNS = 1000
SAMPLE_BYTES = 2_000_000
_PANDAS_OPTIONS: dict[str, Any] = {
    "header": None,
    "keep_default_na": False,
    "skip_blank_lines": False,  # so that rows and lines stay in step
    "low_memory": False,
    "encoding_errors": "replace",
}


@dataclass(frozen=True)
class Body:
    text: TextLines
    delimiter: str
    mark: str
    first: int  # its first line
    width: int  # of the table
    usual: int  # the cells of a whole line, with those that trailing separators make
    room: int  # the most cells of any line seen
    types: dict[int, str]
    has_row_names: bool
    categories: frozenset[int]  # the columns in which a spelling such as NA may be a value

    @classmethod
    def below(cls, heading: Heading, text: TextLines, delimiter: str, mark: str) -> "Body":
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
        first = heading.body[0].number
        types, categories = _types(rows, width), _categories(rows)
        return cls(text, delimiter, mark, first, width, usual, max(lengths), types, has_row_names, categories)

    def parse(self) -> tuple[Table, Ints]:
        import pandas as pd

        limits.check_shape(self.text.name, len(self._lines), self.width)
        try:
            table, numbers = self._columns(self._spans()), None
        except (pd.errors.ParserError, _Irregular):
            numbers, room = self._scan()
            try:
                limits.check_shape(self.text.name, len(numbers), room)
                table = replace(self, room=room)._columns([self._lines])
            except (pd.errors.ParserError, _Irregular) as error:
                raise InputError(f"{self.text.name} cannot be read as a table. {error}") from None
        if table.rows == len(self._lines):
            numbers = np.arange(self.first, self.text.last + 1)
            # pandas pads a short line, and some versions cut a long one that starts a block.
            suspect = table.columns[self.width - 1].missing()
            suspect[:: self._block_rows] = True
            for number in self.text.with_other_count(numbers[suspect], self.delimiter, self.usual):
                self._check(number, self.text.cells(number, self.delimiter))
        elif numbers is None:
            numbers = self._scan()[0]
        if len(numbers) != table.rows:
            raise InputError(f"{self.text.name} has quotation marks that do not pair up.")
        return self._without_blank_rows(table, numbers)

    @property
    def _lines(self) -> range:
        return range(self.first, self.text.last + 1)

    @property
    def _block_rows(self) -> int:
        return max(_BLOCK_CELLS // self.room, _LEAST_BLOCK_ROWS)

    def _spans(self) -> list[range]:
        """Stretches of lines, each a whole number of blocks, to parse side by side."""
        lines = self._lines
        blocks = max(_LEAST_SPAN_BLOCKS, -(-len(lines) // (self._block_rows * _MOST_SPANS)))
        size = blocks * self._block_rows
        spans = [lines[start : start + size] for start in range(0, len(lines), size)]
        # pandas would take the first cells of an overlong first line for an index.
        are_usual = all(len(self.text.cells(span[0], self.delimiter)) == self.usual for span in spans[1:])
        return spans if are_usual else [lines]

    def _columns(self, spans: list[range]) -> Table:
        import pandas as pd

        numbers = np.empty((self.width, len(self._lines)))
        builders = [ColumnBuilder(row, self.mark) for row in numbers]
        data = self.text.data
        options: dict[str, Any] = _PANDAS_OPTIONS | {
            "sep": r"\s+" if self.delimiter == " " else self.delimiter,
            "decimal": self.mark if self.mark != self.delimiter else "\x1e",
            "dtype": self.types or None,
            # It slows the parser, and without quotes the cells come out the same.
            "skipinitialspace": b'"' in data or f"{self.delimiter} ".encode() in data[:SAMPLE_BYTES],
            "names": range(self.room),
            "chunksize": self._block_rows,
            "na_values": {index: [""] if index in self.categories else MISSING for index in range(self.room)}
            if self.categories
            else MISSING,
        }
        if _is_inexact(pd.__version__) and _has_long_numbers(data, self.mark):
            options["float_precision"] = "round_trip"
        done = 0
        with ExitStack() as stack:
            readers: list[Any] = [
                stack.enter_context(pd.read_csv(self.text.stream(span), **options, nrows=len(span)))
                for span in spans
            ]
            # Each span's next block is parsed while this one is stored.
            parsers = stack.enter_context(ThreadPoolExecutor(len(spans)))
            coming = deque(
                (span[0] - self.first, reader, parsers.submit(next, reader, None))
                for span, reader in zip(spans, readers, strict=True)
            )
            while coming:
                start, reader, parsed = coming.popleft()
                if (block := parsed.result()) is not None:
                    end = start + len(block)
                    coming.append((end, reader, parsers.submit(next, reader, None)))
                    self._store(block, numbers[:, start:end], builders, start)
                    done += len(block)
                    report(f"Reading {self.text.name}", done / len(self._lines))
        if len(spans) > 1 and done < len(self._lines):
            raise _Irregular
        return Table(self.text.name, "text", tuple(each.column("", done) for each in builders), unit="line")

    def _store(self, block: Any, numbers: Any, builders: list[ColumnBuilder], start: int) -> None:
        import pandas as pd

        for index in range(self.width, self.room):
            if any(clean(str(cell)) for cell in block[index].dropna().unique()):
                raise _Irregular
        for index, (_, series) in zip(range(self.width), block.items(), strict=False):
            if series.dtype.kind in "fiu":
                numbers[index] = series.values
            else:
                codes, distinct = pd.factorize(series)
                builders[index].add_coded(start, distinct.tolist(), codes)

    def _scan(self) -> tuple[Ints, int]:
        """The slow way, for quoted line breaks and faults: each row's line, and the most cells in one."""
        reader = records(self.text.lines_from(self.first), self.delimiter, strict=True)
        numbers, room = [self.first], self.room
        try:
            for cells in reader:
                self._check(numbers[-1], cells)
                room = max(room, len(cells))
                numbers.append(self.first + reader.line_num)
                if len(numbers) % 20_000 == 0:
                    report(f"Checking {self.text.name}", numbers[-1] / self.text.last)
        except csv.Error:
            raise bad_quote(self.text.name, numbers[-1]) from None
        return np.array(numbers[:-1]), room

    def _check(self, number: int, cells: list[str]) -> None:
        filled = _last_filled([cell.strip() for cell in cells])
        if filled > self.width or (0 < filled < self.width and len(cells) < self.usual):
            count = filled if filled > self.width else len(cells) - (self.usual > self.width)
            raise InputError(
                f"{self.text.name} has {self.width:,} columns, but line {number} has "
                f"{max(count, 1):,} {'cells' if count > 1 else 'cell'}."
            )

    def _without_blank_rows(self, table: Table, numbers: Ints) -> tuple[Table, Ints]:
        blank = table.columns[0].missing()
        for index in range(1, self.width):
            if not blank.any():
                break
            blank &= table.columns[index].missing()
        # A row of question marks is an example all the same: a file of labels must stay in step.
        for row in np.flatnonzero(blank):
            blank[row] = not any(map(clean, self.text.cells(numbers[row], self.delimiter)))
        kept = np.flatnonzero(~blank)
        return (table, numbers) if len(kept) == table.rows else (table.take(kept), numbers[kept])


class _Irregular(Exception):
    """A row has cells to the right of the table, or takes several lines and so leaves its span short."""


def _types(rows: list[list[str]], width: int) -> dict[int, str]:
    """Words that repeat are quicker to read as categories, and pandas would respell TRUE."""
    types = {}
    for index, cell in enumerate(rows[0][:width]):
        if cell[:1].isalpha() and is_word(cell):
            repeats = 4 * len({row[index] for row in rows if index < len(row)}) < len(rows)
            if cell.lower() in ("true", "false"):
                types[index] = "object"
            elif repeats and width <= _MOST_TYPED_COLUMNS:  # naming any type costs time for every column
                types[index] = "category"
    return types


def _categories(rows: list[list[str]]) -> frozenset[int]:
    """Columns with text, or with few values and a spelled gap. pandas would forget how gaps are spelled."""
    found = set()
    for index, cells in enumerate(map(set, zip_longest(*rows, fillvalue=""))):
        has_gap = not cells.isdisjoint(MISSING[1:])
        if (has_gap and len(cells) <= MOST_VALUES) or is_word(max(cells.difference(MISSING), default="")):
            found.add(index)
    return frozenset(found)


def _is_inexact(version: str) -> bool:
    """Before 3.1, pandas' quick parser may miss a number's last bit, and its exact one is slow."""
    return tuple(map(int, version.split(".")[:2])) < (3, 1)


def _has_long_numbers(data: bytes, mark: str) -> bool:
    """Up to 15 digits without an exponent, the quick parser divides two exact floats, and so is exact."""
    shapes = bytes.maketrans(b"123456789E", b"000000000e")
    for start in range(0, len(data), SAMPLE_BYTES):
        block = data[start : start + SAMPLE_BYTES + 20].translate(shapes, mark.encode())
        if b"0" * 16 in block or (b"e" in block and b"0e" in block):
            return True
    return False


def _last_filled(cells: list[str]) -> int:
    return next((len(cells) - back for back, cell in enumerate(reversed(cells)) if cell), 0)


def bad_quote(name: str, number: int) -> InputError:
    return InputError(
        f"A cell in line {number} of {name} does not end: a quotation mark is not closed, or it is very long."
    )
