"""What the scikit-learn estimators share: reading X, y and weights, fitting, and predicting."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from core.api import frames
from core.base import validate
from core.base.errors import InputError
from core.base.numeric import TAU, Floats
from core.evaluation.replicates import rounds_of
from core.model.encoder import Encoder
from core.model.model import Model
from core.model.sample import Problem, Sample
from core.model.target import NUMBER, Labels, Target, classes
from core.rules.choice import scripted_method


class Estimator(BaseEstimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A weight of 2 equals a duplicated row, and 0 a deleted one."""
        categories, (y, named) = frames.categories_of(X), frames.plain_labels(y)
        coded = frames.coded(X, categories)
        coded, labels = validate_data(
            self, coded, y, skip_check_array=_is_plain(coded, y), dtype=np.float64, ensure_all_finite=False
        )
        places = range(self.n_features_in_)
        columns = getattr(self, "feature_names_in_", [f"x{place + 1}" for place in places])
        encoder = Encoder(tuple(columns), tuple(map(categories.get, places)))
        rows = frames.features_of(validate.matrix(coded), encoder)
        problem = Problem(rows, *self._read_target(labels, named))
        method = scripted_method(problem.target, **self._settings())
        method.rule.check(method, problem)
        sample = (
            Sample.whole(problem) if sample_weight is None else Sample(problem, _counts(sample_weight, rows))
        )
        self.rounds_ = rounds_of(sample, method)
        self._model = Model(encoder, method.loss, method.combination(sample), self.rounds_)
        self.features_, self.stop_ = list(encoder.features), self.rounds_[-1].stop or "completed"
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _read_target(self, y: NDArray[Any], named: Any) -> tuple[Labels, Target]:
        """From what `frames.plain_labels` gave."""
        raise NotImplementedError

    def _settings(self) -> dict[str, Any]:
        """For `scripted_method`."""
        return dict(self.get_params(deep=False))

    def _features(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "_model")
        encoder = self._model.encoder
        coded = frames.coded(X, {place: values for place, values in enumerate(encoder.categories) if values})
        coded = validate_data(self, coded, dtype=np.float64, ensure_all_finite=False, reset=False)
        return frames.features_of(validate.matrix(coded), encoder)


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    def predict(self, X: ArrayLike) -> Floats:
        rows = self._features(X)
        return self._model.scores(rows)

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        """The predictions after each round."""
        rows = self._features(X)
        return self._model.staged_scores(rows)

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """R² after each round."""
        return (float(r2_score(y, each, sample_weight=sample_weight)) for each in self.staged_predict(X))

    def _read_target(self, y: NDArray[Any], named: Any) -> tuple[Labels, Target]:
        numbers = validate.numbers(y if named is None else named, "y")
        if not np.isfinite(numbers).all():
            raise InputError(f"y has no finite number for row {np.isfinite(numbers).argmin() + 1}.")
        return numbers, NUMBER


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    def decision_function(self, X: ArrayLike) -> Floats:
        """The score f of each row, positive for `classes_[1]`; with more classes, a score for each."""
        rows = self._features(X)
        return _settled(self._model.scores(rows))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._labels(self.decision_function(X))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A column for each of `classes_`."""
        scores = self.decision_function(X)
        return self._model.loss.probabilities(scores)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy."""
        return _accuracy(self.predict(X), y, sample_weight)

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """The scores after each round."""
        rows = self._features(X)
        return map(_settled, self._model.staged_scores(rows))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        return map(self._labels, self.staged_decision_function(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        stages = self.staged_decision_function(X)
        return map(self._model.loss.probabilities, stages)

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """The accuracy after each round."""
        return (_accuracy(each, y, sample_weight) for each in self.staged_predict(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = not self._binary_because()
        return tags

    def _binary_because(self) -> str:
        """The setting that allows only two classes, and its remedy; empty where there is none."""
        return ""

    def _read_target(self, y: NDArray[Any], named: Any) -> tuple[Labels, Target]:
        if y.dtype.kind not in "biu":  # those always pass, and it takes as long as a small model does
            check_classification_targets(y)
        values, codes = np.unique(y, return_inverse=True)
        values = values if named is None else named
        if len(values) < 2:
            raise InputError(f"y holds only one class ({values[0]}). Boosting needs two or more.")
        if len(values) > 2 and (setting := self._binary_because()):
            # scikit-learn's contract asks for this first sentence.
            raise InputError(
                f"Only binary classification is supported. y has {len(values)} classes, "
                f"too many for {setting}."
            )
        self.classes_, target = values, classes(len(values))
        return target.labels(codes), target

    def _labels(self, scores: Floats) -> NDArray[Any]:
        target = self._model.target
        named: NDArray[Any] = self.classes_[target.codes(target.predict(scores))]
        return named


def _is_plain(X: Any, y: Any) -> bool:
    """Whether scikit-learn's checks have nothing to find. They take as long as a third of a small model."""
    if type(X) is not np.ndarray or type(y) is not np.ndarray:
        return False
    return (
        X.dtype == np.float64
        and y.dtype.kind in "biu"
        and X.ndim == 2
        and X.size > 0
        and y.shape == X.shape[:1]
    )


def _accuracy(predicted: NDArray[Any], y: Any, sample_weight: Any) -> float:
    """scikit-learn's own refuses intervals, and whole numbers of object type."""
    labels, named = frames.plain_labels(y)
    if named is None:
        return float(accuracy_score(labels, predicted, sample_weight=sample_weight))
    return float(np.average(predicted == named[labels], weights=sample_weight))


def _counts(sample_weight: ArrayLike, X: Floats) -> Floats:
    """Weights act as counts of rows. Those that average less than 1, as shares do, are scaled up to that."""
    given = validate.per_row(np.asarray(sample_weight), "sample_weight", X)
    if not given.any():
        raise InputError("Every sample weight is zero. At least one row needs a positive weight.")
    shares, heaviest = validate.weights(given, X), min(given.max(), validate.MAX_COUNT)
    if heaviest == given.max() and given.sum() >= np.count_nonzero(shares):
        return np.where(shares > 0, given, 0.0)  # whole ones stay whole
    counts: Floats = shares * max(heaviest / shares.max(), np.count_nonzero(shares))
    return counts


def _settled(scores: Floats) -> Floats:
    """Make ties within τ exact, so that the sign or the argmax of the scores is the prediction."""
    tie = 0.0 if scores.ndim == 1 else scores.max(axis=1, keepdims=True)
    return np.where(np.abs(scores - tie) <= TAU, tie, scores)
