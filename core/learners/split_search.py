"""Which of two identical searches runs: the plain one, until a compiled twin is there."""

import time

import numpy as np

from core.base.numeric import Floats
from core.fast.loader import LOADER
from core.learners import split_costs
from core.model.criterion import Criterion
from core.model.sample import SortedRows


def first_best(criterion: Criterion, rows: SortedRows, columns: Floats) -> tuple[int, int]:
    given = rows.order, rows.no_split, rows.known, np.ascontiguousarray(columns, np.float64)
    if LOADER.kernels and criterion in LOADER.kernels.criteria:
        return LOADER.kernels.first_best(LOADER.kernels.criteria.index(criterion), *given)
    began = time.perf_counter()
    found = split_costs.first_best(criterion, *given)
    LOADER.charge(time.perf_counter() - began)
    return found
