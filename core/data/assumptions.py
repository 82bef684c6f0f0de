"""What was assumed in reading a table, in words."""

import re

import numpy as np

from core.base.remedies import via
from core.base.wording import plural
from core.data.cells import listed, quoted
from core.data.dataset import Dataset
from core.data.roles import Roles, is_named_like_id
from core.data.table import Column, Table, default_name

_LEAST_TELLING_ROWS = 10
_MOST_GRADES = 10
_MOST_MISSING_SPELLINGS = 3  # such as N/A and NULL
_AMOUNT = re.compile(r"[-($€£¥ ]*+[\d.,]++(?: ?[-)%$€£¥]| [^\W\d]{1,4}|[Dd][-+]\d+)?")
_SEPARATED = {"none": "one cell a line", "spaces": "separated by spaces"}


def reading_notes(table: Table) -> list[str]:
    layout, facts = table.layout, [table.format]
    if layout.encoding:
        facts.append(layout.encoding)
    if layout.separator:
        facts.append(_SEPARATED.get(layout.separator, f"separated by {layout.separator}s"))
    if layout.part and table.parts:
        facts.append(f"{'sheet' if table.format == 'workbook' else 'variable'} {layout.part}")
    if layout.decimal:
        facts.append(f"decimal {layout.decimal}")
    if layout.header is not None:
        facts.append(f"names in {table.unit} {layout.header}" if layout.header else "no header")
    if layout.examples == "columns":
        facts.append("examples in columns")
    size = f"{plural(table.rows, 'row')} × {plural(len(table.columns), 'column')}"
    return [f"Read {table.name}: {size}; {', '.join(facts)}.", *table.notes]


def role_notes(table: Table, roles: Roles) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for index in roles.having("ignore"):
        if index in roles.reasons:
            by_reason.setdefault(roles.reasons[index], []).append(table.columns[index].name)
    notes = [
        f"Set aside {listed(names)}: {reason if len(names) == 1 else reason.replace('it is', 'each is')}."
        for reason, names in by_reason.items()
    ]
    for index in roles.having("label", "target"):
        name = table.columns[index].name
        place = "" if name == default_name(index) else f" (column {index + 1})"
        why = f", because {roles.reasons[index]}" if index in roles.reasons else ""
        notes.append(f"The {roles.roles[index]} is {name}{place}{why}.")
    notes += [roles.doubt] if roles.doubt else []
    used = [table.columns[index] for index in roles.having("number", "category")]
    if named := [each.name for each in used if is_named_like_id(table, each)]:
        notes.append(
            f"Used, though named like an ID: {listed(named)}. If it is one, ignore it {via('ignore')}."
        )
    if categories := [table.columns[index].name for index in roles.having("category")]:
        notes.append(f"Read as categories: {listed(categories)}.")
    for index in roles.having("category", "ignore"):
        column, is_category = table.columns[index], roles.roles[index] == "category"
        if (
            column.words
            and (is_category or index in roles.reasons)
            and _is_meant_as_numbers(column, is_category)
        ):
            notes.append(
                f"Warning: {column.name} is not read as numbers, because of cells like "
                f"{quoted(column.words[0])}. Correct them, or call them missing {via('missing')}."
            )
    gaps = sum(table.rows - table.columns[index].filled for index in roles.having("number", "category"))
    if gaps:
        notes.append(f"{gaps:,} {'cells are' if gaps > 1 else 'cell is'} missing.")
    return notes


def missing_notes(written: Table, table: Table, roles: Roles, where: str = "") -> list[str]:
    """Of the words, such as n/a, that became gaps between the one table and the other."""
    names, words = [], list[str]()
    for index in roles.having("number", "label", "target"):
        before, after = written.columns[index], table.columns[index]
        if before.words and before.word_codes is not None and after.filled < before.filled:
            names.append(after.name)
            words += [
                before.words[code] for code in np.unique(before.word_codes[after.missing()]) if code >= 0
            ]
    spellings = listed([quoted(word) for word in dict.fromkeys(words)])
    return [f"Read as missing, among the numbers in {listed(names)}{where}: {spellings}."] * bool(names)


def cell_notes(table: Table, roles: Roles) -> list[str]:
    """Of units, and of gaps in text, which may be values: NA is also North America."""
    units: dict[str, list[str]] = {}
    gaps: dict[str, list[str]] = {}
    for index in roles.having("number", "category", "label", "target"):
        column = table.columns[index]
        if column.unit:
            units.setdefault(column.unit, []).append(column.name)
        for word in column.missing_spellings if column.words or roles.roles[index] == "category" else ():
            gaps.setdefault(word, []).append(column.name)
    return [
        f"Read as {'shares of 1' if unit == '%' else 'numbers'}, without the {quoted(unit)}: {listed(names)}."
        for unit, names in units.items()
    ] + [
        f"In {listed(names)}, {quoted(word)} is read as missing. If it is a value, call it not missing "
        f"{via('not_missing', word)}."
        for word, names in gaps.items()
    ]


def split_notes(table: Table, roles: Roles) -> list[str]:
    return [
        f"The rows where {table.names[index]} is {value} can be the test set "
        f"{via('test_where', table.names[index], value)}."
        for index, value in roles.splits.items()
    ]


def _is_meant_as_numbers(column: Column, is_category: bool) -> bool:
    words = column.words
    # With a currency, a unit, an accountant's minus or Fortran's exponent.
    are_amounts = all(_AMOUNT.fullmatch(word) for word in words[:100]) and column.distinct > _MOST_GRADES
    are_gaps = len(words) <= _MOST_MISSING_SPELLINGS and len(column.distinct_numbers) > len(words)
    is_mixed = is_category and 2 * column.number_count > column.filled
    return are_amounts or (not column.declared and (are_gaps or is_mixed))


def lone_class_notes(dataset: Dataset) -> list[str]:
    """One row of its own among many is more often a slip than a class."""
    counts = dataset.class_counts()
    lone = [quoted(name) for name, count in counts.items() if count == 1]
    if not lone or len(dataset.rows.codes) < _LEAST_TELLING_ROWS * len(counts):
        return []
    return [f"Warning: only one row has the label {listed(lone, 5)}. Check it for a slip."]


def leakage_notes(dataset: Dataset) -> list[str]:
    """Warn of a feature that looks like an ID and sorts the classes."""
    X, codes = dataset.rows.X, dataset.rows.codes
    if len(X) < _LEAST_TELLING_ROWS or dataset.target:
        return []
    whole = np.flatnonzero(X[0] == np.floor(X[0]))
    top = np.sort(X[:200, whole], axis=0)
    like_ids = (top == np.floor(top)).all(axis=0) & ((np.diff(top, axis=0) > 0).mean(axis=0) >= 0.9)
    telling = [
        dataset.features[index]
        for index in whole[like_ids]
        if np.count_nonzero(np.diff(codes[np.argsort(X[:, index], kind="stable")])) < len(dataset.classes)
    ]
    return [
        f"Warning: {listed(telling)} looks like an ID and alone gives the label away. "
        f"If it is one, ignore it {via('ignore')}."
    ] * bool(telling)
