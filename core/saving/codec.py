"""Frozen records to JSON-able data and back, driven by their fields and types."""

import json
import math
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from core.base.errors import InputError
from core.base.validate import MAX_COUNT
from core.base.wording import shorten
from core.rules.settings import DEFAULT, Boosting, all_options
from core.saving.validation import CHECKS

Record = TypeVar("Record")

# Strict JSON has no such number, and a constant stump's threshold is the only place for one.
_MINUS_INFINITY = "-inf"
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "a text"}


def to_data(value: Any) -> Any:
    """Every field is written, so that a later change of a default cannot change what was saved."""
    if isinstance(value, Boosting):
        named = {name: getattr(value, name, DEFAULT) for name in _field_kinds(Boosting)}
        return named | dict(value.options)
    if is_dataclass(value):
        return {field.name: to_data(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_data(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [to_data(each) for each in value]
    plain = value.item() if hasattr(value, "item") else value  # numpy's scalars
    return _MINUS_INFINITY if plain == -math.inf else plain


def from_data(kind: type[Record], data: object, base: Record | None = None, where: str = "") -> Record:
    """A field left out keeps its value in `base`, or else its default. `where` names it in messages."""
    record: Record = _read(kind, data, base, where)
    return record


def _read(kind: Any, data: Any, base: Any, where: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return data
    if origin in (UnionType, Union):
        return _either(parts, data, base, where)
    if origin is tuple:
        return _tuple(parts, data, where)
    if origin in (dict, Mapping):
        entries = _object(data, where).items()
        return {key: _read(parts[1], each, None, f"{where}.{shorten(key)}") for key, each in entries}
    if is_dataclass(kind):
        return _record(kind, _object(data, where), base, where)
    return _scalar(kind, data, where)


def _either(kinds: tuple[Any, ...], data: Any, base: Any, where: str) -> Any:
    if data is None and NoneType in kinds:
        return None
    *others, last = (kind for kind in kinds if kind is not NoneType)
    fitting = (kind for kind in others if isinstance(data, kind if kind in _WANTED else list | dict))
    return _read(next(fitting, last), data, base, where)


def _tuple(kinds: tuple[Any, ...], data: Any, where: str) -> tuple[Any, ...]:
    if not isinstance(data, list):
        raise _wrong(where, "a list", data)
    if kinds[-1] is Ellipsis:
        kinds = kinds[:1] * len(data)
    elif len(data) != len(kinds):
        raise _wrong(where, f"a list of {len(kinds)} values", data)
    return tuple(_read(kinds[index], each, None, f"{where}[{index}]") for index, each in enumerate(data))


def _record(kind: Any, data: dict[str, Any], base: Any, where: str) -> Any:
    kinds, start = _field_kinds(kind), f"{where}." if where else ""
    if unknown := [name for name in data if name not in kinds]:
        raise InputError(
            f"There is no setting {start}{shorten(unknown[0])}. Known are: {', '.join(kinds)}. "
            "If it is no slip, the file needs a newer boostgui."
        )
    for field in fields(kind) if kind is not Boosting else ():
        if base is None and field.name not in data and field.default is field.default_factory is MISSING:
            raise InputError(f"{start}{field.name} is missing.")
    values = {
        name: _read(kinds[name], each, getattr(base, name, None), start + name) for name, each in data.items()
    }
    try:
        record = kind(**values) if base is None else replace(base, **values)
        if check := CHECKS.get(kind):
            check(record)
    except InputError as error:
        raise InputError(f"In {where}: {error}" if where else str(error)) from None
    return record


def _field_kinds(kind: Any) -> dict[str, Any]:
    """A rule's options stand beside the other settings of boosting, and check themselves."""
    kinds = _declared_kinds(kind)
    if kind is not Boosting:
        return kinds
    return {name: each for name, each in kinds.items() if name != "options"} | dict.fromkeys(
        all_options(), Any
    )


@cache
def _declared_kinds(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _scalar(kind: type, data: Any, where: str) -> Any:
    if kind is float and data == _MINUS_INFINITY and where.endswith(".threshold"):
        return -math.inf
    if kind is float and type(data) in (int, float) and abs(data) < 2**1024 - 2**970:
        return float(data)
    if kind is float or type(data) is not kind:
        raise _wrong(where, _WANTED[kind], data)
    if type(data) is int and abs(data) > MAX_COUNT:
        raise _wrong(where, f"within ±{MAX_COUNT:,}", data)
    return data


def _object(data: Any, where: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _wrong(where, "a group of settings in { }", data)
    return data


def _wrong(where: str, wanted: str, data: object) -> InputError:
    return InputError(f"{where or 'The content'} must be {wanted}, not {shorten(json.dumps(data), 40)}.")
