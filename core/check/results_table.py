"""Read a table of feature, threshold, sign, ε and α per round."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats
from core.base.validate import MAX_ROUNDS
from core.check.replay import RoundedNumber
from core.check.results_fractions import DATE_HINT, exact_value, is_date
from core.data.cells import is_number, listed
from core.data.formats import table_in, variables_in
from core.data.formats.content import Content, read_content
from core.data.formats.grid import transposed
from core.data.formats.variables import Array, array_column
from core.data.read_settings import Layout
from core.data.table import Column, Table, column_of

# Each field's headings, the preferred one first.
_HEADINGS = {
    "feature": ("featurenumber", "feature", "featureindex", "feat", "j", "dim", "dimension", "variable"),
    "threshold": ("threshold", "thresh", "thr", "theta", "θ", "split", "cut"),
    "sign": ("sign", "polarity", "direction", "m", "s"),
    "ε": ("epsilon", "ε", "eps", "weightederror", "error", "err"),
    "α": ("alpha", "α", "alphahastie"),
}
_SIGN_WORDS = {"+": 1.0, "-": -1.0, "−": -1.0}
_STUMPS = re.compile("par|stump", re.IGNORECASE)  # in the name of a matrix, as in all_pars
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
    notes: list[str]


@dataclass(frozen=True)
class _Field:
    """One field, for every round."""

    field: str
    column: Column

    @cached_property
    def numbers(self) -> Floats:
        """NaN for a word that is no fraction."""
        column = self.column
        if column.word_codes is None:
            return column.numbers
        values = np.array([*(exact_value(word, self.field == "ε") for word in column.words), np.nan])
        return np.where(column.word_codes < 0, column.numbers, values[column.word_codes])

    def text(self, row: int) -> str:
        return self.column.cell(row).strip()

    def refuse(self, row: int, needed: str) -> InputError:
        text = self.text(row)
        return InputError(
            f"In round {row + 1:,}, {self.field} is {text!r}. It must be {needed}.{DATE_HINT * is_date(text)}"
        )


def read_rounds(path: Path, feature_names: Sequence[str]) -> ReportedRounds:
    """A whole workspace, or a workbook, may hold the table beside other things."""
    problems = []
    for table in _tables(read_content(path)):
        try:
            return _rounds(_fields(table), feature_names)
        except InputError as problem:
            problems.append(problem)
    raise problems[0]


def _rounds(fields: list[_Field], feature_names: Sequence[str]) -> ReportedRounds:
    features, thresholds, signs, epsilons, alphas = fields
    for row in np.flatnonzero(np.isnan(thresholds.numbers)).tolist():
        raise thresholds.refuse(row, "a number, or -Inf for a constant stump")
    named = bool(np.isnan(features.numbers).any())
    dates = [row for row in range(len(epsilons.numbers)) if is_date(epsilons.text(row))]
    return ReportedRounds(
        _named_features(features, feature_names) if named else _numbered_features(features),
        named,
        _rounded_numbers(thresholds),
        _signs(signs),
        _rounded_numbers(epsilons),
        _rounded_numbers(alphas),
        [
            f"A spreadsheet has made dates of fractions: in round {row + 1:,}, {epsilons.text(row)!r} is "
            f"read as ε = {Fraction(epsilons.numbers[row]).limit_denominator(100)}."
            for row in dates[:1]
        ],
    )


def _tables(content: Content) -> Iterator[Table]:
    """At least one, and the likeliest first."""
    if (arrays := variables_in(content)) is not None:
        yield from _tables_of_variables(content.name, arrays)
        return
    table = table_in(content, Layout())
    yield table
    if table.named and is_number(table.names[0]):  # fractions are words, and mislead the guess
        yield table_in(content, Layout(header=0))
    for part in [part for part in table.parts if part != table.layout.part][:_MOST_PARTS]:
        with suppress(InputError):
            yield table_in(content, Layout(part=part))


def _tables_of_variables(file: str, arrays: Mapping[str, Array]) -> list[Table]:
    """Names say more than a matrix's shape. A loop leaves its last j and θ behind, so lengths must agree."""
    vectors = {name: each.ravel() for name, each in arrays.items() if each.size == max(each.shape, default=1)}
    matrices = {name: np.atleast_2d(each) for name, each in arrays.items() if each.ndim <= 2}
    found = [(name, each) for name, each in vectors.items() if _is_heading(name)]
    named, partly = [], []
    for rounds in sorted({len(each) for name, each in found if _plain(name) in _HEADINGS["α"]}, reverse=True):
        own = [array_column(name, each) for name, each in found if len(each) == rounds]
        headed = {field for field, words in _HEADINGS.items() for each in own if _plain(each.name) in words}
        if len(headed) == len(_HEADINGS):
            named.append(own)
        rest = [each for each in own if _plain(each.name) in _HEADINGS["ε"] + _HEADINGS["α"]]
        for name in sorted(matrices, key=lambda name: not _STUMPS.search(name)):
            for stumps in (matrices[name], matrices[name].T):
                if stumps.shape == (rounds, 3):
                    columns = list(map(array_column, _HEADINGS, stumps.T))
                    if _STUMPS.search(name) or _are_signs(columns[2].numbers):
                        named.append([*columns, *rest])
        partly.append(own)
    plain = [
        Table(file, "", tuple(array_column("", column) for column in each.T), named=False)
        for each in sorted(matrices.values(), key=lambda each: -each.size)
        if {len(_HEADINGS), len(_HEADINGS) + 1} & set(each.shape) and max(each.shape) <= MAX_ROUNDS
    ]
    # Beside a vector of α, a matrix without signs is rather the data than a faulty table.
    plain = [each for each in plain if not partly or _has_signs(each)]
    plain.sort(key=lambda each: not _has_signs(each))
    if not (named or plain or partly):
        raise InputError(
            f"{file} holds no table of rounds, only {listed(list(arrays)) or 'other things'}. {_LAYOUT} "
            f"Save them "
            "as one matrix, as five vectors, or as a matrix of three columns beside epsilon and alpha."
        )
    first, last = ([Table(file, "", tuple(columns)) for columns in each] for each in (named, partly))
    return first + plain + last


