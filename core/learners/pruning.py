"""Newton boosting's pruning by γ."""

import numpy as np

from core.base.numeric import TAU, Bools, Ints
from core.model.tree import LEAF, MISSING, Tree


def least_gain(gamma: float) -> float:
    """A gain of γ stays, however it was rounded."""
    return gamma * (1 - TAU)


def kept_splits(tree: Tree, gamma: float) -> Bools:
    """Per node. A split that gains less than γ goes, unless one that stays hangs below it."""
    assert tree.gain is not None
    kept: Bools = (tree.feature != LEAF) & (tree.gain >= least_gain(gamma))
    for inner in reversed(_inner_levels(tree)):
        kept[inner] |= kept[tree.children[inner]].any(axis=1)
    return kept


def pruned(tree: Tree, gamma: float) -> tuple[Tree, Ints]:
    """The smaller tree, and for each node of `tree`, the one that now takes its rows."""
    assert tree.gain is not None and tree.rows is not None
    splits, heir = kept_splits(tree, gamma), np.arange(len(tree.feature))
    for inner in _inner_levels(tree):
        cut = inner[~splits[inner]]
        heir[tree.children[cut, :MISSING]] = heir[cut, None]
    stays, heir = np.unique(heir, return_inverse=True)
    splits = splits[stays]
    return Tree(
        np.where(splits, tree.feature[stays], LEAF),
        np.where(splits, tree.threshold[stays], 0.0),
        np.where(splits[:, None], heir[tree.children[stays]], LEAF),
        tree.value[stays],
        tree.rows[stays],
        np.where(splits, tree.gain[stays], 0.0),
    ), heir


def _inner_levels(tree: Tree) -> list[Ints]:
    levels, level = [], np.zeros(1, np.intp)
    while len(inner := level[tree.feature[level] != LEAF]):
        levels.append(inner)
        level = tree.children[inner, :MISSING].ravel()
    return levels
