"""A decision tree, split by entropy, as a weak learner."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Bools, Floats, Ints, predict
from core.learners.base import label_votes
from core.model.sample import Sample
from core.model.stump import midpoints

_MOST_COPIED_CELLS = 100_000_000


@dataclass(frozen=True, eq=False)
class Tree:
    """Each array has an entry per node. Node 0 is the root."""

    feature: Ints  # negative at a leaf
    threshold: Floats
    missing_above: Bools
    children: Ints  # (nodes, 2): below and above
    label: Ints
    n_classes: int
    depth: int

    def levels(self, X: Floats) -> Iterator[tuple[Ints, Ints, Bools]]:
        """From the root down: the rows not yet at a leaf, their nodes, and which of them go above."""
        rows, at = np.arange(len(X)), np.zeros(len(X), np.int32)
        for _ in range(self.depth):
            inner = self.feature[at] >= 0
            rows, at = rows[inner], at[inner]
            values = X[rows, self.feature[at]]
            above = np.where(np.isnan(values), self.missing_above[at], values > self.threshold[at])
            yield rows, at, above
            at = self.children[at, above.astype(np.intp)]

    def predict(self, X: Floats) -> Floats:
        node = np.zeros(len(X), np.intp)
        for rows, at, above in self.levels(X):
            node[rows] = self.children[at, above.astype(np.intp)]
        return label_votes(self.label[node], self.n_classes)

    def __str__(self) -> str:
        leaves = np.count_nonzero(self.feature < 0)
        return f"tree of depth {self.depth} with {leaves:,} leaves" if self.depth else "tree of one leaf"


@dataclass(frozen=True)
class TreeLearner:
    depth: int | None
    min_leaf: int

    def __call__(self, sample: Sample, weights: Floats) -> Tree:
        from sklearn.tree import DecisionTreeClassifier

        problem, drawn = sample.problem, sample.drawn
        ranks, copies = _ranks(sample), self._copies(sample)
        model = DecisionTreeClassifier(
            criterion="entropy", max_depth=self.depth, min_samples_leaf=self.min_leaf, random_state=0
        )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")  # said of small samples
            shares = (weights[drawn] / copies).repeat(copies)
            nodes = model.fit(ranks.repeat(copies, axis=0), problem.y[drawn].repeat(copies), shares).tree_
        by_rank = Tree(
            nodes.feature.astype(np.int32),
            nodes.threshold,
            nodes.missing_go_to_left == 0,
            np.column_stack([nodes.children_left, nodes.children_right]).astype(np.int32),
            model.classes_[predict(nodes.value[:, 0])],
            problem.n_classes,
            int(nodes.max_depth),
        )
        return replace(by_rank, threshold=_thresholds(by_rank, ranks, problem.X[drawn]))

    def _copies(self, sample: Sample) -> Ints:
        """scikit-learn counts a row once, whatever its weight. `min_leaf` copies fill a leaf already."""
        copies: Ints = np.rint(sample.counts[sample.drawn]).clip(1, self.min_leaf).astype(np.int64)
        if (copies.sum() - len(copies)) * sample.problem.X.shape[1] > _MOST_COPIED_CELLS:
            raise InputError(
                f"With weights this large, leaves of at least {self.min_leaf:,} rows need too much memory. "
                "Divide the weights and the leaf size by the same number."
            )
        return copies


def _ranks(sample: Sample) -> Floats:
    """scikit-learn's trees work in float32 and merge values closer than 1e-7. Ranks come through intact."""
    rows, splits = sample.sorted, ~sample.sorted.no_split
    known = np.arange(splits.shape[1]) < rows.known[:, None]
    ranks = np.empty(sample.problem.X.shape[::-1])
    np.put_along_axis(ranks, rows.order, np.where(known, np.cumsum(splits, axis=1) - splits, np.nan), axis=1)
    return ranks.T[sample.drawn]


def _thresholds(by_rank: Tree, ranks: Floats, X: Floats) -> Floats:
    """Midway between the values that each node parts; ∞ where it parts only missing values from the rest."""
    below, above = np.full(len(by_rank.feature), -np.inf), np.full(len(by_rank.feature), np.inf)
    for rows, at, is_above in by_rank.levels(ranks):
        values = X[rows, by_rank.feature[at]]
        np.fmax.at(below, at[~is_above], values[~is_above])
        np.fmin.at(above, at[is_above], values[is_above])
    thresholds, parts = np.where(np.isfinite(above), -np.inf, np.inf), np.isfinite(below) & np.isfinite(above)
    thresholds[parts] = midpoints(below[parts], above[parts])
    return thresholds
