"""Which cells are missing, and which columns are numbers in spite of their words."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.data.cells import MISSING, clean, quoted, to_number
from core.data.kinds import is_numeric
from core.data.read_settings import DECIMAL_MARKS, ReadSettings
from core.data.table import Column, Role, Table, without_unit

# A spreadsheet's errors in any language, and what people and databases write for no number.
_NO_NUMBER = re.compile(
    r"#[¡¿]?[^\W\d][\w/ ]*[!?]|#(?:n/?[adv]|n/b|н/д)|#{3,}|err:\d+"
    r"|n[/.]?a\.?|<na>|[-+]?nan|\(?null\)?|\\n",
    re.IGNORECASE,
)
# Beside one or two numbers, these are as likely to be values.
_PERHAPS_NO_NUMBER = re.compile(r"[-–—.?]+|None|(?i:missing|unknown|n[/.]d\.?)")


def without_missing(table: Table, spellings: Sequence[str]) -> Table:
    """Make missing the cells that the user says are."""
    if not spellings:
        return table
    words = _folded(spellings)
    numbers = [value for each in words if (value := to_number(each)) is not None]
    columns = []
    for column in table.columns:
        if column.words:
            column = column.respelled([None if word.casefold() in words else word for word in column.words])
        if numbers and (gaps := np.isin(column.numbers, numbers)).any():
            column = replace(column, numbers=np.where(gaps, np.nan, column.numbers))
        columns.append(column)
    return replace(table, columns=tuple(columns))


def _folded(spellings: Sequence[str]) -> set[str]:
    return {clean(each).casefold() for each in spellings}


def interpreted(table: Table, read: ReadSettings) -> Table:
    """Each column as numbers if it can be, and else as text."""
    if both := _folded(read.missing) & _folded(read.not_missing):
        raise InputError(f"{quoted(min(both))} cannot be both missing and not missing.")
    categories = {table.find(name) for name in read.categories}
    columns = []
    for index, column in enumerate(table.columns):
        is_text = index in categories or column.declared == "category"
        numbers = column if is_text else _as_numbers(column, table, read)
        columns.append(_as_text(column, read) if is_text or not is_numeric(numbers) else numbers)
    return replace(table, columns=tuple(columns))


def with_classes(table: Table, written: Table, label: int, read: ReadSettings) -> Table:
    """A label's values are names, so 36 months keeps its unit."""
    column, original = table.columns[label], written.columns[label]
    if column.unit and original.words:
        gaps = _missing_spellings(original, read)
        column = _as_text(original.respelled([None if w in gaps else w for w in original.words]), read)
    return replace(table, columns=(*table.columns[:label], column, *table.columns[label + 1 :]))


def _as_numbers(column: Column, table: Table, read: ReadSettings, sure: bool = False) -> Column:
    """Without its unit, and with words such as n/a as gaps. Unless `sure`, it must show some number."""
    if not column.words:
        return column
    mark = DECIMAL_MARKS[table.layout.decimal or "point"]
    gaps = set(_missing_spellings(column, read))
    kept = column.respelled([None if word in gaps else word for word in column.words]) if gaps else column
    kept = without_unit(kept, mark)
    if gaps and not sure and len(kept.distinct_numbers) < (1 if all(map(_NO_NUMBER.fullmatch, gaps)) else 3):
        return column
    return kept


def _missing_spellings(column: Column, read: ReadSettings) -> list[str]:
    values = _folded(read.not_missing)
    return [
        word
        for word in column.words
        if len(word) < 20
        and (_NO_NUMBER.fullmatch(word) or _PERHAPS_NO_NUMBER.fullmatch(word))
        and word.casefold() not in values
    ]


def _as_text(column: Column, read: ReadSettings) -> Column:
    """With the gaps that the user says are values."""
    values = _folded(read.not_missing)
    words = [word for word in column.missing_spellings if word.casefold() in values] if values else []
    if not words or column.missing_codes is None:
        return column
    codes = np.full(len(column.numbers), -1, np.int32) if column.word_codes is None else column.word_codes
    missing_codes = column.missing_codes
    for place, word in enumerate(words, len(column.words)):
        rows = missing_codes == MISSING.index(word)
        codes, missing_codes = np.where(rows, place, codes), np.where(rows, 0, missing_codes)
    every = (*column.words, *words)
    return replace(column, words=every, word_codes=codes, missing_codes=missing_codes).respelled(every)


def read_like(test: Table, table: Table, roles: Sequence[Role], read: ReadSettings) -> Table:
    """A test set's cells mean what they do in the training set, whose columns it has."""
    columns = []
    for column, model, role in zip(test.columns, table.columns, roles, strict=True):
        is_classes = role == "label" and read.cut is None
        if role == "category" or (is_classes and model.words):
            column = _as_text(column, read)
        elif role != "ignore":
            column = _as_numbers(column, test, read, sure=True)
            # A percentage is read as a share, which is a plain number.
            if column.number_count and column.unit.strip("%") != model.unit.strip("%"):
                raise InputError(
                    f"{column.name} has {_unit(model)} in {table.name}, but {_unit(column)} in {test.name}."
                )
        columns.append(column)
    return replace(test, columns=tuple(columns))


def _unit(column: Column) -> str:
    return f"the unit {quoted(column.unit)}" if column.unit else "no unit"
