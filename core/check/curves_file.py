"""Read a student's errors per round, from a table or from the variables of a workspace."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Floats
from core.check.given_curves import GivenCurve, GivenCurves
from core.check.results_fractions import exact_value
from core.data.cells import listed, quoted
from core.data.formats import table_in, variables_in
from core.data.formats.content import read_content
from core.data.formats.variables import Array, array_column
from core.data.read_settings import Layout
from core.data.table import Column, Table

_NAMES = {
    "train": "train(?:ing)?|trn|tr",
    "test": "test(?:ing)?|tst|te|cv|val(?:idation|id)?|heldout|holdout|oob",
    "bound": "(?:upper)?bound|prod(?:uct)?(?:of)?z|z(?:prod|product)|∏z",
}
_PERCENT, _ACCURACY = "%|percent(?:age)?|pct", "acc(?:uracy)?"
_MEAN, _ERROR = "mean|avg|average", "err(?:or)?s?|misclassification|mse"
_MEASURE = f"{_ERROR}|{_ACCURACY}|bound"
_BESIDE = f"(?:{_MEAN}|{_ERROR}|{_PERCENT}|{_ACCURACY}|rates?|shares?|curves?|set|own|my|in|cv|e)*"
_ROUND = re.compile("rounds?|iter(?:ation)?s?|t|b|m|nestimators|(?:n|num)(?:rounds|stumps|learners)")
_LAYOUT = "It needs a value per round, under a name such as train_error, test_error or bound."


def read_curves(path: Path, rounds: int) -> GivenCurves:
    """To stand beside an experiment of so many rounds."""
    content, notes = read_content(path), list[str]()
    if (arrays := variables_in(content)) is None:
        table = table_in(content, Layout())
        if any(map(_curve_of, table.columns[0].words)):
            table = table_in(content, Layout(part=table.layout.part, examples="columns"))
        columns, names = list(table.columns), table.names if table.named else ["numbers without headings"]
        counter = next((each for each in columns if _ROUND.fullmatch(_plain(each.name))), _index(table))
    else:
        columns, names, counter = _variables(arrays, rounds), list(arrays), None
    chosen = _chosen(content.name, columns)
    if not chosen:
        raise InputError(f"{content.name} has no curve, only {listed(names) or 'other things'}. {_LAYOUT}")
    if arrays:
        length = max(len(each.numbers) for each in chosen.values())
        counters = (each for each in columns if _ROUND.fullmatch(_plain(each.name)))
        counter = next((each for each in counters if len(each.numbers) == length > 1), None)
    values = {curve: _numbers(content.name, each) for curve, each in chosen.items()}
    start = _first_row(content.name, counter, values, rounds, notes)
    curves = [
        GivenCurve(
            curve,
            each.name,
            tuple((values[curve][start:] / (100 if _says(_PERCENT, each) and not each.unit else 1)).tolist()),
            is_share=bool(each.unit) or _says(f"{_PERCENT}|share", each),
            is_accuracy=_says(_ACCURACY, each),
        )
        for curve, each in chosen.items()
    ]
    return GivenCurves(content.name, tuple(curves), tuple(notes))


def _plain(heading: str) -> str:
    """As "trainerr" for "results.Train_Err"."""
    return re.sub(r"^\w+\.(?=\w{5})|[^\w%∏]|_", "", heading.casefold())


def _curve_of(heading: str) -> str | None:
    word = _plain(heading)
    if len(word) > 60:  # and the patterns stay quick
        return None
    return next(
        (curve for curve, name in _NAMES.items() if re.fullmatch(f"{_BESIDE}(?:{name}){_BESIDE}", word)), None
    )


def _says(pattern: str, column: Column) -> bool:
    return bool(re.search(pattern, _plain(column.name)))


def _index(table: Table) -> Column | None:
    """pandas and R give it no name."""
    first = table.columns[0]
    return first if first.name == "column 1" and first.numbers[0] in (0, 1) else None


def _variables(arrays: Mapping[str, Array], rounds: int) -> list[Column]:
    """A scalar is what a loop left behind. A matrix named as an error has a curve for each replicate."""
    vectors = {name: each.ravel() for name, each in arrays.items() if each.size == max(each.shape, default=1)}
    columns = [array_column(name, each) for name, each in vectors.items() if len(each) > 1 or rounds == 1]
    lacking = _NAMES.keys() - {_curve_of(each.name) for each in columns}
    for name, array in arrays.items():
        is_matrix = name not in vectors and array.ndim == 2 and array.dtype.kind in "fiu"
        if is_matrix and _curve_of(name) in lacking and re.search(_MEASURE, _plain(name)):
            if array.shape.count(rounds) != 1:
                raise InputError(
                    f"{name} is {array.shape[0]:,} × {array.shape[1]:,}, so it is unclear which way the "
                    f"experiment's {wording.plural(rounds, 'round')} run. Save its mean as a vector."
                )
            with np.errstate(all="ignore"):
                columns.append(Column(f"{name} (mean)", array.mean(axis=1 - array.shape.index(rounds))))
    return columns


def _chosen(file: str, columns: list[Column]) -> dict[str, Column]:
    """Of several for one curve, a mean comes first, and then what is called an error."""
    chosen = {}
    for curve in _NAMES:
        named = [each for each in columns if _curve_of(each.name) == curve]
        for pattern in (_MEAN, _ERROR, "test"):
            named = [each for each in named if _says(pattern, each)] or named
        again = [each for each in columns for first in named if each.name.startswith(f"{first.name} (2)")]
        if len(named + again) > 1:
            rivals = wording.joined([each.name for each in named + again][:4])
            raise InputError(f"In {file}, {rivals} could each be the same curve. Keep one of them.")
        if named:
            chosen[curve] = named[0]
    return chosen


def _numbers(file: str, column: Column) -> Floats:
    """A run that stopped early may leave gaps at its end."""
    numbers, filled = column.numbers.copy(), np.flatnonzero(~column.missing())
    if column.word_codes is not None:
        words = np.array([*map(exact_value, column.words), np.nan])
        numbers = np.where(column.word_codes < 0, numbers, words[column.word_codes])
    numbers = numbers[: filled.max(initial=0) + 1]
    for row in np.flatnonzero(~(np.isfinite(numbers) & (numbers >= 0))).tolist():
        found = quoted(column.cell(row)) if column.cell(row) else "missing"
        raise InputError(
            f"In {file}, value {row + 1:,} of {column.name} is {found}. It must be a number, 0 or more."
        )
    return numbers


def _first_row(
    file: str, counter: Column | None, values: dict[str, Floats], rounds: int, notes: list[str]
) -> int:
    """Round 0 may be the first round, as Python counts, or the model before it."""
    length = max(map(len, values.values()))
    if counter is None:
        if length == rounds + 1:
            raise InputError(
                f"{file} has {length:,} values for {wording.plural(rounds, 'round')}, so the first may be "
                f"from before round 1. Number them in a column or variable named round."
            )
        return 0
    counted = counter.numbers[:length]
    first = int(counted[0] != 0)
    for row in np.flatnonzero(counted != np.arange(length) + first).tolist():
        raise InputError(
            f"In {file}, {counter.name} is {quoted(counter.cell(row))} where {row + first:,} should be. It "
            f"needs every round once, in order, from 0 or 1. Of several replicates, give the mean."
        )
    if first:
        return 0
    # Before any round, the bound is an empty product.
    if length > 1 and (length == rounds + 1 or values.get("bound", [0])[0] in (1, 100)):
        notes.append("Its round 0 is taken as the model before the first round, and left out.")
        return 1
    if length != rounds:
        raise InputError(
            f"{file} counts from 0 to {length - 1:,}, and the experiment has "
            f"{wording.plural(rounds, 'round')}, so it "
            "is unclear whether 0 is the first round or comes before it. Number the rounds from 1."
        )
    notes.append("Its rounds count from 0, so its round 0 is taken as round 1.")
    return 0
