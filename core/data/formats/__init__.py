"""The file formats. Each is known by its content, never by its extension."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from core.base.errors import InputError
from core.data.formats import delimited, libsvm, matlab, numpy_files, orange, r_files, stata, weka, workbook
from core.data.formats.content import Content, as_text, read_content
from core.data.formats.grid import transposed, without_repeated_header, without_totals
from core.data.formats.variables import Array
from core.data.read_settings import Layout
from core.data.table import Table
from core.process.child import ChildCrashed, call_in_child
from core.process.progress import report

Reader = Callable[[Content, Layout], Table]
Found = TypeVar("Found")


@dataclass(frozen=True)
class Format:
    recognises: Callable[[Content], bool]
    read: Reader
    binary: bool = False
    isolated: bool = False  # its compiled library cannot be stopped, and may crash on a damaged file
    grid: bool = False  # people lay it out freely: with totals, or with examples in columns
    variables: Callable[[Content], dict[str, Array]] | None = None  # where it holds named arrays


# The first that recognises a file reads it; binary formats are asked before text formats.
FORMATS = [
    Format(numpy_files.recognises, numpy_files.read, binary=True, variables=numpy_files.variables),
    Format(matlab.recognises, matlab.read, binary=True, isolated=True, variables=matlab.variables),
    Format(workbook.recognises, workbook.read, binary=True, isolated=True, grid=True),
    Format(r_files.recognises, r_files.read, binary=True, isolated=True),
    Format(stata.recognises, stata.read, binary=True, isolated=True),
    Format(weka.recognises, weka.read),
    Format(orange.recognises, orange.read),
    Format(libsvm.recognises, libsvm.read),
]
_ANY_TEXT = Format(lambda content: True, delimited.read, grid=True)


def format_of(content: Content, *, binary: bool) -> Format | None:
    return next((each for each in FORMATS if each.binary == binary and each.recognises(content)), None)


def read_table(path: str | Path, layout: Layout | None = None) -> Table:
    return table_in(read_content(Path(path)), layout or Layout())


def variables_in(content: Content) -> dict[str, Array] | None:
    """The numbers and words of a workspace, by name, with no guess at their roles. None for a table."""
    format = format_of(content, binary=True)
    if format is None or format.variables is None:
        return None
    arrays = _read_in_child(format.variables, content) if format.isolated else format.variables(content)
    return {name: each for name, each in arrays.items() if each.size and each.dtype.kind in "biufUO"}


def table_in(content: Content, layout: Layout) -> Table:
    report(f"Reading {content.name}")
    format = format_of(content, binary=True)
    if format is None:
        content = as_text(content, layout.encoding)
        format = format_of(content, binary=False) or _ANY_TEXT
    turned = format.grid and layout.examples == "columns"
    if turned and layout.header is None:
        layout = replace(layout, header=0)
    table = _read_in_child(format.read, content, layout) if format.isolated else format.read(content, layout)
    if not table.rows:
        raise InputError(f"{content.name} has no rows of data.")
    table = replace(table, layout=replace(table.layout, encoding=content.encoding))
    if turned:
        return transposed(table)
    return orange.without_prefixes(without_totals(without_repeated_header(table))) if format.grid else table


def _read_in_child(read: Callable[..., Found], content: Content, *more: Any) -> Found:
    try:
        return call_in_child(read, content, *more)
    except ChildCrashed:
        raise InputError(f"{content.name} cannot be read: it is damaged, or too large for memory.") from None
