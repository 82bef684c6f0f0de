"""A weak learner that the product has never heard of, with an option of its own."""

from dataclasses import dataclass

import numpy as np

from core.base.options import Option
from core.learners.base import LearnerKind
from core.model.target import Target


@dataclass(frozen=True, eq=False)
class Centroids:
    centres: np.ndarray
    power: int
    target: Target

    def predict(self, X):
        distances = (np.abs(np.nan_to_num(X)[:, None] - self.centres) ** self.power).sum(axis=2)
        return self.target.votes(self.target.labels(distances.argmin(axis=1)))

    def __str__(self):
        return "nearest centroid"


def make(options, target):
    def learn(sample, weights):
        members = weights * (target.codes(sample.problem.y) == np.arange(target.n_classes)[:, None])
        shares = members / np.maximum(members.sum(axis=1, keepdims=True), 1e-300)
        return Centroids(shares @ np.nan_to_num(sample.problem.X), options["power"], target)

    return learn


POWER = Option("power", "Power", "The power of the distance", 2, int, 1, 4)
CENTROID = LearnerKind("Nearest centroid", make, (POWER,), lambda problem, _: 1e-4)
