"""From the DataFrame that a library read to a table."""

from typing import Any

import numpy as np

from core.data import limits
from core.data.cells import easily_lost
from core.data.table import Column, ColumnBuilder, Table, unique_names


def table_of_frame(file: str, format: str, frame: Any) -> Table:
    limits.check_shape(file, *frame.shape)
    names = unique_names(map(str, frame.columns))
    columns = (_column(name, series) for name, (_, series) in zip(names, frame.items(), strict=True))
    return Table(file, format, tuple(columns))


def _column(name: str, series: Any) -> Column:
    if series.dtype.kind in "fiu":
        return Column(name, series.to_numpy(np.float64, na_value=np.nan))
    codes, distinct = series.factorize()
    cells = [str(each).upper() if isinstance(each, bool) else str(each) for each in distinct.tolist()]
    # Stata may label only a few of a column's numbers.
    is_factor = series.dtype == "category" and all(isinstance(each, str) for each in distinct)
    builder = ColumnBuilder(np.empty(len(codes)), ".", easily_lost(cells) if is_factor else ())
    builder.add_coded(0, cells, codes)
    return builder.column(name, len(codes), "category" if is_factor else None)
