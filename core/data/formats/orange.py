"""Orange's .tab: tab-separated, with a line of types and a line of flags below the names."""

import re
from dataclasses import replace

from core.data.formats import delimited
from core.data.formats.content import Content
from core.data.formats.text_lines import TextLines
from core.data.progress import Progress
from core.data.read_settings import Layout
from core.data.table import Role, Table

_TYPES: dict[str, Role] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), "number"),
    **dict.fromkeys(("d", "discrete", "categorical"), "category"),
    **dict.fromkeys(("s", "string", "text", "t", "time"), "ignore"),
}
_CLASS = {"class", "c"}
_ASIDE = {"meta", "m", "ignore", "i", "weight", "w"}
_VALUE_LIST = re.compile(r"\S \S")


def _declarations(content: Content) -> tuple[list[str], list[set[str]]]:
    _, types, flags = [*TextLines(content.name, content.data).top(), "", "", ""][:3]
    return [cell.strip() for cell in types.split("\t")], [set(cell.split()) for cell in flags.split("\t")]


def recognises(content: Content) -> bool:
    types, flags = _declarations(content)
    words = set().union(*flags)
    return (
        len(types) > 1
        and all(not cell or cell in _TYPES or _VALUE_LIST.search(cell) for cell in types)
        and all(word in _CLASS | _ASIDE or "=" in word for word in words)
        and ("class" in words or (any(cell in _TYPES for cell in types) and not all(flags)))
    )


def read(content: Content, layout: Layout, progress: Progress) -> Table:
    fixed = replace(layout, separator="tab", header=1, first_row=4)
    table = delimited.read(content, fixed, progress)
    types, flags = _declarations(content)
    columns, marked = list(table.columns), []
    for index, column in enumerate(table.columns):
        kind, words = (types[index : index + 1] or [""])[0], (flags[index : index + 1] or [set()])[0]
        declared = "ignore" if words & _ASIDE else _TYPES.get(kind, "category") if kind else None
        columns[index] = replace(column, declared=declared)
        marked += [column.name] if words & _CLASS else []
    used = Layout(content.encoding, decimal=table.layout.decimal)
    return replace(
        table, format="Orange", columns=tuple(columns), marked=tuple(marked), layout=used, notes=()
    )
