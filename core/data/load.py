"""From a DataSource to its Dataset."""

import os
import re
from collections.abc import Callable
from dataclasses import replace

from core.base.errors import InputError
from core.data.builtin import BUILT_IN
from core.data.dataset import Dataset
from core.data.points import point_set
from core.data.read_settings import ReadSettings
from core.data.source import FILE_FIELDS, PAINTED, PASTED, DataSource


def load(source: DataSource) -> Dataset:
    if source.name == PAINTED:
        return source.applied_to(point_set(PAINTED, source.points))
    if source.name in BUILT_IN and source.read == ReadSettings() and not files_of(source):
        return source.applied_to(BUILT_IN[source.name].load(source.name, source.toy))
    if is_file(source.name) and re.fullmatch(r"[\w-]*", source.name) and not os.path.lexists(source.name):
        raise InputError(
            f"There is no file and no data set named {source.name!r}. Built in are: {', '.join(BUILT_IN)}."
        )
    # Imported here, since the window opens on built-in data.
    from core.data.inspection import inspect

    found = inspect(source)
    if found.dataset is None:
        raise InputError(found.problem)
    return found.dataset


def is_file(name: str) -> bool:
    return name not in BUILT_IN and name not in (PAINTED, PASTED)


def is_own(source: DataSource) -> bool:
    """A user's table."""
    return is_file(source.name) or source.name == PASTED


def files_of(source: DataSource) -> tuple[str, ...]:
    return tuple(_file_fields(source).values())


def with_files(source: DataSource, change: Callable[[str], str]) -> DataSource:
    """Rewrite every path that the source names."""
    changed = {field: change(path) for field, path in _file_fields(source).items()}
    if "name" in changed and not is_file(changed["name"]):
        changed["name"] = f"./{changed['name']}"
    return replace(source, **changed)  # type: ignore[arg-type]


def _file_fields(source: DataSource) -> dict[str, str]:
    paths = {field: getattr(source, field) for field in FILE_FIELDS}
    return {
        field: path
        for field, path in paths.items()
        if path is not None and (field != "name" or is_file(path))
    }
