"""Orange's tables: a line of types and a line of flags stand below the names, or prefixes before them."""

import re
from dataclasses import replace
from typing import NamedTuple

from core.data.formats import delimited
from core.data.formats.content import Content
from core.data.formats.heading import TextLine
from core.data.formats.splitting import guess_separator, split
from core.data.formats.text_lines import TextLines
from core.data.missing_values import without_missing
from core.data.read_settings import SEPARATORS, Layout
from core.data.table import Role, Table, unique_names

_TYPES: dict[str, Role] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "number"),
    **dict.fromkeys(("d", "discrete", "categorical"), "category"),
    **dict.fromkeys(("s", "string", "text", "t", "time"), "ignore"),
}
_CLASS = {"class", "c"}
_ASIDE = {"meta", "m", "ignore", "i", "weight", "w"}
_VALUE_LIST = re.compile(r"\S \S")
_PREFIX = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(.+)")
_MISSING = ("~", ".")
_SEARCHED_LINES = 10


class Declarations(NamedTuple):
    layout: Layout
    types: list[str]
    flags: list[set[str]]

    def applied_to(self, table: Table) -> Table:
        types, flags = dict(enumerate(self.types)), dict(enumerate(self.flags))
        columns, marked = [], []
        for index, column in enumerate(without_missing(table, _MISSING).columns):
            kind, words = types.get(index), flags.get(index, set())
            declared = "ignore" if words & _ASIDE else _TYPES.get(kind, "category") if kind else None
            columns.append(replace(column, declared=declared))
            marked += [column.name] if words & _CLASS else []
        warnings = tuple(note for note in table.notes if not note.startswith("Skipped"))  # they were read
        return replace(table, columns=tuple(columns), marked=tuple(marked), notes=warnings)


def without_prefixes(table: Table) -> Table:
    """In a header of one line, cD#outcome is the class, which is discrete."""
    found = [_PREFIX.fullmatch(name) if "#" in name else None for name in table.names]
    prefixes = [each[1] if each else "" for each in found]
    # One name such as C#skills is no evidence.
    if sum(map(bool, prefixes)) < 2 and not any(len(each) == 2 or each == "c" for each in prefixes):
        return table
    names = unique_names(each[2] if each else name for each, name in zip(found, table.names, strict=True))
    columns = tuple(replace(each, name=name) for each, name in zip(table.columns, names, strict=True))
    types = [prefix.strip("cmiw").lower() for prefix in prefixes]
    declared = Declarations(table.layout, types, [set(prefix.strip("CDST")) for prefix in prefixes])
    return declared.applied_to(replace(table, columns=columns))


def declarations_in(lines: list[TextLine], separator: str | None = None) -> Declarations | None:
    """`lines` are the first of a text or a sheet, without the empty ones."""
    if len(lines) > 1 and lines[1].number == lines[0].number + 2:  # the line of types may be empty
        lines = [lines[0], TextLine(lines[0].number + 1, [""]), *lines[1:]]
    for (header, names), (at, types), (below, flags) in zip(lines, lines[1:], lines[2:], strict=False):
        types = [cell.strip() for cell in types]
        if len(names) < 2 or not all(
            not cell or cell in _TYPES or _VALUE_LIST.search(cell) for cell in types
        ):
            continue
        words = {word for cell in flags for word in cell.split()}
        are_flags = all(word in _CLASS | _ASIDE or "=" in word for word in words)
        # Single letters may also be data, so more evidence is needed.
        is_typed = set(types) <= _TYPES.keys() and (separator == "tab" or max(map(len, types)) > 1)
        is_flagged = "class" in words or (not any(types) and not words.isdisjoint(("meta", "ignore")))
        if are_flags and (is_flagged or (is_typed and "" in flags)):
            layout = Layout(separator=separator, header=header, first_row=below + 1)
            return Declarations(layout, types, [set(cell.split()) for cell in flags])
        if is_typed and below > at + 1 and len(types) == len(names):  # the line of flags is empty
            return Declarations(Layout(separator=separator, header=header, first_row=below), types, [])
    return None


def _find(content: Content) -> Declarations | None:
    top = TextLines(content.name, content.data).top()[:_SEARCHED_LINES]
    separator = guess_separator([line[:2000] for line in top])
    lines = [
        TextLine(at, split(line, SEPARATORS[separator])) for at, line in enumerate(top, 1) if line.strip()
    ]
    return declarations_in(lines, separator)


def recognises(content: Content) -> bool:
    return _find(content) is not None


def read(content: Content, layout: Layout) -> Table:
    found = _find(content)
    assert found
    table = delimited.read(content, replace(found.layout, decimal=layout.decimal))
    used = Layout(decimal=table.layout.decimal)
    return replace(found.applied_to(table), format="Orange", layout=used)
