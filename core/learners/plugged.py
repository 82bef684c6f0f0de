"""A weak learner made of a caller's own `train` and `classify`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import checks
from core.learners.base import Learner
from core.learners.sample import Sample
from core.numeric import Floats

Train = Callable[[Any, Any, Any], Any]
Classify = Callable[[Any, Any], ArrayLike]


@dataclass(frozen=True)
class Plugged:
    pars: Any
    classify: Classify

    def predict(self, X: Floats) -> Floats:
        # A copy, because code that sorts or rescales X in place must not spoil later rounds.
        return checks.labels(self.classify(X.copy(), self.pars), X, "classify's result").astype(np.float64)

    def __str__(self) -> str:
        return "your classifier"


def plugged_learner(train: Train, classify: Classify) -> Learner:
    def learn(sample: Sample, weights: Floats) -> Plugged:
        drawn = sample.drawn
        return Plugged(train(sample.problem.X[drawn], weights[drawn], sample.problem.y[drawn]), classify)

    return learn
