"""Reading a user's table: everything that was found and guessed on the way to its Dataset."""

import math
from dataclasses import dataclass, replace
from operator import attrgetter

from core.base.errors import InputError
from core.base.remedies import via
from core.base.wording import plural
from core.data.assumptions import (
    cell_notes,
    leakage_notes,
    lone_class_notes,
    missing_notes,
    reading_notes,
    role_notes,
    split_notes,
)
from core.data.builtin import BUILT_IN
from core.data.conventions import Conventions
from core.data.dataset import Dataset, Rows
from core.data.encoding import encode
from core.data.formats import read_table, table_in
from core.data.formats.content import Content
from core.data.joining import aligned, lacks_labels, with_labels
from core.data.missing_values import interpreted, read_like, with_classes, without_missing
from core.data.read_settings import Layout, ReadSettings
from core.data.roles import Roles, choose_roles
from core.data.source import FILE_FIELDS, PASTED, DataSource
from core.data.spelling import unified
from core.data.split_column import split_where
from core.data.table import Column, Role, Table, column_of


@dataclass(frozen=True, eq=False)
class Inspection:
    """As far as reading got. `problem` says why there is no `dataset`."""

    source: DataSource
    table: Table  # as in the file, with its labels
    roles: Roles | None = None
    test: Table | None = None
    dataset: Dataset | None = None
    problem: str | None = None
    notes: tuple[str, ...] = ()  # what was assumed

    def explicit_source(self) -> DataSource:
        """The source with its guesses written out, so that a later version reads the same."""
        if self.roles is None or self.dataset is None or self.source.name in BUILT_IN:
            return self.source
        read, roles, columns = self.source.read, self.roles, self.table.columns

        def names(role: Role) -> tuple[str, ...]:
            return tuple(columns[index].name for index in roles.having(role))

        # A column of numbers needs no entry unless the user overruled a guess.
        explicit = replace(
            read,
            layout=self.table.layout,
            test_layout=self.test.layout if self.test and self.source.test_file else read.test_layout,
            label=next(iter(names("label")), None),
            ignore=names("ignore"),
            categories=tuple(dict.fromkeys((*names("category"), *read.categories))),
        )
        return replace(self.source, read=explicit)


def inspect(source: DataSource, earlier: Inspection | None = None) -> Inspection:
    """Raises InputError only where there is no table to show. `earlier` saves reading the files again."""
    same = earlier if earlier and _same_files(earlier.source, source) else None
    found = Inspection(source, same.table if same else _main_table(source))
    read, origin = source.read, found.table.origin
    if origin and origin.target and read.label is read.target is None:
        read = replace(read, target=origin.target) if read.cut is None else replace(read, label=origin.target)
    notes = reading_notes(found.table) if source.name not in BUILT_IN else []
    try:
        table, roles, column_notes = _with_roles(found.table, read)
        found = replace(found, roles=roles)
        notes += column_notes
        found = replace(found, test=same.test if same and same.test else _test_table(source, table))
        if roles.question:
            raise InputError(roles.question)
        test = found.test
        if read.cut is not None and read.label is None:
            raise InputError(f"A cut {via('cut')} needs a label with numbers to cut {via('label')}.")
        unlabelled = bool(test and source.test_file and lacks_labels(test, table, roles, read))
        if test and unlabelled:
            notes.append(
                f"{test.name} has no labels, so its rows can be predicted, but give no test error. If the "
                f"labels are in a file of their own, add that {via('test_labels_file')}."
            )
            test = None
        if read.test_where:
            if test:
                raise InputError(f"{table.name} has a test set already, so no rows can be chosen as one.")
            table, test = split_where(table, *read.test_where)
            notes.append(
                f"The test set is the {plural(test.rows, 'row')} where {' is '.join(read.test_where)}."
            )
        elif test:
            notes += reading_notes(test) if source.test_file else [f"The test set is {test.name}."]
            test, test_notes = aligned(
                without_missing(test, read.missing), table, roles, not source.test_file
            )
            written, test = test, read_like(test, table, roles.roles, read)
            notes += [*test_notes, *missing_notes(written, test, roles, f" of {test.name}")]
        else:
            notes += split_notes(table, roles)
        dataset = encode(table, roles, test, read)
        notes += [*dataset.notes, *leakage_notes(dataset), *lone_class_notes(dataset)]
        dataset = replace(dataset, conventions=_conventions(table, read), unlabelled=unlabelled)
        dataset = source.applied_to(_with_extras(replace(dataset, notes=tuple(notes)), table))
        return replace(found, dataset=dataset, notes=dataset.notes)
    except InputError as error:
        return replace(found, problem=str(error), notes=tuple(notes))


