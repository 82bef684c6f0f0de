"""Excel and OpenDocument workbooks, through calamine."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.data import limits
from core.data.cells import clean, number_text
from core.data.formats.content import Content, damage_reported
from core.data.formats.grid import with_names
from core.data.formats.heading import TextLine, find_heading, guess_decimal
from core.data.formats.orange import declarations_in
from core.data.formats.packing import ZIP
from core.data.formats.parts import choose_part, naming_parts
from core.data.formats.workbook_size import check_extent
from core.data.read_settings import DECIMAL_MARKS, Layout
from core.data.table import ColumnBuilder, Table, add_rows

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TOP_ROWS = 300

Row = tuple[int, list[Any]]


def recognises(content: Content) -> bool:
    return content.data.startswith((ZIP, _OLD_OFFICE))


def read(content: Content, layout: Layout) -> Table:
    from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

    name = content.name
    with damage_reported(name, "a workbook"):
        if content.data.startswith(ZIP):
            check_extent(content)
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(content.data))
        except PasswordError:
            raise InputError(f"{name} is locked by a password. Save a copy without one.") from None
        sheets = {each: book.get_sheet_by_name(each) for each in book.sheet_names}
        sizes = {each: sheet.height * sheet.width for each, sheet in sheets.items() if sheet.end}
        if not sizes:
            raise InputError(f"{name} is empty.")
        hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
        shown = {each: size for each, size in sizes.items() if each not in hidden} or sizes
        # Sheets of notes are small beside the data.
        guess = next(each for each, size in shown.items() if 5 * size >= max(shown.values()))
        with naming_parts(tuple(sizes)):
            part = choose_part(name, "sheet", tuple(sizes), layout.part) or guess
            return _table(name, sheets[part], tuple(sizes), layout)


def _rows(sheet: Any) -> Iterator[Row]:
    """Those that are not empty, with the sheet's own numbers."""
    for number, cells in enumerate(sheet.iter_rows(), 1):
        cells = [cell if type(cell) is float else _plain(cell) for cell in cells]
        if cells.count("") < len(cells):
            yield number, cells


def _plain(cell: object) -> str | float:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return float(cell) if isinstance(cell, int) else clean(str(cell))


def _table(name: str, sheet: Any, parts: tuple[str, ...], layout: Layout) -> Table:
    limits.check_shape(name, sheet.height, sheet.width)
    rows = _rows(sheet)
    top = list(islice(rows, _TOP_ROWS + min(layout.first_row or layout.header or 0, limits.MAX_ROWS)))
    lines = [
        TextLine(at, [cell if isinstance(cell, str) else number_text(cell) for cell in cells])
        for at, cells in top
    ]
    orange = declarations_in(lines[:3])
    if orange and (layout.header, layout.first_row) == (None, None):
        layout = replace(layout, header=orange.layout.header, first_row=orange.layout.first_row)
    heading = find_heading(name, lines, layout)
    body = top[len(top) - len(heading.body) :]
    # Only numbers that are stored as text have a decimal mark.
    texts = [TextLine(at, [cell for cell in cells if isinstance(cell, str)]) for at, cells in body]
    decimal = layout.decimal or guess_decimal(name, texts, None, "row")
    builders = [
        ColumnBuilder(row, DECIMAL_MARKS[decimal]) for row in np.empty((len(body[0][1]), sheet.height))
    ]
    numbers = add_rows(builders, chain(body, rows), sheet.end[0] + 1)
    header = heading.header
    columns = with_names([each.column("", len(numbers)) for each in builders], header and header.cells)
    used = Layout(None, None, decimal, header.number if header else 0, numbers[0], sheet.name, "rows")
    notes = heading.notes(name, "row")
    table = Table(name, "workbook", columns, bool(header), used, np.array(numbers), parts=parts, notes=notes)
    return orange.applied_to(table) if orange and layout.first_row == orange.layout.first_row else table
