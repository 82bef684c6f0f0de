"""Weka's ARFF, dense or sparse.

SciPy's reader refuses strings, accents and sparse rows, and drops a row's surplus values in silence.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.data import limits
from core.data.cells import LABEL_NAMES, quoted
from core.data.formats.content import Content
from core.data.formats.text_lines import TextLines
from core.data.progress import Progress
from core.data.read_settings import Layout
from core.data.table import ColumnBuilder, Role, Table, unique_names
from core.errors import InputError

_START = re.compile(rb"(?:\s++|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(?:\{{(.*)\}}|(\w+).*)", re.IGNORECASE)
_VALUE = re.compile(rf",\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,]*+)\s*+")
_PAIR = re.compile(r"([0-9]{1,9})\s+(.+)")
_ROLES: dict[str, Role | None] = {
    **dict.fromkeys(("numeric", "real", "integer"), "number"),
    **dict.fromkeys(("string", "date")),
}
_BLOCK_CELLS = 500_000


class _Attribute(NamedTuple):
    name: str
    role: Role | None
    values: list[str]  # of a nominal one


class _Fault(Exception):
    """What is wrong with the line that is being read."""


def recognises(content: Content) -> bool:
    return bool(_START.match(content.data))


def read(content: Content, layout: Layout, progress: Progress) -> Table:
    reader = _Reader(TextLines(content.name, content.data))
    try:
        table = reader.table(progress)
    except _Fault as fault:
        raise InputError(f"In {content.name}, line {reader.number} {fault}: {quoted(reader.line)}.") from None
    return replace(table, layout=Layout(content.encoding))


class _Reader:
    def __init__(self, text: TextLines) -> None:
        self._text, self.number, self.line = text, 0, ""
        self._lines = self._without_comments()

    def _without_comments(self) -> Iterator[str]:
        for line in self._text.lines_from(1):
            kept = _BEFORE_COMMENT.match(line) if "%" in line else None
            self.number, self.line = self.number + 1, (kept[0] if kept else line).strip()
            if self.line:
                yield self.line

    def _attributes(self) -> Iterator[_Attribute]:
        for line in self._lines:
            if line.lower() == "@data":
                return
            if not line.lower().startswith("@relation"):
                match = _ATTRIBUTE.fullmatch(line)
                if match and match[2] is not None:
                    yield _Attribute(_unquoted(match[1]), "category", list(map(_unquoted, _split(match[2]))))
                elif match and match[3].lower() in _ROLES:
                    yield _Attribute(_unquoted(match[1]), _ROLES[match[3].lower()], [])
                else:
                    raise _Fault("is neither @data nor an attribute that is numeric, string, date or a list")

    def _rows(self, attributes: list[_Attribute]) -> Iterator[tuple[int, list[str]]]:
        unlisted = [each.values[0] if each.values else "0" for each in attributes]
        allowed = [(index, {*each.values, "?", ""}) for index, each in enumerate(attributes) if each.values]
        for line in self._lines:
            if line[0] == "{" and line[-1] == "}":
                row = _sparse_row(line[1:-1], unlisted)
            else:
                row = list(map(_unquoted, _split(line)))
            if len(row) != len(attributes):
                raise _Fault(f"does not have one value for each of the {len(attributes):,} attributes")
            for index, values in allowed:
                if row[index] not in values:
                    raise _Fault(f"has {quoted(row[index])}, which {attributes[index].name} does not list")
            yield self.number, row

    def table(self, progress: Progress) -> Table:
        name, attributes = self._text.name, list(self._attributes())
        if not attributes:
            raise InputError(f"{name} declares no attribute.")
        most = self._text.last - self.number
        limits.check_shape(name, most, len(attributes))
        builders = [ColumnBuilder(row) for row in np.empty((len(attributes), most))]
        rows, lines = self._rows(attributes), list[int]()
        while block := list(islice(rows, max(_BLOCK_CELLS // len(attributes), 100))):
            for builder, cells in zip(builders, zip(*(row for _, row in block), strict=True), strict=True):
                builder.add(len(lines), cells)
            lines += [number for number, _ in block]
            progress(f"Reading {name}", self.number / self._text.last)
        named = zip(builders, unique_names(each.name for each in attributes), attributes, strict=True)
        columns = tuple(builder.column(title, len(lines), each.role) for builder, title, each in named)
        nominal = [each.name for each in columns if each.declared == "category"]
        # Weka takes the last attribute for the class.
        last = [columns[-1].name] if columns[-1].declared == "category" else []
        marked = [each for each in nominal if each.casefold() in LABEL_NAMES] or last
        return Table(name, "ARFF", columns, lines=np.array(lines), unit="line", marked=tuple(marked))


def _split(text: str) -> list[str]:
    if "'" not in text and '"' not in text:
        return text.split(",")
    values, position, text = [], 0, f",{text}"
    while match := _VALUE.match(text, position):
        values.append(match[1])
        position = match.end()
    if position < len(text):
        raise _Fault("has text after a closing quotation mark")
    return values


def _unquoted(value: str) -> str:
    value = value.strip()
    if len(value) < 2 or value[0] not in "'\"" or value[-1] != value[0]:
        return value
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], value[1:-1])


def _sparse_row(text: str, unlisted: list[str]) -> list[str]:
    row = unlisted.copy()
    for part in _split(text) if text.strip() else ():
        pair = _PAIR.fullmatch(part.strip())
        if not pair or int(pair[1]) >= len(row):
            raise _Fault("is not a list of an attribute's number, from 0, and its value")
        row[int(pair[1])] = _unquoted(pair[2])
    return row
