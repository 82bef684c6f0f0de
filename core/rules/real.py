"""Real AdaBoost (Schapire and Singer 1999)."""

from collections.abc import Iterator

import numpy as np

from core.base.numeric import Floats
from core.learners.voting import best_split
from core.model.criterion import ROOT_PRODUCT
from core.model.round import Round
from core.model.sample import Sample
from core.model.stump import VotingStump
from core.rules.base import Method
from core.rules.confidence_rated import ConfidenceRated, exponential_rounds


class Real(ConfidenceRated):
    name, title = "real", "Real AdaBoost"
    criterion, side_vote = r"\sum\sqrt{W_+W_-}", r"\frac{1}{2}\ln\dfrac{W_+ + s}{W_- + s}"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        y, rate = sample.problem.y, method.options["learning_rate"]
        smoothing = 1 / float(sample.counts.sum())

        def stump_for(D: Floats) -> VotingStump:
            split = best_split(sample, np.column_stack([D * (y > 0), D * (y < 0)]), ROOT_PRODUCT)
            plus, minus = split.sums.T
            return split.stump(rate * 0.5 * np.log((plus + smoothing) / (minus + smoothing)))

        return exponential_rounds(sample, stump_for)
