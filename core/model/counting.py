"""A model whose trees know how many training rows reach each node, which explaining a row needs."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.base.numeric import Floats, Ints
from core.model.model import Model
from core.model.tree import Tree
from core.process.progress import report

NodeRows = Mapping[int, Floats]  # by the place of each round whose one tree or stump does not know them


def with_rows(model: Model, X: Floats, counts: Ints | Floats) -> Model:
    """The same scores. A stump becomes a tree with a leaf for each of its three sides."""
    return with_node_rows(model, node_rows(model, X, counts))


def with_node_rows(model: Model, rows: NodeRows) -> Model:
    rounds = [
        replace(round, hypothesis=replace(round.trees[0], rows=rows[at])) if at in rows else round
        for at, round in enumerate(model.rounds)
    ]
    return replace(model, rounds=rounds)


def node_rows(model: Model, X: Floats, counts: Ints | Floats) -> NodeRows:
    rows: dict[int, Floats] = {}
    stumps: dict[int, dict[int, float]] = {}
    for at, round in enumerate(model.rounds):
        if stump := round.stump:
            stumps.setdefault(stump.feature, {})[at] = stump.threshold
        elif isinstance(round.hypothesis, Tree) and round.hypothesis.rows is None:
            rows[at] = _of_tree(round.hypothesis, X, counts)
    for feature, thresholds in stumps.items():
        found = _of_stumps(X[:, feature], np.array(list(thresholds.values())), counts)
        rows.update(zip(thresholds, found, strict=True))
    return rows


def _of_tree(tree: Tree, X: Floats, counts: Ints | Floats) -> Floats:
    rows = np.zeros(len(tree.feature))
    rows[0] = counts.sum()
    for passing, at, sides in tree.levels(X):
        report()
        rows += np.bincount(tree.children[at, sides], counts[passing], len(rows))
    return rows


def _of_stumps(values: Floats, thresholds: Floats, counts: Ints | Floats) -> Floats:
    """(stumps, nodes), for all stumps on one feature in one pass."""
    report()
    edges = np.unique(np.append(thresholds, np.inf))
    bins = np.bincount(edges.searchsorted(values), counts, len(edges) + 1)  # missing values sort last
    known = bins[:-1].cumsum()
    below, ones = known[edges.searchsorted(thresholds)], np.ones(len(thresholds))
    return np.column_stack([ones * (known[-1] + bins[-1]), below, known[-1] - below, ones * bins[-1]])
