"""Why a round chose its stump: the error of all the others."""

from dataclasses import dataclass

import numpy as np

from core.analysis.credit import credited_feature
from core.analysis.geometry.plane import FARTHEST, padded_range
from core.analysis.placing import stump_attempt
from core.analysis.traces import thinned
from core.base.numeric import Floats
from core.evaluation.fit import Fit
from core.learners.search import SIGNS, StumpSearch
from core.model.stump import Stump

MOST_TIES = 50


@dataclass(frozen=True, eq=False)
class Staircase:
    """A feature's weighted error against the threshold. It changes only at the rows' own values."""

    feature: int
    edges: Floats
    errors: Floats  # (edges − 1, SIGNS)


@dataclass(frozen=True, eq=False)
class StumpChoice:
    least: float
    ties: list[Stump]  # the weak learner takes the first
    staircases: list[Staircase]


def stump_choice(fit: Fit, t: int, most: int, wanted: int | None = None) -> StumpChoice:
    """For round t's own feature, the `wanted` one and the best others: all in their own order if they fit."""
    weights = fit.weights(t - 1)
    search, taken = StumpSearch(fit.sample, weights), fit.rounds[t - 1].stump
    assert taken
    ranked = np.argsort(search.feature_errors.round(9), kind="stable")[:most].tolist()
    first = [each for each in (credited_feature(fit.task, taken), wanted) if each is not None]
    features = list(dict.fromkeys(first + ranked))[:most]
    staircases = [_staircase(fit, weights, search, feature) for feature in sorted(features)]
    return StumpChoice(max(0.0, search.least_error), search.ties(MOST_TIES), staircases)


def _staircase(fit: Fit, weights: Floats, search: StumpSearch, feature: int) -> Staircase:
    column = fit.task.problem.X[fit.train_points, feature]
    values = (
        np.unique(column[~np.isnan(column)]).clip(-FARTHEST, FARTHEST)
        if not np.isnan(column).all()
        else np.zeros(1)
    )
    before, after = (
        np.array([stump_attempt(fit, weights, feature, end, sign).worth for sign in SIGNS])
        for end in (-np.inf, np.inf)
    )
    errors = np.vstack([before, search.profile(feature).errors, after])
    low, high = padded_range(column)
    kept = np.union1d(thinned(errors[:, 0]), thinned(errors[:, 1]))
    return Staircase(feature, np.append(np.append(low, values)[kept], high), errors[kept])
