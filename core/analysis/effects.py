"""What each column adds to a row's score: Shapley values, by path-dependent TreeSHAP (Lundberg et al. 2020).

Along a leaf's path, let z be the share of the training rows that a feature's splits let through, and o be 1
if they let this row through. The feature's part of the leaf's value v is then

    v (o − z) ∫₀¹ Π (z (1 − t) + o t) dt,    with the product over the path's other features.

The integrand is a polynomial, so Gauss's rule is exact, and all leaves and rows can be worked at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.base import wording
from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.model.model import Model
from core.model.tree import LEAF, Tree, side_of
from core.process import progress

_GROUP_NODES = 4000
_BLOCK_CELLS = 1 << 17

Valued = tuple[Tree, Floats]  # with each node's addition to one score


def why_no_effects(model: Model) -> str:
    """Empty where `effects` can be called."""
    if other := next((round for round in model.rounds if not round.trees), None):
        return f"A row's effects are worked out from stumps or trees, and this model uses {other.hypothesis}."
    return ""


def effects(model: Model, X: Floats) -> tuple[Floats, Floats]:
    """The base value, shaped as one row's score, and (rows, columns, *that shape). They add up to the scores.

    The model's trees must know their nodes' `rows`.
    """
    if reason := why_no_effects(model):
        raise InputError(reason)
    encoder, shape = model.encoder, model.target.score_shape
    scores, sources = int(np.prod(shape)), np.array(encoder.sources)
    base, parts = np.zeros(scores), np.zeros((scores, len(encoder.columns), len(X)))
    for score in range(scores):
        for group in _groups(model, score):
            forest = _Forest(group)
            base[score] += forest.mean
            for rows in row_blocks(len(X), forest.cells_per_row, _BLOCK_CELLS):
                progress.report()
                forest.add_effects(X[rows], sources, parts[score, :, rows])
    size = max(1, len(model.rounds)) if model.combination.averages else 1
    start = model.combination.start
    return np.asarray(base.reshape(shape) / size + start), parts.T.reshape(
        len(X), parts.shape[1], *shape
    ) / size


@dataclass(frozen=True, eq=False)
class RowEffects:
    """With more than two classes, on the score of the predicted one."""

    names: tuple[str, ...]  # each column with this row's value: "Sex = male"
    effects: Floats
    base: float
    scores: Floats  # as for a table of this one row
    predicted_class: int


def row_effects(model: Model, x: Floats) -> RowEffects:
    base, parts = effects(model, x[None])
    scores, encoder = model.scores(x[None]), model.encoder
    code = int(model.target.codes(model.target.predict(scores))[0])
    own = code if model.target.score_shape else ...
    cells = np.split(x, np.flatnonzero(np.diff(encoder.sources)) + 1)
    names = tuple(map(_with_value, encoder.columns, encoder.categories, cells))
    return RowEffects(names, parts[0][:, own], float(base[own]), scores, code)


def _with_value(column: str, categories: Sequence[object] | None, features: Floats) -> str:
    if np.isnan(features[0]):
        return f"{column} missing"
    if categories is None:
        return f"{column} = {wording.threshold(features[0], 4)}"
    return f"{column} = {categories[int(features.argmax())] if features.any() else 'a new value'}"


def _groups(model: Model, score: int) -> Iterator[list[Valued]]:
    """Small trees are worked together, and large ones alone."""
    group: list[Valued] = []
    nodes = 0
    for round in model.rounds:
        trees = round.trees
        tree = trees[score if len(trees) > 1 else 0]
        group.append((tree, round.scale * (tree.value if tree.value.ndim == 1 else tree.value[:, score])))
        if (nodes := nodes + len(tree.feature)) >= _GROUP_NODES:
            yield group
            group, nodes = [], 0
    if group:
        yield group


class _Forest:
    """Several trees' nodes, numbered level by level. A node also stands for the branch that leads to it."""

    def __init__(self, trees: Sequence[Valued]) -> None:
        starts = np.cumsum([0] + [len(tree.feature) for tree, _ in trees])[:-1]
        feature = np.concatenate([tree.feature for tree, _ in trees])
        threshold = np.concatenate([tree.threshold for tree, _ in trees])
        children = np.concatenate([tree.children + at for (tree, _), at in zip(trees, starts, strict=True)])
        rows = np.concatenate([_rows_of(tree) for tree, _ in trees])
        value = np.where(feature == LEAF, np.concatenate([values for _, values in trees]), 0.0)

        levels, parents = [starts], [np.zeros(len(starts), np.intp)]
        self.levels = [slice(0, len(starts))]
        while len(inner := np.flatnonzero(feature[levels[-1]] != LEAF)):
            below, first = children[levels[-1][inner]], self.levels[-1].stop
            own = np.ones(below.shape, bool)
            own[:, 2] = (below[:, 2:] != below[:, :2]).all(axis=1)  # missing values seldom have a leaf
            levels.append(below[own])
            parents.append((self.levels[-1].start + inner).repeat(own.sum(axis=1)))
            self.levels.append(slice(first, first + len(levels[-1])))
        nodes, self.parent = np.concatenate(levels), np.concatenate(parents)
        self.roots, self.value, above = len(starts), value[nodes], nodes[self.parent]
        self.feature, self.threshold = feature[above], threshold[above]
        self.feature[: self.roots] = LEAF
        self.sides = children[above] == nodes[:, None]  # those that lead here

        self.earlier = self._earlier()
        siblings = np.bincount(self.parent[self.roots :], rows[nodes[self.roots :]], len(nodes))[self.parent]
        share = np.divide(rows[nodes], siblings, out=np.zeros(len(nodes)), where=siblings > 0)
        self.z, reach = np.ones((2, len(nodes)))
        for level in self.levels[1:]:
            self.z[level] = share[level] * self.z[self.earlier[level]]
            reach[level] = share[level] * reach[self.parent[level]]
        self.mean = float(reach @ self.value)
        degree = min(len(self.levels) - 1, len(np.unique(self.feature)))
        t, weights = np.polynomial.legendre.leggauss((degree + 1) // 2 or 1)
        self.t, self.weights = (t[:, None] + 1) / 2, weights / 2
        self.cells_per_row = len(nodes) * len(t)

    def _earlier(self) -> Ints:
        """The nearest branch above that tests the same feature; else a root, which lets all through."""
        earlier = self.parent.copy()
        while (further := (earlier >= self.roots) & (self.feature[earlier] != self.feature)).any():
            earlier[further] = self.parent[earlier[further]]
        return earlier

    def add_effects(self, X: Floats, sources: Ints, total: Floats) -> None:
        """To `total`, which is (columns, rows)."""
        branches = slice(self.roots, None)
        sides = side_of(X.T[self.feature], self.threshold[:, None])
        o = np.take_along_axis(self.sides, sides, axis=1)
        o[: self.roots] = True
        for level in self.levels[1:]:
            o[level] &= o[self.earlier[level]]
        # From here on: (nodes, Gauss's points, rows).
        z, o = self.z[:, None, None], o[:, None]
        factor = z * (1 - self.t) + o * self.t
        inverse = np.divide(1, factor, out=np.zeros_like(factor), where=factor > 1e-300)
        product = np.ones_like(factor)
        for level in self.levels[1:]:
            product[level] = product[self.parent[level]] * factor[level] * inverse[self.earlier[level]]
        product *= self.value[:, None, None]
        for level in self.levels[:0:-1]:
            parents, firsts = np.unique(self.parent[level], return_index=True)
            product[parents] = np.add.reduceat(product[level], firsts)
        # Only a feature's last branch on a path counts, so each takes back what the one before it added.
        slope = (o - z) * inverse
        parts = np.einsum("ntr,t->nr", (product * (slope - slope[self.earlier]))[branches], self.weights)
        columns = sources[self.feature[branches]]
        order = np.argsort(columns, kind="stable")
        used, firsts = np.unique(columns[order], return_index=True)
        if len(used):
            total[used] += np.add.reduceat(parts[order], firsts)


def _rows_of(tree: Tree) -> Floats:
    if tree.rows is None:
        raise ValueError("The tree does not know how many rows reach its nodes.")
    return tree.rows
