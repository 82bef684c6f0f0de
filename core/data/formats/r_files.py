"""R's .rda, .RData and .rds, through rdata, which runs no R code."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.data.cells import listed
from core.data.formats.content import Content, damage_reported
from core.data.formats.frames import table_of_frame
from core.data.formats.parts import choose_part, naming_parts
from core.data.formats.variables import Array, table_of
from core.data.read_settings import Layout
from core.data.table import Table

_START = re.compile(
    rb"(RD[ABX][23]\r?\n)?(?:X\n\0\0\0[\2\3]|B\n[\2\3]\0\0\0|A\r?\n[23]\r?\n(?:\d{6}\r?\n){2})"
)
_MOST_NESTING = 3


def recognises(content: Content) -> bool:
    return bool(_START.match(content.data))


def read(content: Content, layout: Layout) -> Table:
    import pandas as pd

    name = content.name
    with damage_reported(name, "an R file"):
        objects = dict(_flattened("", _parsed(content.data), _MOST_NESTING))
        frames = {key: each for key, each in objects.items() if isinstance(each, pd.DataFrame) and each.size}
        arrays = {
            key: _array(each) for key, each in objects.items() if key not in frames and hasattr(each, "shape")
        }
        tables: dict[str, Any] = {**frames, **{key: each for key, each in arrays.items() if each.ndim > 1}}
        if len(tables) == 1 and not frames:
            arrays |= _column_names(objects[next(iter(tables))])
        if not frames:
            if not any(each.size > 1 for each in arrays.values()):
                raise InputError(f"{name} holds no data frame and no matrix. In R, save one with saveRDS.")
            return table_of(name, "R", arrays, layout)
        parts = tuple(tables)
        with naming_parts(parts):
            part = choose_part(name, "variable", parts, layout.part)
            part = part or max(parts, key=lambda key: tables[key].size)
            if part not in frames:
                return replace(table_of(name, "R", arrays, replace(layout, part=part)), parts=parts)
            table = table_of_frame(name, "R", frames[part])
    unused = [key for key in parts if key != part]
    notes = (f"Not used from {name}: {listed(unused)}.",) if unused else ()
    return replace(table, layout=Layout(part=part), parts=parts, notes=notes)


def _parsed(data: bytes) -> Any:
    from rdata.conversion import convert
    from rdata.parser import parse_data

    # It warns of each class that it reads as the plainer one beneath, such as a tibble.
    with warnings.catch_warnings(action="ignore"):
        parsed = parse_data(data, extension=".rda" if data.startswith(b"RD") else ".rds")
        return convert(parsed, default_encoding=parsed.extra.encoding or "utf-8")


def _flattened(name: str, value: Any, depth: int) -> Iterator[tuple[str, Any]]:
    """The objects in a workspace, and in its named lists."""
    if not isinstance(value, dict):
        yield name or "data", value
    elif depth:
        for key, each in value.items():
            yield from _flattened(f"{name}.{key}" if name else str(key), each, depth - 1)


def _column_names(matrix: Any) -> dict[str, Array]:
    """As a vector beside the matrix, which is how MATLAB's files have them."""
    names = matrix.coords.get(matrix.dims[-1]) if hasattr(matrix, "coords") else None
    return {} if names is None else {"colnames": np.asarray(names)}


def _array(value: Any) -> Array:
    """With None or NaN for R's NA."""
    import pandas as pd

    if isinstance(value, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(value.astype(np.float64), np.nan))
    array = np.asarray(value)
    return np.where(pd.isna(array), np.array(None), array) if array.dtype.kind == "O" else array
