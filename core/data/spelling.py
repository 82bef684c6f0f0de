"""One spelling for each value of a column."""

from collections.abc import Sequence
from dataclasses import replace

from core.data.cells import quoted, spelling_key
from core.data.kinds import MOST_VALUES
from core.data.read_settings import ReadSettings
from core.data.table import Column, Table


def unified(table: Table, settings: ReadSettings) -> tuple[Table, dict[int, str]]:
    """Words that differ only in case, spaces or a final full stop take the commonest form. With notes."""
    columns, notes = list(table.columns), {}
    for index, column in enumerate(columns):
        free_text = len(column.words) > max(MOST_VALUES, table.rows // 2)
        if column.words and not (settings.keep_spelling or free_text or column.declared == "category"):
            words = _commonest_forms(column)
            changed = next(
                ((old, new) for old, new in zip(column.words, words, strict=True) if old != new), None
            )
            if changed:
                columns[index] = column.respelled(words)
                notes[index] = (
                    f"In {column.name}, values that differ only in case, spaces or a final full stop "
                    f"count as one, such as {quoted(changed[0])} and {quoted(changed[1])}."
                )
    return replace(table, columns=tuple(columns)) if notes else table, notes


def _commonest_forms(column: Column) -> list[str]:
    ranked = sorted(zip(-column.word_counts, map(len, column.words), column.words, strict=True), reverse=True)
    best = {spelling_key(word): word for *_, word in ranked}
    return [best[spelling_key(word)] for word in column.words]


def match_values(values: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """Each value's place in `known`: spelled exactly so, or else alike in only one way."""
    exact = {value: index for index, value in enumerate(known)}
    alike: dict[str, int | None] = {}
    if not exact.keys() >= set(values):
        for index, key in enumerate(map(spelling_key, known)):
            alike[key] = None if key in alike else index
    return [exact[value] if value in exact else alike.get(spelling_key(value)) for value in values]
