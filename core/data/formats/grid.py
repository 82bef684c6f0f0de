"""From the columns of a text file or a sheet to a table: names, edges, totals and transposing."""

import re
from dataclasses import replace

import numpy as np

from core.data import limits
from core.data.table import Column, Table, column_of, default_name, unique_names

_TOTAL = re.compile(r"(?:(?:grand )?totals?|summe?|gesamt|mean|average):?", re.IGNORECASE)
_MOST_TOTALS = 3


def with_names(columns: list[Column], header: list[str] | None) -> tuple[Column, ...]:
    """Name the columns, and drop the nameless empty ones at either edge."""
    names = [*(header or []), *[""] * len(columns)][: len(columns)]
    start, end = 0, len(columns)
    while end > 1 and not (names[end - 1] or columns[end - 1].filled):
        end -= 1
    while start < end - 1 and not (names[start] or columns[start].filled):
        start += 1
    named = zip(columns[start:end], unique_names(names[start:end]), strict=True)
    return tuple(replace(each, name=name) for each, name in named)


def without_repeated_header(table: Table) -> Table:
    """Files that were joined end to end have their header again further down."""
    is_header = np.full(table.rows, table.named)
    for column in table.columns:
        if column.word_codes is not None and column.name in column.words:
            is_header &= column.word_codes == column.words.index(column.name)
        elif not column.name.startswith("column "):
            return table
    if not is_header.any() or is_header.all():
        return table
    place = table.place(int(is_header.argmax()))
    note = f"Left out {place} of {table.name}, and any other that repeats the header."
    return replace(table.take(np.flatnonzero(~is_header)), notes=(*table.notes, note))


def without_totals(table: Table) -> Table:
    """Leave out the sums and means that a spreadsheet has below its examples."""
    kept = table.rows
    while kept > max(2, table.rows - _MOST_TOTALS) and _is_total(table, kept - 1):
        kept -= 1
    if kept == table.rows:
        return table
    note = f"Left out {table.name} from {table.place(kept)} on, which sums up the table."
    return replace(table.take(np.arange(kept)), notes=(*table.notes, note))


def _is_total(table: Table, row: int) -> bool:
    """Its only word is such as "Total", and stands nowhere else in its column."""
    worded = [each for each in table.columns if each.word_codes is not None and each.word_codes[row] >= 0]
    if len(worded) != 1 or not _TOTAL.fullmatch(word := worded[0].cell(row)):
        return False
    # In the last column it would be a rare class.
    return worded[0] is not table.columns[-1] and worded[0].word_counts[worded[0].words.index(word)] == 1


def transposed(table: Table) -> Table:
    """Make each column an example. A first column of distinct words holds the names."""
    first, *rest = table.columns
    named = bool(rest) and len(first.words) >= table.rows - 1 > 0 and not first.number_count
    examples = rest if named else table.columns
    limits.check_shape(table.name, len(examples), table.rows)
    names = unique_names(first.cell(row) if named else default_name(row) for row in range(table.rows))
    numbers = np.column_stack([example.numbers for example in examples])
    columns = [Column(name, values) for name, values in zip(names, numbers, strict=True)]
    worded = {
        int(row)
        for each in examples
        if each.word_codes is not None
        for row in np.flatnonzero(each.word_codes >= 0)
    }
    for row in worded:
        columns[row] = column_of(names[row], [each.written(row) for each in examples])
    lines = np.arange(len(examples)) + 1 + named
    layout = replace(table.layout, examples="columns")
    return replace(table, columns=tuple(columns), named=named, lines=lines, unit="column", layout=layout)
