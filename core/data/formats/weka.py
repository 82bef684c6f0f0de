"""Weka's ARFF, dense or sparse.

SciPy's reader refuses strings, accents and sparse rows, and drops a row's surplus values in silence.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.base.errors import InputError
from core.data import limits
from core.data.cells import LABEL_NAMES, easily_lost, quoted
from core.data.formats.content import Content
from core.data.formats.text_lines import TextLines
from core.data.read_settings import Layout
from core.data.table import ColumnBuilder, Role, Table, add_rows, unique_names

_START = re.compile(rb"(?:\s++|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(?:\{{(.*)\}}|(\w+).*)", re.IGNORECASE)
_VALUE = re.compile(rf",\s*+((?:\d++\s++)?(?:{_QUOTED})|[^,]*+)\s*+")
_TOKEN = re.compile(rf"{_QUOTED}|\S++")
_TO_COMMA = re.compile(rf"(?:\s++|{_QUOTED}|[^\s,]++)*+,")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*+[\d.Ee+-]++\s*+\}$")
_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|u(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})|(.))")
_PAIR = re.compile(r"([0-9]{1,9})\s+(.+)")
_ROLES: dict[str, Role | None] = {
    **dict.fromkeys(("numeric", "real", "integer"), "number"),
    **dict.fromkeys(("string", "date")),
}


class _Attribute(NamedTuple):
    name: str
    role: Role | None
    values: list[str]  # of a nominal one

    @property
    def verbatim(self) -> set[str]:
        """Only a bare ? is a gap, so one in quotation marks is a value."""
        return easily_lost(self.values) if self.role else {"?"}


class _Fault(Exception):
    """What is wrong with the line that is being read."""


def recognises(content: Content) -> bool:
    return bool(_START.match(content.data))


def read(content: Content, layout: Layout) -> Table:
    reader = _Reader(TextLines(content.name, content.data))
    try:
        return reader.table()
    except _Fault as fault:
        raise InputError(f"In {content.name}, line {reader.number} {fault}: {quoted(reader.line)}.") from None


class _Reader:
    def __init__(self, text: TextLines) -> None:
        self._text, self.number, self.line = text, 0, ""
        self._lines, self._has_weights = self._without_comments(), False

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
                    yield _Attribute(_unquoted(match[1]), "category", _values(match[2]))
                elif match and match[3].lower() in _ROLES:
                    yield _Attribute(_unquoted(match[1]), _ROLES[match[3].lower()], [])
                else:
                    raise _Fault("is neither @data nor an attribute that is numeric, string, date or a list")

    def _rows(self, attributes: list[_Attribute]) -> Iterator[tuple[int, list[str]]]:
        unlisted = [each.values[0] if each.values else "0" for each in attributes]
        allowed = [(index, {*each.values, "?", ""}) for index, each in enumerate(attributes) if each.values]
        for line in self._lines:
            if line[-1] == "}" and (weight := _WEIGHT.search(line)):
                line, self._has_weights = line[: weight.start()].rstrip(", \t"), True
            if line[:1] == "{" and line[-1] == "}":
                row = _sparse_row(line[1:-1], unlisted)
            else:
                row = _values(line)
                if row[len(attributes) :] == [""]:  # a trailing comma
                    row.pop()
            if len(row) != len(attributes):
                raise _Fault(f"does not have one value for each of the {len(attributes):,} attributes")
            for index, values in allowed:
                if row[index] not in values:
                    raise _Fault(f"has {quoted(row[index])}, which {attributes[index].name} does not list")
            yield self.number, row

    def table(self) -> Table:
        name, attributes = self._text.name, list(self._attributes())
        if not attributes:
            raise InputError(f"{name} declares no attribute.")
        most = self._text.last - self.number
        limits.check_shape(name, most, len(attributes))
        numbers = np.empty((len(attributes), most))
        builders = [
            ColumnBuilder(row, ".", each.verbatim) for row, each in zip(numbers, attributes, strict=True)
        ]
        lines = add_rows(builders, self._rows(attributes), self._text.last)
        named = zip(builders, unique_names(each.name for each in attributes), attributes, strict=True)
        columns = tuple(builder.column(title, len(lines), each.role) for builder, title, each in named)
        nominal = [each.name for each in columns if each.declared == "category"]
        # Weka takes the last attribute for the class.
        last = [columns[-1].name] if columns[-1].declared == "category" else []
        marked = [each for each in nominal if each.casefold() in LABEL_NAMES] or last
        notes = (f"Warning: the weights of the rows in {name} are not used.",) if self._has_weights else ()
        return Table(
            name, "ARFF", columns, lines=np.array(lines), unit="line", marked=tuple(marked), notes=notes
        )


def _values(text: str) -> list[str]:
    """Cut at commas, or else at blanks. Not at both: some programs leave a value with a blank unquoted."""
    return list(map(_value, _split(text) if _TO_COMMA.match(text) else _TOKEN.findall(text)))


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
    return _ESCAPE.sub(_unescaped, value[1:-1])


def _value(text: str) -> str:
    return "" if text.strip() == "?" else _unquoted(text)


def _unescaped(escape: re.Match[str]) -> str:
    octal, hexadecimal, letter = escape.groups()
    if letter:
        return " " if letter in "nrt" else letter
    return chr(int(octal, 8) if octal else int(hexadecimal, 16))


def _sparse_row(text: str, unlisted: list[str]) -> list[str]:
    row = unlisted.copy()
    for part in _split(text) if text.strip() else ():
        pair = _PAIR.fullmatch(part.strip())
        if not pair or int(pair[1]) >= len(row):
            raise _Fault("is not a list of an attribute's number, from 0, and its value")
        row[int(pair[1])] = _value(pair[2])
    return row
