"""Real AdaBoost (Schapire and Singer 1999)."""

from collections.abc import Iterator

from core.base.numeric import Floats
from core.learners.objectives import Objective
from core.learners.voting_trees import VoterSearch
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.model.target import Labels
from core.rules.base import Method
from core.rules.confidence_rated import ConfidenceRated, exponential_rounds


class Real(ConfidenceRated):
    name, title = "real", "Real AdaBoost"
    criterion, side_vote = r"\sum\sqrt{W_+W_-}", r"\frac{1}{2}\ln\dfrac{W_+ + s}{W_- + s}"
    node_cost = r"\sqrt{W_+W_-}"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        search, rate = self.search(sample, method), method.options["learning_rate"]
        return exponential_rounds(sample, lambda D: search.least_root_product(D, rate * 0.5))

    def objective(self, search: VoterSearch, weights: Floats, y: Labels, scores: Floats) -> Objective:
        return search.root_product(weights)

    def seconds(self, method: Method, problem: Problem, fits: int) -> float:
        """Its trees are searched without bins."""
        sorting = 0 if method.uses_stumps else 1e-8 * problem.X.size * min(method.options["depth"] or 20, 20)
        return super().seconds(method, problem, fits) + fits * method.rounds * sorting
