"""What each column is for: the user's choice where there is one, else a guess with its reason."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.data.cells import LABEL_NAMES, is_number, listed, spelling_key
from core.data.read_settings import ReadSettings
from core.data.table import Column, Role, Table, default_name
from core.errors import InputError

MOST_VALUES = 30  # of a label that is guessed, and of text that is never free text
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
    candidates: tuple[int, ...] = ()  # the answers that it suggests

    def having(self, *wanted: Role) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in wanted]


class _Question(NamedTuple):
    text: str
    candidates: tuple[int, ...]


def is_candidate(column: Column) -> bool:
    """Whether it could be a label: 2 to 30 values, all text or all whole numbers."""
    if column.words:
        return 2 <= column.distinct <= MOST_VALUES and (not column.number_count or is_numeric(column))
    # The first rows rule most columns out at no cost.
    if len(set(column.numbers[:100][~np.isnan(column.numbers[:100])].tolist())) > MOST_VALUES:
        return False
    return 2 <= column.distinct <= MOST_VALUES and is_whole(column)


def is_whole(column: Column) -> bool:
    return not column.words and bool((column.distinct_numbers == np.floor(column.distinct_numbers)).all())


def is_numeric(column: Column) -> bool:
    """Over 90% numbers, counting those with the other decimal mark. Any word in it is then a fault."""
    if not column.words:
        return True
    if column.number_count > 0.9 * column.filled:
        return True
    counted = zip(column.words, column.word_counts.tolist(), strict=True)
    others = sum(count for word, count in counted if word[-1].isdigit() and is_number(word))
    return column.number_count + others > 0.9 * column.filled


def choose_roles(table: Table, settings: ReadSettings) -> Roles:
    chosen = _chosen(table, settings)
    reasons = {index: why for index, why in _set_aside(table).items() if index not in chosen}
    roles: list[Role] = [
        chosen.get(index) or ("ignore" if index in reasons else _kind(column))
        for index, column in enumerate(table.columns)
    ]
    if "label" in roles or "target" in roles:
        return Roles(tuple(roles), reasons)
    guess = _guess_label(table, roles, chosen)
    if not isinstance(guess, _Question) and guess[0] in chosen:
        guess = _question(table, [index for index, role in enumerate(roles) if role != "ignore"], None)
    if isinstance(guess, _Question):
        return Roles(tuple(roles), reasons, *guess)
    roles[guess[0]], reasons[guess[0]] = "label", guess[1]
    return Roles(tuple(roles), reasons)


def _chosen(table: Table, settings: ReadSettings) -> dict[int, Role]:
    chosen: dict[int, Role] = {}
    groups: list[tuple[Role, tuple[str | None, ...]]] = [
        ("number", settings.numbers),
        ("category", settings.categories),
        ("ignore", settings.ignore),
        ("label", (settings.label,)),
        ("target", (settings.target,)),
    ]
    for role, names in groups:
        for index in (table.find(name) for name in names if name is not None):
            # A label that is also a category may mix numbers and words.
            if chosen.get(index, role) != role and (chosen[index], role) != ("category", "label"):
                raise InputError(f"{table.names[index]} cannot have two roles: {chosen[index]} and {role}.")
            chosen[index] = role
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
            if np.mean(np.diff(column.numbers) == 1) > 0.5 and 3 * column.distinct > min(
                table.rows, 3 * MOST_VALUES
            ):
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
    if table.named and _ID_NAME.fullmatch(column.name):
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
    return bool(_INDEX_NAME.fullmatch(column.name))


def _guess_label(table: Table, roles: list[Role], chosen: dict[int, Role]) -> tuple[int, str] | _Question:
    """The label and why, or else the question to ask."""
    columns = table.columns
    marked = [table.places[name] for name in table.marked if chosen.get(table.places[name]) != "ignore"]
    if len(marked) == 1:
        return marked[0], "the file marks it"
    kept = [index for index, role in enumerate(roles) if role != "ignore"]
    pool = marked or kept
    for names in (LABEL_NAMES, ("y",)):
        named = [index for index in pool if spelling_key(columns[index].name.rpartition(".")[2]) in names]
        fit = [index for index in named if is_candidate(columns[index])]
        if len(fit) == 1:
            return fit[0], "of its name"
        # y may be a coordinate; a column named class that cannot be one deserves a question.
        if fit or (named and names is LABEL_NAMES):
            return _question(table, pool, None if fit else columns[named[0]])
    ends = [] if marked else list(dict.fromkeys(kept[:1] + kept[-1:]))
    fit = [index for index in ends if is_candidate(columns[index])]
    text = [index for index in kept if columns[index].words and not is_numeric(columns[index])]
    if len(fit) == 1:
        end = "last" if fit[0] == kept[-1] else "first"
        return fit[0], f"it is the {end} column in use and has few values"
    if fit and len(text) == 1 and text[0] in fit:
        return text[0], "it is the only text column"
    if fit and not text:
        return fit[-1], "it is the last column in use and has few values"
    return _question(
        table, pool, columns[kept[-1]] if kept and not fit and columns[kept[-1]].distinct == 1 else None
    )


def _question(table: Table, pool: list[int], unfit: Column | None) -> _Question:
    candidates = tuple(index for index in pool if is_candidate(table.columns[index]))
    text = f"Which column of {table.name} is the label? "
    if unfit is not None:
        values = "only one class" if unfit.distinct == 1 else f"{unfit.distinct:,} different values"
        text += f"{unfit.name} has {values}. "
    if candidates:
        text += (
            f"Choose it (--label). Candidates: {listed([_entry(table, index) for index in candidates], 40)}."
        )
    else:
        text += (
            f"No column has 2 to {MOST_VALUES} classes, all text or all whole numbers. "
            "Choose one all the same (--label), or add a file of labels (--labels)."
        )
    return _Question(text, candidates)


def _entry(table: Table, index: int) -> str:
    column = table.columns[index]
    number = "" if column.name == default_name(index) else f"column {index + 1}, "
    return f"{column.name} ({number}{column.distinct} values)"
