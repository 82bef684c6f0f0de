"""Stumps placed by hand."""

from dataclasses import replace

import numpy as np

from core.base import validate
from core.base.numeric import TAU, Floats
from core.evaluation.fit import Fit
from core.experiment import Experiment, PlacedStump
from core.model.stump import Stump


def hand_made(fit: Fit, weights: Floats, feature: int, threshold: float, sign: int) -> tuple[Stump, float]:
    """The stump, with the usual vote for missing values, and its weighted error."""
    problem = fit.task.problem
    lead = float((weights * problem.y)[np.isnan(problem.X[:, feature])].sum())
    stump = Stump(feature, threshold, sign, -sign if abs(lead) <= TAU else int(np.sign(lead)))
    return stump, float(weights[stump.predict(problem.X) != problem.y].sum())


def with_stump(experiment: Experiment, round: int, stump: Stump) -> Experiment:
    """Boosting goes on from this choice, so the stumps placed in later rounds go."""
    earlier = tuple(each for each in experiment.placed if each.round < round)
    rounds = min(max(experiment.boosting.rounds, round), validate.MAX_ROUNDS)
    boosting = replace(experiment.boosting, rounds=rounds)
    return replace(experiment, boosting=boosting, placed=(*earlier, PlacedStump(round, stump)))
