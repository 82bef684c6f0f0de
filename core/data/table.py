"""What every reader yields: named columns of numbers and words, with no roles chosen yet."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Bools, Floats, Ints
from core.data.cells import MISSING, clean, listed, number_text, quoted, spelling_key, split_amount, to_number
from core.data.dataset import Dataset, sort_values
from core.data.read_settings import Layout
from core.process.progress import report

Role = Literal["number", "category", "label", "target", "ignore"]

_BLOCK_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats  # NaN where the cell is missing or a word
    words: tuple[str, ...] = ()  # distinct, and each in use
    word_codes: Ints | None = None  # places in `words`; −1 where the cell is no word
    declared: Role | None = None  # what the file itself says of it
    missing_codes: Ints | None = None  # how each gap is spelled: places in MISSING, and 0 for any other cell
    unit: str = ""  # that stood beside every number

    def cell(self, row: int) -> str:
        if self.word_codes is not None and self.word_codes[row] >= 0:
            return self.words[int(self.word_codes[row])]
        return "" if math.isnan(self.numbers[row]) else number_text(self.numbers[row])

    def written(self, row: int) -> str:
        """The cell, with a gap as the file spells it."""
        return self.cell(row) or ("" if self.missing_codes is None else MISSING[self.missing_codes[row]])

    @property
    def missing_spellings(self) -> list[str]:
        codes = () if self.missing_codes is None else np.flatnonzero(np.bincount(self.missing_codes))
        return [MISSING[code] for code in codes if code]

    def missing(self) -> Bools:
        gaps: Bools = np.isnan(self.numbers)
        return gaps if self.word_codes is None else gaps & (self.word_codes < 0)

    @cached_property
    def word_counts(self) -> Ints:
        if self.word_codes is None:
            return np.zeros(0, np.int64)
        return np.bincount(self.word_codes + 1, minlength=len(self.words) + 1)[1:]

    @cached_property
    def number_count(self) -> int:
        return len(self.numbers) - int(np.count_nonzero(np.isnan(self.numbers)))

    @cached_property
    def distinct_numbers(self) -> Floats:
        return np.unique(self.numbers[~np.isnan(self.numbers)])

    @property
    def filled(self) -> int:
        return self.number_count + (int(self.word_counts.sum()) if self.words else 0)

    @property
    def distinct(self) -> int:
        return len(self.distinct_numbers) + len(self.words)

    def as_categories(self) -> tuple[tuple[str, ...], Ints]:
        """The sorted values, and each row's place among them; −1 where it is missing."""
        found = [*self.words, *map(number_text, self.distinct_numbers.tolist())]
        codes = (
            np.full(len(self.numbers), -1) if self.word_codes is None else self.word_codes.astype(np.int64)
        )
        if self.number_count:
            known = ~np.isnan(self.numbers)
            codes[known] = len(self.words) + np.searchsorted(self.distinct_numbers, self.numbers[known])
        values = sort_values(found)
        place = {value: index for index, value in enumerate(values)}
        return values, np.array([*(place[value] for value in found), -1])[codes]

    def respelled(self, words: Sequence[str | None]) -> "Column":
        """Replace each word by another, or by None to make it missing."""
        assert self.word_codes is not None
        kept: dict[str, int] = {}
        places = [-1 if word is None else kept.setdefault(word, len(kept)) for word in words]
        codes = np.array([*places, -1], np.int32)[self.word_codes] if kept else None
        return replace(self, words=tuple(kept), word_codes=codes)

    def take(self, rows: Ints) -> "Column":
        missing_codes = None if self.missing_codes is None else self.missing_codes[rows]
        taken = replace(self, numbers=self.numbers[rows], missing_codes=missing_codes)
        if self.word_codes is None:
            return taken
        taken = replace(taken, word_codes=self.word_codes[rows])
        used = zip(self.words, taken.word_counts, strict=True)
        return taken.respelled([word if count else None for word, count in used])


