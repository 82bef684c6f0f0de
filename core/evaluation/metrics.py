"""Measures of a model's predictions. With two classes they are about +1; with more, a mean over the classes.

They are measured after every round of every replicate, for which scikit-learn's are too slow.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Bools, Floats
from core.model.loss import Loss
from core.model.target import CLASSES, LARGEST_ERROR, Kinds, Labels, Number, Target

_LEAST_PROBABILITY = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's scores for some rows, beside the truth."""

    loss: Loss
    y: Labels
    scores: Floats
    weights: Floats
    threshold: float | None = None

    @cached_property
    def predicted(self) -> Labels:
        return self.loss.predict(self.scores, self.threshold)

    @cached_property
    def probabilities(self) -> Floats:
        return self.loss.probabilities(self.scores)

    @cached_property
    def confusion(self) -> Floats:
        """(true class, predicted class)."""
        target, size = self.loss.target, self.loss.target.n_classes
        cells = target.codes(self.y) * size + target.codes(self.predicted)
        return np.asarray(np.bincount(cells, self.weights, size * size), np.float64).reshape(size, size)

    @cached_property
    def judged_classes(self) -> list[int]:
        """The codes that a mean over classes takes; none where all rows are of one class."""
        present = np.flatnonzero(self.confusion.sum(axis=1)).tolist()
        return [] if len(present) < 2 else [1] if self.loss.target.n_classes == 2 else present

    def ranking(self, code: int) -> "Ranking":
        """Two classes are ranked by the score, which keeps apart what the probability rounds to 1."""
        evidence = self.probabilities[:, code] if self.scores.ndim > 1 else self.scores * (2 * code - 1)
        return Ranking.of(self.loss.target.codes(self.y) == code, evidence, self.weights)

    def mean(self, values: Floats | Bools) -> float:
        return float((self.weights * values).sum() / self.weights.sum())


@dataclass(frozen=True, eq=False)
class Ranking:
    """How many rows of a class, and of the others, are caught as the threshold falls through each value."""

    levels: Floats
    hits: Floats
    false_alarms: Floats

    @classmethod
    def of(cls, member: Bools, evidence: Floats, weights: Floats) -> "Ranking":
        order = np.argsort(-evidence)
        last_of_tie = np.append(np.diff(evidence[order]) != 0, True)
        hits, others = (np.cumsum((weights * side)[order])[last_of_tie] for side in (member, ~member))
        return cls(evidence[order][last_of_tie], hits, others)

    @property
    def recall(self) -> Floats:
        return np.asarray(self.hits / self.hits[-1])

    @property
    def false_alarm_rate(self) -> Floats:
        return np.asarray(self.false_alarms / self.false_alarms[-1])

    @property
    def precision(self) -> Floats:
        return self.hits / (self.hits + self.false_alarms)

    @property
    def auc(self) -> float:
        heights = self.recall - np.diff(self.recall, prepend=0) / 2
        return float((np.diff(self.false_alarm_rate, prepend=0) * heights).sum())

    @property
    def average_precision(self) -> float:
        return float((np.diff(self.recall, prepend=0) * self.precision).sum())


@dataclass(frozen=True)
class Metric:
    name: str
    title: str  # within a sentence
    about: str
    measure: Callable[[Predictions], float]  # NaN where these rows cannot give it
    higher_is_better: bool = False
    targets: Kinds = CLASSES
    is_error: bool = False  # the target's own error, which every run measures
    is_share: bool = True  # lies between 0 and 1
    needs_scores: bool = False  # else a prediction is enough, which every rival has

    def of(
        self,
        loss: Loss,
        y: Labels,
        scores: Floats,
        weights: Floats | None = None,
        threshold: float | None = None,
    ) -> float:
        rows = np.arange(len(y)) if weights is None else np.flatnonzero(weights)
        counted = np.ones(len(y)) if weights is None else weights[rows].astype(np.float64)
        return self.on(Predictions(loss, y[rows], scores[rows], counted, threshold))

    def on(self, predictions: Predictions) -> float:
        return self.measure(predictions) if len(predictions.y) else np.nan

    def takes(self, target: Target) -> bool:
        return isinstance(target, self.targets)

    @property
    def train_curve(self) -> str:
        """Its name in a History."""
        return "train" if self.is_error else f"train_{self.name}"

    @property
    def test_curve(self) -> str:
        return "test" if self.is_error else f"test_{self.name}"


