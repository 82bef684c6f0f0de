"""Boost one sample and measure every curve after each round."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats, predict
from core.model.sample import Problem, Sample
from core.rules.base import Method, Round

# These underflow in long runs, so they travel and are stored as logarithms.
LOG_CURVES = ("bound", "edge_bound")


@dataclass(frozen=True, slots=True)
class Measured:
    round: Round
    values: dict[str, float]  # by curve
    scores: Floats | None  # of the problem's rows and then the separate test rows


def curve_names(method: Method) -> tuple[str, ...]:
    """`all_rows` is the error on every row, drawn or not; `edge_bound` is exp(−2Σγ²)."""
    bounds = ("bound",) * method.rule.has_bound + ("edge_bound",) * method.has_edge_bound
    return ("train", "test", "all_rows", *bounds, *method.rule.losses)


def additions(round: Round, problem: Problem, test: Problem | None) -> Floats:
    own = round.addition(problem.X)
    return own if test is None else np.concatenate([own, round.addition(test.X)])


def measure(sample: Sample, method: Method, test: Problem | None = None) -> Iterator[Measured]:
    problem, n = sample.problem, len(sample.problem.y)
    y = problem.y if test is None else np.concatenate([problem.y, test.y])
    tested = np.flatnonzero(~sample.drawn) if test is None else np.arange(n, len(y))
    counts = sample.counts.astype(np.float64)
    drawn, total = np.flatnonzero(sample.drawn), counts.sum()
    scores = problem.zero_scores(len(y))
    log_edge_bound = 0.0
    for round in method.boost(sample):
        scores = scores + additions(round, problem, test)
        wrong = predict(scores) != y
        values = {
            "train": float((counts * wrong[:n]).sum() / total),
            "test": np.count_nonzero(wrong[tested]) / len(tested) if len(tested) else np.nan,
            "all_rows": np.count_nonzero(wrong[:n]) / n,
        }
        if round.log_bound is not None:
            values["bound"] = round.log_bound
        if method.has_edge_bound and round.epsilon is not None:
            # A stalled round adds nothing to the score, whatever its ε.
            edge = 0.5 - round.epsilon if round.alpha else 0
            log_edge_bound -= 2 * edge * edge
            values["edge_bound"] = log_edge_bound
        for name, loss in method.rule.losses.items():
            values[name] = float((counts[drawn] * loss(y[drawn], scores[drawn])).sum() / total)
        yield Measured(round, values, scores)
