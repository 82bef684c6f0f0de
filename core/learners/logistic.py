"""Logistic regression as a weak learner: it votes for the likelier class."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from core.learners.base import label_votes
from core.learners.sample import Sample
from core.numeric import Floats, Ints, predict

C = 100.0  # hardly regularised, yet finite where a line separates the classes
MAX_ITERATIONS = 200
_FAR = 1e100  # keeps products finite for a row far outside the training range


@dataclass(frozen=True, eq=False)
class Linear:
    size: Floats  # per feature: the largest magnitude, divided out first so that squares cannot overflow
    centre: Floats
    spread: Floats
    coefficients: Floats  # (features, labels)
    intercepts: Floats
    labels: Ints  # those that training saw
    n_classes: int

    def standardised(self, X: Floats) -> Floats:
        """A missing value takes the training mean."""
        with np.errstate(over="ignore"):
            return np.nan_to_num(np.clip((X / self.size - self.centre) / self.spread, -_FAR, _FAR))

    def predict(self, X: Floats) -> Floats:
        scores = self.standardised(X) @ self.coefficients + self.intercepts
        return label_votes(self.labels[predict(scores)], self.n_classes)

    def __str__(self) -> str:
        return "logistic regression"


def best_linear(sample: Sample, weights: Floats) -> Linear:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    drawn = sample.drawn
    X, y, counts = sample.problem.X[drawn], sample.problem.y[drawn], sample.counts[drawn]
    labels = np.unique(y)
    nothing = np.zeros((X.shape[1], len(labels)))
    flat = Linear(*_scaling(X, counts), nothing, nothing[0], labels, sample.problem.n_classes)
    if len(labels) == 1:
        return flat
    model = LogisticRegression(C=C, max_iter=MAX_ITERATIONS)
    with warnings.catch_warnings():
        # A weak learner need only beat chance.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(flat.standardised(X), y, sample_weight=weights[drawn] * counts.sum())
    # With two labels the model scores the second against 0 for the first.
    first = len(labels) - len(model.intercept_)
    return replace(
        flat,
        coefficients=np.pad(model.coef_.T, ((0, 0), (first, 0))),
        intercepts=np.pad(model.intercept_, (first, 0)),
    )


def _scaling(X: Floats, counts: Ints | Floats) -> tuple[Floats, Floats, Floats]:
    known, filled = counts[:, None] * ~np.isnan(X), np.nan_to_num(X)
    total = known.sum(axis=0)
    share = known / np.where(total > 0, total, 1)
    size = np.abs(filled).max(axis=0)
    size[size == 0] = 1
    centre = (share * (filled / size)).sum(axis=0)
    spread = np.sqrt((share * (filled / size - centre) ** 2).sum(axis=0))
    # Below this, the spread is a constant feature's rounding.
    return size, centre, np.where(spread > 1e-13, spread, 1)
