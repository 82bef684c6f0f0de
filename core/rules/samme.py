"""SAMME (Zhu, Zou, Rosset and Hastie 2009), for more than two classes."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.numeric import TAU, Floats, Ints
from core.model.sample import Sample
from core.rules.base import Method, Round, Rule


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    X, y, K = sample.problem.X, sample.problem.y, sample.problem.n_classes
    D = sample.equal_weights()
    total_alpha = 0.0
    while True:
        h = method.learner(sample, D)
        wrong = _of_own_class(y, h.predict(X)) == 0
        epsilon = float(D[wrong].sum())
        if not (wrong & sample.drawn).any():
            yield Round(h, 0.0, 1 + total_alpha, stop="perfect")
            return
        if epsilon >= 1 - 1 / K - TAU:
            yield Round(h, epsilon, 0.0, stop="stalled")
            return
        alpha = method.learning_rate * 0.5 * (math.log((1 - epsilon) / epsilon) + math.log(K - 1))
        D = sample.normalised(D * np.where(wrong, math.exp(alpha), math.exp(-alpha)))
        total_alpha += alpha
        yield Round(h, epsilon, alpha)


def log_weights(y: Ints, scores: Floats) -> Floats:
    """The α of a row's wrong rounds less that of its right ones is Σα − 2 × its own class's score."""
    return -2 * _of_own_class(y, scores)


def _of_own_class(y: Ints, per_class: Floats) -> Floats:
    return per_class[np.arange(len(y)), y]


SAMME = Rule("samme", "SAMME", boost, log_weights, many_classes=True, has_bound=False)
