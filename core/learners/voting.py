"""Stumps with a vote on each of three sides: the searches of Real, Gentle, Logit, SAMME and AdaBoost.MH."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import TAU, Floats, first_largest
from core.learners import split_search
from core.learners.base import LearnerKind
from core.learners.search import best_stump
from core.model.criterion import CLASS_ERROR, HAMMING, Criterion
from core.model.sample import Sample
from core.model.stump import Votes, VotingStump
from core.model.target import TWO_CLASSES
from core.model.tree import ABOVE, BELOW, MISSING


@dataclass(frozen=True)
class StumpSplit:
    feature: int
    threshold: float
    sums: Floats  # (sides, columns)

    @property
    def usual_side(self) -> int:
        """The side whose vote a missing value gets where training cannot decide."""
        return ABOVE if self.threshold == -np.inf else BELOW

    def stump(self, votes: Floats) -> VotingStump:
        per_side = votes.tolist()
        return VotingStump(
            self.feature, self.threshold, Votes(*(per_side if votes.ndim == 1 else map(tuple, per_side)))
        )


def best_split(sample: Sample, columns: Floats, criterion: Criterion) -> StumpSplit:
    """`columns` holds each row's share of the sums that the criterion needs, 0 where it is not drawn."""
    return StumpSplit(*split_search.best_split(criterion, sample, columns))


def best_class_stump(sample: Sample, weights: Floats) -> VotingStump:
    """For more than two classes: each side votes its heaviest."""
    y, target = sample.problem.y, sample.problem.target
    split = best_split(sample, weights[:, None] * target.votes(y), CLASS_ERROR)
    voted, filled = first_largest(split.sums), split.sums.any(axis=1)
    # A side without rows follows the first that has some.
    return split.stump(target.votes(np.where(filled, voted, voted[filled.argmax()])))


def best_hamming_stump(sample: Sample, signed_weights: Floats) -> VotingStump:
    """One split for all classes, each with the sign that gets less weight of its pairs wrong."""
    split = best_split(sample, signed_weights, HAMMING)
    below, above, missing = split.sums
    signs = np.where(above - below >= -TAU, 1.0, -1.0)
    votes = np.array([-signs, signs, np.sign(missing)])
    votes[MISSING] = np.where(np.abs(missing) <= TAU, votes[split.usual_side], votes[MISSING])
    return split.stump(votes)


STUMP = LearnerKind(
    "Decision stump",
    lambda _, target: best_stump if target == TWO_CLASSES else best_class_stump,
    seconds=lambda problem, _: 1e-4 + 5e-9 * problem.X.size * problem.target.n_classes,
    blocks=False,
    compiled=True,
)
