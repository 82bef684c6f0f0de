"""SAMME (Zhu, Zou, Rosset and Hastie 2009), for more than two classes."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.notation import SCHAPIRE, Notation
from core.base.numeric import TAU, Floats
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import CLASSES, TWO_CLASSES, Labels, Target
from core.rules.base import Method, Rule
from core.rules.discrete import Discrete
from core.rules.parts import Curve
from core.rules.weighted_vote import WeightedVote


class Samme(WeightedVote):
    name, title = "samme", "SAMME"
    targets, takes_all_classes = CLASSES, True
    sign, score, term = r"\mathrm{argmax}_k\,", "f_{#}(x,k)", "[h_{#}(x) = k]"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        X, y, K = sample.problem.X, sample.problem.y, method.target.n_classes
        D, rate = sample.equal_weights(), method.options["learning_rate"]
        total_alpha = 0.0
        while True:
            h = method.learner(sample, D)
            wrong = _of_own_class(y, h.predict(X)) == 0
            epsilon = float(D[wrong].sum())
            if not (wrong & sample.drawn).any():
                yield Round(h, {"epsilon": 0.0, "alpha": 1 + total_alpha}, 1 + total_alpha, "perfect")
                return
            if epsilon >= 1 - 1 / K - TAU:
                yield Round(h, {"epsilon": epsilon, "alpha": 0.0}, 0.0, "stalled")
                return
            alpha = rate * 0.5 * (math.log((1 - epsilon) / epsilon) + math.log(K - 1))
            D = sample.normalised(D * np.where(wrong, math.exp(alpha), math.exp(-alpha)))
            total_alpha += alpha
            yield Round(h, {"epsilon": epsilon, "alpha": alpha}, alpha)

    def for_target(self, target: Target) -> Rule:
        return Discrete.named_as(self) if target == TWO_CLASSES else self

    def log_weights(self, y: Labels, scores: Floats) -> Floats:
        """The α of a row's wrong rounds less that of its right ones is Σα − 2 × its own class's score."""
        return -2 * _of_own_class(y, scores)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return ()

    def extra_odds(self, method: Method) -> int:
        return method.target.n_classes - 1

    def update(self, notation: Notation) -> str:
        if notation is not SCHAPIRE:
            return super().update(notation)
        return rf"{self.weight('#+1')} \propto {self.weight()}\,e^{{2\alpha_{{#}}{self.wrong}}}"


def _of_own_class(y: Labels, per_class: Floats) -> Floats:
    return per_class[np.arange(len(y)), y]
