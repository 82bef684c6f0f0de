"""Which of the two identical searches runs: the plain one until the compiled code is there."""

import time

import numpy as np

from core.base.numeric import Floats
from core.fast.loader import LOADER
from core.learners import split_costs
from core.model.sample import SortedRows


def first_best(criterion: int, rows: SortedRows, columns: Floats) -> tuple[int, int]:
    given = criterion, rows.order, rows.no_split, rows.known, np.ascontiguousarray(columns, np.float64)
    if LOADER.kernels:
        return LOADER.kernels.first_best(*given)
    began = time.perf_counter()
    found = split_costs.first_best(*given)
    LOADER.charge(time.perf_counter() - began)
    return found
