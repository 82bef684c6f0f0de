"""A model's rounds as arrays, so that a question about round 5,000 costs no more than one about round 5."""

import math
from dataclasses import dataclass, fields
from weakref import WeakKeyDictionary

import numpy as np

from core.boosting.base import Round
from core.evaluation.fit import Fit
from core.numeric import Floats, Ints


@dataclass(frozen=True, eq=False)
class Ledger:
    """An entry per round. For a classifier that is no stump, `feature` is −1 and the sides are 0."""

    feature: Ints
    threshold: Floats
    sides: Floats  # (rounds, 3) or (rounds, 3, classes): the additions below, above and where missing
    strength: Floats
    log_growth: Floats  # of the sum of Hastie's weights

    def shares(self, rounds: int, features: int) -> Floats:
        """Each feature's share of Σα over the first rounds."""
        stumps = np.flatnonzero(self.feature[:rounds] >= 0)
        sums = np.bincount(self.feature[stumps], self.strength[stumps], features)
        shares: Floats = sums / (sums.sum() or 1.0)
        return shares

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


_LEDGERS: WeakKeyDictionary[Fit, Ledger] = WeakKeyDictionary()


def ledger_of(fit: Fit) -> Ledger:
    """Kept with the model, and extended as it grows."""
    known = _LEDGERS.get(fit)
    start = 0 if known is None else len(known.feature)
    if known is not None and start == len(fit.rounds):
        return known
    ledger = _entries(fit.rounds[start:], fit.task.problem.zero_scores(3))
    if known is not None:
        ledger = Ledger(
            *(
                np.concatenate([getattr(known, each.name), getattr(ledger, each.name)])
                for each in fields(known)
            )
        )
    _LEDGERS[fit] = ledger
    return ledger


def _entries(rounds: list[Round], no_sides: Floats) -> Ledger:
    stumps = [round.stump for round in rounds]
    votes = np.array([no_sides if stump is None else stump.votes for stump in stumps], np.float64)
    scales = np.array([round.scale for round in rounds]).reshape(-1, *[1] * no_sides.ndim)
    return Ledger(
        np.array([-1 if stump is None else stump.feature for stump in stumps], np.int64),
        np.array([math.nan if stump is None else stump.threshold for stump in stumps]),
        votes.reshape(-1, *no_sides.shape) * scales,
        np.array([round.strength for round in rounds]),
        np.array([_log_growth(round) for round in rounds]),
    )


def _log_growth(round: Round) -> float:
    """Hastie multiplies the mistakes, which weigh ε of the sum, by exp(2α)."""
    if not round.epsilon or round.alpha is None:
        return 0.0
    return math.log(1 - round.epsilon + math.exp(math.log(round.epsilon) + 2 * round.alpha))
