"""Fitting files together: labels to their examples, and a test set to the training set."""

from dataclasses import replace

import numpy as np

from core.data.cells import listed
from core.data.formats import read_table
from core.data.formats.grid import transposed
from core.data.progress import Progress
from core.data.read_settings import Layout, ReadSettings
from core.data.roles import Roles, choose_roles
from core.data.spelling import match_values
from core.data.table import Column, Table, default_name, unique_names
from core.errors import InputError


def with_labels(table: Table, path: str, may_turn: bool, progress: Progress) -> Table:
    """Add the labels in a file of their own as the last column."""
    labels = _labels_table(path, table.rows, progress)
    if may_turn and table.rows != labels.rows == len(table.columns) and table.layout.examples == "rows":
        table = transposed(table)
    if labels.rows != table.rows:
        raise InputError(
            f"{labels.name} has {labels.rows:,} labels, but {table.name} has {table.rows:,} rows."
        )
    label = labels.columns[0] if len(labels.columns) == 1 else _label_among(labels, table)
    name = unique_names([*table.names, label.name if labels.named else "label"])[-1]
    columns = (*table.columns, replace(label, name=name, declared=None))
    notes = (*table.notes, f"The labels come from {labels.name}.")
    return replace(table, columns=columns, marked=(name,), notes=notes)


def _labels_table(path: str, rows: int, progress: Progress) -> Table:
    """The number of examples settles what a column of words alone cannot."""
    labels = read_table(path, Layout(), progress)
    if (
        labels.layout.separator == "spaces"
        and labels.rows > 1
        and all(each.words for each in labels.columns[:1])
    ):
        labels = read_table(path, Layout(separator="none"), progress)
    if labels.layout.header and labels.rows == rows - 1:
        labels = read_table(path, replace(labels.layout, header=0, first_row=None), progress)
    return transposed(labels) if labels.rows == 1 < len(labels.columns) else labels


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


def aligned(test: Table, table: Table, roles: Roles) -> tuple[Table, list[str]]:
    """Give the test set the training set's columns, in their order. With notes."""
    used = set(roles.having("number", "category", "label", "target"))
    by_name = test.named and table.named
    places = match_values(table.names, test.names) if by_name else _by_position(test, table, roles)
    outcome = roles.having("label", "target")[0]
    if len(test.marked) == 1 and (places[outcome] is None or table.marked == (table.names[outcome],)):
        places[outcome] = test.places[test.marked[0]]
    lacking = [table.names[index] for index in sorted(used) if places[index] is None]
    extra = [name for index, name in enumerate(test.names) if index not in set(places)]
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


def _by_position(test: Table, table: Table, roles: Roles) -> list[int | None]:
    if len(test.columns) == len(table.columns):
        return list(range(len(test.columns)))
    # An array's side vectors need not all have a partner.
    if (
        all(name == default_name(index) or name in table.places for index, name in enumerate(test.names))
        and table.marked
        and test.marked
    ):
        if sum(each.declared != "ignore" for each in test.columns) == sum(
            each.declared != "ignore" for each in table.columns
        ):
            return [test.places.get(name) for name in table.names]
    hint = (
        " If its labels are in a file of their own, add that (--test-labels)."
        if len(test.columns) == len(table.columns) - 1
        else ""
    )
    raise InputError(
        f"The test set {test.name} has {len(test.columns):,} columns, but {table.name} has {len(table.columns):,}.{hint}"
    )
