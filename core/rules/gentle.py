"""Gentle AdaBoost (Friedman, Hastie and Tibshirani 2000)."""

from collections.abc import Iterator

import numpy as np

from core.base.numeric import Floats
from core.learners.objectives import Objective
from core.learners.voting_trees import VoterSearch
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import Labels
from core.rules.base import Method
from core.rules.confidence_rated import ConfidenceRated, exponential_rounds


class Gentle(ConfidenceRated):
    name, title = "gentle", "Gentle AdaBoost"
    criterion, side_vote = r"{\sum}_i\, D_{#}(i)\,(y_i - h(x_i))^2", r"\mathrm{weighted\ mean\ of}\ y"
    node_cost = r"\Sigma\,D\,(y - \bar{y})^2"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        y, rate = sample.problem.y.astype(np.float64), method.options["learning_rate"]
        search = self.search(sample, method)
        return exponential_rounds(sample, lambda D: search.least_squares(D, y, rate))

    def objective(self, search: VoterSearch, weights: Floats, y: Labels, scores: Floats) -> Objective:
        return search.squares(weights, y)
