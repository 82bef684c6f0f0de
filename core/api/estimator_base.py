"""What the scikit-learn estimators share: reading X, y and weights, fitting, and predicting."""

import os
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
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
from core.base.notation import SCHAPIRE
from core.base.numeric import Floats
from core.data.conventions import Conventions
from core.evaluation.replicates import rounds_of
from core.model.counting import node_rows, with_node_rows
from core.model.encoder import Encoder
from core.model.model import Model
from core.model.sample import Problem, Sample
from core.model.target import NUMBER, Labels, Target, classes
from core.prediction.predictor import Predictor, settings_of, settled
from core.rules.choice import scripted_method


class Estimator(BaseEstimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A weight of 2 equals a duplicated row, and 0 a deleted one."""
        label, conventions = getattr(y, "name", None), getattr(X, "attrs", {}).get(frames.CONVENTIONS)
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
        sample = _sample(problem, sample_weight)
        self.rounds_ = rounds_of(sample, method)
        self._model = Model(encoder, method.loss, method.combination(sample), self.rounds_)
        self.features_, self.stop_ = list(encoder.features), self.rounds_[-1].stop or "completed"
        self._node_rows = node_rows(self._model, rows, sample.counts)
        self._origin = {
            "label": label,
            "conventions": conventions,
            "settings": settings_of(method, self._model),
        }
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model file that `core.load_model`, `boostgui predict` and the window read."""
        from core.saving.codec import from_data
        from core.saving.model_file import write_model

        check_is_fitted(self, "_model")
        # What an earlier release pickled has neither.
        model = with_node_rows(self._model, getattr(self, "_node_rows", {}))
        origin = getattr(self, "_origin", {})
        categories = tuple(
            each and tuple(map(frames.category_text, each)) for each in model.encoder.categories
        )
        model = replace(model, encoder=Encoder(model.encoder.columns, categories))
        names = np.asarray(getattr(self, "classes_", ())).tolist()
        classes = tuple(each if isinstance(each, int | float) else str(each) for each in names)
        read = origin.get("conventions") or {"named": hasattr(self, "feature_names_in_")}
        label, conventions = str(origin.get("label") or "y"), from_data(Conventions, read)
        write_model(Path(path), Predictor(model, label, classes, conventions, origin.get("settings", {})))

    def staged_weights(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[Floats]:
        """What each round was fitted under: AdaBoost's weights, or how often a forest drew each row.

        The model keeps no rows, so give it again what `fit` was given.
        """
        return self._staged_emphasis(X, y, sample_weight, residuals=False)

    def staged_residuals(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[Floats]:
        """What each round of gradient boosting was fitted to; of many classes, for the row's own.

        The model keeps no rows, so give it again what `fit` was given.
        """
        return self._staged_emphasis(X, y, sample_weight, residuals=True)

    def _staged_emphasis(self, X: Any, y: Any, sample_weight: Any, *, residuals: bool) -> Iterator[Floats]:
        rows, model = self._features(X), self._model
        method = scripted_method(model.target, **self._settings())
        if method.rule.emphasis_kind(SCHAPIRE).signed != residuals:
            has, lacks = ("weights", "residuals") if residuals else ("residuals", "weights")
            raise InputError(f"{method.rule.title} has no {lacks}. Use staged_{has}.")
        y, named = frames.plain_labels(y)
        reader = copy(self)
        labels, _ = reader._read_target(np.ravel(y), named)
        same = np.array_equal(getattr(reader, "classes_", ()), getattr(self, "classes_", ()))
        if len(labels) != len(rows) or not same:
            raise InputError("X and y must be those that the model was fitted on.")
        sample = _sample(Problem(rows, labels, model.target), sample_weight)
        stages = chain([replace(model, rounds=[]).scores(rows)], model.staged_scores(rows))
        before = enumerate(islice(stages, len(model.rounds)))
        return (method.rule.emphasis(sample, method, scores, t) for t, scores in before)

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
        return settled(self._model.scores(rows))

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
        return map(settled, self._model.staged_scores(rows))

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


def _sample(problem: Problem, weights: ArrayLike | None) -> Sample:
    return Sample.whole(problem) if weights is None else Sample(problem, _counts(weights, problem.X))


def _counts(sample_weight: ArrayLike, X: Floats) -> Floats:
    given = validate.per_row(np.asarray(sample_weight), "sample_weight", X)
    if not given.any():
        raise InputError("Every sample weight is zero. At least one row needs a positive weight.")
    return validate.as_counts(given)