def _has_signs(table: Table) -> bool:
    return _runs_across(table) or (len(table.columns) >= 3 and _are_signs(table.columns[-3].numbers))


def _fields(table: Table) -> list[_Field]:
    if table.columns[0].words and _is_heading(table.columns[0].words[-1]):
        table = transposed(table)
    # pandas heads the columns of a plain array 0, 1, 2, and so on.
    if table.named and not all(each.isdecimal() for each in table.names[1:] or table.names):
        return [_by_heading(table, field) for field in _HEADINGS]
    # Vectors that are as long as a file's matrix come as further columns.
    columns, size = [each for each in table.columns if each.declared != "ignore"], len(_HEADINGS)
    if len(columns) == size + 1 and (np.diff(columns[0].numbers) == 1).all() and not _runs_across(table):
        del columns[0]  # the round's number
    if len(columns) != size or (not _are_signs(columns[2].numbers) and _runs_across(table)):
        if not _runs_across(table):
            raise InputError(f"{table.name} has {len(table.columns):,} columns and no headings. {_LAYOUT}")
        columns = [column_of("", [each.written(row) for each in columns]) for row in range(size)]
    return list(map(_Field, _HEADINGS, columns))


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


def _by_heading(table: Table, field: str) -> _Field:
    for heading in _HEADINGS[field]:
        for column in table.columns:
            if _plain(column.name) == heading:
                return _Field(field, column)
    headings = ", ".join(each.name for each in table.columns[:12])
    raise InputError(f"{table.name} has no column for {field}, only {headings}. {_LAYOUT}")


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
    """A column is taken to be rounded to its most decimals, or digits. Its fractions are exact."""
    for row in np.flatnonzero(np.isnan(cells.numbers)).tolist():
        # NaN is what arithmetic gives after α = ∞: a result to judge, not a fault of the file.
        if cells.text(row):
            raise cells.refuse(row, "a number or a fraction")
    if np.isnan(cells.numbers).all():
        raise InputError(f"The table has no number for {cells.field} in any round.")
    written = [Decimal(repr(each)).normalize() for each in cells.numbers.tolist()]
    exact = np.isnan(cells.column.numbers).tolist()
    finite = [each for each, whole in zip(written, exact, strict=True) if each.is_finite() and not whole]
    digits = max((len(each.as_tuple().digits) for each in finite), default=0)
    decimals = max((len(each.as_tuple().digits) - 1 - each.adjusted() for each in finite), default=0)
    if decimals < 2 and digits < 4:  # such as 20.5, which nobody has rounded
        return [RoundedNumber(float(each)) for each in written]
    places = [max(-decimals, each.adjusted() + 1 - digits) if each else -decimals for each in written]
    return [
        RoundedNumber(float(each), 0 if whole else 0.5 * 10.0**place)
        for each, place, whole in zip(written, places, exact, strict=True)
    ]
