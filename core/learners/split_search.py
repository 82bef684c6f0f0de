"""Which of two identical searches runs: the plain one, until a compiled twin is there."""

import time

import numpy as np

from core.base.numeric import Floats
from core.fast import twins
from core.fast.loader import LOADER
from core.learners import split_costs
from core.model.criterion import Criterion
from core.model.sample import Sample


def best_split(criterion: Criterion, sample: Sample, columns: Floats) -> tuple[int, float, Floats]:
    columns = np.ascontiguousarray(columns, np.float64)
    if LOADER.kernels and criterion in twins.CRITERIA:
        return twins.best_split(LOADER.kernels, criterion, sample, columns)
    began = time.perf_counter()
    found = split_costs.best_split(criterion, sample, columns)
    LOADER.charge(time.perf_counter() - began)
    return found
