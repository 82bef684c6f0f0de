"""What the rules with real-valued votes share: they have no ε or α."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from core.base.notation import Notation
from core.base.numeric import TAU, Floats
from core.base.typeset import Line, Math
from core.model.round import Round
from core.model.sample import Sample
from core.model.stump import Votes, VotingStump
from core.rules.base import Method
from core.rules.parts import Curve, Quantity, Scene
from core.rules.reweighting import BOUND, Z_AND_BOUND, Reweighting, rate_factor


class ConfidenceRated(Reweighting):
    learners = ("stump",)
    stall_cause = "every vote is 0"
    criterion: str  # what the stump minimises, and
    side_vote: str  # what each of its sides says

    def quantities(self, method: Method, notation: Notation) -> tuple[Quantity, ...]:
        return Z_AND_BOUND * ("bound" in method.curves)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (BOUND,)

    def conventions(self, method: Method, notation: Notation) -> str:
        return "This rule has no ε or α: each side of a stump adds its vote to the score."

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        rate = method.options["learning_rate"]
        criterion = self.criterion.replace("#", str(scene.t)).replace(r"/\nu", f"/{rate:g}" * (rate != 1))
        vote = Math(rate_factor(method) + self.side_vote)
        return "The stump with the least  ", Math(criterion), ";  a side votes  ", vote

    def explain_update(self, scene: Scene, method: Method) -> Line:
        return (Math(f"{self.weight(scene, scene.t + 1)} {self.exponential_update(scene)}"),)


def silenced(h: VotingStump) -> VotingStump | None:
    """The stump that a stalled round records, or None where some vote still counts."""
    return replace(h, votes=Votes(0.0, 0.0, 0.0)) if np.abs(h.votes).max() <= TAU else None


def exponential_rounds(sample: Sample, stump_for: Callable[[Floats], VotingStump]) -> Iterator[Round]:
    """Keep the weights proportional to exp(−y f)."""
    X, y = sample.problem.X, sample.problem.y
    D = sample.equal_weights()
    log_bound = 0.0
    while True:
        h = stump_for(D)
        if silent := silenced(h):
            yield Round(silent, {"z": 1.0, "bound": log_bound}, stop="stalled")
            return
        D = D * np.exp(-y * h.predict(X))
        Z = float(D.sum())
        D = sample.normalised(D)
        log_bound += math.log(Z)
        yield Round(h, {"z": Z, "bound": log_bound})
