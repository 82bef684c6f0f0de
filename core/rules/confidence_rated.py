"""What the rules with real-valued votes share: they have no ε or α."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from core.base.notation import Notation
from core.base.numeric import TAU, Floats
from core.base.typeset import Line, Math
from core.learners.base import LearnerKind
from core.learners.grower import Limits
from core.learners.objectives import Objective
from core.learners.tree_search import GROWN_TREE
from core.learners.voting_trees import Voter, VoterSearch
from core.model.round import Round
from core.model.sample import Sample
from core.model.stump import Votes
from core.model.target import Labels
from core.model.tree import Tree
from core.rules.base import Method
from core.rules.parts import CHOICE, Curve, Quantity, Scene, Statement
from core.rules.reweighting import BOUND, Z_AND_BOUND, Reweighting, rate_factor, written
from core.rules.tree_words import cost_falls, tree_of


class ConfidenceRated(Reweighting):
    learners = ("stump", "tree")
    stall_cause = "every vote is 0"
    criterion: str  # what the stump minimises, and
    side_vote: str  # what each of its sides says
    node_cost: str  # the criterion within one node of a tree

    def learner_kind(self, name: str) -> LearnerKind:
        return GROWN_TREE if name == "tree" else super().learner_kind(name)

    def search(self, sample: Sample, method: Method) -> VoterSearch:
        return VoterSearch(sample, None if method.uses_stumps else Limits.of(method.options), method.rounds)

    def objectives(self, sample: Sample, method: Method, scores: Floats, t: int) -> list[Objective]:
        weights = self.emphasis(sample, method, scores, t - 1)
        return [self.objective(VoterSearch(sample, None, 1), weights, sample.problem.y, scores)]

    def objective(self, search: VoterSearch, weights: Floats, y: Labels, scores: Floats) -> Objective:
        raise NotImplementedError

    def quantities(self, method: Method, notation: Notation) -> tuple[Quantity, ...]:
        return Z_AND_BOUND * ("bound" in method.curves)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (BOUND,)

    def conventions(self, method: Method, notation: Notation) -> str:
        part = "side of a stump" if method.uses_stumps else "leaf of a tree"
        return f"This rule has no ε or α: each {part} adds its vote to the score."

    def choosing(self, scene: Scene, method: Method) -> list[Statement]:
        part = "side" if method.uses_stumps else "leaf"
        return [
            Statement(CHOICE, ("with least ", Math(self._criterion(method)))),
            Statement(CHOICE, (f"a {part} votes ", Math(rate_factor(method) + self.side_vote))),
        ]

    def _criterion(self, method: Method) -> str:
        rate = method.options["learning_rate"]
        return self.criterion.replace(r"/\nu", f"/{rate:g}" * (rate != 1))

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        criterion, vote = written(scene, self._criterion(method)), Math(rate_factor(method) + self.side_vote)
        if method.uses_stumps:
            return "The stump with the least  ", criterion, ";  a side votes  ", vote
        first = self.explain_split(scene, method, 0) if tree_of(scene).below(0) else ("No split helps",)
        return *first, ";  a leaf votes  ", vote

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        return cost_falls(scene, node, self.node_cost)

    def explain_leaf(self, scene: Scene, method: Method, node: int) -> Line:
        return "Vote:  ", Math(f"{rate_factor(method)}{self.side_vote} = {scene.node('value', node).latex}")


def silenced(h: Voter) -> Voter | None:
    """What a stalled round records, or None where some vote still counts."""
    if isinstance(h, Tree):
        return replace(h, value=np.zeros(len(h.value))) if np.abs(h.value).max() <= TAU else None
    return replace(h, votes=Votes(0.0, 0.0, 0.0)) if np.abs(h.votes).max() <= TAU else None


def exponential_rounds(sample: Sample, voter_for: Callable[[Floats], Voter]) -> Iterator[Round]:
    """Keep the weights proportional to exp(−y f)."""
    X, y = sample.problem.X, sample.problem.y
    D = sample.equal_weights()
    log_bound = 0.0
    while True:
        h = voter_for(D)
        if silent := silenced(h):
            yield Round(silent, {"z": 1.0, "bound": log_bound}, stop="stalled")
            return
        D = D * np.exp(-y * h.predict(X))
        Z = float(D.sum())
        D = sample.normalised(D)
        log_bound += math.log(Z)
        yield Round(h, {"z": Z, "bound": log_bound})