class ColumnBuilder:
    """Collects a column block by block, and parses each distinct cell once."""

    def __init__(self, numbers: Floats, mark: str = ".", verbatim: Collection[str] = ()) -> None:
        """A cell in `verbatim` is a word, even if it looks like a number or a gap."""
        self._numbers, self._mark, self._verbatim = numbers, mark, verbatim
        self._words: dict[str, int] = {}
        self._codes: Ints | None = None
        self._missing_codes: Ints | None = None

    def add(self, start: int, cells: Iterable[object]) -> None:
        distinct: dict[object, int] = {}
        codes = np.array([distinct.setdefault(cell, len(distinct)) for cell in cells], np.int64)
        self.add_coded(start, list(distinct), codes)

    def add_coded(self, start: int, distinct: Sequence[object], codes: Ints) -> None:
        """`codes` index `distinct`, with −1 for a missing cell. Cells are text, numbers or None."""
        numbers, places = [math.nan] * (len(distinct) + 1), [-1] * (len(distinct) + 1)
        gaps = [0] * len(places)
        for index, cell in enumerate(distinct):
            if isinstance(cell, float):
                numbers[index] = cell
            elif cell is not None:
                text = clean(str(cell))
                value = None if text in self._words or text in self._verbatim else to_number(text, self._mark)
                if value is None:
                    places[index] = self._words.setdefault(text, len(self._words))
                elif math.isnan(value):
                    gaps[index] = MISSING.index(text)
                else:
                    numbers[index] = value
        rows = slice(start, start + len(codes))
        self._numbers[rows] = np.array(numbers)[codes]
        if self._words:
            if self._codes is None:
                self._codes = np.full(len(self._numbers), -1, np.int32)
            self._codes[rows] = np.array(places)[codes]
        if any(gaps):
            if self._missing_codes is None:
                self._missing_codes = np.zeros(len(self._numbers), np.int8)
            self._missing_codes[rows] = np.array(gaps)[codes]

    def column(self, name: str, rows: int, declared: Role | None = None) -> Column:
        codes, gaps = (None if each is None else each[:rows] for each in (self._codes, self._missing_codes))
        column = Column(name, self._numbers[:rows], tuple(self._words), codes, declared, gaps)
        # A workbook holds percentages as numbers. Other units wait for the roles: 3G and 4G may be classes.
        is_share = not declared and column.words and column.words[0].endswith("%")
        return without_unit(column, self._mark) if is_share else column


def add_rows(
    builders: Sequence[ColumnBuilder], rows: Iterator[tuple[int, Sequence[object]]], last: int
) -> list[int]:
    """Each row comes with its number in the file, up to `last`. Those are returned."""
    numbers: list[int] = []
    while block := list(islice(rows, max(_BLOCK_CELLS // len(builders), 100))):
        for builder, cells in zip(builders, zip(*(row for _, row in block), strict=True), strict=True):
            builder.add(len(numbers), cells)
        numbers += [number for number, _ in block]
        report(share=numbers[-1] / last)
    return numbers


def without_unit(column: Column, mark: str) -> Column:
    """Numbers, if every filled cell has the same unit. Beside 40%, a plain 40 might mean either."""
    unit = split_amount(column.words[0])[1] if column.words and not column.number_count else ""
    if not unit:
        return column
    values = []
    for number, own in map(split_amount, column.words):
        if own != unit or (value := to_number(number, mark)) is None:
            return column
        values.append(float(Decimal(repr(value)) / 100) if unit == "%" else value)  # the float of 0.803
    numbers = np.array([*values, math.nan])[column.word_codes]
    return replace(column, numbers=numbers, words=(), word_codes=None, unit=unit)


def column_of(name: str, cells: Sequence[object], mark: str = ".") -> Column:
    builder = ColumnBuilder(np.empty(len(cells)), mark)
    builder.add(0, cells)
    return builder.column(name, len(cells))


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # of the file
    format: str
    columns: tuple[Column, ...]
    named: bool = True  # the names come from the file
    layout: Layout = field(default_factory=Layout)  # as it was read; None for what does not apply
    lines: Ints | None = None  # where each row is in the file, from 1
    unit: str = "row"  # what `lines` counts
    marked: tuple[str, ...] = ()  # the columns that the format proposes as the label
    parts: tuple[str, ...] = ()  # the sheets or variables to choose from
    test: "Table | None" = None  # a test set that comes in the same file
    sparse: bool = False  # a column that is absent is 0
    image_shape: tuple[int, int] | None = None
    notes: tuple[str, ...] = ()
    origin: Dataset | None = None  # the built-in data that it was made from

    @property
    def rows(self) -> int:
        return len(self.columns[0].numbers) if self.columns else 0

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    def place(self, row: int) -> str:
        return f"{self.unit} {row + 1 if self.lines is None else self.lines[row]}"

    def find(self, wanted: str) -> int:
        """A column by its name, else by its number from 1, else by its name in another spelling."""
        if wanted in self.places:
            return self.places[wanted]
        if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        alike = [index for name, index in self.places.items() if spelling_key(name) == spelling_key(wanted)]
        alike = alike or [index for name, index in self.places.items() if _bare(name) == _bare(wanted) != ""]
        if len(alike) != 1:
            names = f": {listed(self.names, 40)}" if self.named else ", without names"
            raise InputError(
                f"{self.name} has no column {quoted(wanted)}. It has {len(self.columns):,} columns{names}."
            )
        return alike[0]

    def take(self, rows: Ints) -> "Table":
        lines = rows + 1 if self.lines is None else self.lines[rows]
        return replace(self, columns=tuple(column.take(rows) for column in self.columns), lines=lines)


def _bare(name: str) -> str:
    """Without quotation marks or a prefix such as Orange's cD#, which a saved name may still have."""
    return name.rpartition("#")[2].strip("%' ")


def default_name(index: int) -> str:
    return f"column {index + 1}"


def unique_names(names: Iterable[str]) -> list[str]:
    """Fill in the names that are blank, and number those that repeat."""
    taken: dict[str, int] = {}
    for index, name in enumerate(names):
        base = name = clean(name) or default_name(index)
        while name in taken:
            taken[base] += 1
            name = f"{base} ({taken[base]})"
        taken[name] = 1
    return list(taken)
