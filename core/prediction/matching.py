"""From any table to a model's features: columns by name, and cells as the training file meant them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.base.remedies import via
from core.base.wording import plural
from core.data.cells import MISSING, clean, is_number, listed, number_text, quoted, to_number
from core.data.missing_values import read_like, without_missing
from core.data.read_settings import ReadSettings
from core.data.spelling import match_values
from core.data.table import Column, Role, Table
from core.model.encoder import MISSING_CODE, Encoder
from core.prediction.predictor import Predictor
from core.process.progress import report

_BLOCK_ROWS, _BLOCK_CELLS = 1 << 15, 1 << 22


class WrongCell(InputError):
    """The columns are all there, but one holds what the model cannot take."""


@dataclass(frozen=True, eq=False)
class Matched:
    encoder: Encoder
    cells: list[Floats | Ints]  # as the encoder takes them
    notes: list[str]
    unseen: list[str]  # those of the notes that are about categories

    def blocks(self, most_rows: int = _BLOCK_ROWS) -> Iterator[Floats]:
        """Categories widen a table, so its features never exist all at once."""
        rows, width = len(self.cells[0]), max(len(self.encoder.features), _BLOCK_CELLS // most_rows)
        for block in row_blocks(rows, width, _BLOCK_CELLS):
            report("Predicting", block.start / rows)
            yield self.encoder.encode([each[block] for each in self.cells])


def matched(predictor: Predictor, table: Table) -> Matched:
    encoder, conventions = predictor.model.encoder, predictor.conventions
    places = column_places(predictor, table.names, table.name, named=table.named, sparse=table.sparse)
    columns = (
        Column(name, np.zeros(table.rows)) if place is None else replace(table.columns[place], name=name)
        for name, place in zip(encoder.columns, places, strict=True)
    )
    written = without_missing(replace(table, columns=tuple(columns)), conventions.missing)
    cells: list[Floats | Ints] = []
    notes, unseen, gaps = [], list[str](), []
    if table.named != conventions.named:
        notes.append(f"The columns of {table.name} are matched by position, for want of names to match.")
    for column, known in zip(written.columns, encoder.categories, strict=True):
        report()
        column = _as_in_training(predictor, replace(written, columns=(column,)), known)
        if known is None:
            cells.append(_numbers(table, column))
        else:
            cells.append(_codes(column, known, conventions.keep_spelling, unseen))
        if count := table.rows - column.filled:
            gaps.append(f"{column.name} ({plural(count, 'row')})")
    if gaps:
        notes.append(f"Missing values, which the model allows for: {listed(gaps)}.")
    return Matched(encoder, cells, [*notes, *unseen], unseen)


def column_places(
    predictor: Predictor, names: list[str], file: str, *, named: bool = True, sparse: bool = False
) -> list[int | None]:
    """Where each of the model's columns is among these. Only a sparse file may lack any."""
    wanted, conventions = predictor.model.encoder.columns, predictor.conventions
    by_name = sparse or (named and (conventions.named or set(names) >= set(wanted)))
    if not by_name:
        names = _by_position(predictor, len(names), file, named=named)
    places = match_values(wanted, names)
    # Of two columns that are spelled alike, one cannot stand in for the other.
    exact = set(wanted)
    places = [
        None if place is not None and names[place] != name and names[place] in exact else place
        for name, place in zip(wanted, places, strict=True)
    ]
    lost = [name for name, place in zip(wanted, places, strict=True) if place is None]
    if lost and not sparse:
        unknown = set(names) - {*conventions.names, predictor.label, *wanted}
        others = [name for name in names if name in unknown]
        raise InputError(
            f"{file} lacks {'columns' if len(lost) > 1 else 'a column'} that the model needs: {listed(lost)}."
            + f" It has instead: {listed(others)}." * bool(others)
        )
    return places


def _by_position(predictor: Predictor, count: int, file: str, *, named: bool) -> list[str]:
    wanted = predictor.model.encoder.columns
    every = list(predictor.conventions.names or (*wanted, predictor.label))
    for names in (every, [name for name in every if name != predictor.label], list(wanted)):
        if len(names) == count:
            return names
    cause = "The training data" if named else "It"
    raise InputError(
        f"{file} has {plural(count, 'column')}, but the model needs {len(wanted):,}: {listed(list(wanted))}. "
        f"{cause} has no names by which to match them."
    )


def _as_in_training(predictor: Predictor, table: Table, known: tuple[str, ...] | None) -> Column:
    """Of a table's only column."""
    conventions, name = predictor.conventions, table.names[0]
    trained = Column(name, np.zeros(0), unit=conventions.units.get(name, ""))
    read = ReadSettings(not_missing=(*conventions.not_missing, *set(known or ()).intersection(MISSING)))
    role: Role = "number" if known is None else "category"
    training = Table("the training data", table.format, (trained,))
    return read_like(table, training, [role], read).columns[0]


def _numbers(table: Table, column: Column) -> Floats:
    wrong = np.isinf(column.numbers) if column.word_codes is None else column.word_codes >= 0
    if not wrong.any():
        return column.numbers
    row = int(wrong.argmax())
    cell = column.cell(row)
    remedy = (
        f"Check the decimal mark {via('decimal')}."
        if column.words and is_number(cell)
        else f"Correct it, or call it missing {via('missing', cell) if len(cell) < 30 else via('missing')}."
    )
    raise WrongCell(
        f"{column.name} held finite numbers in training, but {table.place(row)} of {table.name} has "
        f"{quoted(cell)}. {remedy}"
    )


def _codes(column: Column, known: tuple[str, ...], keep_spelling: bool, notes: list[str]) -> Ints:
    values, codes = column.as_categories()
    exact = {_as_cell(value): place for place, value in enumerate(known)}
    exact |= {value: place for place, value in enumerate(known)}
    places = [exact.get(value, exact.get(_as_cell(value))) for value in values]
    if not keep_spelling:
        alike = match_values(values, known)
        places = [other if place is None else place for place, other in zip(places, alike, strict=True)]
    counts = np.bincount(codes + 1, minlength=len(values) + 1)[1:].tolist()
    unseen = sorted(
        (-count, value) for count, value, place in zip(counts, values, places, strict=True) if place is None
    )
    if unseen:
        each = listed([f"{quoted(value)} ({-count:,})" for count, value in unseen], 5)
        rows = plural(-sum(count for count, _ in unseen), "row")
        notes.append(
            f"{column.name} has values that training never saw, in {rows}: {each}. "
            "They count as none of the known ones."
        )
    found = [*(len(known) if place is None else place for place in places), MISSING_CODE]
    return np.array(found, np.int32)[codes]


def _as_cell(value: str) -> str:
    """As a file's reader would spell it. A DataFrame's categories have been through none."""
    number = to_number(text := clean(value))
    return text if number is None or np.isnan(number) else number_text(number)
