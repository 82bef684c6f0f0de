"""From the columns of a text file or a sheet to a table: names, empty edges and transposing."""

from dataclasses import replace

import numpy as np

from core.data import limits
from core.data.table import Column, Table, column_of, default_name, unique_names


def with_names(columns: list[Column], header: list[str] | None) -> tuple[Column, ...]:
    """Name the columns, and drop the nameless empty ones at either edge."""
    names = [*(header or []), *[""] * len(columns)][: len(columns)]
    start, end = 0, len(columns)
    while end > 1 and not (names[end - 1] or columns[end - 1].filled):
        end -= 1
    while start < end - 1 and not (names[start] or columns[start].filled):
        start += 1
    named = zip(columns[start:end], unique_names(names[start:end]), strict=True)
    return tuple(Column(name, each.numbers, each.words, each.word_codes) for each, name in named)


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
        columns[row] = column_of(names[row], [each.cell(row) for each in examples])
    lines = np.arange(len(examples)) + 1 + named
    layout = replace(table.layout, examples="columns")
    return replace(table, columns=tuple(columns), named=named, lines=lines, unit="column", layout=layout)
