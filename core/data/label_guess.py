"""Which column is the label: a guess with its reason, a doubt about it, or a question."""

import re
from typing import NamedTuple

import numpy as np

from core.base.remedies import via
from core.data import limits
from core.data.cells import LABEL_NAMES, listed, spelling_key
from core.data.kinds import MOST_VALUES, is_candidate, is_numeric
from core.data.table import Column, Table, default_name

# Too common among features to decide, but enough to raise or settle a doubt.
_OUTCOME_NAME = re.compile(
    r"(?:.*[\W_])?(?:class|label|target|outcome|diagnosis|response|result|survived|churn|default|fraud|species)"
    r"(?:[\W_].*)?|status|died|death",
    re.IGNORECASE,
)


class Guess(NamedTuple):
    label: int | None
    text: str  # why it is the label, or else the question
    candidates: tuple[int, ...] = ()  # the answers to the question, or the label's alternatives


def guess_label(table: Table, kept: list[int], marked: list[int]) -> Guess:
    """`kept` are the columns in use, and `marked` those that the format proposes."""
    columns = table.columns
    if len(marked) == 1:
        return Guess(marked[0], "the file marks it")
    pool = marked or kept
    for names in (LABEL_NAMES, ("y",)):
        named = [index for index in pool if spelling_key(columns[index].name.rpartition(".")[2]) in names]
        fit = [index for index in named if is_candidate(columns[index])]
        if len(fit) == 1:
            return Guess(fit[0], "of its name")
        # y may be a coordinate; a column named class that cannot be one deserves a question.
        if fit or (named and names is LABEL_NAMES):
            return question(table, pool, None if fit else columns[named[0]])
    ends = [] if marked else list(dict.fromkeys(kept[:1] + kept[-1:]))
    fit = [index for index in ends if is_candidate(columns[index])]
    text = [index for index in kept if columns[index].words and not is_numeric(columns[index])]
    if len(fit) == 1 or (fit and not text):
        label = fit[-1]
        why = f"it is the {'last' if label == kept[-1] else 'first'} column in use and has few values"
    elif fit and len(text) == 1 and text[0] in fit:
        label, why = text[0], "it is the only text column"
    else:
        is_constant = kept and not fit and columns[kept[-1]].distinct == 1
        return question(table, pool, columns[kept[-1]] if is_constant else None)
    return Guess(label, why, _alternatives(table, kept, label))


def _alternatives(table: Table, kept: list[int], label: int) -> tuple[int, ...]:
    """Of a label that only its place speaks for: a column named like one, and the table's other end."""
    columns = table.columns
    alternatives = [index for index in kept if _OUTCOME_NAME.fullmatch(columns[index].name)]
    if label not in alternatives:
        alternatives += [kept[0]] * is_candidate(columns[kept[0]]) + [kept[-1]]
    return tuple(
        index for index in dict.fromkeys(alternatives) if index != label and _could_be(columns[index])
    )


def _could_be(column: Column) -> bool:
    return column.distinct > 1 and (not column.words or column.distinct <= limits.MAX_CLASSES)


def is_quantity(column: Column) -> bool:
    """Numbers that are no classes until they are cut."""
    return not column.words and not is_candidate(column)


def middle_cut(column: Column) -> float:
    """A round number near the median, with rows on both sides."""
    median, values = float(np.nanmedian(column.numbers)), column.distinct_numbers
    share = np.mean(column.numbers <= median)
    rounded = (float(f"{median:.{digits}g}") for digits in range(2, 18))
    near = (cut for cut in rounded if abs(np.mean(column.numbers <= cut) - share) <= 0.05)
    return next((cut for cut in near if values[0] <= cut < values[-1]), float(values[-2]))


def doubt(table: Table, guess: Guess) -> str | None:
    if guess.label is None or not guess.candidates:
        return None
    numbers = [index for index in guess.candidates if is_quantity(table.columns[index])]
    text = f"Warning: {table.names[guess.label]} is only a guess at the label."
    if classes := [_entry(table, index) for index in guess.candidates if index not in numbers]:
        text += f" It may be {listed(classes)} instead {via('label')}."
    if numbers:
        names = " or ".join(table.names[index] for index in numbers[:3])
        text += (
            f" {'Or perhaps' if classes else 'Perhaps'} {names} "
            f"is a number to predict {via('target')}, or a label to cut into two classes {via('cut')}."
        )
    return text


def question(table: Table, pool: list[int], unfit: Column | None) -> Guess:
    candidates = tuple(index for index in pool if is_candidate(table.columns[index]))
    text = f"Which column of {table.name} is the label? "
    if unfit is not None:
        values = "only one class" if unfit.distinct == 1 else f"{unfit.distinct:,} different values"
        text += f"{unfit.name} has {values}. "
    if candidates:
        entries = [_entry(table, index) for index in candidates]
        text += f"Choose it {via('label')}. Candidates: {listed(entries, 40)}."
    else:
        text += (
            f"No column has 2 to {MOST_VALUES} classes, all text or all whole numbers. "
            f"Choose one all the same {via('label')} and cut its numbers in two {via('cut')}, "
            f"predict a number {via('target')}, or add a file of labels {via('labels_file')}."
        )
    return Guess(None, text, candidates)


def _entry(table: Table, index: int) -> str:
    column = table.columns[index]
    number = "" if column.name == default_name(index) else f"column {index + 1}, "
    return f"{column.name} ({number}{column.distinct} values)"
