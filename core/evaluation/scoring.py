"""Add a method's metrics to its rounds, and take its errors at its threshold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from core.base.numeric import Floats
from core.evaluation.metrics import METRICS, Metric, Predictions
from core.model.sample import Problem, Sample
from core.rules.base import Method
from core.rules.stream import Measured


def needs_scoring(method: Method) -> bool:
    return bool(method.metrics) or method.threshold is not None


def metric_curves(method: Method) -> dict[str, tuple[Metric, str]]:
    """By curve, its metric and the rows that it is measured on."""
    metrics = [METRICS[name] for name in method.metrics]
    return {each.train_curve: (each, "train") for each in metrics} | {
        each.test_curve: (each, "test") for each in metrics
    }


def row_weights(sample: Sample, test: Problem | None) -> dict[str, Floats]:
    """Of the problem's rows and then the separate test rows. Training weights never weigh a test row."""
    n = len(sample.counts)
    train, tested, own = np.zeros((3, n + (len(test.y) if test else 0)))
    train[:n], tested[:n], tested[n:], own[:n] = sample.counts, sample.held_out & (test is None), 1, 1
    return {"train": train, "test": tested, "all_rows": own}


def scored(
    steps: Iterable[Measured], sample: Sample, method: Method, test: Problem | None
) -> Iterator[Measured]:
    """Every step has its sums."""
    y = sample.problem.y if test is None else np.concatenate([sample.problem.y, test.y])
    weights, combination, curves = (
        row_weights(sample, test),
        method.combination(sample),
        metric_curves(method),
    )
    if method.threshold is not None:
        curves |= {side: (METRICS["error"], side) for side in weights}
    sides = {side: np.flatnonzero(weights[side]) for _, side in curves.values()}
    for t, step in enumerate(steps, 1):
        assert step.sums is not None
        scores = combination.scores(step.sums, t)
        predictions = {
            side: Predictions(method.loss, y[rows], scores[rows], weights[side][rows], method.threshold)
            for side, rows in sides.items()
        }
        values = {curve: metric.on(predictions[side]) for curve, (metric, side) in curves.items()}
        yield replace(step, values=step.values | values)
