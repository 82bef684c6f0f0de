"""Gentle AdaBoost (Friedman, Hastie and Tibshirani 2000)."""

from collections.abc import Iterator

import numpy as np

from core.learners.voting import least_squares_stump
from core.model.sample import Sample
from core.rules.base import Method, Round, Rule
from core.rules.confidence_rated import exponential_rounds
from core.rules.discrete import exponential_log_weights


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    y = sample.problem.y.astype(np.float64)
    return exponential_rounds(sample, lambda D: least_squares_stump(sample, D, y, method.learning_rate))


GENTLE = Rule("gentle", "Gentle AdaBoost", boost, exponential_log_weights, has_alpha=False, stumps_only=True)
