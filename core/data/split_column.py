"""A column that says which rows are the test set."""

import re
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.data.cells import clean, listed, number_text, quoted, to_number
from core.data.spelling import match_values
from core.data.table import Column, Table

_TRAINING = r"train(?:ing)?"
_HELD_OUT = r"test(?:ing)?|val(?:id|idation)?|dev|eval|hold.?out"
_FLAG_NAME = re.compile(
    rf"(?:(?:is|in|for|use)[ ._-]?)?(?:({_TRAINING})|test(?:ing)?|validation|hold.?out)"
    r"(?:[ ._-]?(?:set|flag|data|rows?|sample|mask|indicator))?|is[ ._-]?val",
    re.IGNORECASE,
)
_SPLIT_NAME = re.compile(r"(?:data[ ._-]?)?(?:split|partition)|train.?test(?:.?split)?", re.IGNORECASE)
_NO, _YES = {"0", "false", "f", "no", "n"}, {"1", "true", "t", "yes", "y"}


def held_out_value(column: Column) -> str | None:
    """What the test rows have in this column, if its name or its values show it to be a split."""
    flag = _FLAG_NAME.fullmatch(column.name)
    is_named = flag or _SPLIT_NAME.fullmatch(column.name)
    if not (is_named or 2 <= len(column.words) <= 3) or not 2 <= column.distinct <= 3:
        return None
    values = (*column.words, *map(number_text, column.distinct_numbers.tolist()))
    held_out = [value for value in values if re.fullmatch(_HELD_OUT, value, re.IGNORECASE)]
    if len(held_out) == len(values) - 1 and any(re.fullmatch(_TRAINING, v, re.IGNORECASE) for v in values):
        return max(held_out, key=lambda value: value.lower().startswith("test"))
    if not is_named or len(values) > 2:
        return None
    if not flag:
        return rarest_value(column)
    no, yes = sorted(values, key=lambda value: value.lower() in _YES)
    return (no if flag[1] else yes) if no.lower() in _NO and yes.lower() in _YES else None


def rarest_value(column: Column) -> str:
    values, codes = column.as_categories()
    return values[np.bincount(codes[codes >= 0]).argmin()] if values else ""


def split_where(table: Table, name: str, wanted: str) -> tuple[Table, Table]:
    """The training rows and the test rows."""
    column, wanted = table.columns[table.find(name)], clean(wanted)
    values, codes = column.as_categories()
    number = None if wanted in values else to_number(wanted)
    (place,) = match_values([wanted if number is None or np.isnan(number) else number_text(number)], values)
    if place is None:
        raise InputError(
            f"No row of {table.name} has {quoted(wanted)} in {column.name}. "
            f"Its values: {listed(list(values))}."
        )
    is_test = codes == place
    if is_test.all():
        raise InputError(f"Every row has {quoted(wanted)} in {column.name}, so none is left for training.")
    test = replace(table.take(np.flatnonzero(is_test)), name=f"the test rows of {table.name}")
    return table.take(np.flatnonzero(~is_test)), test
