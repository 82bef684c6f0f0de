"""Why a tree is as it is, worked out again from the objective that it was grown by."""

import numpy as np

from core.base.numeric import Floats, Ints
from core.learners.grower import Limits, split_worths, thresholds_after
from core.learners.objectives import Objective
from core.model.tree import Tree


def rows_at(tree: Tree, X: Floats, node: int) -> Ints:
    """The rows of X that pass through a node, or end there."""
    if node == 0:
        return np.arange(len(X))
    reached = [rows[tree.children[at, sides] == node] for rows, at, sides in tree.levels(X)]
    return np.concatenate(reached)


def node_sums(tree: Tree, X: Floats, values: Floats) -> Floats:
    """Σ values over each node's rows: G from counts × r, and H from counts × h."""
    sums = np.zeros(len(tree.feature))
    sums[0] = values.sum()
    for rows, at, sides in tree.levels(X):
        sums += np.bincount(tree.children[at, sides], values[rows], len(sums))
    return sums


def gains_along(
    X: Floats, rows: Ints, feature: int, objective: Objective, limits: Limits
) -> tuple[Floats, Floats]:
    """A node's allowed thresholds, and their gains with missing values on the better side."""
    rows = rows[objective.counts[rows] > 0]
    if not len(rows):
        return np.zeros(0), np.zeros(0)
    objective = objective.for_node(rows)
    columns = objective.columns(rows)
    (values,), (worths,) = split_worths(X[rows, feature][None], columns, objective, limits)
    best = worths.max(axis=1)
    allowed = best > -np.inf
    gains = best[allowed] - objective.worth(columns.sum(axis=1))
    return thresholds_after(values)[allowed], gains / objective.scale / objective.scale
