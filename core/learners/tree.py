"""A decision tree, split by entropy, as a weak learner."""

from dataclasses import dataclass

import numpy as np

from core.learners.base import label_votes
from core.learners.sample import Sample
from core.learners.stump import midpoints
from core.numeric import Bools, Floats, Ints, predict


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

    def predict(self, X: Floats) -> Floats:
        node, rows = np.zeros(len(X), np.intp), np.arange(len(X))
        for _ in range(self.depth):
            rows = rows[self.feature[node[rows]] >= 0]
            at = node[rows]
            values = X[rows, self.feature[at]]
            above = np.where(np.isnan(values), self.missing_above[at], values > self.threshold[at])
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
        ranks, values = _ranked(sample)
        model = DecisionTreeClassifier(
            criterion="entropy", max_depth=self.depth, min_samples_leaf=self.min_leaf, random_state=0
        )
        nodes = model.fit(ranks, problem.y[drawn], sample_weight=weights[drawn]).tree_
        # ∞ stays where a node only parts the rows that lack its feature from the others.
        threshold = np.full(nodes.node_count, np.inf)
        split = (nodes.feature >= 0) & np.isfinite(nodes.threshold)
        feature, rank = nodes.feature[split], nodes.threshold[split].astype(np.intp)
        threshold[split] = midpoints(values[feature, rank], values[feature, rank + 1])
        return Tree(
            nodes.feature.astype(np.int32),
            threshold,
            nodes.missing_go_to_left == 0,
            np.column_stack([nodes.children_left, nodes.children_right]).astype(np.int32),
            model.classes_[predict(nodes.value[:, 0])],
            problem.n_classes,
            int(nodes.max_depth),
        )


def _ranked(sample: Sample) -> tuple[np.ndarray, Floats]:
    """The drawn rows as ranks, and per feature the value of each rank.

    scikit-learn's trees work in float32 and merge values closer than 1e-7. Ranks come through both intact.
    """
    rows, X = sample.sorted, sample.problem.X
    features = np.arange(X.shape[1])[:, None]
    rising = np.cumsum(~rows.no_split, axis=1) - ~rows.no_split
    known = np.arange(rising.shape[1]) < rows.known[:, None]
    ranks, values = np.empty(X.shape[::-1], np.float32), np.empty(rising.shape)
    ranks[features, rows.order] = np.where(known, rising, np.nan)
    values[known.nonzero()[0], rising[known]] = X[rows.order, features][known]
    return ranks.T[sample.drawn], values
