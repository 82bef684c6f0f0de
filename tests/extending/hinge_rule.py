"""A rule that the product has never heard of, with a loss, an option and a quantity of its own."""

import numpy as np

from core.base.options import Option
from core.base.palette import CurveStyle
from core.base.typeset import Math
from core.model.loss import Loss
from core.model.round import Round
from core.rules.base import ANY_CLASSIFIER, Rule
from core.rules.parts import WEIGHTS, Curve, Emphasis, Quantity


class Hinge(Loss):
    name, title = "hinge", "hinge loss"

    def of(self, y, scores):
        return np.maximum(0, 1 - y * scores)


class HingeDescent(Rule):
    """Each round takes a fixed stride towards the rows that lie inside the margin."""

    name, title = "hinge", "Hinge descent"
    learners = ANY_CLASSIFIER
    options = (Option("stride", "Stride", "The length of each step", 0.25, most=2, exclude="least"),)

    def boost(self, sample, method):
        X, scores = sample.problem.X, np.zeros(len(sample.counts))
        while True:
            pull = self.emphasis(sample, method, scores, 0)
            h = method.learner(sample, sample.normalised(pull))
            this = Round(
                h, {"inside": float(sample.counts[pull > sample.counts].sum())}, method.options["stride"]
            )
            scores = scores + this.addition(X)
            yield this

    def loss(self, method):
        return Hinge(method.target)

    def curves(self, method):
        return (Curve("hinge_loss", CurveStyle(Hinge.title, "#884400", (2, 2)), method.loss.of),)

    def quantities(self, method, notation):
        return (Quantity("inside", "rows inside", "How many rows lie inside the margin", WEIGHTS),)

    def emphasis_kind(self, notation):
        return Emphasis("pull", "u", "ten times as much inside the margin")

    def emphasis(self, sample, method, scores, t):
        return sample.counts * np.where(sample.problem.y * scores < 1, 10.0, 1.0)

    def explain_emphasis(self, scene, method):
        return "Inside the margin:  ", Math(scene.number("inside").latex)
