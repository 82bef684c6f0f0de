"""Finding one's way in what someone's code returns: tuples, dicts, arrays and objects, nested anyhow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from core.base.numeric import Floats

Route = tuple[Any, ...]  # keys, indices and attributes, from the outside in

MODULE_PREFIX = "_student_"  # their files are often named core.py or numpy.py
_MOST_FIELDS = 16


def is_students(module: str) -> bool:
    return module.startswith(MODULE_PREFIX)


def is_theirs(value: Any) -> bool:
    return any(is_students(kind.__module__) for kind in type(value).__mro__)


def fields(value: Any) -> dict[Any, Any]:
    """Of a record. A long list or array is none."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, np.ndarray):
        flat = value.ndim and value.size == max(value.shape) <= _MOST_FIELDS
        return dict(enumerate(np.asarray(value).ravel())) if flat else {}
    if isinstance(value, tuple | list):
        return dict(enumerate(value)) if len(value) <= _MOST_FIELDS else {}
    if (is_theirs(value) or isinstance(value, SimpleNamespace)) and not isinstance(value, ModuleType):
        slots = getattr(value, "__slots__", ())
        return {name: getattr(value, name, None) for name in slots} | getattr(value, "__dict__", {})
    return {}


def at(value: Any, route: Route) -> Any:
    """Raises LookupError where there is no such part."""
    for step in route:
        value = value[step] if type(value) in (tuple, list) and type(step) is int else fields(value)[step]
    return value


def walk(value: Any, depth: int, *, into_lists: bool = True) -> Iterator[tuple[Route, Any]]:
    """The value and its parts, the outermost first."""
    level: list[tuple[Route, Any]] = [((), value)]
    for _ in range(depth + 1):
        yield from (each for each in level if each[1] is not None)
        level = [
            ((*route, key), part)
            for route, whole in level
            if into_lists or not _is_series(whole)
            for key, part in fields(whole).items()
        ]


def numbers(value: Any) -> Floats | None:
    """A number, or a row or column of them, as a flat array."""
    if value is None or isinstance(value, str | Mapping) or is_theirs(value):
        return None
    try:
        array = np.asarray(list(value) if isinstance(value, Iterator) else value)
        if (
            array.dtype.kind in "biufO"
            and not (array.dtype == object and None in array.ravel().tolist())
            and array.size in (0, max(array.shape, default=1))
        ):
            return array.astype(np.float64).ravel()
    except (TypeError, ValueError, OverflowError):
        pass
    return None


@dataclass(frozen=True)
class RoundList:
    """Where a model keeps a record for each round."""

    route: Route
    keys: tuple[Any, ...] = ()  # of lists side by side, each with one field of the records
    across: bool = False  # an array with a column per round

    def records(self, model: Any) -> list[Any]:
        value = at(model, self.route)
        if not self.keys:
            return _entries(value.T if self.across else value)
        rows = zip(*(_entries(at(value, (key,))) for key in self.keys), strict=False)
        named = isinstance(self.keys[0], str)
        return [dict(zip(self.keys, row, strict=True)) if named else row for row in rows]


def round_lists(short: Any, long: Any, others: tuple[int, ...]) -> list[RoundList]:
    """Given two models with different rounds. `others` are the lengths that rows and features have."""

    def counts(series: RoundList) -> bool:
        try:
            few, many = len(series.records(short)), len(series.records(long))
        except (LookupError, TypeError, AttributeError):
            return False
        return few < many or (few == many and many not in (2, 3, *others))

    found: list[RoundList] = []
    for route, value in walk(long, 3, into_lists=False):
        if _is_series(value) or (route and isinstance(value, tuple) and len(value) > 5):
            ways = (False, True) if isinstance(value, np.ndarray) and value.ndim == 2 else (False,)
            found += [each for across in ways if counts(each := RoundList(route, (), across))]
    for parent in dict.fromkeys(each.route[:-1] for each in found):
        keys = tuple(each.route[-1] for each in found if each.route[:-1] == parent and not each.across)
        found += [RoundList(parent, keys)] * (parent != () and len(keys) > 2)
    return found


def _is_series(value: Any) -> bool:
    if isinstance(value, Mapping):
        return bool(value) and all(isinstance(key, int | np.integer) for key in value)
    if isinstance(value, list):  # but [alphas, stumps] is a record
        return not (1 < len(value) < 6 and all(_is_series(each) and len(each) > 5 for each in value))
    return bool(getattr(value, "ndim", 0))


def _entries(series: Any) -> list[Any]:
    if hasattr(series, "to_dict") and np.ndim(series) == 2:
        return list(series.to_dict("records"))
    entries = series.values() if isinstance(series, Mapping) else series
    return [
        each
        for each in (np.asarray(entries) if isinstance(entries, np.matrix) else entries)
        if each is not None
    ]
