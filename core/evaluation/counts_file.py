"""Replicates as CSV: no header, a line per row, a column per replicate."""

from pathlib import Path

import numpy as np

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Ints
from core.data.cells import quoted


def read_counts(path: Path, rows: int) -> Ints:
    from core.data.formats import read_table
    from core.data.read_settings import Layout

    # A first replicate of 0, 1, 2 is no header.
    table = read_table(path, Layout(header=0, first_row=1))
    for replicate, column in enumerate(table.columns, 1):
        if column.number_count < table.rows:
            row = int(np.isnan(column.numbers).argmax())
            found = quoted(column.cell(row)) if column.cell(row) else "nothing"
            raise InputError(
                f"{path.name} must hold only counts, with no header, but {table.place(row)} has {found} for "
                f"replicate {replicate}."
            )
    if table.rows != rows:
        raise InputError(f"{path.name} has {table.rows:,} lines of counts, but the data has {rows:,} rows.")
    return validate.counts(np.array([column.numbers for column in table.columns]), rows)
