"""Boost one sample and measure every curve after each round."""

from collections.abc import Callable, Iterator

import numpy as np

from core.base.grid import summable_counts
from core.base.numeric import Floats, ordered_sum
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
    # Each row's weight in a mean. They are added in one fixed order, which compiled twins repeat.
    drawn, tested, own = np.zeros((3, len(y)))
    drawn[:n], tested[:n], tested[n:], own[:n] = (
        summable_counts(sample.counts),
        sample.held_out & (test is None),
        1,
        1,
    )
    sums, rounds = method.target.zero_scores(len(y)), method.boost(sample)
    losses = {key: curve.loss for key, curve in method.curves.items()}
    if final := {key: curve.final_loss for key, curve in method.curves.items() if curve.final_loss}:
        done = list(rounds)
        rounds, losses = iter(done), losses | {key: loss(done[-1]) for key, loss in final.items()}
    train_mean, test_mean, own_mean = map(_mean_by, (drawn, tested, own))

    for t, round in enumerate(rounds, 1):
        progress.report()
        sums = sums + additions(round, problem, test)
        scores = combination.scores(sums, t)
        errors = method.target.errors(y, scores)
        values = {"train": train_mean(errors), "test": test_mean(errors), "all_rows": own_mean(errors)}
        per_row = {loss: loss(y, scores) for loss in set(losses.values()) if loss}
        for key, loss in losses.items():
            mean = test_mean if method.curves[key].on_test_rows else train_mean
            values[key] = mean(per_row[loss]) if loss else round.numbers[key]
        yield Measured(round, values, sums)


def _mean_by(weights: Floats) -> Callable[[Floats], float]:
    total = float(weights.sum())
    return lambda values: ordered_sum(weights * values) / total if total else np.nan
