"""Fitting files together: labels to their examples, and a test set to the training set."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from core.base.errors import InputError
from core.base.remedies import via
from core.data.cells import is_word, listed
from core.data.formats import format_of, table_in
from core.data.formats.content import as_text, read_content
from core.data.formats.grid import transposed
from core.data.formats.splitting import guess_separator
from core.data.formats.text_lines import TextLines
from core.data.missing_values import without_missing
from core.data.read_settings import Layout, ReadSettings
from core.data.roles import Roles, choose_roles
from core.data.spelling import match_values
from core.data.table import Column, Table, unique_names


def with_labels(table: Table, path: str, may_turn: bool) -> Table:
    """Add the labels in a file of their own as the last column."""
    labels = _labels_table(path)
    if may_turn and table.rows != labels.rows == len(table.columns) and table.layout.examples == "rows":
        table = transposed(table)
    if labels.rows != table.rows:
        below = f" below its header, {labels.names[-1]}" if labels.layout.header else ""
        raise InputError(
            f"{labels.name} has {labels.rows:,} labels{below}, but {table.name} has {table.rows:,} rows."
        )
    label = labels.columns[0] if len(labels.columns) == 1 else _label_among(labels, table)
    name = unique_names([*table.names, label.name if labels.named else "label"])[-1]
    columns = (*table.columns, replace(label, name=name, declared=None))
    notes = (*table.notes, f"The labels come from {labels.name}.")
    return replace(table, columns=columns, marked=(name,), notes=notes)


def _labels_table(path: str) -> Table:
    """Labels may stand in one line, and may have spaces in them."""
    content = read_content(Path(path))
    if not format_of(content, binary=True):
        lines = [line for line in TextLines(content.name, as_text(content).data).top() if line.strip()]
        if len(lines) == 1:
            return transposed(table_in(content, Layout(header=0)))
        if guess_separator(lines) == "spaces" and is_word(lines[-1].split()[0]):
            return table_in(content, Layout(separator="none"))
    labels = table_in(content, Layout())
    return transposed(labels) if labels.rows == 1 else labels


def _label_among(labels: Table, table: Table) -> Column:
    roles = choose_roles(labels, ReadSettings())
    if roles.question or (
        roles.having("number", "category") and not labels.named and len(labels.columns) > 2
    ):
        raise InputError(
            f"{labels.name} should hold one column of labels, but has {len(labels.columns):,} columns."
        )
    for index in roles.having("ignore"):
        own = labels.columns[index]
        if labels.named and own.name in table.places:
            other = table.columns[table.places[own.name]]
            row = next((row for row in range(table.rows) if own.cell(row) != other.cell(row)), None)
            if row is not None:
                raise InputError(
                    f"{labels.name} and {table.name} list their rows in different orders: {own.name} differs "
                    f"in {labels.place(row)}. Sort them alike."
                )
    return labels.columns[roles.having("label")[0]]


def lacks_labels(test: Table, table: Table, roles: Roles, read: ReadSettings) -> bool:
    """Whether the test set has every column but the label, or has that one empty."""
    outcome, used = roles.having("label", "target")[0], roles.having("number", "category")
    if test.named and table.named:
        places = match_values(table.names, test.names)
        if any(places[index] is None for index in used):
            return False
        if (place := places[outcome]) is None:
            return not (len(test.marked) == 1 and test.places[test.marked[0]] not in places)
    elif len(test.columns) == len(table.columns):
        place = outcome
    elif len(test.columns) != len(table.columns) - 1 or test.marked or test.sparse:
        return False
    else:
        # If what stands in the label's place is all labels, then it is a feature that was lost.
        found, own = test.columns[min(outcome, len(test.columns) - 1)], table.columns[outcome]
        return None in match_values(found.as_categories()[0], own.as_categories()[0])
    labels = replace(test, columns=(test.columns[place],))
    return not without_missing(labels, read.missing).columns[0].filled


def aligned(test: Table, table: Table, roles: Roles, same_file: bool) -> tuple[Table, list[str]]:
    """Give the test set the training set's columns, in their order. With notes."""
    used = set(roles.having("number", "category", "label", "target"))
    outcome = roles.having("label", "target")[0]
    own_label = test.places[test.marked[0]] if len(test.marked) == 1 else None
    if same_file or (test.named and table.named):
        places = match_values(table.names, test.names)
        if places[outcome] is None and own_label not in places and not same_file:
            places[outcome] = own_label
    else:
        places = list(_by_position(test, table))
        if own_label is not None and roles.roles[outcome] == "label":
            places.insert(outcome, places.pop(own_label))
    matched = set(places)
    lacking = [table.names[index] for index in sorted(used) if places[index] is None]
    extra = [name for index, name in enumerate(test.names) if index not in matched]
    if lacking and not test.sparse:
        others = f" It has instead: {listed(extra)}." if extra else ""
        raise InputError(
            f"The test set {test.name} lacks columns of the training set: {listed(lacking)}.{others}"
        )
    absent = np.zeros(test.rows)
    columns = tuple(
        Column(name, absent) if place is None else replace(test.columns[place], name=name)
        for name, place in zip(table.names, places, strict=True)
    )
    notes = [f"Left out of {test.name}, since training lacks them: {listed(extra)}."] if extra else []
    if test.named != table.named:
        notes.append(f"The columns of {test.name} are matched by position, since only one file names them.")
    return replace(test, columns=columns), notes


def _by_position(test: Table, table: Table) -> range:
    count, wanted = len(test.columns), len(table.columns)
    if count != wanted:
        hint = f" If its labels are in a file of their own, add that {via('test_labels_file')}."
        raise InputError(
            f"The test set {test.name} has {count:,} columns, but {table.name} has {wanted:,}."
            + hint * (count == wanted - 1)
        )
    return range(count)
