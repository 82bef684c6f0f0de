"""Partial dependence: the mean score over the training rows, with one or two columns set."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.base import wording
from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import Bools, Floats, Ints
from core.evaluation.isolated import record
from core.model.encoder import Encoder
from core.model.model import Model
from core.model.tree import LEAF, MISSING, Tree, side_of
from core.process import progress

_MOST_VALUES = {1: (60, 20), 2: (12, 12)}  # of numbers and of categories, by the number of columns
_BLOCK_CELLS = 1 << 23


@dataclass(frozen=True, eq=False)
class Levels:
    """The values that a column is set to."""

    column: str
    features: Ints
    values: Floats  # (levels, features)
    names: tuple[str, ...]
    categorical: bool
    left_out: int = 0  # rarer categories


@dataclass(frozen=True, eq=False)
class Dependence:
    levels: tuple[Levels, ...]
    scores: Floats  # (the first column's levels, the second's if there is one, *a score's shape)


def dependence(model: Model, X: Floats, counts: Ints | Floats, columns: Sequence[str]) -> Dependence:
    """`counts` says how often each row of X is a training row."""
    drawn = counts > 0
    X, shares = X[drawn], counts[drawn] / counts.sum()
    levels = tuple(_levels(model.encoder, X, column, *_MOST_VALUES[len(columns)]) for column in columns)
    features = np.concatenate([each.features for each in levels])
    points = np.array([np.concatenate(each) for each in product(*(each.values for each in levels))])
    by_trees = all(round.trees for round in model.rounds)
    scores = (_by_leaves if by_trees else _by_rows)(model, X, shares, features, points)
    return Dependence(levels, scores.reshape(*(len(each.values) for each in levels), *scores.shape[1:]))


def _levels(encoder: Encoder, X: Floats, column: str, numbers: int, categories: int) -> Levels:
    """A number's quantiles, which stay where the rows are; or the commonest categories."""
    place = encoder.columns.index(column)
    features, names = np.flatnonzero(np.array(encoder.sources) == place), encoder.categories[place]
    if np.isnan(X[:, features[0]]).all():
        raise InputError(f"These training rows have no value in {wording.column(column)}.")
    if names is not None:
        kept = np.sort(np.argsort(-np.nansum(X[:, features], axis=0), kind="stable")[:categories])
        indicators = (kept[:, None] == np.arange(len(names))).astype(np.float64)
        words = tuple(str(names[each]) for each in kept)
        return Levels(column, features, indicators, words, True, len(names) - len(kept))
    known = X[~np.isnan(X[:, features[0]]), features[0]]
    if len(values := np.unique(known)) > numbers:
        values = np.unique(np.quantile(known, np.linspace(0.01, 0.99, numbers), method="inverted_cdf"))
    return Levels(column, features, values[:, None], tuple(wording.threshold(v, 3) for v in values), False)


def _by_rows(model: Model, X: Floats, shares: Floats, features: Ints, points: Floats) -> Floats:
    """The definition itself."""
    means = []
    for block in row_blocks(len(points), X.size, _BLOCK_CELLS):
        progress.report(None, block.start / len(points))
        rows = np.tile(X, (len(points[block]), 1))
        rows[:, features] = points[block].repeat(len(X), axis=0)
        record(model.rounds, rows)
        scores = model.scores(rows).reshape(-1, len(X), *model.target.score_shape)
        means.append(np.tensordot(shares, scores, (0, 1)))
    return np.concatenate(means)


def _by_leaves(model: Model, X: Floats, shares: Floats, features: Ints, points: Floats) -> Floats:
    """The same, quickly: a leaf's splits on the set columns test the point, and its others the row."""
    is_set, full = np.zeros(X.shape[1], bool), np.zeros((len(points), X.shape[1]))
    is_set[features], full[:, features] = True, points
    sums = model.target.zero_scores(len(points))
    for done, round in enumerate(model.rounds):
        progress.report(None, done / len(model.rounds))
        means = []
        for tree in round.trees:
            passing = np.zeros(len(tree.feature))
            for block in row_blocks(len(X), len(tree.feature), _BLOCK_CELLS):
                rows, leaves = _reached(tree, X[block], is_set)
                passing += np.bincount(leaves, shares[block][rows], len(passing))
            rows, leaves = _reached(tree, full, ~is_set)
            parts = tree.value.reshape(len(passing), -1)[leaves].T * passing[leaves]
            means += [np.bincount(rows, each, len(points)) for each in parts]
        sums = sums + round.scale * np.column_stack(means).reshape(sums.shape)
    return model.combination.scores(sums, len(model.rounds))


def _reached(tree: Tree, X: Floats, free: Bools) -> tuple[Ints, Ints]:
    """Each pair of a row and a leaf, where a split on a free feature sends the row every way."""
    distinct = np.ones(tree.children.shape, bool)
    distinct[:, MISSING] = (tree.children[:, MISSING:] != tree.children[:, :MISSING]).all(axis=1)
    rows, at = np.arange(len(X)), np.zeros(len(X), np.intp)
    ended = []
    while len(rows):
        progress.report()
        inner = tree.feature[at] != LEAF
        ended.append((rows[~inner], at[~inner]))
        rows, at = rows[inner], at[inner]
        own = side_of(X[rows, tree.feature[at]], tree.threshold[at])[:, None] == np.arange(3)
        pairs, sides = np.nonzero(np.where(free[tree.feature[at], None], distinct[at], own))
        rows, at = rows[pairs], tree.children[at[pairs], sides]
    return np.concatenate([each for each, _ in ended]), np.concatenate([each for _, each in ended])
