"""The metrics, against scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics as sk

from core.base.errors import InputError
from core.evaluation.metrics import METRICS, chosen_metrics, metrics_for
from core.model.gradient_losses import Log, Squared
from core.model.loss import Exponential
from core.model.target import NUMBER, TWO_CLASSES, classes
from core.rules.bagging import Brier


def reference(name, codes, p, predicted, w=None):
    two = p.shape[1] == 2
    average = {"average": "binary" if two else "macro", "sample_weight": w, "zero_division": 0}
    truth, evidence = (codes, p[:, 1]) if two else (np.eye(p.shape[1])[codes], p)
    return {
        "error": lambda: sk.zero_one_loss(codes, predicted, sample_weight=w),
        "balanced-error": lambda: 1 - sk.balanced_accuracy_score(codes, predicted, sample_weight=w),
        "auc": lambda: sk.roc_auc_score(truth, evidence, sample_weight=w),
        "average-precision": lambda: sk.average_precision_score(truth, evidence, sample_weight=w),
        "log-loss": lambda: sk.log_loss(codes, p, sample_weight=w),
        "precision": lambda: sk.precision_score(codes, predicted, **average),
        "recall": lambda: sk.recall_score(codes, predicted, **average),
        "f1": lambda: sk.f1_score(codes, predicted, **average),
    }[name]()


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("loss", "threshold"),
    [
        (Exponential(TWO_CLASSES), None),
        (Log(TWO_CLASSES), 0.4),
        (Log(TWO_CLASSES), 0.99),
        (Brier(TWO_CLASSES), 0.27),
        (Log(classes(4)), None),
    ],
)
def test_metrics_of_classes_with_tied_scores(loss, threshold, weighted):
    random, target = np.random.default_rng(0), loss.target
    codes = random.integers(target.n_classes, size=200)
    y, w = target.labels(codes), random.integers(4, size=200) * 0.7 if weighted else None
    scores = np.clip(0.2 * target.votes(y) + random.normal(0, 0.4, (200, *target.score_shape)), -1, 1).round(
        1
    )
    p = loss.probabilities(scores)
    predicted = p.argmax(axis=1) if threshold is None else (p[:, 1] > threshold).astype(int)
    for metric in metrics_for(target):
        expected = reference(metric.name, codes, p, predicted, w)
        assert metric.of(loss, y, scores, w, threshold) == pytest.approx(expected, rel=1e-9), metric.name


def test_metrics_of_numbers():
    y, noise, w = np.random.default_rng(0).random((3, 50))
    references = {
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "mae": sk.mean_absolute_error,
        "r2": sk.r2_score,
    }
    for metric in metrics_for(NUMBER):
        expected = references[metric.name](y, y + noise, sample_weight=w)
        assert metric.of(Squared(NUMBER), y, y + noise, w) == pytest.approx(expected)


def test_what_the_rows_cannot_give_is_no_number():
    ones = np.ones(3, int)
    given = [
        m.name for m in metrics_for(TWO_CLASSES) if np.isfinite(m.of(Log(TWO_CLASSES), ones, ones * 0.5))
    ]
    assert given == ["error", "log-loss"]
    assert np.isnan(METRICS["r2"].of(Squared(NUMBER), np.full(3, 0.1), np.zeros(3)))


@pytest.mark.parametrize(("name", "cause"), [("r2", "not for two classes"), ("accuracy", "not known")])
def test_a_wrong_metric_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        chosen_metrics([name], TWO_CLASSES)
