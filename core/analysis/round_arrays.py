"""A model's rounds as arrays, so that a question about round 5,000 costs no more than one about round 5."""

import math
from dataclasses import dataclass, fields
from weakref import WeakKeyDictionary

import numpy as np

from core.analysis.credit import credited_feature, simplified
from core.analysis.geometry.sampling import some_of
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.model.round import Round

_MOST_ROWS = 2000  # enough to tell how a stump divides the rows


@dataclass(frozen=True, eq=False)
class RoundArrays:
    """An entry per round. `feature` is −1 for a constant stump, and for no stump, whose sides are 0."""

    feature: Ints
    threshold: Floats
    sides: Floats  # (rounds, 3) or (rounds, 3, classes): the additions below, above and where missing
    occupancy: Floats  # (rounds, 3): the share of the training rows on each side
    strength: Floats
    log_growth: Floats  # of the sum of Hastie's weights

    def shares(self, rounds: int, features: int) -> Floats:
        """Each feature's share of Σα over the first rounds. What they leave of 1 is the constant stumps'."""
        stumps = np.flatnonzero(self.feature[:rounds] >= 0)
        sums = np.bincount(self.feature[stumps], self.strength[stumps], features)
        shares: Floats = sums / (self.strength[:rounds].sum() or 1.0)
        return shares

    def mean_addition(self, rounds: Ints) -> Floats:
        """What these rounds together add to the score of a training row, on average."""
        mean: Floats = np.einsum("rs,rs...->...", self.occupancy[rounds], self.sides[rounds])
        return mean

    def most_used(self, features: int) -> tuple[int, int]:
        """In their own order, and the same one twice if there is only one."""
        used = np.bincount(self.feature[self.feature >= 0], minlength=features)
        best = sorted(np.argsort(-used, kind="stable")[:2].tolist())
        return best[0], best[-1]

    def step_function(self, feature: int, rounds: int) -> tuple[Floats, Floats]:
        """A feature's thresholds, and what it adds to the score before, between and after them."""
        own = np.flatnonzero(self.feature[:rounds] == feature)
        below, above = self.sides[own, 0], self.sides[own, 1]
        thresholds, place = np.unique(np.append(self.threshold[own], -np.inf), return_inverse=True)
        jumps = np.zeros((len(thresholds), *self.sides.shape[2:]))
        np.add.at(jumps, place[:-1], above - below)
        return thresholds[1:], below.sum(axis=0) + np.cumsum(jumps, axis=0)

    def when_missing(self, feature: int, rounds: int) -> Floats:
        total: Floats = self.sides[:rounds, 2][self.feature[:rounds] == feature].sum(axis=0)
        return total


_ARRAYS: WeakKeyDictionary[Fit, RoundArrays] = WeakKeyDictionary()
_SOME_ROWS: WeakKeyDictionary[Fit, Ints] = WeakKeyDictionary()


def arrays_of(fit: Fit) -> RoundArrays:
    """Kept with the model, and extended as it grows."""
    known = _ARRAYS.get(fit)
    start = 0 if known is None else len(known.feature)
    if known is not None and start == len(fit.rounds):
        return known
    arrays = _entries(fit, fit.rounds[start:])
    if known is not None:
        arrays = RoundArrays(
            *(
                np.concatenate([getattr(known, each.name), getattr(arrays, each.name)])
                for each in fields(known)
            )
        )
    _ARRAYS[fit] = arrays
    return arrays


def _entries(fit: Fit, rounds: list[Round]) -> RoundArrays:
    task, no_sides = fit.task, fit.task.target.zero_scores(3)
    stumps = [round.stump and simplified(task, round.stump) for round in rounds]
    credited = [None if stump is None else credited_feature(task, stump) for stump in stumps]
    features = np.array([-1 if each is None else each for each in credited], np.int64)
    thresholds = np.array([math.nan if stump is None else stump.threshold for stump in stumps])
    votes = np.array([no_sides if stump is None else stump.votes for stump in stumps], np.float64)
    scales = np.array([round.scale for round in rounds]).reshape(-1, *[1] * no_sides.ndim)
    return RoundArrays(
        features,
        thresholds,
        votes.reshape(-1, *no_sides.shape) * scales,
        _occupancy(fit, features, thresholds),
        np.array([round.strength for round in rounds]),
        np.array([_log_growth(round) for round in rounds]),
    )


def _occupancy(fit: Fit, features: Ints, thresholds: Floats) -> Floats:
    if fit not in _SOME_ROWS:
        _SOME_ROWS[fit] = some_of(fit.train_points, _MOST_ROWS)
    rows = _SOME_ROWS[fit]
    counts = np.tile([0, len(rows), 0], (len(features), 1))
    for feature in np.unique(features[features >= 0]):
        own, values = features == feature, np.sort(fit.task.problem.X[rows, feature])
        below, known = np.searchsorted(values, thresholds[own], "right"), np.count_nonzero(~np.isnan(values))
        counts[own, 0], counts[own, 1], counts[own, 2] = below, known - below, len(rows) - known
    shares: Floats = counts / len(rows)
    return shares


def _log_growth(round: Round) -> float:
    """Hastie multiplies the mistakes, which weigh ε of the sum, by exp(2α)."""
    if not round.epsilon or round.alpha is None:
        return 0.0
    return math.log(1 - round.epsilon + math.exp(math.log(round.epsilon) + 2 * round.alpha))
