"""A model whose trees know how many training rows reach each node, which explaining a row needs."""

from dataclasses import replace

import numpy as np

from core.base.numeric import Floats, Ints
from core.model.model import Model
from core.model.round import Round
from core.model.tree import Tree, TreePerClass
from core.process.progress import report


def with_rows(model: Model, X: Floats, counts: Ints | Floats) -> Model:
    """The same scores. A stump becomes a tree with a leaf for each of its three sides."""
    return replace(model, rounds=[_counted_round(each, X, counts) for each in model.rounds])


def _counted_round(round: Round, X: Floats, counts: Ints | Floats) -> Round:
    report()
    trees = tuple(_counted(tree, X, counts) if tree.rows is None else tree for tree in round.trees)
    if not trees:
        return round
    per_class = isinstance(round.hypothesis, TreePerClass)
    return replace(round, hypothesis=TreePerClass(trees) if per_class else trees[0])


def _counted(tree: Tree, X: Floats, counts: Ints | Floats) -> Tree:
    rows = np.zeros(len(tree.feature))
    rows[0] = counts.sum()
    for passing, at, sides in tree.levels(X):
        rows += np.bincount(tree.children[at, sides], counts[passing], len(rows))
    return replace(tree, rows=rows)
