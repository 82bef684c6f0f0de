"""AdaBoost.MH (Schapire and Singer 1999): discrete AdaBoost over (row, class) pairs."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.numeric import TAU, WEIGHT_FLOOR, Floats
from core.base.palette import CurveStyle
from core.base.typeset import Line
from core.learners.voting import best_hamming_stump
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import CLASSES, TWO_CLASSES, Labels, Target, target_of
from core.rules.base import Method, Rule
from core.rules.discrete import Discrete
from core.rules.parts import Curve, Scene
from core.rules.weighted_vote import Bounds, WeightedVote


class Mh(WeightedVote):
    name, title = "mh", "AdaBoost.MH"
    targets, takes_all_classes, learners = CLASSES, True, ("stump",)
    lead_range = 2.0
    index, agreement, wrong = "i,k", "y_{ik} h_{#}(x_i,k)", r"[h_{#}(x_i,k) \neq y_{ik}]"
    sign, score, term = r"\mathrm{argmax}_k\,", "f_{#}(x,k)", "h_{#}(x,k)"
    error_about = f"{WeightedVote.error_about}, over (row, class) pairs"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        X, K, drawn = sample.problem.X, method.target.n_classes, sample.drawn[:, None]
        Y = _pair_labels(sample.problem.y, method.target)
        D, bounds = np.outer(sample.equal_weights(), np.full(K, 1 / K)), Bounds()
        while True:
            h = best_hamming_stump(sample, D * Y)
            wrong = (h.predict(X) != Y) & drawn
            epsilon = float(D[wrong].sum())
            if not wrong.any():
                yield bounds.perfect(h)
                return
            if epsilon >= 0.5 - TAU:
                yield bounds.round(h, epsilon, 0.0, 1.0, "stalled")
                return
            alpha = method.options["learning_rate"] * 0.5 * math.log((1 - epsilon) / epsilon)
            D = D * np.where(wrong, math.exp(alpha), math.exp(-alpha))
            Z = float(D.sum())
            D = np.maximum(D / Z, WEIGHT_FLOOR * drawn)
            yield bounds.round(h, epsilon, alpha, Z)

    def for_target(self, target: Target) -> Rule:
        return Discrete.named_as(self) if target == TWO_CLASSES else self

    def log_weights(self, y: Labels, scores: Floats) -> Floats:
        """A row weighs as much as its pairs together."""
        logs: Floats = np.logaddexp.reduce(-_pair_labels(y, target_of(scores)) * scores, axis=1)
        return logs

    def curves(self, method: Method) -> tuple[Curve, ...]:
        style = CurveStyle("Hamming loss", "#b08a00", (2, 2), "D")
        return *super().curves(method), Curve("hamming", style, _hamming_loss)

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        """Its mistakes are pairs, so no count of rows follows the formula."""
        return super().explain_choice(scene, method)[:1]


def _pair_labels(y: Labels, target: Target) -> Floats:
    return 2 * target.votes(y) - 1


def _hamming_loss(y: Labels, scores: Floats) -> Floats:
    share: Floats = ((scores > TAU) != (_pair_labels(y, target_of(scores)) > 0)).mean(axis=1)
    return share
