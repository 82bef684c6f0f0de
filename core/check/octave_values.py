"""Values between Python and a .mat file, such that what MATLAB code returns goes back to it as it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class OctaveObject:
    """What stays in Octave, such as a function handle or an instance of a class."""

    number: float
    kind: str


@dataclass
class MatlabValues:
    """Numbers are floats, vectors have one axis, structs are dicts, and cells and struct arrays are lists."""

    _structs_in_arrays: bool = False  # the code has been seen to keep them so, and not in cells
    _kept: list[object] = field(default_factory=list)

    def to_matlab(self, value: Any, column: bool = False) -> Any:
        """`column` is for a vector that did not come from MATLAB."""
        if isinstance(value, OctaveObject):
            return {"boostgui_octave": value.number}
        if isinstance(value, str):
            return value
        if value is None:
            return np.zeros((0, 0))
        if isinstance(value, Mapping):
            return {str(name): self.to_matlab(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return self._sequence(value)
        if isinstance(value, np.ndarray | np.number | np.bool_ | int | float):
            array = np.asarray(value)
            if array.dtype == object:
                return cell([self.to_matlab(each) for each in array.flat]).reshape(array.shape)
            if array.ndim == 1:
                column = dict(array.dtype.metadata or {"column": column}).get("column", column)
                array = array[:, None] if column else array[None]
            # MATLAB's integers would round every product.
            return array if array.dtype.kind == "b" else np.array(array, float)
        self._kept.append(value)
        return {"boostgui_python": float(len(self._kept) - 1)}

    def _sequence(self, values: list[Any] | tuple[Any, ...]) -> Any:
        if values and not isinstance(values, _Cell) and all(isinstance(each, int | float) for each in values):
            return self.to_matlab(np.array(values))
        items = [self.to_matlab(each) for each in values]
        fields = {tuple(each) if isinstance(each, dict) else () for each in items}
        if isinstance(values, _Cell) or not (self._structs_in_arrays and len(fields) == 1 and all(fields)):
            return cell(items)
        array = np.empty((1, len(items)), [(name, object) for name in items[0]])
        for index, item in enumerate(items):
            array[0, index] = tuple(item.values())
        return array

    def from_matlab(self, value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        if names := value.dtype.names:
            structs = [
                self._struct({name: self.from_matlab(each[name]) for name in names}) for each in value.flat
            ]
            self._structs_in_arrays |= len(structs) > 1
            return structs[0] if len(structs) == 1 else structs
        if value.dtype.kind == "U":
            return "".join(value.flat)
        is_vector = value.ndim == 2 and min(value.shape) <= 1
        if value.dtype == object:
            items = [self.from_matlab(each) for each in value.flat]
            return _Cell(items) if is_vector else cell(items).reshape(value.shape)
        if value.size == 1:
            return value.item()
        if is_vector:
            return value.ravel().view(np.dtype(value.dtype.str, metadata={"column": value.shape[1] == 1}))
        return value

    def _struct(self, fields: dict[str, Any]) -> object:
        if "boostgui_octave" in fields:
            return OctaveObject(fields["boostgui_octave"], fields["kind"])
        if fields.get("boostgui_python").__class__ is float:
            return self._kept[int(fields["boostgui_python"])]
        return fields


def shaped_like(value: Any, usual: Any) -> Any:
    """MATLAB cannot tell a list of one round from that round. A result for several rounds can."""
    if isinstance(value, dict) and isinstance(usual, dict):
        return {name: shaped_like(each, usual.get(name)) for name, each in value.items()}
    if isinstance(value, dict) and isinstance(usual, list):
        return [value]
    if isinstance(usual, np.ndarray) and isinstance(value, int | float):
        return np.array([value], usual.dtype)
    if isinstance(usual, np.ndarray) and isinstance(value, np.ndarray) and value.ndim < usual.ndim:
        return value[:, None] if (value.dtype.metadata or {}).get("column") else value[None]
    return value


class _Cell(list[Any]):
    """A list that goes back as a cell, whatever it holds."""

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return _Cell(found) if isinstance(index, slice) else found


def cell(items: list[Any]) -> np.ndarray[Any, Any]:
    array = np.empty((1, len(items)), object)
    for index, item in enumerate(items):
        array[0, index] = item
    return array
