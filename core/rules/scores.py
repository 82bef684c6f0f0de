"""What a model's scores mean: one number per row for two classes, or one per row and class."""

from collections.abc import Iterable

import numpy as np

from core.base.numeric import Floats, Ints
from core.rules.base import Round


def probabilities(scores: Floats) -> Floats:
    """(rows, classes): 1/(1 + exp(−2f)) for +1, or the softmax of twice the class scores."""
    doubled = np.column_stack([-scores, scores]) if scores.ndim == 1 else 2 * scores
    odds = np.exp(doubled - doubled.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def margins(y: Ints, scores: Floats, rounds: Iterable[Round]) -> Floats:
    """y f, or the lead of a row's own class over the best other, as a share of the most possible."""
    if scores.ndim == 1:
        lead, most = y * scores, sum(each.strength for each in rounds)
    else:
        own = y[:, None] == np.arange(scores.shape[1])
        lead = scores[own] - np.where(own, -np.inf, scores).max(axis=1)
        most = sum(each.strength * _vote_range(each) for each in rounds)
    return np.clip(lead / most, -1, 1) if most else np.zeros(len(y))


def _vote_range(round: Round) -> float:
    """A class gets 0 or 1 from SAMME's classifiers, but ±1 from AdaBoost.MH's."""
    return 1.0 if round.log_bound is None else 2.0
