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
from core.learners.tree_search import GROWN_TREE
from core.learners.voting_trees import Voter, VoterSearch
from core.model.round import Round
from core.model.sample import Sample
from core.model.stump import Votes
from core.model.tree import Tree
from core.rules.base import Method
from core.rules.parts import Curve, Quantity, Scene
from core.rules.reweighting import BOUND, Z_AND_BOUND, Reweighting, rate_factor


class ConfidenceRated(Reweighting):
    learners = ("stump", "tree")
    stall_cause = "every vote is 0"
    criterion: str  # what the stump minimises, and
    side_vote: str  # what each of its sides says

    def learner_kind(self, name: str) -> LearnerKind:
        return GROWN_TREE if name == "tree" else super().learner_kind(name)

    def search(self, sample: Sample, method: Method) -> VoterSearch:
        return VoterSearch(sample, None if method.uses_stumps else Limits.of(method.options), method.rounds)

    def quantities(self, method: Method, notation: Notation) -> tuple[Quantity, ...]:
        return Z_AND_BOUND * ("bound" in method.curves)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (BOUND,)

    def conventions(self, method: Method, notation: Notation) -> str:
        part = "side of a stump" if method.uses_stumps else "leaf of a tree"
        return f"This rule has no ε or α: each {part} adds its vote to the score."

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        rate = method.options["learning_rate"]
        criterion = self.criterion.replace("#", str(scene.t)).replace(r"/\nu", f"/{rate:g}" * (rate != 1))
        vote = Math(rate_factor(method) + self.side_vote)
        if not method.uses_stumps:
            return "Each split has the least  ", Math(criterion), ";  a leaf votes  ", vote
        return "The stump with the least  ", Math(criterion), ";  a side votes  ", vote

    def explain_update(self, scene: Scene, method: Method) -> Line:
        return (Math(f"{self.weight(scene, scene.t + 1)} {self.exponential_update(scene)}"),)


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
