"""Real AdaBoost (Schapire and Singer 1999)."""

from collections.abc import Iterator

import numpy as np

from core.base.numeric import Floats
from core.learners.voting import best_split
from core.model.criterion import ROOT_PRODUCT
from core.model.sample import Sample
from core.model.stump import VotingStump
from core.rules.base import Method, Round, Rule
from core.rules.confidence_rated import exponential_rounds
from core.rules.discrete import exponential_log_weights


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    y = sample.problem.y
    smoothing = 1 / float(sample.counts.sum())

    def stump_for(D: Floats) -> VotingStump:
        split = best_split(sample, np.column_stack([D * (y > 0), D * (y < 0)]), ROOT_PRODUCT)
        plus, minus = split.sums.T
        return split.stump(method.learning_rate * 0.5 * np.log((plus + smoothing) / (minus + smoothing)))

    return exponential_rounds(sample, stump_for)


REAL = Rule("real", "Real AdaBoost", boost, exponential_log_weights, has_alpha=False, stumps_only=True)
