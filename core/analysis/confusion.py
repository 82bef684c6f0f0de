"""How some rows' classes are predicted: the confusion matrix, their ranking and their calibration."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Bools, Floats, Ints
from core.evaluation.fit import Fit
from core.evaluation.metrics import Predictions, Ranking
from core.model.loss import Loss

_MOST_CORNERS = 1000
_BINS = 10


@dataclass(frozen=True, eq=False)
class Verdicts:
    """With more than two classes, each is ranked and calibrated against the rest, all pooled."""

    matrix: Ints  # (true class, predicted class)
    corners: Ranking | None  # enough to draw, with probabilities as levels; None where a class is absent
    area: float | None  # under the ROC curve
    average_precision: float | None
    calibration: tuple[Floats, Floats]  # by bins of equal size: the mean probability, and the share observed

    @property
    def error(self) -> float:
        return float(1 - np.trace(self.matrix) / self.matrix.sum())


def training_verdicts(fit: Fit, t: int, threshold: float | None = None) -> Verdicts:
    """Each row counts as often as it was drawn, whatever its weight."""
    rows, sample = fit.train_points, fit.sample
    counts = sample.counts if sample.draws is None else sample.draws
    return judge(fit.method.loss, fit.scores(t)[rows], fit.y[rows], counts[rows], threshold)


def judge(
    loss: Loss, scores: Floats, y: Ints, counts: Ints | Floats, threshold: float | None = None
) -> Verdicts:
    rows, classes = np.flatnonzero(counts), loss.target.n_classes
    made = Predictions(loss, y[rows], scores[rows], counts[rows].astype(np.float64), threshold)
    if classes == 2:
        member, p, evidence, weights = made.y > 0, made.probabilities[:, 1], made.scores, made.weights
    else:
        member, weights = (made.y[:, None] == np.arange(classes)).ravel(), made.weights.repeat(classes)
        p = evidence = made.probabilities.ravel()
    matrix, calibration = made.confusion.astype(np.int64), _calibration(member, p, weights)
    if member.all() or not member.any():
        return Verdicts(matrix, None, None, None, calibration)
    # Rounding must not put equal scores in an order.
    ranking = Ranking.of(member, evidence.round(9), weights)
    kept = np.linspace(0, len(ranking.hits) - 1, min(len(ranking.hits), _MOST_CORNERS)).astype(np.int64)
    levels = loss.probabilities(ranking.levels[kept])[:, 1] if classes == 2 else ranking.levels[kept]
    corners = Ranking(levels, ranking.hits[kept], ranking.false_alarms[kept])
    return Verdicts(matrix, corners, ranking.auc, ranking.average_precision, calibration)


def _calibration(member: Bools, p: Floats, weights: Floats) -> tuple[Floats, Floats]:
    bins = np.searchsorted(np.percentile(p, np.linspace(0, 100, _BINS + 1)[1:-1]), p)
    total, expected, observed = (np.bincount(bins, weights * each) for each in (1, p, member))
    filled = total > 0
    return np.asarray(expected[filled] / total[filled]), np.asarray(observed[filled] / total[filled])
