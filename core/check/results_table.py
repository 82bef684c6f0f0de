"""Read a table of feature, threshold, sign, ε and α per round."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats
from core.check.replay import RoundedNumber
from core.data.formats import read_table
from core.data.formats.grid import transposed
from core.data.read_settings import Layout
from core.data.table import Column, Table

# Each field's headings, the preferred one first.
_HEADINGS = {
    "feature": ("featurenumber", "feature", "featureindex", "feat", "j", "dim", "dimension", "variable"),
    "threshold": ("threshold", "thresh", "thr", "theta", "θ", "split", "cut"),
    "sign": ("sign", "polarity", "direction", "m", "s"),
    "ε": ("epsilon", "ε", "eps", "weightederror", "error", "err"),
    "α": ("alpha", "α", "alphahastie"),
}
_SIGN_WORDS = {"+": 1.0, "-": -1.0, "−": -1.0}
_MOST_PARTS = 12
_LAYOUT = "It needs a row per round, and the columns feature, threshold, sign, epsilon and alpha."


@dataclass(frozen=True)
class ReportedRounds:
    features: list[int]
    named: bool  # the features came as names, so `features` counts from 0
    thresholds: list[RoundedNumber]
    signs: list[int]
    epsilons: list[RoundedNumber]
    alphas: list[RoundedNumber]


@dataclass(frozen=True)
class _Field:
    """One field, for every round."""

    field: str
    numbers: Floats
    column: Column | None = None  # None where the rounds run across

    def text(self, row: int) -> str:
        return self.column.cell(row).strip() if self.column else f"{self.numbers[row]:g}"

    def refuse(self, row: int, needed: str) -> InputError:
        return InputError(f"In round {row + 1:,}, {self.field} is {self.text(row)!r}. It must be {needed}.")


def read_rounds(path: Path, feature_names: Sequence[str]) -> ReportedRounds:
    features, thresholds, signs, epsilons, alphas = _found_fields(path)
    for row in np.flatnonzero(np.isnan(thresholds.numbers)).tolist():
        raise thresholds.refuse(row, "a number, or -Inf for a constant stump")
    named = bool(np.isnan(features.numbers).any())
    return ReportedRounds(
        _named_features(features, feature_names) if named else _numbered_features(features),
        named,
        _rounded_numbers(thresholds),
        _signs(signs),
        _rounded_numbers(epsilons),
        _rounded_numbers(alphas),
    )


def _found_fields(path: Path) -> list[_Field]:
    """A whole MATLAB workspace, or a workbook, may hold the table beside other things."""
    table = read_table(path)
    try:
        return _fields(table, path.name)
    except InputError:
        others = [part for part in table.parts if part != table.layout.part]
        for part in others[:_MOST_PARTS]:
            with suppress(InputError):
                return _fields(read_table(path, Layout(part=part)), path.name)
        raise


def _fields(table: Table, name: str) -> list[_Field]:
    if table.columns[0].words and _is_heading(table.columns[0].words[-1]):
        table = transposed(table)
    # pandas heads the columns of a plain array 0, 1, 2, and so on.
    if table.named and not all(each.isdecimal() for each in table.names[1:]):
        return [_by_heading(table, field, name) for field in _HEADINGS]
    # Vectors that are as long as a file's matrix come as further columns.
    columns, size = [each for each in table.columns if each.declared != "ignore"], len(_HEADINGS)
    if len(columns) == size + 1 and (np.diff(columns[0].numbers) == 1).all() and not _runs_across(table):
        del columns[0]  # the round's number
    if len(columns) == size and (_are_signs(columns[2].numbers) or not _runs_across(table)):
        return [_Field(field, each.numbers, each) for field, each in zip(_HEADINGS, columns, strict=True)]
    if _runs_across(table):
        rows = np.column_stack([each.numbers for each in columns])
        return [_Field(field, row) for field, row in zip(_HEADINGS, rows, strict=True)]
    hint = " Save them as one matrix, or as five vectors." * bool(table.parts)
    raise InputError(f"{name} has {len(table.columns):,} columns and no headings. {_LAYOUT}{hint}")


def _runs_across(table: Table) -> bool:
    return table.rows == len(_HEADINGS) and _are_signs(np.array([each.numbers[2] for each in table.columns]))


def _are_signs(numbers: Floats) -> bool:
    return bool((np.abs(numbers) == 1).all())


def _plain(heading: str) -> str:
    """As "alpha" for "results.Alpha_t" and for "alphas"."""
    word = re.sub(r"^.*\.(?=.)|_t$|[\W_]", "", heading.casefold())
    return word.removesuffix("s") if len(word) > 3 else word


def _is_heading(word: str) -> bool:
    return any(_plain(word) in headings for headings in _HEADINGS.values())


def _by_heading(table: Table, field: str, name: str) -> _Field:
    for heading in _HEADINGS[field]:
        for column in table.columns:
            if _plain(column.name) == heading:
                return _Field(field, column.numbers, column)
    headings = ", ".join(each.name for each in table.columns[:12])
    raise InputError(f"{name} has no column for {field}, only {headings}. {_LAYOUT}")


def _named_features(cells: _Field, names: Sequence[str]) -> list[int]:
    places = {f"x{j + 1}": j for j in range(len(names))} | {
        name.casefold(): j for j, name in enumerate(names)
    }
    found = [places.get(cells.text(row).casefold(), -1) for row in range(len(cells.numbers))]
    if -1 in found:
        unknown = [row for row, place in enumerate(found) if place < 0]
        row = min(unknown, key=lambda row: not np.isnan(cells.numbers[row]))
        raise cells.refuse(
            row, f"a feature's number in every round, or a name such as {names[0]} in every round"
        )
    return found


def _numbered_features(cells: _Field) -> list[int]:
    for row, number in enumerate(cells.numbers.tolist()):
        if not (number.is_integer() and number >= 0):
            raise cells.refuse(row, "a feature's number or name")
    return [int(number) for number in cells.numbers]


def _signs(cells: _Field) -> list[int]:
    signs = [_SIGN_WORDS.get(cells.text(row), number) for row, number in enumerate(cells.numbers)]
    for row, sign in enumerate(signs):
        if sign not in (-1, 1):
            raise cells.refuse(row, "−1 or +1")
    return [int(sign) for sign in signs]


def _rounded_numbers(cells: _Field) -> list[RoundedNumber]:
    """A column is taken to be rounded to its most decimals, or to its most significant digits."""
    for row in np.flatnonzero(np.isnan(cells.numbers)).tolist():
        # NaN is what arithmetic gives after α = ∞: a result to judge, not a fault of the file.
        if cells.column and cells.text(row):
            raise cells.refuse(row, "a number")
    if np.isnan(cells.numbers).all():
        raise InputError(f"The table has no number for {cells.field} in any round.")
    written = [Decimal(repr(each)).normalize() for each in cells.numbers.tolist()]
    finite = [each for each in written if each.is_finite()]
    digits = max((len(each.as_tuple().digits) for each in finite), default=0)
    decimals = max((len(each.as_tuple().digits) - 1 - each.adjusted() for each in finite), default=0)
    if decimals < 2 and digits < 4:  # such as 20.5, which nobody has rounded
        return [RoundedNumber(float(each)) for each in written]
    return [
        RoundedNumber(
            float(each), 0.5 * 10.0 ** (max(-decimals, each.adjusted() + 1 - digits) if each else -decimals)
        )
        for each in written
    ]
