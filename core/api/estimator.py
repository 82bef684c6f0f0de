"""Boosting as a scikit-learn classifier."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from core.api.frame_categories import FrameCategories
from core.base import validate
from core.base.errors import InputError
from core.base.numeric import TAU, Floats, predict
from core.evaluation.replicates import rounds_of
from core.model.sample import Problem, Sample, class_labels, class_numbers
from core.rules import RULES
from core.rules.base import Method
from core.rules.choice import scripted_method
from core.rules.scores import probabilities


class BoostClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """AdaBoost and its relatives, for any labels. X may hold NaN, and a DataFrame categories.

    Parameters
    ----------
    rounds : int
        The most rounds. Boosting ends sooner if a round is perfect or stalls.
    algorithm : {"discrete", "real", "gentle", "logit", "samme", "mh"} or None
        None is "discrete" for two classes and "samme" for more.
    learning_rate : float
        Above 0 and at most 1.
    learner : {"stump", "tree", "logistic"}, path or (train, classify)
        The weak learner. A file of your own runs in this process.
    depth : int or None
        For "tree". None sets no limit.
    min_leaf : int
        For "tree": the least number of rows in a leaf.

    Attributes
    ----------
    classes_ : the labels, sorted. Of two, the last is +1.
    features_ : the names that a stump's `feature` indexes; a category has one for each value.
    rounds_ : per round, its `hypothesis`, `epsilon`, `alpha` and `z`; None where the rule has no such number.
    stop_ : "completed", "perfect" or "stalled".
    """

    def __init__(
        self,
        rounds: int = 100,
        *,
        algorithm: str | None = None,
        learning_rate: float = 1.0,
        learner: Any = "stump",
        depth: int | None = 2,
        min_leaf: int = 1,
    ) -> None:
        self.rounds = rounds
        self.algorithm = algorithm
        self.learning_rate = learning_rate
        self.learner = learner
        self.depth = depth
        self.min_leaf = min_leaf

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A weight of 2 equals a duplicated row, and 0 a deleted one."""
        categories = FrameCategories.of(X)
        coded, labels = validate_data(self, categories.coded(X), y, dtype=np.float64, ensure_all_finite=False)
        rows = categories.expanded(validate.matrix(coded))
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        if len(classes) < 2:
            raise InputError(f"y holds only one class ({classes[0]}). Boosting needs two or more.")
        method = self._method(len(classes))
        problem = Problem(rows, class_labels(codes, len(classes)), len(classes))
        sample = (
            Sample.whole(problem) if sample_weight is None else Sample(problem, _counts(sample_weight, rows))
        )
        self.rounds_ = rounds_of(sample, method)
        self.classes_, self._categories = classes, categories
        numbered = [f"x{place + 1}" for place in range(self.n_features_in_)]
        self.features_ = categories.features(getattr(self, "feature_names_in_", numbered))
        self.stop_ = self.rounds_[-1].stop or "completed"
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score f of each row, positive for `classes_[1]`; with more classes, a score for each."""
        return _settled(np.asarray(sum(self._additions(X))))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._labels(self.decision_function(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """1/(1 + exp(−2f)), or the softmax of twice the class scores."""
        return probabilities(self.decision_function(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """The scores after each round."""
        return map(_settled, accumulate(self._additions(X)))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        return map(self._labels, self.staged_decision_function(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        return map(probabilities, self.staged_decision_function(X))

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """The accuracy after each round."""
        return (
            float(accuracy_score(y, each, sample_weight=sample_weight)) for each in self.staged_predict(X)
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        rule = RULES.get(str(self.algorithm))
        tags.classifier_tags.multi_class = rule is None or rule.many_classes
        return tags

    def _method(self, n_classes: int) -> Method:
        if n_classes > 2 and not self.__sklearn_tags__().classifier_tags.multi_class:
            # scikit-learn's contract asks for this first sentence.
            raise InputError(
                f"Only binary classification is supported. y has {n_classes} classes, too many for "
                f"algorithm={self.algorithm!r}: use 'samme' or 'mh'."
            )
        return scripted_method(n_classes, **self.get_params(deep=False))

    def _additions(self, X: ArrayLike) -> Iterator[Floats]:
        check_is_fitted(self, "rounds_")
        coded = self._categories.coded(X)
        coded = validate_data(self, coded, dtype=np.float64, ensure_all_finite=False, reset=False)
        rows = self._categories.expanded(validate.matrix(coded))
        return (each.addition(rows) for each in self.rounds_)

    def _labels(self, scores: Floats) -> NDArray[Any]:
        named: NDArray[Any] = self.classes_[class_numbers(predict(scores), len(self.classes_))]
        return named


def _counts(sample_weight: ArrayLike, X: Floats) -> Floats:
    """Weights act as counts of rows. Those that average less than 1, as shares do, are scaled up to that."""
    given = validate.per_row(np.asarray(sample_weight), "sample_weight", X)
    if not given.any():
        raise InputError("Every sample weight is zero. At least one row needs a positive weight.")
    shares, heaviest = validate.weights(given, X), min(given.max(), validate.MAX_COUNT)
    counts: Floats = shares * max(heaviest / shares.max(), np.count_nonzero(shares))
    return counts


def _settled(scores: Floats) -> Floats:
    """Make ties within τ exact, so that the sign or the argmax of the scores is the prediction."""
    tie = 0.0 if scores.ndim == 1 else scores.max(axis=1, keepdims=True)
    return np.where(np.abs(scores - tie) <= TAU, tie, scores)
