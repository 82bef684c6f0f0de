"""What each column is for: the user's choice where there is one, else a guess with its reason."""

import re
from dataclasses import dataclass, field

import numpy as np

from core.base.errors import InputError
from core.data.kinds import MOST_VALUES, is_numeric, is_whole
from core.data.label_guess import doubt, guess_label, is_quantity, middle_cut, question
from core.data.read_settings import ReadSettings
from core.data.split_column import held_out_value
from core.data.table import Column, Role, Table, default_name

_INDEX_NAME = re.compile(
    r"(?:row[ ._]?)?(?:index|idx)|row[ ._]?(?:names?|labels?)|unnamed: ?0(?:\.\d)?|level_0|\.\.\.1", re.I
)
_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|identifier|uuid)|id[\W_].*|(?:row|user|sample|patient|customer)id)|.*[a-z](?:Id|ID)"
)
# These also name measurements, so the values must all differ too.
_COUNTER_NAME = re.compile(
    r"#|no\.?|nr\.?|row|obs|case|s\.? ?no\.?|(?:row|serial|case|record|sample)[ ._]?(?:no\.?|num|number)",
    re.I,
)


@dataclass(frozen=True)
class Roles:
    roles: tuple[Role, ...]
    reasons: dict[int, str]  # why a column was set aside, or taken as the label
    question: str | None = None  # asked where the label cannot be told
    candidates: tuple[int, ...] = ()  # the answers that it, or the doubt, suggests
    doubt: str | None = None  # a warning, where another column may well be the label
    cuts: dict[int, float] = field(default_factory=dict)  # proposed for the candidates that are quantities
    splits: dict[int, str] = field(default_factory=dict)  # columns that may mark test rows, with which value

    def having(self, *wanted: Role) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in wanted]


def choose_roles(table: Table, settings: ReadSettings) -> Roles:
    chosen = _chosen(table, settings)
    splits = _splits(table, chosen)
    aside = _set_aside(table) | dict.fromkeys(splits, "it looks like a split into training and test rows")
    reasons = {index: why for index, why in aside.items() if index not in chosen}
    roles: list[Role] = [
        chosen.get(index) or ("ignore" if index in reasons else _kind(column))
        for index, column in enumerate(table.columns)
    ]
    if "label" in roles or "target" in roles:
        return Roles(tuple(roles), reasons, splits=splits)
    kept = [index for index, role in enumerate(roles) if role != "ignore"]
    marked = [table.places[name] for name in table.marked if chosen.get(table.places[name]) != "ignore"]
    guess = guess_label(table, kept, marked)
    if guess.label in chosen:
        guess = question(table, kept, None)
    if guess.label is None:
        return Roles(tuple(roles), reasons, guess.text, guess.candidates, splits=splits)
    roles[guess.label], reasons[guess.label] = "label", guess.text
    columns = {index: table.columns[index] for index in guess.candidates}
    cuts = {index: middle_cut(column) for index, column in columns.items() if is_quantity(column)}
    candidates = (guess.label, *columns) if columns else ()
    return Roles(tuple(roles), reasons, None, candidates, doubt(table, guess), cuts, splits)


def _splits(table: Table, chosen: dict[int, Role]) -> dict[int, str]:
    columns = dict(enumerate(table.columns))
    # A last column named test is more often the result of one.
    if table.columns[-1].name.lower() == "test" and not {"label", "target"} & {*chosen.values()}:
        columns.popitem()
    return {
        index: value
        for index, column in columns.items()
        if index not in chosen and column.name not in table.marked and (value := held_out_value(column))
    }


def _chosen(table: Table, settings: ReadSettings) -> dict[int, Role]:
    chosen: dict[int, Role] = {}
    groups: list[tuple[Role, tuple[str | None, ...]]] = [
        ("number", settings.numbers),
        ("category", settings.categories),
        ("ignore", (*settings.ignore, settings.test_where[0] if settings.test_where else None)),
        ("label", (settings.label,)),
        ("target", (settings.target,)),
    ]
    for role, names in groups:
        for index in (table.find(name) for name in names if name is not None):
            # A label that is also a category may mix numbers and words.
            if chosen.get(index, role) != role and (chosen[index], role) != ("category", "label"):
                raise InputError(f"{table.names[index]} cannot have two roles: {chosen[index]} and {role}.")
            chosen[index] = role
    if settings.weights is not None:
        index = table.find(settings.weights)
        if chosen.get(index) in ("label", "target"):
            raise InputError(f"{table.names[index]} cannot have two roles: {chosen[index]} and weights.")
        chosen[index] = "ignore"
    return chosen


def _kind(column: Column) -> Role:
    return column.declared or ("number" if is_numeric(column) else "category")


def _set_aside(table: Table) -> dict[int, str]:
    reasons = {index: why for index in range(len(table.columns)) if (why := _reason(table, index))}
    # An index that pandas or R put in front does not hide the column behind it.
    first = next((index for index, column in enumerate(table.columns) if not _is_index(table, index)), None)
    if first is not None and first not in reasons and table.rows > MOST_VALUES and not table.image_shape:
        column = table.columns[first]
        if not column.declared and column.name not in table.marked and is_whole(column):
            # Classes that take turns, as in 0, 1, 2, 0, 1, 2, rise by one too.
            if _counts_rows(column) and 3 * column.distinct > min(table.rows, 3 * MOST_VALUES):
                reasons[first] = "it numbers the rows"
            elif column.distinct >= 0.9 * table.rows and (not table.named or column.name == "0"):
                reasons[first] = "its whole numbers nearly all differ, as IDs do"
    return reasons


def _reason(table: Table, index: int) -> str | None:
    column = table.columns[index]
    if column.declared == "ignore":
        return "the file does not list it among the features"
    if not column.filled:
        return "it is empty"
    if table.named and _is_index(table, index):
        return "it is named like an index"
    if is_named_like_id(table, column) and _identifies(column, column.distinct > MOST_VALUES):
        return "it is named like an ID"
    if column.words and column.filled > MOST_VALUES and 2 * column.distinct > column.filled:
        free = not column.declared and column.distinct > MOST_VALUES and not is_numeric(column)
        return "it is free text" if free else None
    return None


def _is_index(table: Table, index: int) -> bool:
    column = table.columns[index]
    if not table.named:
        return False
    unsure = (index == 0 and column.name == default_name(0) and not table.marked) or _COUNTER_NAME.fullmatch(
        column.name
    )
    if unsure:
        return column.distinct >= 0.9 * table.rows and (bool(column.words) or is_whole(column))
    # Tables that were joined end to end count their rows several times over.
    return bool(_INDEX_NAME.fullmatch(column.name)) and _identifies(column, _counts_rows(column))


def is_named_like_id(table: Table, column: Column) -> bool:
    return table.named and bool(_ID_NAME.fullmatch(column.name))


def _identifies(column: Column, may_repeat: bool) -> bool:
    """Whether its values could name the rows. A flag or a measurement cannot, whatever it is called."""
    are_many = column.distinct == column.filled or (
        column.distinct > 2 and (may_repeat or 2 * column.distinct >= column.filled)
    )
    return are_many and (bool(column.words) or is_whole(column))


def _counts_rows(column: Column) -> bool:
    return 2 * int(np.count_nonzero(np.diff(column.numbers) == 1)) > len(column.numbers) - 1
