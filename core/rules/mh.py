"""AdaBoost.MH (Schapire and Singer 1999): discrete AdaBoost over (row, class) pairs."""

import math
from collections.abc import Iterator

import numpy as np

from core.base.numeric import TAU, WEIGHT_FLOOR, Floats, Ints
from core.learners.base import label_votes
from core.learners.voting import best_hamming_stump
from core.model.sample import Sample
from core.rules.base import Method, Round, Rule


def boost(sample: Sample, method: Method) -> Iterator[Round]:
    X, K, drawn = sample.problem.X, sample.problem.n_classes, sample.drawn[:, None]
    Y = pair_labels(sample.problem.y, K)
    D = np.outer(sample.equal_weights(), np.full(K, 1 / K))
    log_bound = total_alpha = 0.0
    while True:
        h = best_hamming_stump(sample, D * Y)
        wrong = (h.predict(X) != Y) & drawn
        epsilon = float(D[wrong].sum())
        if not wrong.any():
            yield Round(h, 0.0, 1 + total_alpha, 0.0, -math.inf, "perfect")
            return
        if epsilon >= 0.5 - TAU:
            yield Round(h, epsilon, 0.0, 1.0, log_bound, "stalled")
            return
        alpha = method.learning_rate * 0.5 * math.log((1 - epsilon) / epsilon)
        D = D * np.where(wrong, math.exp(alpha), math.exp(-alpha))
        Z = float(D.sum())
        D = np.maximum(D / Z, WEIGHT_FLOOR * drawn)
        log_bound += math.log(Z)
        total_alpha += alpha
        yield Round(h, epsilon, alpha, Z, log_bound)


def pair_labels(y: Ints, n_classes: int) -> Floats:
    return 2 * label_votes(y, n_classes) - 1


def log_weights(y: Ints, scores: Floats) -> Floats:
    """A row weighs as much as its pairs together."""
    logs: Floats = np.logaddexp.reduce(-pair_labels(y, scores.shape[1]) * scores, axis=1)
    return logs


def hamming_loss(y: Ints, scores: Floats) -> Floats:
    share: Floats = ((scores > TAU) != (pair_labels(y, scores.shape[1]) > 0)).mean(axis=1)
    return share


MH = Rule(
    "mh",
    "AdaBoost.MH",
    boost,
    log_weights,
    many_classes=True,
    stumps_only=True,
    losses={"hamming": hamming_loss},
)
