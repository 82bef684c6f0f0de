"""Stumps and splits placed by hand, and how they compare with the best."""

from dataclasses import dataclass, replace

import numpy as np

from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.split_choice import gain_curves
from core.base import validate, wording
from core.base.numeric import TAU, Bools, Floats
from core.evaluation.fit import Fit
from core.experiment import Experiment, PlacedStump
from core.learners.grower import Limits
from core.learners.objectives import Squares
from core.learners.search import StumpSearch
from core.model.stump import AnyStump, Stump, Votes, VotingStump
from core.model.target import NUMBER
from core.rules.gradient import Gradient


@dataclass(frozen=True, eq=False)
class Attempt:
    stump: AnyStump
    worth: float | None  # a stump's error, or a split's gain; None where the rule allows no such split
    wrong: Bools | None = None  # of a stump, per row


def takes_turns(moment: Moment | None) -> bool:
    if moment is None or not moment.fit.rounds:
        return False
    method = moment.fit.method
    return method.classic or (isinstance(method.rule, Gradient) and method.target == NUMBER)


def round_to_play(moment: Moment) -> int:
    """That whose weights or residuals are on the canvas."""
    return moment.reweighted + 1 if moment.fit.method.classic else max(1, moment.t)


def stump_attempt(fit: Fit, weights: Floats, feature: int, threshold: float, sign: int) -> Attempt:
    """With the usual vote for missing values."""
    problem = fit.task.problem
    lead = float((weights * problem.y)[np.isnan(problem.X[:, feature])].sum())
    stump = Stump(feature, threshold, sign, -sign if abs(lead) <= TAU else int(np.sign(lead)))
    wrong = (stump.predict(problem.X) != problem.y) & fit.sample.drawn
    return Attempt(stump, float(weights[wrong].sum()), wrong)


def split_attempt(fit: Fit, t: int, feature: int, threshold: float) -> Attempt:
    """Of the root of round t's tree. Missing values take the side on which they gain more."""
    grown, least = round_tree(fit, t), Limits.of(fit.method.options).least_count
    assert isinstance(grown.objective, Squares)
    rows = grown.rows(0)
    objective, values = grown.objective.for_node(rows), grown.X[rows, feature]
    columns, attempts = objective.columns(rows), []
    for missing, above in enumerate((values > threshold, ~(values <= threshold))):
        counts, G, H = sums = np.column_stack([columns[:, ~above].sum(axis=1), columns[:, above].sum(axis=1)])
        gain = (
            (objective.worth(sums).sum() - objective.worth(sums.sum(axis=1)))
            / objective.scale
            / objective.scale
        )
        leaves = (G / np.where(counts > 0, H + objective.l2, np.nan) / objective.scale).tolist()
        stump = VotingStump(feature, threshold, Votes(leaves[0], leaves[1], leaves[missing]))
        attempts.append(Attempt(stump, float(gain) if counts.min() >= least and np.isfinite(gain) else None))
    return max(attempts, key=lambda each: -np.inf if each.worth is None else each.worth)


def best_worth(fit: Fit, t: int) -> float:
    """The least error of a stump in round t, or the largest gain of a first split."""
    if fit.method.classic:
        return max(0, StumpSearch(fit.sample, fit.weights(t - 1)).least_error)
    grown = round_tree(fit, t)
    if grown.tree.depth:
        return grown.gain(0) or 0
    curves = gain_curves(grown, Limits.of(fit.method.options), 0, 1, None)
    return max([0, *(each.best for each in curves)])


def verdict(moment: Moment, attempt: Attempt, best: float) -> str:
    t, worth = round_to_play(moment), attempt.worth
    if attempt.wrong is not None:
        error = moment.notation.error
        return (
            f"Round {t:,}: your {error} = {wording.number(worth)}, the best {error} = {wording.number(best)}"
        )
    yours = "a side has too few rows" if worth is None else f"your gain = {wording.rounded(worth)}"
    return f"Round {t:,}: {yours}, the best gain = {wording.rounded(best)}"


def with_stump(experiment: Experiment, round: int, stump: Stump) -> Experiment:
    """Boosting goes on from this choice, so the stumps placed in later rounds go."""
    earlier = tuple(each for each in experiment.placed if each.round < round)
    rounds = min(max(experiment.boosting.rounds, round), validate.MAX_ROUNDS)
    boosting = replace(experiment.boosting, rounds=rounds)
    return replace(experiment, boosting=boosting, placed=(*earlier, PlacedStump(round, stump)))
