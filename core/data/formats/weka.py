"""Weka's ARFF, dense or sparse."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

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
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.*)", re.IGNORECASE)
_VALUE = rf"\s*+(?:{_QUOTED}|[^\s,'\"{{}}]*+)\s*+"
_NOMINAL = re.compile(rf"(\{{{_VALUE}(?:,{_VALUE})*+\}})\s*(?:%.*)?")
_TYPES = {"numeric": "numeric", "real": "numeric", "integer": "numeric", "string": "string", "date": "string"}
_BLOCK_CELLS = 500_000


def recognises(content: Content) -> bool:
    return bool(_START.match(content.data))


class _Feed:
    """Hands the lines to liac-arff, and knows which one it is at."""

    def __init__(self, text: TextLines) -> None:
        self.text, self.number, self.line = text, 0, ""

    def __iter__(self) -> Iterator[str]:
        yield "@relation table"
        for line in self.text.lines_from(1):
            self.number, self.line = self.number + 1, line.strip()
            if self.line[:9].lower() != "@relation":
                yield self._attribute() if self.line[:10].lower() == "@attribute" else self.line

    def _attribute(self) -> str:
        """The library cuts the decimals off "integer", lacks "date", and hangs on a malformed list."""
        match = _ATTRIBUTE.fullmatch(self.line)
        nominal = match and _NOMINAL.fullmatch(match[2])
        kind = nominal[1] if nominal else match and _TYPES.get(re.split(r"\W", match[2].lower())[0])
        if not (match and kind):
            raise self.error("is no attribute of a known type: numeric, string, date or a list in braces")
        return f"@attribute {match[1]} {kind}"

    def error(self, fault: str) -> InputError:
        return InputError(f"In {self.text.name}, line {self.number} {fault}: {quoted(self.line)}.")


def read(content: Content, layout: Layout, progress: Progress) -> Table:
    import arff

    feed = _Feed(TextLines(content.name, content.data))
    faults = {
        arff.BadDataFormat: "does not have one value for each attribute",
        arff.BadNominalValue: "has a value that its attribute does not list",
        arff.BadNumericalValue: "has a word where its attribute is numeric",
        arff.BadAttributeName: "repeats an attribute's name",
    }
    try:
        return _table(content, feed, arff.load(feed, return_type=arff.DENSE_GEN), progress)
    except InputError:
        raise
    except (arff.ArffException, ValueError, TypeError, IndexError, NameError, csv.Error) as error:
        raise feed.error(faults.get(type(error), "is not valid ARFF, or @data is missing")) from None


def _table(content: Content, feed: _Feed, parsed: dict[str, Any], progress: Progress) -> Table:
    attributes, most = parsed["attributes"], feed.text.last - feed.number
    limits.check_shape(content.name, most, len(attributes))
    builders = [ColumnBuilder(row) for row in np.empty((len(attributes), most))]
    rows = ((feed.number, *row) for row in parsed["data"])
    lines: list[int] = []
    while block := list(islice(rows, max(_BLOCK_CELLS // len(attributes), 100))):
        numbers, *cells = zip(*block, strict=True)
        for builder, column in zip(builders, cells, strict=True):
            builder.add(len(lines), column)
        lines += numbers
        progress(f"Reading {content.name}", feed.number / feed.text.last)
    names = unique_names(name for name, _ in attributes)
    roles = [_role(kind) for _, kind in attributes]
    columns = tuple(
        each.column(name, len(lines), role) for each, name, role in zip(builders, names, roles, strict=True)
    )
    # Weka takes the last attribute for the class.
    nominal = [name for name, role in zip(names, roles, strict=True) if role == "category"]
    marked = [name for name in nominal if name.casefold() in LABEL_NAMES] or nominal[-1:] * (
        roles[-1] == "category"
    )
    used = Layout(content.encoding)
    return Table(content.name, "ARFF", columns, True, used, np.array(lines), "line", tuple(marked))


def _role(kind: object) -> Role | None:
    return "category" if isinstance(kind, list) else None
