"""NumPy's .npy and .npz. Nothing is ever unpickled."""

import io
import math
import zipfile
from collections.abc import Iterator
from typing import IO

import numpy as np

from core.base.errors import InputError
from core.data import limits
from core.data.formats.content import Content, damage_reported
from core.data.formats.packing import ZIP, files_in
from core.data.formats.variables import Array, check_array, dense, table_of
from core.data.read_settings import Layout
from core.data.table import Table

_MAGIC = b"\x93NUMPY"


def recognises(content: Content) -> bool:
    # A zip file starts with its first member's name.
    length = int.from_bytes(content.data[26:28], "little")
    return content.data.startswith(_MAGIC) or (
        content.data.startswith(ZIP) and content.data[30 : 30 + length].endswith(b".npy")
    )


def read(content: Content, layout: Layout) -> Table:
    return table_of(content.name, "NumPy", variables(content), layout)


def variables(content: Content) -> dict[str, Array]:
    arrays: dict[str, Array] = {}
    with damage_reported(content.name, "a NumPy file"):
        for name, file in _members(content):
            array = _load(content.name, name, file)
            fields = {field: array[field] for field in array.dtype.names or ()} or {name: array}
            for key, each in fields.items():
                arrays[key] = np.char.decode(each, "utf-8", "replace") if each.dtype.kind == "S" else each
            check_array(content.name, (sum(each.size for each in arrays.values()),))
        if {"format", "shape", "data"} <= arrays.keys():
            arrays = {"matrix": _sparse_matrix(content, arrays["shape"])}
    return arrays


def _sparse_matrix(content: Content, shape: Array) -> Array:
    """The arrays that `scipy.sparse.save_npz` writes are the parts of one."""
    from scipy.sparse import load_npz

    check_array(content.name, tuple(shape.tolist()))
    return dense(content.name, load_npz(io.BytesIO(content.data)))


def _members(content: Content) -> Iterator[tuple[str, IO[bytes]]]:
    if content.data.startswith(_MAGIC):
        yield "array", io.BytesIO(content.data)
        return
    with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
        limits.check_bytes(content.name, sum(member.file_size for member in archive.infolist()))
        for member in files_in(archive):
            if member.endswith(".npy"):
                with archive.open(member) as file:
                    yield member.removesuffix(".npy"), file


def _load(file_name: str, name: str, file: IO[bytes]) -> Array:
    format = np.lib.format
    read_header = (
        format.read_array_header_1_0 if format.read_magic(file)[0] == 1 else format.read_array_header_2_0
    )
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise InputError(
            f"{file_name} holds pickled Python objects ({name}), which could run code and are never loaded. "
            "Save arrays of numbers or strings instead, as in y.astype(str)."
        )
    check_array(file_name, shape)
    limits.check_bytes(file_name, math.prod(shape) * dtype.itemsize)
    file.seek(0)
    return format.read_array(file, allow_pickle=False)
