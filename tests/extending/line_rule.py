"""A rule for a number, which fits hypotheses of its own: L2Boosting with one feature's line a round."""

from dataclasses import dataclass

import numpy as np

from core.model.round import Round
from core.model.target import Number
from core.rules.base import Rule
from core.rules.parts import LEARNING_RATE


@dataclass(frozen=True)
class Line:
    feature: int
    centre: float
    slope: float

    def predict(self, X):
        return self.slope * np.nan_to_num(X[:, self.feature] - self.centre)

    def __str__(self):
        return f"a line in feature {self.feature + 1}"


class Lines(Rule):
    name, title = "lines", "Componentwise lines"
    targets, options = (Number,), (LEARNING_RATE.usually(0.5),)

    def start(self, sample, method):
        return np.average(sample.problem.y, weights=sample.counts)

    def boost(self, sample, method):
        X, counts = sample.problem.X, sample.counts
        centres, residuals = np.average(X, 0, counts), sample.problem.y - self.start(sample, method)
        while True:
            products, squares = (counts * residuals) @ (X - centres), counts @ (X - centres) ** 2
            best = int(np.argmax(products**2 / squares))
            line = Line(best, centres[best], products[best] / squares[best])
            this = Round(line, scale=method.options["learning_rate"])
            residuals = residuals - this.addition(X)
            yield this
