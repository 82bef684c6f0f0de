"""Replicates as CSV: no header, a line per row, a column per replicate."""

import io
from pathlib import Path

import numpy as np

from core import checks
from core.errors import InputError
from core.numeric import Ints


def read_counts(path: Path, rows: int) -> Ints:
    try:
        table = np.loadtxt(io.StringIO(path.read_text("utf-8-sig")), delimiter=",", ndmin=2)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the counts in {path}: {error}") from None
    if len(table) != rows:
        raise InputError(f"{path.name} has {len(table):,} lines of counts, but the data has {rows:,} rows.")
    return checks.counts(table.T, rows)
