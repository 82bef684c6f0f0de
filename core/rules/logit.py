"""LogitBoost (Friedman, Hastie and Tibshirani 2000)."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.notation import Notation
from core.base.numeric import WEIGHT_FLOOR, Floats
from core.base.palette import LOSS_COLOUR, CurveStyle
from core.base.typeset import Line, Math
from core.learners.objectives import Objective
from core.learners.voting_trees import VoterSearch
from core.model.loss import Loss
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import Labels
from core.rules.base import Method
from core.rules.confidence_rated import ConfidenceRated, silenced
from core.rules.parts import REWEIGHTING, START, WEIGHTS, Curve, Scene, Statement
from core.rules.reweighting import GAP, written

MOST_RESPONSE = 4
_CHANCE = r"p_i = 1/(1 + e^{-2f_{#}(x_i)})"
_LEAST_LOG = math.log(WEIGHT_FLOOR)


class HalfLogOddsLoss(Loss):
    name, title, log_odds_factor = "log", "log loss", 2.0

    def of(self, y: Labels, scores: Floats) -> Floats:
        losses: Floats = np.logaddexp(0, -2 * y * scores)
        return losses


class Logit(ConfidenceRated):
    name, title = "logit", "LogitBoost"
    criterion = r"{\sum}_i\, D_{#}(i)\,(z_i - 2h(x_i)/\nu)^2"
    side_vote = r"\frac{1}{2}\,\mathrm{weighted\ mean\ of}\ z"
    node_cost = r"\Sigma\,D\,(z - \bar{z})^2"

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        X, y, drawn = sample.problem.X, sample.problem.y, sample.drawn
        log_counts = np.log(sample.counts[drawn].astype(np.float64))
        search, f, w = self.search(sample, method), np.zeros(len(y)), np.zeros(len(y))
        while True:
            log_w = self.log_weights(y[drawn], f[drawn]) + log_counts
            w[drawn] = np.exp(np.maximum(log_w - log_w.max(), _LEAST_LOG))
            z = y * _response_size(y * f)
            h = search.least_squares(sample.normalised(w), z, 0.5 * method.options["learning_rate"])
            if silent := silenced(h):
                yield Round(silent, stop="stalled")
                return
            f += h.predict(X)
            yield Round(h)

    def objective(self, search: VoterSearch, weights: Floats, y: Labels, scores: Floats) -> Objective:
        return search.squares(weights, y * _response_size(y * scores))

    def log_weights(self, y: Labels, scores: Floats) -> Floats:
        """log |y* − p| / |z|: p(1 − p), or more where z is clipped, so that w·z stays the gradient."""
        logs: Floats = -np.logaddexp(0, 2 * y * scores) - np.log(_response_size(y * scores))
        return logs

    def loss(self, method: Method) -> Loss:
        return HalfLogOddsLoss(method.target)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        return (Curve("log_loss", CurveStyle("log loss", LOSS_COLOUR, (1, 1.5), "^"), method.loss.of),)

    def explain_loss(self, scene: Scene, method: Method) -> Line:
        return (Math(rf"L = \ln\,(1 + e^{{-2yf}}){GAP}-\partial L/\partial f = 2\,(y^* - p)"),)

    def choosing(self, scene: Scene, method: Method) -> list[Statement]:
        response = Math(r"z_i = (y^*_i - p_i)\,/\,(p_i(1 - p_i))"), f" within ±{MOST_RESPONSE}"
        start = Math(r"y^*_i = [y_i = +1],\quad p_i = 1/2")
        return [Statement(START, (start,)), Statement(WEIGHTS, response), *super().choosing(scene, method)]

    def reweighting(self, scene: Scene, method: Method) -> list[Statement]:
        return [Statement(REWEIGHTING, (Math(_CHANCE),)), *super().reweighting(scene, method)]

    def update(self, notation: Notation) -> str:
        return rf"{self.weight('#+1')} \propto |y^*_i - p_i|\,/\,|z_i|"

    def explain_update(self, scene: Scene, method: Method) -> Line:
        return (written(scene, self.update(scene.notation) + GAP + _CHANCE),)


def _response_size(margins: Floats) -> Floats:
    sizes: Floats = np.minimum(MOST_RESPONSE, 1 + np.exp(np.clip(-2 * margins, _LEAST_LOG, MOST_RESPONSE)))
    return sizes
