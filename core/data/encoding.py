"""From a table and its roles to the engine's numbers. A test set is encoded exactly as the training set."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.base.remedies import via
from core.base.wording import plural
from core.data import limits
from core.data.cells import is_number, listed, number_text, quoted
from core.data.dataset import Dataset, Rows, numbers_to_predict
from core.data.kinds import is_numeric
from core.data.read_settings import ReadSettings
from core.data.roles import Roles
from core.data.spelling import match_values
from core.data.table import Column, Table
from core.model.encoder import Encoder
from core.process.progress import report

_BLOCK_ROWS = 2048
_MOST_ASIDE = 12


@dataclass(frozen=True)
class _Scheme:
    """What was learnt from the training table."""

    encoder: Encoder
    places: list[int]  # of the encoder's columns in the table
    outcome: int  # the label's or the target's column
    classes: tuple[str, ...] | None  # None for a target


def encode(table: Table, roles: Roles, test: Table | None, read: ReadSettings) -> Dataset:
    """`test` has the columns of `table`."""
    (outcome,) = roles.having("label", "target")
    column, notes = table.columns[outcome], list[str]()
    is_target = roles.roles[outcome] == "target"
    mixed_label = outcome in map(table.find, read.categories)  # a word among its numbers is a class
    if is_target or (is_numeric(column) and not mixed_label and column.declared != "category"):
        _check_numbers(table, column)
    table = _labelled(table, outcome, notes)
    if read.cut is None:
        classes = None if is_target else _classes(table, table.columns[outcome])
    else:
        classes = _cut_classes(table, table.columns[outcome], read.cut)
        table, test = _cut(table, outcome, read.cut, classes), test and _cut(test, outcome, read.cut, classes)
    places = list(roles.having("number", "category"))
    encoder = Encoder(
        tuple(table.columns[at].name for at in places),
        tuple(
            table.columns[at].as_categories()[0] if roles.roles[at] == "category" else None for at in places
        ),
    )
    scheme = _Scheme(encoder, places, outcome, classes)
    if not encoder.features:
        others = ": its other columns are empty or set aside" * (len(table.columns) > 1)
        raise InputError(
            f"{table.name} has no features beside {column.name}{others}. If it holds only labels, open the "
            f"file of examples and add this one as its labels {via('labels_file')}."
        )
    rows = _with_aside(_rows(table, scheme, notes), table, roles)
    if read.weights is not None:
        rows = replace(rows, weights=_weights(table, table.columns[table.find(read.weights)], notes))
    test = test and _labelled(test, outcome, notes)
    test_rows = _with_aside(_rows(test, scheme, notes), test, roles) if test else None
    return Dataset(
        table.name,
        rows,
        classes or (),
        encoder,
        column.name,
        test_rows,
        notes=tuple(notes),
        target=column.name if is_target else None,
    )


def _with_aside(rows: Rows, table: Table, roles: Roles) -> Rows:
    aside = [table.columns[at] for at in roles.having("ignore")[:_MOST_ASIDE]]
    # A view of the table's numbers would keep them all in memory.
    kept = tuple(
        replace(each, numbers=each.numbers.copy())
        for each in aside
        if each.words or np.nan_to_num(each.numbers).any()
    )
    return replace(rows, aside=kept, places=np.arange(table.rows)) if kept else rows


def _weights(table: Table, column: Column, notes: list[str]) -> Floats:
    bad = ~np.isfinite(column.numbers) | (column.numbers < 0)
    if bad.any():
        row = int(bad.argmax())
        found = quoted(column.cell(row)) if column.cell(row) else "none"
        raise InputError(
            f"Weights must be numbers, 0 or more, but {column.name} has "
            f"{found} in {table.place(row)} of {table.name}."
        )
    notes.append(f"{column.name} weighs the training rows, and is no feature. Test rows all count alike.")
    return validate.as_counts(column.numbers)


def _labelled(table: Table, outcome: int, notes: list[str]) -> Table:
    column = table.columns[outcome]
    if not column.filled:
        raise InputError(f"{column.name} is empty in every row of {table.name}.")
    if column.filled == table.rows:
        return table
    notes.append(f"Left out {plural(table.rows - column.filled, 'row')} of {table.name} without a label.")
    return table.take(np.flatnonzero(~column.missing()))


def _classes(table: Table, column: Column) -> tuple[str, ...]:
    start = f"The label in {table.name}, {column.name}, has"
    if column.distinct > limits.MAX_CLASSES:
        remedy = "" if column.words else f", or cut its numbers in two {via('cut')}"
        raise InputError(
            f"{start} {column.distinct:,} different values, too many for classes: the limit is "
            f"{limits.MAX_CLASSES}. Choose another column {via('label')}{remedy}."
        )
    classes = column.as_categories()[0]
    if len(classes) == 1:
        raise InputError(f"{start} only one class, {quoted(classes[0])}. Boosting needs two.")
    return classes


def _cut_classes(table: Table, column: Column, cut: float) -> tuple[str, ...]:
    if not is_numeric(column):
        raise InputError(
            f"Only numbers can be cut {via('cut')}, "
            f"but {column.name} has text such as {quoted(column.words[0])}."
        )
    numbers = _check_numbers(table, column)
    low, high, at = numbers.min(), numbers.max(), number_text(cut)
    if not low <= cut < high:
        raise InputError(
            f"A cut at {at} leaves only one class: {column.name} runs from {number_text(low)} to "
            f"{number_text(high)}."
        )
    return f"≤ {at}", f"> {at}"


def _cut(table: Table, outcome: int, cut: float, classes: tuple[str, ...]) -> Table:
    columns = list(table.columns)
    numbers = _check_numbers(table, columns[outcome])
    codes = np.where(np.isnan(numbers), -1, numbers > cut)
    columns[outcome] = Column(columns[outcome].name, np.full(table.rows, np.nan), classes, codes)
    return replace(table, columns=tuple(columns))


def _rows(table: Table, scheme: _Scheme, notes: list[str]) -> Rows:
    encoder = scheme.encoder
    _check_size(table, encoder)
    columns = [
        _check_numbers(table, table.columns[at])
        if values is None
        else _category_codes(table, table.columns[at], values, notes)
        for at, values in zip(scheme.places, encoder.categories, strict=True)
    ]
    X = np.empty((table.rows, len(encoder.features)))

    def fill(start: int) -> int:
        block = slice(start, start + _BLOCK_ROWS)
        X[block] = encoder.encode([cells[block] for cells in columns])
        return start

    with ThreadPoolExecutor(2) as pool:
        for start in pool.map(fill, range(0, table.rows, _BLOCK_ROWS)):
            report(f"Encoding {table.name}", start / table.rows)
    outcome = table.columns[scheme.outcome]
    if scheme.classes is None:
        return numbers_to_predict(X, _check_numbers(table, outcome).copy())
    return Rows(X, _label_codes(table, outcome, scheme.classes, notes))


def _check_size(table: Table, encoder: Encoder) -> None:
    try:
        limits.check_shape(table.name, table.rows, len(encoder.features))
    except InputError as error:
        name, values = max(
            zip(encoder.columns, encoder.categories, strict=True), key=lambda item: len(item[1] or ())
        )
        if values is None:
            raise
        raise InputError(
            f"{error} Each of the {len(values):,} values of {name} makes a column: ignore it {via('ignore')}."
        ) from None


def _check_numbers(table: Table, column: Column) -> Floats:
    if column.word_codes is not None:
        row = int((column.word_codes >= 0).argmax())
        cell = column.cell(row)
        remedy = (
            f"Check the decimal mark {via('decimal')}."
            if is_number(cell)
            else f"Correct it, call it missing {via('missing')}, "
            f"or make the column a category {via('categories')}."
        )
        raise InputError(
            f"{column.name} holds numbers, but {table.place(row)} of {table.name} has {quoted(cell)}. "
            + remedy
        )
    infinite = np.isinf(column.numbers)
    if infinite.any():
        raise InputError(
            f"{column.name} has an infinite value in {table.place(int(infinite.argmax()))} of {table.name}. "
            f"Correct it, or call inf missing {via('missing')}."
        )
    return column.numbers


def _category_codes(table: Table, column: Column, known: tuple[str, ...], notes: list[str]) -> Ints:
    values, codes = column.as_categories()
    places = match_values(values, known)
    unseen = [quoted(value) for value, place in zip(values, places, strict=True) if place is None]
    if unseen:
        notes.append(f"In {table.name}, {column.name} has values that training lacks: {listed(unseen, 5)}.")
    return np.array([*(len(known) if place is None else place for place in places), -1], np.int32)[codes]


def _label_codes(table: Table, column: Column, classes: tuple[str, ...], notes: list[str]) -> Ints:
    values, codes = column.as_categories()
    places = match_values(values, classes)
    if None in places:
        row = int(np.array([place is None for place in places])[codes].argmax())
        raise InputError(
            f"The label {quoted(column.cell(row))} in {table.place(row)} of {table.name} matches no class of "
            f"the training set: {listed(list(classes))}."
        )
    matched = np.array(places, np.int64)
    loose = [
        f"{quoted(value)} as {quoted(classes[place])}"
        for value, place in zip(values, matched, strict=True)
        if value != classes[place]
    ]
    if loose:
        notes.append(
            f"Labels in {table.name} match apart from case, spaces or a full stop: read {listed(loose, 4)}."
        )
    return matched[codes]
