"""The criteria that have a compiled twin, and the search by one of them. Nothing here imports numba."""

from typing import TYPE_CHECKING

import numpy as np

from core.base.numeric import Floats
from core.fast.arrays import empty_search
from core.fast.layout import laid_out
from core.model import criterion as plain
from core.model.sample import Sample
from core.process.progress import report

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

# A kernel knows each by its place here. The first two take a pair of columns, the others one per class.
CRITERIA = plain.ROOT_PRODUCT, plain.SQUARES, plain.CLASS_ERROR, plain.HAMMING
ROOT_PRODUCT, SQUARES, CLASS_ERROR, HAMMING = range(len(CRITERIA))

_CELLS_BETWEEN_REPORTS = 1 << 22


def best_split(
    kernels: "Kernels", criterion: plain.Criterion, sample: Sample, columns: Floats
) -> tuple[int, float, Floats]:
    layout, drawn, twin = laid_out(kernels, sample.problem), sample.drawn, CRITERIA.index(criterion)
    paired = twin <= SQUARES
    if len(columns) != len(drawn) or (paired and columns.shape[1] != 2):  # the kernel checks nothing
        raise ValueError(f"Columns of shape {columns.shape} do not fit this criterion on {len(drawn)} rows.")
    search = empty_search(layout, int(np.count_nonzero(drawn)), columns.shape[1], paired)
    quota = _CELLS_BETWEEN_REPORTS // columns.size + 1
    while not kernels.search_on(twin, layout, drawn, columns, search, quota):
        report()
    return int(search.state["feature"][0]), float(search.state["threshold"][0]), search.sides
