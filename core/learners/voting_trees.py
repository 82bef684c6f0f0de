"""Stumps or trees for Real, Gentle and LogitBoost. A tree's leaf votes as a stump's side does."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.base.grid import summable_counts, sums_by
from core.base.numeric import Floats
from core.learners.grower import Limits
from core.learners.objectives import Objective, RootProduct, Squares
from core.learners.tree_search import TreeGrower
from core.learners.voting import best_split
from core.model.criterion import ROOT_PRODUCT, SQUARES, Criterion
from core.model.sample import Sample
from core.model.stump import VotingStump
from core.model.tree import Tree

Voter = VotingStump | Tree


class VoterSearch:
    """For trees within `limits`, or without them for stumps. Weights sum to 1, and include the counts."""

    def __init__(self, sample: Sample, limits: Limits | None, rounds: int) -> None:
        self._sample, self._counts = sample, summable_counts(sample.counts)
        self._grower = limits and TreeGrower(sample.problem, limits, rounds)

    def least_root_product(self, weights: Floats, scale: float) -> Voter:
        """Each side votes `scale` times its smoothed log-odds."""
        y, smoothing = self._sample.problem.y, 1 / float(self._sample.counts.sum())
        return self._best(
            np.column_stack([weights * (y > 0), weights * (y < 0)]),
            ROOT_PRODUCT,
            lambda: self.root_product(weights),
            lambda plus, minus: scale * np.log((plus + smoothing) / (minus + smoothing)),
        )

    def least_squares(self, weights: Floats, z: Floats, scale: float) -> Voter:
        """Each side votes `scale` times its weighted mean of z."""
        return self._best(
            np.column_stack([weights, weights * z]),
            SQUARES,
            lambda: self.squares(weights, z),
            lambda weight, total: (
                scale * np.divide(total, weight, out=np.zeros(len(total)), where=weight > 0)
            ),
        )

    def root_product(self, weights: Floats) -> Objective:
        return RootProduct(self._counts, self._sample.problem.y * self._per_copy(weights))

    def squares(self, weights: Floats, z: Floats) -> Objective:
        return Squares(self._counts, self._per_copy(weights) * z, self._per_copy(weights))

    def _best(
        self,
        columns: Floats,
        criterion: Criterion,
        objective: Callable[[], Objective],
        votes: Callable[[Floats, Floats], Floats],
    ) -> Voter:
        if not self._grower:
            split = best_split(self._sample, columns, criterion)
            return split.stump(votes(*split.sums.T))
        tree, leaf_of = self._grower.grow(objective())
        drawn = np.flatnonzero(self._counts)
        sums = (sums_by(leaf_of[drawn], column, np.ones(len(drawn))) for column in columns[drawn].T)
        return replace(tree, value=votes(*sums))

    def _per_copy(self, weights: Floats) -> Floats:
        return weights / np.where(self._counts > 0, self._counts, 1)
