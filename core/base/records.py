"""Reaching into nested frozen records by a dotted path, such as "boosting.rounds"."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any


def with_value(record: Any, path: str, value: object) -> Any:
    name, _, rest = path.partition(".")
    return replace(record, **{name: with_value(getattr(record, name), rest, value) if rest else value})


def leaves(record: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each path that does not lead to a further record, with its value."""
    for field in fields(record):
        value = getattr(record, field.name)
        if is_dataclass(value):
            yield from leaves(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, value
