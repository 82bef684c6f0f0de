"""A decision tree, split by entropy, as a weak learner."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints, first_largest
from core.base.options import Option
from core.learners.base import LearnerKind
from core.model.sample import Sample
from core.model.stump import midpoints
from core.model.tree import ABOVE, LEAF, Tree

_MOST_COPIED_CELLS = 100_000_000
_MOST_LEVELS = 20  # deeper ones hold few rows, and cost little

DEPTH = Option("depth", "Depth", "The depth of a tree", 2, int, 1, 1000, none="no limit")
MIN_LEAF = Option("min_leaf", "Rows in a leaf", "The least number of rows in a leaf", 1, int, 1)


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
        below, above = nodes.children_left, nodes.children_right
        by_rank = Tree(
            np.where(below < 0, LEAF, nodes.feature).astype(np.int32),
            nodes.threshold,
            np.column_stack([below, above, np.where(nodes.missing_go_to_left, below, above)]).astype(
                np.int32
            ),
            problem.target.votes(model.classes_[first_largest(nodes.value[:, 0])]),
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
    for rows, at, sides in by_rank.levels(ranks):
        values, is_above = X[rows, by_rank.feature[at]], sides == ABOVE
        np.fmax.at(below, at[~is_above], values[~is_above])
        np.fmin.at(above, at[is_above], values[is_above])
    thresholds, parts = np.where(np.isfinite(above), -np.inf, np.inf), np.isfinite(below) & np.isfinite(above)
    thresholds[parts] = midpoints(below[parts], above[parts])
    return thresholds


TREE = LearnerKind(
    "Decision tree",
    lambda options, _: TreeLearner(options["depth"], options["min_leaf"]),
    (DEPTH, replace(MIN_LEAF, lifts="depth")),
    lambda problem, options: 1e-3 + 1.2e-7 * problem.X.size * min(options["depth"] or 1000, _MOST_LEVELS),
)
