"""Boost one sample and measure every curve after each round."""

from collections.abc import Iterator

import numpy as np

from core.base.numeric import Floats
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.process import progress
from core.rules.base import Method
from core.rules.stream import Measured


def additions(round: Round, problem: Problem, test: Problem | None) -> Floats:
    own = round.addition(problem.X)
    return own if test is None else np.concatenate([own, round.addition(test.X)])


def measure(sample: Sample, method: Method, test: Problem | None = None) -> Iterator[Measured]:
    problem, n, combination = sample.problem, len(sample.problem.y), method.combination(sample)
    y = problem.y if test is None else np.concatenate([problem.y, test.y])
    tested = np.flatnonzero(~sample.drawn) if test is None else np.arange(n, len(y))
    drawn = np.flatnonzero(sample.drawn)
    counts = sample.counts[drawn].astype(np.float64)
    total, sums = counts.sum(), method.target.zero_scores(len(y))

    def training_mean(losses: Floats) -> float:
        return float((counts * losses).sum() / total)

    def mean(losses: Floats) -> float:
        return float(losses.sum() / len(losses)) if len(losses) else np.nan

    for t, round in enumerate(method.boost(sample), 1):
        progress.report()
        sums = sums + additions(round, problem, test)
        scores = combination.scores(sums, t)
        errors = method.target.errors(y, scores)
        values = {
            "train": training_mean(errors[drawn]),
            "test": mean(errors[tested]),
            "all_rows": mean(errors[:n]),
        }
        for key, curve in method.curves.items():
            if curve.loss is None:
                values[key] = round.numbers[key]
            elif curve.on_test_rows:
                values[key] = mean(curve.loss(y[tested], scores[tested]))
            else:
                values[key] = training_mean(curve.loss(y[drawn], scores[drawn]))
        yield Measured(round, values, sums)
