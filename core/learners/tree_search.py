"""Which of the two identical growers runs."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from core.base.numeric import Ints
from core.fast.loader import LOADER
from core.fast.trees.arrays import NOWHERE, Settings
from core.fast.trees.driver import CompiledGrower
from core.learners.base import Options
from core.learners.entropy_tree import TREE
from core.learners.grower import Limits, grow
from core.learners.objectives import Gini, Objective, RootProduct, Squares
from core.model.sample import Problem
from core.model.tree import Tree

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

Compiled = Squares | Gini | RootProduct  # any other objective is grown by the plain code
_CELLS_IN_FLIGHT = 200_000_000


class TreeGrower:
    """For one run of so many trees, whose objectives differ only in their rows' numbers."""

    def __init__(self, problem: Problem, limits: Limits, trees: int = 1) -> None:
        self._problem, self._limits = problem, limits
        self._compiled: CompiledGrower | None = None
        nodes, levels = _size(problem, limits)
        LOADER.prepare(problem.X.size, trees, 1.5e-4 * nodes + 1e-7 * problem.X.size * levels)

    def grow(self, objective: Objective, seed: int = 1) -> tuple[Tree, Ints]:
        """The tree, with values of 0, and the leaf of each of the problem's rows."""
        if LOADER.kernels and isinstance(objective, Compiled):
            self._compiled = self._compiled or compiled_grower(
                LOADER.kernels, self._problem, objective, self._limits
            )
            r = objective.codes if isinstance(objective, Gini) else objective.r
            h = objective.h if isinstance(objective, Squares) else None
            return self._compiled.grow(objective.counts, r, h, seed)
        began = time.perf_counter()
        tree = grow(self._problem.X, objective, self._limits, seed)
        LOADER.charge(time.perf_counter() - began)
        return tree, tree.leaf_of(self._problem.X)


def compiled_grower(
    kernels: "Kernels",
    problem: Problem,
    objective: Compiled,
    limits: Limits,
    test: Problem | None = None,
) -> CompiledGrower:
    rows, features = problem.X.shape
    return CompiledGrower(
        kernels, problem, _settings(objective, limits, features), limits.most_nodes(rows), test
    )


def threads_for(kernels: "Kernels", problem: Problem, replicates: int) -> int:
    """As many as the cores and the memory allow."""
    return min(kernels.threads, replicates, 1 + _CELLS_IN_FLIGHT // (problem.X.size + 20 * len(problem.y)))


def _size(problem: Problem, limits: Limits) -> tuple[int, float]:
    """Roughly a tree's nodes, and the levels that a row passes."""
    nodes = limits.most_nodes(len(problem.y) // limits.min_leaf)
    return nodes, math.log2(nodes + 1)


def _seconds(problem: Problem, options: Options) -> float:
    """Of a round with one compiled tree."""
    nodes, levels = _size(problem, Limits.of(options))
    per_cell = 1e-9 if nodes < 64 else 5e-9
    return 2e-4 + 5e-8 * len(problem.y) + per_cell * problem.X.size * levels


# The learner "tree" under the rules that grow their own.
GROWN_TREE = replace(TREE, seconds=_seconds, blocks=False, has_gains=True, compiled=True)


def _settings(objective: Compiled, limits: Limits, features: int) -> Settings:
    depth = NOWHERE if limits.depth is None else min(limits.depth, 2**31 - 1)
    sizes = depth, min(limits.leaves or NOWHERE, 2**31), min(limits.features_per_split or features, features)
    usual = Settings(*sizes, limits.least_count)
    if isinstance(objective, Gini):
        return usual._replace(classes=objective.n_classes)
    if isinstance(objective, RootProduct):
        return usual._replace(roots=True)
    return usual._replace(
        curved=objective.h is not None,
        needs_gain=objective.needs_gain,
        least_hessian=objective.least_hessian,
        l2=float(objective.l2),
    )
