"""Reading the top of a grid of cells: titles, the header, the first example and the decimal mark."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from statistics import median_high
from typing import NamedTuple

from core.base.errors import InputError
from core.base.remedies import via
from core.data.cells import LABEL_NAMES, MISSING, is_number, is_word, quoted, split_amount, to_number
from core.data.read_settings import Layout

_JUDGED_COLUMNS = 100  # at each end of a wide table
_MOST_HEADING_ROWS = 3
_MOST_TITLE_LINES = 50
_ENOUGH_LINES = 10  # to expect each value of a category more than once


class TextLine(NamedTuple):
    number: int
    cells: list[str]  # clean, and not all empty


@dataclass(frozen=True)
class Heading:
    header: TextLine | None
    body: list[TextLine]  # those of the given lines that hold examples
    skipped: list[int]

    def notes(self, name: str, unit: str) -> tuple[str, ...]:
        numbers = ", ".join(map(str, self.skipped[:10])) + (", …" if len(self.skipped) > 10 else "")
        units = unit if len(self.skipped) == 1 else f"{unit}s"
        return (f"Skipped {units} {numbers} of {name}, above the examples.",) if self.skipped else ()


def find_heading(name: str, lines: list[TextLine], layout: Layout) -> Heading:
    """`lines` are the first of the file, without the empty ones."""
    below = [line for line in lines if line.number > (layout.header or 0)]
    header = next((line for line in lines if line.number == layout.header), None)
    if layout.header and header is None:
        raise InputError(
            f"{name} has no names on line {layout.header}. Choose another header {via('header')}."
        )
    if layout.first_row:
        body = [line for line in below if line.number >= layout.first_row]
        above = below[: len(below) - len(body)]
        if layout.header is None and body:
            shape = _ExampleShape(body)
            header = _best([line for line in above if not shape.is_title(line) and shape.names(line)])
    elif below:
        guessed, body = _guess(below, layout.header)
        header = header or guessed
    else:
        body = []
    if not body:
        raise InputError(f"{name} has no rows of data{' below its header' if lines else ''}.")
    skipped = [line.number for line in lines[: len(lines) - len(body)] if line is not header]
    return Heading(header, body, skipped)


def _guess(lines: list[TextLine], given: int | None) -> tuple[TextLine | None, list[TextLine]]:
    shape, start = _ExampleShape(lines), 0
    while not given and start < len(lines) - 1 and shape.is_title(lines[start]):
        start += 1
    if given == 0 or (given is None and not shape.names(lines[start])):
        return None, lines[start:]
    end = start + (given is None)
    while end < min(len(lines) - 1, start + _MOST_HEADING_ROWS) and shape.continues_heading(lines[end]):
        end += 1
    return _best(lines[start:end]), lines[end:]


def _best(lines: list[TextLine]) -> TextLine | None:
    """Group names above the header and units below it have gaps, repeats or brackets."""
    return max(
        reversed(lines), key=lambda line: len({c for c in line.cells if c and c[0] not in "(["}), default=None
    )


class _ExampleShape:
    """What the examples look like, judged from the later lines."""

    def __init__(self, lines: list[TextLine]) -> None:
        self.lines = lines
        self.later = [line.cells for line in lines[min(len(lines) // 2, 40) :]][-60:]
        self.width = Counter(map(len, self.later)).most_common(1)[0][0]
        self.filled = median_high(sum(map(bool, cells)) for cells in self.later)
        self.judged = [
            index for index in range(self.width) if min(index, self.width - 1 - index) < _JUDGED_COLUMNS
        ]
        self.numeric = {index for index in self.judged if self._mostly_numbers(index)}

    def _mostly_numbers(self, index: int) -> bool:
        cells = [row[index] for row in self.later if index < len(row) and row[index] not in MISSING]
        return 2 * sum(map(is_number, cells)) > len(cells)

    @cached_property
    def _text_counts(self) -> dict[int, Counter[str]]:
        return {
            index: Counter(line.cells[index].casefold() for line in self.lines if index < len(line.cells))
            for index in self.judged
            if index not in self.numeric
        }

    def _cells(self, line: TextLine) -> dict[int, str]:
        # R leaves out the name of its column of row names.
        cells = ["", *line.cells] if len(line.cells) == self.width - 1 else line.cells
        return {index: cells[index] for index in self.judged if index < len(cells) and cells[index]}

    def _recurring(self, cells: dict[int, str]) -> int:
        counts = self._text_counts
        return sum(
            counts[index][cell.casefold()] > 1 for index, cell in cells.items() if cell and index in counts
        )

    def is_title(self, line: TextLine) -> bool:
        filled = [cell for cell in line.cells if cell]
        sparse = len(filled) < self.filled and (len(filled) == 1 or 2 * len(filled) < self.filled)
        short = len(line.cells) < self.width - 1 and len(filled) < self.filled - 1
        # Such as "Exported,2024-01-05", or a sentence with many commas.
        odd = len(filled) == 2 < self.filled or len(line.cells) > self.width
        if (sparse or short or odd) and self._is_followed_by_names(line):
            return True
        if not (sparse or short) or not is_word(filled[0]) or self._recurring(dict(enumerate(line.cells))):
            return False
        if len(line.cells) == self.width - 1 == 1:  # R's header for one column, unless it reads like a title
            return " " in filled[0] or not filled[0][0].isalpha()
        return short or not line.cells[-1] or len(filled) == 1

    def _is_followed_by_names(self, line: TextLine) -> bool:
        full = (
            each
            for each in self.lines[:_MOST_TITLE_LINES]
            if each.number > line.number and sum(map(bool, each.cells)) >= self.filled
        )
        if self.numeric:
            return any(self._words_over_numbers(each) and self.names(each) for each in islice(full, 2))
        return len(self.lines) >= _ENOUGH_LINES and any(map(self.names, islice(full, 1)))

    def _words_over_numbers(self, line: TextLine) -> bool:
        over = [cell for index, cell in self._cells(line).items() if index in self.numeric]
        return 2 * sum(map(is_word, over)) > len(over)

    def names(self, line: TextLine) -> bool:
        cells = self._cells(line)
        if len(self.lines) == 1:
            return all(map(is_word, cells.values()))
        if not self.numeric:
            categories = sum(2 * len(counts) <= len(self.lines) for counts in self._text_counts.values())
            allowed = (categories - 1) // 2 if len(self.lines) >= _ENOUGH_LINES else 0
            return self._recurring(cells) <= max(allowed, 0) and len(set(cells.values())) > len(cells) / 2
        if self._words_over_numbers(line):
            # One mistyped number in the first example does not make it a header.
            return len(self.numeric) > 1 or not self._recurring(cells)
        words = {index: cell for index, cell in cells.items() if is_word(cell)}
        if self._recurring(words):
            return False
        return any(cell.casefold() in LABEL_NAMES for cell in words.values()) or self._counts_up(line, words)

    def _counts_up(self, line: TextLine, words: dict[int, str]) -> bool:
        """Numbers as names: pandas' 0, 1, 2, or years and wavelengths beside the label's name."""
        numbers = [cell for cell in line.cells if is_number(cell)]
        if len(numbers) >= 2 and numbers == [str(index) for index in range(len(numbers))]:
            return (
                len(numbers) >= 5
                or not line.cells[0]
                or bool(words and self._are_alone(words))
                or self._has_fractions()
            )
        if len(numbers) >= 3 and line.cells == [str(index + 1) for index in range(len(line.cells))]:
            return self._has_fractions()
        values = [to_number(cell) or 0 for cell in numbers]
        rising = len(values) >= 3 and all(low < high for low, high in pairwise(values))
        return rising and bool(words) and self._are_alone(words)

    def _has_fractions(self) -> bool:
        """Whether some column has a whole number in no later line."""
        return len(self.later) >= 3 and any(
            not any(row[index].lstrip("+-").isdigit() for row in self.later if index < len(row))
            for index in self.numeric
        )

    def _are_alone(self, words: dict[int, str]) -> bool:
        """Whether these are the only words in their columns that do not repeat."""
        counts = self._text_counts
        return len(self.lines) >= _ENOUGH_LINES and all(
            index not in counts or list(counts[index].values()).count(1) <= 1 for index in words
        )

    def continues_heading(self, line: TextLine) -> bool:
        cells = self._cells(line)
        has_numbers = any(is_number(cell) for index, cell in cells.items() if index in self.numeric)
        known_words = self._recurring({index: cell for index, cell in cells.items() if cell not in MISSING})
        is_sure = len(self.numeric) > 1 or len(self.lines) >= _ENOUGH_LINES
        return is_sure and self._words_over_numbers(line) and not (has_numbers or known_words)


def guess_decimal(name: str, body: list[TextLine], usual: str | None, unit: str) -> str:
    """`usual` settles it where every number, like 1,234, can be read both ways."""
    cells = [
        (line.number, cell)
        for line in body
        for cell in line.cells[: 2 * _JUDGED_COLUMNS]
        if "," in cell or "." in cell
    ]
    votes, unclear = _decimal_votes((at, cell.rstrip("% ")) for at, cell in cells)
    if not (votes["point"] or votes["comma"] or unclear):
        amounts = [(at, *split_amount(cell)) for at, cell in cells]
        votes, unclear = _decimal_votes((at, number) for at, number, _ in amounts)
        usual = usual or ("point" if any(unit in ("$", "£") for *_, unit in amounts) else None)
    if votes["point"] or votes["comma"] or not unclear:
        return "comma" if votes["comma"] > votes["point"] else "point"
    if usual is None or votes["unclear point"]:
        raise InputError(
            f"In {unit} {unclear[0]} of {name}, the comma in {quoted(unclear[1])} may mark decimals or "
            f"thousands. Choose the decimal mark {via('decimal')}."
        )
    return usual


def _decimal_votes(cells: Iterable[tuple[int, str]]) -> tuple[Counter[str], tuple[int, str] | None]:
    """Also the first cell, with its line, whose comma can be read both ways."""
    votes, unclear = Counter[str](), None
    for at, cell in cells:
        point, comma = (to_number(cell, mark) for mark in ".,")
        if point is not None and comma is not None:
            votes["unclear point"] += "." in cell
            unclear = unclear or ((at, cell) if "," in cell else None)
        elif point is not None or comma is not None:
            votes["point" if comma is None else "comma"] += 1
    return votes, unclear


def thousands_notes(name: str, body: list[TextLine]) -> tuple[str, ...]:
    """For a file of a kind that usually has decimal commas, in which no number has one."""
    pointed = [
        number
        for line in body
        for cell in line.cells[: 2 * _JUDGED_COLUMNS]
        if "." in cell and is_number(number := split_amount(cell)[0])
    ]
    if not pointed or any(to_number(cell, ",") is None for cell in pointed):
        return ()
    return (
        f"Warning: the point in {quoted(pointed[0])} is read as the decimal mark of {name}. If it marks "
        f"thousands, choose the decimal comma {via('decimal')}.",
    )
