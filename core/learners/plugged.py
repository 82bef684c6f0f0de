"""A weak learner made of a caller's own `train` and `classify`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats
from core.learners.base import Learner, label_complaint
from core.model.sample import Sample
from core.model.target import classes

Train = Callable[[Any, Any, Any], Any]
Classify = Callable[[Any, Any], ArrayLike]


@dataclass(frozen=True)
class Plugged:
    pars: Any
    classify: Classify
    n_classes: int = 2

    def predict(self, X: Floats) -> Floats:
        # A copy, because code that sorts or rescales X in place must not spoil later rounds.
        labels = validate.per_row(self.classify(X.copy(), self.pars), "classify's result", X)
        if complaint := label_complaint(labels, self.n_classes):
            raise InputError(complaint)
        return classes(self.n_classes).votes(labels.astype(np.int64))

    def __str__(self) -> str:
        return "your classifier"


def plugged_learner(train: Train, classify: Classify) -> Learner:
    def learn(sample: Sample, weights: Floats) -> Plugged:
        problem, drawn = sample.problem, sample.drawn
        return Plugged(
            train(problem.X[drawn], weights[drawn], problem.y[drawn]), classify, problem.target.n_classes
        )

    return learn
