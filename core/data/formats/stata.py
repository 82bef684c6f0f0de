"""Stata's .dta, through pandas."""

import io
import re
import warnings
from dataclasses import replace

from core.data.formats.content import Content, damage_reported
from core.data.formats.frames import table_of_frame
from core.data.read_settings import Layout
from core.data.table import Table

# Before version 117 there is no signature: the version, the byte order, and the file's type.
_START = re.compile(rb"<stata_dta>|[\x66-\x73][\0-\2]\x01[\0\1]")


def recognises(content: Content) -> bool:
    return bool(_START.match(content.data))


def read(content: Content, layout: Layout) -> Table:
    import pandas as pd

    notes: tuple[str, ...] = ()
    with damage_reported(content.name, "a Stata file"), warnings.catch_warnings(action="ignore"):
        try:
            frame = pd.read_stata(io.BytesIO(content.data), convert_dates=False)
        except ValueError:  # pandas refuses two codes with one label
            frame = pd.read_stata(io.BytesIO(content.data), convert_dates=False, convert_categoricals=False)
            notes = (f"Warning: value labels repeat in {content.name}, so their codes are read as numbers.",)
        return replace(table_of_frame(content.name, "Stata", frame), notes=notes)
