"""Which of the two identical growers runs."""

import time

from core.base.numeric import Ints
from core.fast.loader import LOADER
from core.fast.trees.arrays import NOWHERE, Settings
from core.fast.trees.driver import CompiledGrower
from core.learners.grower import Limits, grow
from core.learners.objectives import Gini, Objective, Squares
from core.model.sample import Problem
from core.model.tree import Tree


class TreeGrower:
    """For one run, whose objectives differ only in their rows' numbers."""

    def __init__(self, problem: Problem, limits: Limits) -> None:
        self._problem, self._limits = problem, limits
        self._compiled: CompiledGrower | None = None

    def grow(self, objective: Objective, seed: int = 1) -> tuple[Tree, Ints]:
        """The tree, with values of 0, and the leaf of each of the problem's rows."""
        if isinstance(objective, Gini | Squares):
            self._compiled = self._compiled or compiled_grower(self._problem, objective, self._limits)
            if self._compiled and isinstance(objective, Gini):
                return self._compiled.grow(objective.counts, objective.codes, None, seed)
            if self._compiled and isinstance(objective, Squares):
                return self._compiled.grow(objective.counts, objective.r, objective.h, seed)
        began = time.perf_counter()
        tree = grow(self._problem.X, objective, self._limits, seed)
        LOADER.charge(time.perf_counter() - began)
        return tree, tree.leaf_of(self._problem.X)


def compiled_grower(
    problem: Problem, objective: Squares | Gini, limits: Limits, tested: int = 0
) -> CompiledGrower | None:
    """None until the compiled code is there."""
    if not LOADER.kernels:
        return None
    rows, features = problem.X.shape
    settings = _settings(objective, limits, features)
    return CompiledGrower(LOADER.kernels, problem, settings, limits.most_nodes(rows), tested)


def _settings(objective: Squares | Gini, limits: Limits, features: int) -> Settings:
    depth = NOWHERE if limits.depth is None else min(limits.depth, 2**31 - 1)
    sizes = depth, min(limits.leaves or NOWHERE, 2**31), min(limits.features_per_split or features, features)
    if isinstance(objective, Gini):
        return Settings(*sizes, objective.n_classes, False, False, limits.least_count, 0.0, 0.0)
    flags = objective.h is not None, objective.needs_gain
    return Settings(*sizes, 0, *flags, limits.least_count, objective.least_hessian, float(objective.l2))
