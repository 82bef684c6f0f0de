"""LIBSVM: a label, then index:value for the features that are not 0."""

import io
import re
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.data import limits
from core.data.cells import quoted
from core.data.formats.content import Content
from core.data.formats.text_lines import TextLines
from core.data.read_settings import Layout
from core.data.table import Column, Table
from core.process.progress import report

_EXAMPLE = re.compile(r"\s*[-+.\d]\S*+(?:\s+qid:\d+)?(?:\s+\d+:[^\s:,;]+)*+\s*")
_BLOCK_BYTES = 1 << 22


def recognises(content: Content) -> bool:
    lines = [line.partition("#")[0] for line in TextLines(content.name, content.data).top()[:200]]
    lines = [line for line in lines if len(line.split()) > 1]
    return 2 * sum(bool(_EXAMPLE.fullmatch(line)) for line in lines) > len(lines)


def read(content: Content, layout: Layout) -> Table:
    name, stream = content.name, io.BytesIO(content.data)
    blocks, numbers, lines_read, width = [], [], 0, 0
    while lines := stream.readlines(_BLOCK_BYTES):
        blocks.append(_parse(name, lines, lines_read + 1))
        numbers += [lines_read + at for at, line in enumerate(lines, 1) if line.partition(b"#")[0].strip()]
        lines_read, width = lines_read + len(lines), max(width, blocks[-1][0].shape[1])
        limits.check_shape(name, len(numbers), width - 1)
        report(f"Reading {name}", stream.tell() / len(content.data))
    values, done = np.zeros((width, len(numbers))), 0
    for X, _ in blocks:
        values[: X.shape[1], done : done + X.shape[0]] = X.T.toarray()
        done += X.shape[0]
    # Named by the file's own indices, so that a test set lines up whether or not it uses index 0.
    start = 0 if any((X.indices == 0).any() for X, _ in blocks) else 1
    features = (Column(f"feature {index}", values[index], declared="number") for index in range(start, width))
    columns = (Column("label", np.concatenate([y for _, y in blocks])), *features)
    return Table(name, "LIBSVM", columns, True, Layout(), np.array(numbers), "line", ("label",), sparse=True)


def _parse(name: str, lines: list[bytes], first: int) -> Any:
    from sklearn.datasets import load_svmlight_file

    try:
        return load_svmlight_file(io.BytesIO(b"".join(lines)), zero_based=True)
    except (ValueError, OverflowError) as error:
        if len(lines) == 1:
            if isinstance(error, OverflowError):
                raise limits.too_large(name, f"billions of columns in line {first}") from None
            raise InputError(
                f"In {name}, line {first} is not a label followed by index:value pairs with rising indices: "
                f"{quoted(lines[0].decode(errors='replace').strip())}."
            ) from None
    # The library does not say where, so halve until one line is left.
    half = len(lines) // 2
    _parse(name, lines[:half], first)
    _parse(name, lines[half:], first + half)
    raise InputError(f"{name} cannot be read as a LIBSVM file.")
