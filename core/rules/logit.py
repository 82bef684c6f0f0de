"""LogitBoost (Friedman, Hastie and Tibshirani 2000)."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.numeric import WEIGHT_FLOOR, Floats, Ints
from core.learners.voting import least_squares_stump
from core.model.sample import Sample
from core.rules.base import Method, Round, Rule
from core.rules.confidence_rated import silenced

MOST_RESPONSE = 4
_LEAST_LOG = math.log(WEIGHT_FLOOR)


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    X, y, drawn = sample.problem.X, sample.problem.y, sample.drawn
    log_counts = np.log(sample.counts[drawn].astype(np.float64))
    f, w = np.zeros(len(y)), np.zeros(len(y))
    while True:
        log_w = log_weights(y[drawn], f[drawn]) + log_counts
        w[drawn] = np.exp(np.maximum(log_w - log_w.max(), _LEAST_LOG))
        z = y * _response_size(y * f)
        h = least_squares_stump(sample, sample.normalised(w), z, 0.5 * method.learning_rate)
        if silent := silenced(h):
            yield Round(silent, stop="stalled")
            return
        f += h.predict(X)
        yield Round(h)


def _response_size(margins: Floats) -> Floats:
    return np.minimum(MOST_RESPONSE, 1 + np.exp(np.clip(-2 * margins, _LEAST_LOG, MOST_RESPONSE)))


def log_weights(y: Ints, scores: Floats) -> Floats:
    """log |y* − p| / |z|: p(1 − p), or more where z is clipped, so that w·z stays the gradient."""
    return -np.logaddexp(0, 2 * y * scores) - np.log(_response_size(y * scores))


def log_loss(y: Ints, scores: Floats) -> Floats:
    return np.logaddexp(0, -2 * y * scores)


LOGIT = Rule(
    "logit",
    "LogitBoost",
    boost,
    log_weights,
    has_alpha=False,
    has_bound=False,
    stumps_only=True,
    losses={"log_loss": log_loss},
)
