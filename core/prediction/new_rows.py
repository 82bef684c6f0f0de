"""Reading a file of rows to predict, by the training file's conventions, and with its cells as written."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.files import first_bytes
from core.base.records import leaves
from core.base.wording import plural
from core.data.assumptions import reading_notes
from core.data.formats import format_of, table_in
from core.data.formats.content import Content, as_text, read_content
from core.data.formats.splitting import guess_separator, records, split, with_double_quotes
from core.data.formats.text_lines import TextLines, without_comments
from core.data.read_settings import SEPARATORS, Layout
from core.data.spelling import match_values
from core.data.table import Column, Table
from core.prediction.matching import Matched, WrongCell, matched
from core.prediction.predictor import Predictor
from core.process.progress import report

_PEEK_BYTES, _PEEK_LINES = 1 << 16, 10


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    matched: Matched
    text: TextLines | None  # of a delimited file

    @property
    def notes(self) -> list[str]:
        return [*reading_notes(self.table), *self.matched.notes]

    def written(self) -> Iterator[list[str]]:
        """Each row's cells. The table has made 007 a number, and rounded an ID of 20 digits."""
        table = self.table
        if self.text is None or table.lines is None:
            yield from ([column.written(row) for column in table.columns] for row in range(table.rows))
            return
        width, start = len(table.columns), _margin(self.text, table)
        # The predictions beside them have decimal points.
        commas = table.layout.decimal == "comma"
        numeric = [at for at, each in enumerate(table.columns) if commas and not (each.words or each.unit)]
        for row, cells in enumerate(_own_records(self.text, table)):
            cells = (cells[start:] + [""] * (width + start - len(cells)))[:width]
            for at in numeric:
                if "," in cells[at] or "." in cells[at]:
                    cells[at] = table.columns[at].written(row)
            yield cells


def read_new_rows(predictor: Predictor, path: Path, given: Layout | None = None) -> NewRows:
    """The training file's layout is tried first, and then the file's own. What is `given` holds in both."""
    content, given = read_content(path), given or Layout()
    errors: list[InputError] = []
    for layout in dict.fromkeys((_as_trained(predictor, content, given), given)):
        try:
            table, text = table_in(content, layout), None
            if table.format == "text" and table.layout.examples == "rows":
                text = _text_of(content, table.layout)
                table = _with_empty_rows(table, text)
            return NewRows(table, matched(predictor, table), text)
        except InputError as error:
            errors.append(error)
    # Of the two readings, the one that got further has the message that helps.
    raise max(reversed(errors), key=lambda error: isinstance(error, WrongCell))


def lacks_only_label(path: Path, columns: tuple[str, ...], label: str, known: tuple[str, ...]) -> bool:
    """Whether a text file's header names all these columns, but not the label, nor another that might be one.

    It reads only the start. `known` has all the training file's columns.
    """
    with suppress(InputError):
        start = first_bytes(path, _PEEK_BYTES)
        start = start if len(start) < _PEEK_BYTES else start[: start.rfind(b"\n")]
        lines = TextLines(path.name, as_text(Content(path.name, start)).data).top()
        separator = SEPARATORS[guess_separator(lines)]
        for line in lines[:_PEEK_LINES]:
            names = [name for name in split(line, separator) if name.strip()]
            *places, own = match_values([*columns, label], names)
            if None not in places:
                return own is None and None not in match_values(names, known)
    return False


def _as_trained(predictor: Predictor, content: Content, given: Layout) -> Layout:
    trained = predictor.conventions.layout
    layout = replace(trained, encoding=None, first_row=None, header=min(trained.header or 0, 1))
    if trained.header is None or trained.examples == "columns" or given.first_row:
        layout = replace(layout, header=None)
    # Any bytes pass for an old encoding, so only training can tell which one it is.
    if _is_old(trained.encoding) and not (given.encoding or format_of(content, binary=True)):
        layout = replace(layout, encoding=trained.encoding if _is_old(as_text(content).encoding) else None)
    return replace(layout, **{name: value for name, value in leaves(given) if value is not None})


def _is_old(encoding: str | None) -> bool:
    return encoding is not None and not encoding.lower().startswith("utf")


def _text_of(content: Content, layout: Layout) -> TextLines:
    delimiter = SEPARATORS[str(layout.separator)]
    text, _ = without_comments(as_text(content, layout.encoding), delimiter)
    return TextLines(content.name, with_double_quotes(text.data, text.top(), delimiter))


def _records(text: TextLines, layout: Layout, first: int) -> Iterator[tuple[int, list[str]]]:
    """Each with the line on which it starts."""
    reader, line = records(text.lines_from(first), SEPARATORS[str(layout.separator)]), first
    for count, cells in enumerate(reader):
        if count % 10_000 == 0:
            report()
        yield line, cells
        line = first + reader.line_num


def _own_records(text: TextLines, table: Table) -> Iterator[list[str]]:
    assert table.lines is not None
    found = _records(text, table.layout, int(table.lines[0]))
    for wanted in map(int, table.lines):
        yield next(cells for line, cells in found if line == wanted)


def _margin(text: TextLines, table: Table) -> int:
    """How many nameless empty columns the reader has dropped at the left edge."""

    def blanks(cells: list[str]) -> int:
        return len(list(takewhile(lambda cell: not cell.strip(), cells)))

    header = table.layout.header
    least = blanks(text.cells(header, SEPARATORS[str(table.layout.separator)])) if header else None
    for cells in _own_records(text, table):
        if any(cells):
            least = blanks(cells) if least is None else min(least, blanks(cells))
        if least == 0:
            break
    return least or 0


def _with_empty_rows(table: Table, text: TextLines) -> Table:
    """A line of separators alone is no example to learn from, but is owed a prediction like any other."""
    assert table.lines is not None
    first = (table.layout.header or 0) + 1
    if text.last - first + 1 == table.rows:
        return table
    found = _records(text, table.layout, first)
    empty = [line for line, cells in found if len(cells) > 1 and not "".join(cells).strip()]
    if not empty:
        return table
    places = table.lines.searchsorted(empty)

    def widened(column: Column) -> Column:
        words, gaps = column.word_codes, column.missing_codes
        return replace(
            column,
            numbers=np.insert(column.numbers, places, np.nan),
            word_codes=None if words is None else np.insert(words, places, -1),
            missing_codes=None if gaps is None else np.insert(gaps, places, 0),
        )

    note = f"{table.name} has {plural(len(empty), 'row')} with every cell empty, first in line {empty[0]:,}."
    return replace(
        table,
        columns=tuple(map(widened, table.columns)),
        lines=np.insert(table.lines, places, empty),
        notes=(*table.notes, note),
    )
