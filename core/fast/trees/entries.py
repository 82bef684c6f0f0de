"""The tree kernels that Python calls, and the types of their arguments."""

# numba is only partly annotated.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types

from core.base.numeric import Bools, Floats, Ints
from core.fast.arrays import Records
from core.fast.trees.arrays import (
    NO_DESCENT,
    NODE,
    ROUND,
    Binned,
    Descent,
    Settings,
    Unsigned,
    Work,
    empty_binned,
    empty_work,
)
from core.fast.trees.binning import cut_features, list_bins
from core.fast.trees.descent import descend
from core.fast.trees.growth import send_down


class TreeKernels(NamedTuple):
    cut_features: Callable[[Binned, int, Floats, Ints, int], bool]
    list_bins: Callable[[Binned, Ints, Bools], None]
    send_down: Callable[[Floats, Records, Ints, Unsigned], None]
    descend: Callable[[Binned, Work, Settings, Descent, Records, Records, Bools], int]


def _send_down(X: Floats, nodes: Records, node_of: Ints, moving: Unsigned) -> None:
    send_down(X, nodes, node_of, moving)


def entries() -> list[tuple[Callable[..., Any], tuple[Any, ...]]]:
    example, flag = empty_binned(np.zeros((1, 1))), types.boolean[::1]
    any_matrix = types.Array(types.float64, 2, "A", readonly=True, aligned=False)
    data = types.NamedTuple([any_matrix, *map(numba.typeof, example[1:])], Binned)
    work = numba.typeof(empty_work(example, 1, 1, 1))
    settings = numba.typeof(Settings(0, 0, 0, 0.0))
    run = types.NamedTuple(
        [
            any_matrix if name == "test_X" else numba.typeof(value)
            for name, value in NO_DESCENT._asdict().items()
        ],
        Descent,
    )
    columns = types.Array(types.float64, 2, "C", readonly=True, aligned=False)
    nodes, rounds = numba.from_dtype(NODE)[::1], numba.from_dtype(ROUND)[::1]
    return [
        (cut_features, (data, types.intp, columns, types.intp[:, ::1], types.intp)),
        (list_bins, (data, types.int32[::1], flag)),
        (_send_down, (any_matrix, nodes, types.int32[::1], types.uint32[::1])),
        (descend, (data, work, settings, run, nodes, rounds, flag)),
    ]
