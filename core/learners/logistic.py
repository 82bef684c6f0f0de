"""Logistic regression as a weak learner: it votes for the likelier class."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from core.base.numeric import Floats, Ints, first_largest
from core.learners.base import LearnerKind
from core.model.sample import Sample
from core.model.scaling import Scaling
from core.model.target import classes

C = 100.0  # hardly regularised, yet finite where a line separates the classes
MAX_ITERATIONS = 200


@dataclass(frozen=True, eq=False)
class Linear:
    scaling: Scaling
    coefficients: Floats  # (features, labels)
    intercepts: Floats
    labels: Ints  # those that training saw
    n_classes: int

    def scores(self, X: Floats) -> Floats:
        """(rows, labels)."""
        return self.scaling.standardised(X) @ self.coefficients + self.intercepts

    def predict(self, X: Floats) -> Floats:
        return classes(self.n_classes).votes(self.labels[first_largest(self.scores(X))])

    def __str__(self) -> str:
        return "logistic regression"


def best_linear(sample: Sample, weights: Floats) -> Linear:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    drawn = sample.drawn
    X, y, counts = sample.problem.X[drawn], sample.problem.y[drawn], sample.counts[drawn]
    labels = np.unique(y)
    nothing = np.zeros((X.shape[1], len(labels)))
    flat = Linear(Scaling.fit(X, counts), nothing, nothing[0], labels, sample.problem.target.n_classes)
    if len(labels) == 1:
        return flat
    model = LogisticRegression(max_iter=MAX_ITERATIONS)
    with warnings.catch_warnings():
        # A weak learner need only beat chance.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")  # said of small samples
        # C goes into the weights, because scikit-learn's name for it depends on the version.
        model.fit(flat.scaling.standardised(X), y, sample_weight=C * weights[drawn] * counts.sum())
    # With two labels the model scores the second against 0 for the first.
    first = len(labels) - len(model.intercept_)
    return replace(
        flat,
        coefficients=np.pad(model.coef_.T, ((0, 0), (first, 0))),
        intercepts=np.pad(model.intercept_, (first, 0)),
    )


LOGISTIC = LearnerKind(
    "Logistic regression",
    lambda *_: best_linear,
    seconds=lambda problem, _: 5e-3 + 3e-7 * problem.X.size * problem.target.n_classes,
)
