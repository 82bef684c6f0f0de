"""One stump, and logistic regression: weak learners, fitted once on equal weights."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from core.base.numeric import Floats
from core.learners.logistic import Linear, best_linear
from core.learners.voting import STUMP
from core.model.sample import Sample
from core.model.stump import AnyStump
from core.rivals.settings import Rivals


@dataclass(frozen=True)
class OneStump:
    stump: AnyStump

    def predict(self, X: Floats) -> Floats:
        return self.stump.predict(X)

    def __str__(self) -> str:
        return "1 split" if self.stump.threshold > -np.inf else "no split"


def fit_stump(sample: Sample, _: Rivals) -> OneStump:
    search = STUMP.make({}, sample.problem.target)
    return OneStump(cast(AnyStump, search(sample, sample.equal_weights())))


@dataclass(frozen=True)
class Logistic:
    linear: Linear

    def predict(self, X: Floats) -> Floats:
        """Between two classes the log-odds; else the vote."""
        if self.linear.n_classes > 2 or len(self.linear.labels) < 2:
            return self.linear.predict(X)
        return self.linear.scores(X)[:, 1]

    def __str__(self) -> str:
        return "linear"


def fit_logistic(sample: Sample, _: Rivals) -> Logistic:
    return Logistic(best_linear(sample, sample.equal_weights()))