def _per_class(measure: Callable[[Predictions, int], float]) -> Callable[[Predictions], float]:
    return lambda p: float(np.mean([measure(p, code) for code in p.judged_classes] or np.nan))


def _precision(p: Predictions, code: int) -> float:
    """0 where the class is never predicted."""
    return float(p.confusion[code, code] / (p.confusion[:, code].sum() or 1))


def _recall(p: Predictions, code: int) -> float:
    return float(p.confusion[code, code] / p.confusion[code].sum())


def _f1(p: Predictions, code: int) -> float:
    return float(2 * p.confusion[code, code] / (p.confusion[code].sum() + p.confusion[:, code].sum()))


def _balanced_error(p: Predictions) -> float:
    present = np.flatnonzero(p.confusion.sum(axis=1)).tolist()
    return 1 - float(np.mean([_recall(p, code) for code in present])) if p.judged_classes else np.nan


def _log_loss(p: Predictions) -> float:
    own = p.probabilities[np.arange(len(p.y)), p.loss.target.codes(p.y)]
    return p.mean(-np.log(np.maximum(own, _LEAST_PROBABILITY)))


def _mse(p: Predictions) -> float:
    return p.mean(p.loss.target.errors(p.y, p.scores))


def _mae(p: Predictions) -> float:
    return p.mean(np.minimum(np.abs(p.scores - p.y), LARGEST_ERROR))


def _r2(p: Predictions) -> float:
    variance = p.mean((p.y - p.mean(p.y)) ** 2) if np.ptp(p.y) else 0
    return 1 - _mse(p) / variance if variance else np.nan


def _higher(
    name: str,
    title: str,
    about: str,
    measure: Callable[[Predictions, int], float],
    needs_scores: bool = False,
) -> Metric:
    return Metric(name, title, about, _per_class(measure), higher_is_better=True, needs_scores=needs_scores)


def _of_numbers(name: str, title: str, about: str, measure: Callable[[Predictions], float]) -> Metric:
    return Metric(name, title, about, measure, name == "r2", (Number,), name == "mse", is_share=False)


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "error",
            "error",
            "The share of rows predicted wrongly",
            lambda p: p.mean(p.predicted != p.y),
            is_error=True,
        ),
        Metric("balanced-error", "balanced error", "The mean of each class's own error", _balanced_error),
        _higher(
            "auc",
            "AUC",
            "How often a row of the class is ranked above another row",
            lambda p, code: p.ranking(code).auc,
            needs_scores=True,
        ),
        _higher(
            "average-precision",
            "average precision",
            "The mean precision over all recalls",
            lambda p, code: p.ranking(code).average_precision,
            needs_scores=True,
        ),
        Metric(
            "log-loss",
            "log loss",
            "The mean of −ln p for the true class",
            _log_loss,
            is_share=False,
            needs_scores=True,
        ),
        _higher("precision", "precision", "The share of the rows called +1 that are so", _precision),
        _higher("recall", "recall", "The share of the +1 rows that are found", _recall),
        _higher("f1", "F1", "The harmonic mean of precision and recall", _f1),
        _of_numbers("mse", "mean squared error", "The mean of the squared errors", _mse),
        _of_numbers("rmse", "RMSE", "The root of the mean squared error", lambda p: _mse(p) ** 0.5),
        _of_numbers("mae", "mean absolute error", "The mean size of the errors", _mae),
        _of_numbers("r2", "R²", "The share of the variance that is explained", _r2),
    )
}


def metrics_for(target: Target) -> list[Metric]:
    """The usual one first."""
    return [metric for metric in METRICS.values() if metric.takes(target)]


def chosen_metrics(names: Sequence[str], target: Target) -> tuple[Metric, ...]:
    """Without names, the usual one."""
    offered = metrics_for(target)
    for name in names:
        if name not in METRICS or METRICS[name] not in offered:
            cause = f"is not for {target.kind}" if name in METRICS else "is not known"
            raise InputError(
                f"The metric {name!r} {cause}. Choose from: {', '.join(m.name for m in offered)}."
            )
    return tuple(METRICS[name] for name in dict.fromkeys(names)) or (offered[0],)
