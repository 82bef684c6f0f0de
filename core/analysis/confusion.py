"""Confusion matrices and ROC curves of the vote."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.model.loss import Loss

_MOST_CORNERS = 1000


@dataclass(frozen=True, eq=False)
class Verdicts:
    matrix: Ints  # (true class, predicted class)
    roc: tuple[Floats, Floats] | None  # false and true positive rates; None where a class is absent
    area: float | None

    @property
    def error(self) -> float:
        return float(1 - np.trace(self.matrix) / self.matrix.sum())


def training_verdicts(fit: Fit, t: int) -> Verdicts:
    """Each row counts as often as it was drawn."""
    rows = fit.train_points
    return judge(fit.method.loss, fit.scores(t)[rows], fit.y[rows], fit.sample.counts[rows])


def judge(loss: Loss, scores: Floats, y: Ints, counts: Ints | Floats) -> Verdicts:
    classes, index = loss.target.n_classes, loss.target.codes
    cells = np.bincount(index(y) * classes + index(loss.target.predict(scores)), counts, classes**2)
    matrix = cells.astype(np.int64).reshape(classes, classes)
    if classes == 2:
        return Verdicts(matrix, *_roc(scores, y > 0, counts))
    # Each class against the rest, all pooled.
    own = y[:, None] == np.arange(classes)
    return Verdicts(matrix, *_roc(loss.probabilities(scores).ravel(), own.ravel(), counts.repeat(classes)))


def _roc(
    scores: Floats, positive: np.ndarray, counts: Ints | Floats
) -> tuple[tuple[Floats, Floats] | None, float | None]:
    if positive.all() or not positive.any():
        return None, None
    # Rounding must not put equal scores in an order.
    _, level = np.unique(-scores.round(9), return_inverse=True)
    false, true = (
        np.append(0, np.cumsum(np.bincount(level, counts * side))) for side in (~positive, positive)
    )
    false, true = false / false[-1], true / true[-1]
    kept = np.linspace(0, len(true) - 1, min(len(true), _MOST_CORNERS)).astype(np.int64)
    return (false[kept], true[kept]), float(np.trapezoid(true, false))
