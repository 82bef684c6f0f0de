"""From the named arrays of a MATLAB, NumPy or R file to a table, its labels and its test set."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.base.errors import InputError
from core.data import limits
from core.data.cells import listed
from core.data.formats.parts import choose_part, naming_parts
from core.data.kinds import is_candidate
from core.data.read_settings import Layout
from core.data.table import Column, Table, column_of, default_name, unique_names

Array = NDArray[Any]

_TRAINING = re.compile(r"train(?:ing)?|trn|tr(?![a-z])", re.IGNORECASE)
_TESTING = re.compile(r"test(?:ing)?|tst|te(?![a-z])|ts(?![a-z])", re.IGNORECASE)
_HELD_OUT = re.compile(r"test|tst|val(?!ue)|^(?:te|ts|cv|dev)$")
_LABELS = re.compile(r"labels?|targets?|class(?:es)?|^y(?!ear)|y$", re.IGNORECASE)
_EXAMPLES = re.compile(r"data|features?|inputs?|images?|^x|x$", re.IGNORECASE)


def check_array(file: str, shape: tuple[int, ...]) -> None:
    if math.prod(shape) > limits.MAX_CELLS:
        raise limits.too_large(file, f"an array of {' × '.join(f'{size:,}' for size in shape)} values")


def dense(file: str, matrix: Any) -> Array:
    """Of a sparse matrix, whose indices SciPy would otherwise trust."""
    check_array(file, matrix.shape)
    if hasattr(matrix, "check_format"):
        matrix.check_format()
    return np.asarray(matrix.toarray())


def table_of(file: str, format: str, arrays: Mapping[str, Array], layout: Layout) -> Table:
    usable = {name: each for name, each in arrays.items() if each.size > 1 and each.dtype.kind in "biufUO"}
    vectors = {name: each.ravel() for name, each in usable.items() if each.size == max(each.shape)}
    matrices = {name: each for name, each in usable.items() if name not in vectors}
    if not usable:
        raise InputError(
            f"{file} holds no matrix of real numbers. Save the examples as a plain matrix and the labels as "
            "a vector, or write a table as CSV."
        )
    tests = {name for name in usable if _training_name(name, usable)}
    choices = matrices or vectors
    labels = {name: _labels_of(name, each, vectors) for name, each in matrices.items()}

    def rank(name: str) -> tuple[bool, bool, bool, int]:
        is_held_out = bool(labels.get(name) and _HELD_OUT.search(_stem(_EXAMPLES, name)))
        return bool(labels.get(name)), name not in tests, not is_held_out, choices[name].size

    guess = max(choices, key=rank)
    parts = tuple(dict.fromkeys((*choices, *_vector_tables(vectors))))
    with naming_parts(parts):
        part = choose_part(file, "variable", parts, layout.part) or guess
        own = labels.get(part, [])
        chosen = {
            name: each for name, each in vectors.items() if name in own or (name in tests) == (part in tests)
        }
        table = _assemble(file, format, part, usable[part], chosen, layout.examples)
        if part in matrices:
            beside = [each for each in table.columns if each.declared == "ignore"]
            named = [each for each in beside if each.name in own]
            free = named or [each for each in beside if not _belongs_elsewhere(each.name, part, labels)]
            likely = [each for each in free if is_candidate(each)] or free
            table = replace(table, marked=tuple(each.name for each in likely))
        partners = {_training_name(name, usable): name for name in tests}
        # Examples to predict come without labels, and are no test set.
        has_test = part in partners and (not table.marked or any(name in partners for name in table.marked))
        test = _test_table(table, part, usable, partners) if has_test else None
    used = {part, *table.names}
    used |= {partners[name] for name in used if test and name in partners}
    unused = [
        name
        for name, each in arrays.items()
        if each.size > 1 and name not in used and not used.issuperset(map(str, each.flat[:2]))  # the titles
    ]
    notes = (f"Not used from {file}: {listed(unused)}.",) if unused else ()
    return replace(table, parts=parts, test=test, notes=notes)


def _stem(role: re.Pattern[str], name: str) -> str:
    """What Xval and yval share. It is empty for the training set."""
    return _without(_TRAINING, role.sub("", name.rpartition(".")[2], count=1))


def _labels_of(name: str, matrix: Array, vectors: Mapping[str, Array]) -> list[str]:
    """The vectors whose names and lengths say that they label this matrix."""
    return [
        other
        for other, each in vectors.items()
        if _LABELS.search(other.rpartition(".")[2])
        and other.rpartition(".")[0] == name.rpartition(".")[0]
        and _stem(_LABELS, other) == _stem(_EXAMPLES, name)
        and each.size in (len(matrix), matrix.shape[-1])
    ]


def _belongs_elsewhere(vector: str, matrix: str, labels: Mapping[str, list[str]]) -> bool:
    """Whether the names contradict this pairing. A plain y may label any matrix of training rows."""
    stem = _stem(_LABELS, vector)
    if stem and any(vector in each for each in labels.values()):
        return True
    is_held_out = bool(_HELD_OUT.search(_stem(_EXAMPLES, matrix)))
    if is_held_out and (_TRAINING.search(vector) or any(vector in each for each in labels.values())):
        return True
    return bool(_LABELS.search(vector) and _HELD_OUT.search(stem)) and not is_held_out


def _vector_tables(vectors: Mapping[str, Array]) -> list[str]:
    """Several vectors of one length are a table of their own, which goes by the name of the first."""
    by_length: dict[int, list[str]] = {}
    for name, each in vectors.items():
        by_length.setdefault(each.size, []).append(name)
    return [names[0] for names in by_length.values() if len(names) > 2]


def _training_name(name: str, arrays: Mapping[str, Array]) -> str | None:
    """Xtrain, or else X, for Xtest."""
    if not _TESTING.search(name):
        return None
    bare = _without(_TESTING, name)
    alike = [other for other in arrays if other != name and _without(_TRAINING, other) == bare]
    return max(alike, key=len, default=None)


def _without(pattern: re.Pattern[str], name: str) -> str:
    return pattern.sub("", name, count=1).replace("_", "").casefold()


def _assemble(
    file: str, format: str, part: str, array: Array, vectors: Mapping[str, Array], examples: str | None
) -> Table:
    beside = {name: array_column(name, each) for name, each in vectors.items()}
    if part in vectors:
        columns = tuple(each for each in beside.values() if len(each.numbers) == array.size)
        limits.check_shape(file, array.size, len(columns))
        return Table(file, format, columns, len(columns) > 1, Layout(part=part))
    examples = examples or _orientation(array, list(beside.values()))
    matrix = np.moveaxis(array, -1, 0) if examples == "columns" else array
    rows, width = len(matrix), matrix[0].size
    limits.check_shape(file, rows, width)
    extra = [each for each in beside.values() if len(each.numbers) == rows]
    titles = next(
        (each.words for each in beside.values() if len(each.words) == len(each.numbers) == width != rows), ()
    )
    names = unique_names([*(titles or map(default_name, range(width))), *(each.name for each in extra)])
    features = map(array_column, names, matrix.reshape(rows, width).T)
    extra = [
        replace(each, name=name, declared="ignore") for each, name in zip(extra, names[width:], strict=True)
    ]
    image = (matrix.shape[1], matrix.shape[2]) if matrix.ndim == 3 else None
    layout = Layout(part=part, examples=examples)
    return Table(file, format, (*features, *extra), bool(titles), layout, image_shape=image)


def _orientation(array: Array, vectors: list[Column]) -> str:
    lengths = {len(each.numbers) for each in vectors if is_candidate(each) and each.distinct < each.filled}
    return "columns" if array.shape[-1] in lengths and len(array) not in lengths else "rows"


def _test_table(
    table: Table, part: str, arrays: Mapping[str, Array], partners: Mapping[str | None, str]
) -> Table:
    """Its vectors take the names of their partners in the training set."""
    vectors = {name: arrays[partners[name]].ravel() for name in table.names if name in partners}
    name = f"{partners[part]} in {table.name}"
    test = _assemble(name, table.format, part, arrays[partners[part]], vectors, table.layout.examples)
    features = [each for each in table.columns if each.declared != "ignore"]
    own = [each for each in test.columns if each.declared != "ignore"]
    if len(own) != len(features):
        raise InputError(f"{name} has {len(own):,} features, but {part} has {len(features):,}.")
    renamed = (replace(each, name=like.name) for each, like in zip(own, features, strict=True))
    return replace(test, columns=(*renamed, *test.columns[len(own) :]), named=table.named)


def array_column(name: str, values: Array) -> Column:
    if values.dtype.kind in "UO":
        return column_of(name, values.tolist())
    with np.errstate(all="ignore"):
        return Column(name, values.astype(np.float64))