def _with_roles(written: Table, read: ReadSettings) -> tuple[Table, Roles, list[str]]:
    written = without_missing(written, read.missing)
    table, spelling_notes = unified(interpreted(written, read), read)
    roles = choose_roles(table, read)
    for index in roles.having("label") if read.cut is None else ():
        table = with_classes(table, written, index, read)
    notes = [*role_notes(table, roles), *missing_notes(written, table, roles), *cell_notes(table, roles)]
    notes += [note for index, note in spelling_notes.items() if roles.roles[index] != "ignore"]
    return table, roles, notes


def _conventions(table: Table, read: ReadSettings) -> Conventions:
    units = {column.name: column.unit for column in table.columns if column.unit}
    names = tuple(table.names)
    return Conventions(
        table.layout, names, table.named, read.missing, read.not_missing, read.keep_spelling, units
    )


def _with_extras(dataset: Dataset, table: Table) -> Dataset:
    if table.image_shape and math.prod(table.image_shape) == len(dataset.features):
        dataset = replace(dataset, image_shape=table.image_shape)
    if origin := table.origin:
        stand_ins = {origin.features[index] for index in origin.indicators}
        indicators = {index for index, name in enumerate(dataset.features) if name in stand_ins}
        dataset = replace(
            dataset,
            encoded_before=frozenset(indicators),
            description=origin.description,
            credit=origin.credit,
        )
        if dataset.label == origin.label and set(dataset.classes) <= set(origin.classes):
            dataset = replace(
                dataset, default_positive=origin.default_positive, default_negative=origin.default_negative
            )
    return dataset


def _same_files(one: DataSource, other: DataSource) -> bool:
    files = attrgetter(*FILE_FIELDS, "toy", "pasted", "read.layout", "read.test_layout")
    return files(one) == files(other)


def _main_table(source: DataSource) -> Table:
    layout = source.read.layout
    if source.name == PASTED:
        content = Content("Pasted table", source.pasted.encode(errors="replace"))
        table = table_in(content, replace(layout, encoding="utf-8"))
        table = replace(table, layout=replace(table.layout, encoding=None))
    elif source.name in BUILT_IN:
        dataset = BUILT_IN[source.name].load(source.name, source.toy)
        test = _built_in_table(dataset, dataset.test, "its own") if dataset.test else None
        table = replace(_built_in_table(dataset, dataset.rows, dataset.name), test=test, origin=dataset)
    else:
        table = read_table(source.name, layout)
    return _labelled(table, source.labels_file, layout)


def _test_table(source: DataSource, table: Table) -> Table | None:
    if source.test_file is None:
        return table.test
    layout = source.read.test_layout
    return _labelled(read_table(source.test_file, layout), source.test_labels_file, layout)


def _labelled(table: Table, path: str | None, layout: Layout) -> Table:
    return table if path is None else with_labels(table, path, layout.examples is None)


def _built_in_table(dataset: Dataset, rows: Rows, name: str) -> Table:
    columns = [
        Column(each, rows.X[:, index], declared="number") for index, each in enumerate(dataset.features)
    ]
    if rows.target is None:
        label = column_of(dataset.label, [dataset.classes[code] for code in rows.codes])
    else:
        label = Column(dataset.label, rows.target, declared="number")
    return Table(
        name, "built in", (*columns, label), marked=(dataset.label,), image_shape=dataset.image_shape
    )
