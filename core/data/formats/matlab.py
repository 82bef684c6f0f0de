"""MATLAB's .mat: up to version 7 through SciPy, and 7.3, which is HDF5, through h5py."""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from core.data.formats.content import Content, damage_reported
from core.data.formats.variables import Array, check_array, dense, table_of
from core.data.read_settings import Layout
from core.data.table import Table

_HDF5 = b"\x89HDF\r\n\x1a\n"
# Version 4 has no signature: a type code, two sizes, a complex flag and a short name's length.
_LITTLE_ENDIAN = rb"[\x00-\x34]\0\0\0.{8}[\0\1]\0\0\0[\x02-\x40]\0\0\0"
_BIG_ENDIAN = rb"\0\0(?:\x03[\xe8-\xff]|\x04[\x00-\x1c]).{8}\0\0\0[\0\1]\0\0\0[\x02-\x40]"
_VERSION_4 = re.compile(rb"(?:%b|%b)[A-Za-z]" % (_LITTLE_ENDIAN, _BIG_ENDIAN), re.DOTALL)
_MOST_NESTING = 3
_UNREAD = np.zeros(2, "V1")  # stands for a table, a categorical or the like, so that a note can name it


def recognises(content: Content) -> bool:
    data = content.data
    return data[124:128] in (b"\0\1IM", b"\1\0MI", b"\0\2IM") or bool(_VERSION_4.match(data))


def read(content: Content, layout: Layout) -> Table:
    return table_of(content.name, "MATLAB", variables(content), layout)


def variables(content: Content) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    with damage_reported(content.name, "a MATLAB file"):
        for name, array in (_hdf5 if content.data[512:520] == _HDF5 else _classic)(content):
            arrays[name] = array
            check_array(content.name, (sum(each.size for each in arrays.values()),))
    return arrays


def _classic(content: Content) -> Iterator[tuple[str, Array]]:
    from scipy.io import loadmat, whosmat

    try:
        listing = whosmat(io.BytesIO(content.data))
    except TypeError:  # it cannot list MATLAB's objects, which loadmat passes over
        listing = []
    for _, shape, _ in listing:
        check_array(content.name, shape)
    for name, value in loadmat(io.BytesIO(content.data)).items():
        if not name.startswith("__"):
            yield from _unpack(content.name, name, value)


def _unpack(file: str, name: str, value: Any) -> Iterator[tuple[str, Array]]:
    if hasattr(value, "toarray"):
        yield name, dense(file, value)
    elif type(value) is not np.ndarray:
        yield "a MATLAB object" if name == "None" else name, _UNREAD  # SciPy does not learn its name
    elif value.dtype.names:
        for field in value.dtype.names:
            items = value[field].ravel()
            inner = items[0] if len(items) == 1 else items
            yield from _unpack(file, f"{name}.{field}", inner)
    elif value.dtype.kind == "O" and _are_rows(value):
        yield from _unpack(file, name, np.stack([each.ravel() for each in value.flat]))
    elif value.dtype.kind == "O":
        yield from _cell_array(name, list(value.flat), value.shape)
    elif value.dtype.kind != "U" or value.size > 1:
        yield name, value


def _are_rows(cells: Array) -> bool:
    """Whether a list of cells holds like structs, or vectors of one length, as a loop collects them."""
    if not all(type(each) is np.ndarray for each in cells.flat) or cells.size != max(cells.shape):
        return False
    forms = {(each.shape, each.dtype.names or each.dtype.kind in "iuf") for each in cells.flat}
    (shape, kind), *others = forms or [((), False)]
    return not others and (
        shape == (1, 1) if isinstance(kind, tuple) else kind and min(shape) == 1 < max(shape)
    )


def _cell_array(name: str, items: list[Any], shape: tuple[int, ...]) -> Iterator[tuple[str, Array]]:
    """Only cells that hold one word or number each make a table."""
    if all(isinstance(item, np.ndarray) and item.size <= 1 and item.dtype.kind in "biufU" for item in items):
        cells = [
            None if not item.size else item.item() if item.dtype.kind == "U" else float(item.item())
            for item in items
        ]
        yield name, np.array(cells, object).reshape(shape)
    else:
        yield name, _UNREAD


def _hdf5(content: Content) -> Iterator[tuple[str, Array]]:
    import h5py

    with h5py.File(io.BytesIO(content.data)) as root:
        yield from _hdf5_group(content.name, root, "")


def _hdf5_group(file: str, group: Any, prefix: str) -> Iterator[tuple[str, Array]]:
    import h5py
    from scipy.sparse import csc_array

    for key in group:
        # Links and external storage lead to other files.
        if key.startswith("#") or not isinstance(group.get(key, getlink=True), h5py.HardLink):
            continue
        node, name = group[key], prefix + key
        if "MATLAB_sparse" in node.attrs and "data" in node:
            shape = (int(node.attrs["MATLAB_sparse"]), node["jc"].size - 1)
            check_array(file, shape)
            parts = tuple(_hdf5_array(file, node[part]) for part in ("data", "ir", "jc"))
            yield from _unpack(file, name, csc_array(parts, shape))
        elif isinstance(node, h5py.Group):
            if prefix.count(".") < _MOST_NESTING:
                yield from _hdf5_group(file, node, f"{name}.")
        elif "MATLAB_object_decode" in node.attrs:
            yield name, _UNREAD
        elif h5py.check_ref_dtype(node.dtype):
            references = _hdf5_array(file, node)
            items = [
                _hdf5_array(file, node.file[each]) if isinstance(node.file[each], h5py.Dataset) else None
                for each in references.flat
            ]
            yield from _cell_array(name, items, references.shape)
        else:
            yield from _unpack(file, name, _hdf5_array(file, node))


def _hdf5_array(file: str, node: Any) -> Array:
    if node.attrs.get("MATLAB_empty") or node.external or node.is_virtual:
        return np.zeros(0)
    check_array(file, node.shape)
    array = np.asarray(node[()]).T  # MATLAB stores by column
    if node.attrs.get("MATLAB_class") in (b"char", "char"):
        return np.array(
            [row.astype("<u2").tobytes().decode("utf-16-le", "replace") for row in np.atleast_2d(array)]
        )
    return array
