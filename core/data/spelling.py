"""One spelling for each value of a column."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.data.cells import clean, quoted, spelling_key, to_number
from core.data.read_settings import ReadSettings
from core.data.roles import MOST_VALUES
from core.data.table import Column, Table


def without_missing(table: Table, spellings: Sequence[str]) -> Table:
    """Make missing the cells that the user says are."""
    if not spellings:
        return table
    words = {clean(each).casefold() for each in spellings}
    numbers = [value for each in words if (value := to_number(each)) is not None]
    columns = []
    for column in table.columns:
        if column.words:
            column = column.respelled([None if word.casefold() in words else word for word in column.words])
        if numbers and (gaps := np.isin(column.numbers, numbers)).any():
            column = replace(column, numbers=np.where(gaps, np.nan, column.numbers))
        columns.append(column)
    return replace(table, columns=tuple(columns))


def unified(table: Table, settings: ReadSettings) -> tuple[Table, dict[int, str]]:
    """Words that differ only in case, spaces or a final full stop take the commonest form. With notes."""
    columns, notes = list(table.columns), {}
    for index, column in enumerate(columns):
        free_text = len(column.words) > max(MOST_VALUES, table.rows // 2)
        if column.words and not (settings.keep_spelling or free_text):
            words = _commonest_forms(column)
            changed = next(
                ((old, new) for old, new in zip(column.words, words, strict=True) if old != new), None
            )
            if changed:
                columns[index] = column.respelled(words)
                notes[index] = (
                    f"In {column.name}, values that differ only in case, spaces or a final full stop "
                    f"count as one, such as {quoted(changed[0])} and {quoted(changed[1])}."
                )
    return replace(table, columns=tuple(columns)) if notes else table, notes


def _commonest_forms(column: Column) -> list[str]:
    ranked = sorted(zip(-column.word_counts, map(len, column.words), column.words, strict=True), reverse=True)
    best = {spelling_key(word): word for *_, word in ranked}
    return [best[spelling_key(word)] for word in column.words]


def match_values(values: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """Each value's place in `known`: spelled exactly so, or else alike in only one way."""
    exact = {value: index for index, value in enumerate(known)}
    alike: dict[str, int | None] = {}
    if not exact.keys() >= set(values):
        for index, key in enumerate(map(spelling_key, known)):
            alike[key] = None if key in alike else index
    return [exact[value] if value in exact else alike.get(spelling_key(value)) for value in values]
