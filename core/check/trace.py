"""AdaBoost run on a case, rightly or with one of the usual mistakes, to compare someone's answers with."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.base.numeric import Bools, Floats
from core.check.cases import Case
from core.check.mistakes import HASTIE, NO_MISTAKE, SCHAPIRE, Mistake
from core.check.replay import log_odds
from core.check.stump_causes import IMPURITIES, Splits

# A lead over the next best stump that no guard against ε = 0 can undo, as a share of the best one's score.
_CLEAR_LEAD = 2e-3
_CLEAR_VOTE = 0.02


@dataclass(frozen=True, eq=False)
class ReferenceRun:
    case: Case
    stumps: Floats  # (rounds, the case's mixed rows)
    epsilon: Floats
    alpha: Floats  # Schapire's
    sure: int  # the rounds before the first tie, in which all right code agrees

    @property
    def scores(self) -> Floats:
        return np.cumsum(self.alpha[:, None] * self.stumps, axis=0)

    def votes(self) -> Floats:
        """After each round; NaN where it is too close to call."""
        return clear_signs(self.scores)


def clear_signs(scores: Floats) -> Floats:
    return np.where(np.abs(scores) > _CLEAR_VOTE, np.sign(scores), np.nan)


def differing(given: Floats, expected: Floats) -> Bools:
    """`given` may cover only the last rows."""
    expected = expected[-len(given) :]
    found: Bools = (given != expected) & ~np.isnan(expected)
    return found


@lru_cache(256)
def traced(
    case: Case, rounds: int, criterion: str = "error", mistake: Mistake = NO_MISTAKE, factor: float = SCHAPIRE
) -> ReferenceRun:
    """It ends early where α is not finite."""
    n, w = len(case.y), mistake.start(case.y)
    stumps, errors, alphas, leads = [], [], [], []
    for _ in range(rounds):
        seen = Case(case.problem, w / w.sum())
        labels, lead = _best_stump(seen.unweighted() if mistake.blind else seen, case.mixed_rows, criterion)
        wrong = labels[-n:] != case.y
        epsilon = mistake.epsilon(w, wrong)
        alpha = factor * log_odds(epsilon)
        if not math.isfinite(alpha):
            break
        stumps.append(labels)
        errors.append(epsilon)
        alphas.append(alpha / 2 if factor == HASTIE else alpha)
        leads.append(lead > _CLEAR_LEAD and epsilon < 0.495)
        w = mistake.updated(w, wrong, alpha, factor)
        if not 0 < w.sum() < 1e200:
            break
    table = np.array(stumps).reshape(len(stumps), len(case.mixed_rows))
    return ReferenceRun(case, table, np.array(errors), np.array(alphas), [*leads, False].index(False))


def weights_before(trace: ReferenceRun, t: int) -> Floats:
    y = trace.case.y
    w = np.exp(-y * (trace.alpha[:t] @ trace.stumps[:t, -len(y) :]))
    return np.asarray(w / w.sum())


def _best_stump(case: Case, rows: Floats, criterion: str) -> tuple[Floats, float]:
    splits = Splits(case)
    if criterion == "error":
        scores, rival = splits.errors.min(axis=1), splits.totals.min()  # which some leave out
    else:
        impurity: Callable[[Floats], Floats] = IMPURITIES[criterion]
        scores, rival = impurity(splits.below) + impurity(splits.above), np.inf
    best = int(scores.argmin())
    lead = (np.delete(scores, best).min(initial=rival) - scores[best]) / max(scores[best], 1e-12)
    sides = np.array([splits.below[best], splits.above[best]]) @ [-1, 1]
    if criterion == "error":
        sides = np.array([-1, 1]) * (1 if splits.errors[best].argmin() == 0 else -1)
    above = rows[:, splits.feature[best]] > splits.value[best]
    return np.where(sides > 0, 1.0, -1.0)[above.astype(int)], min(lead, 10 * np.abs(sides).min())
