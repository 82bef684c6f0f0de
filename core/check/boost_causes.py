"""Why a round is wrong: each usual mistake is run on the author's own stumps, to see which gives their α."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from core.base.numeric import Bools, Floats
from core.check.cases import Case
from core.check.findings import Finding
from core.check.replay import Claim, Replay, ReplayedRound, log_odds, steps
from core.check.stump_causes import TIES, stump_cause
from core.model.sample import Problem

SCHAPIRE, HASTIE = 0.5, 1.0  # α over ln((1 − ε)/ε)
EVIDENCE_ROUNDS = 25
_SHOWN_CELLS = 100
_WRONG = {"stump": "its stump does not have the least weighted error", "ε": "ε is wrong", "α": "α is wrong"}

Update = Callable[[Floats, Bools, float], Floats]  # from the weights, the mistakes and α


def _both_ways(w: Floats, wrong: Bools, alpha: float) -> Floats:
    return w * np.exp(np.where(wrong, alpha, -alpha))


def _mistakes_only(w: Floats, wrong: Bools, alpha: float) -> Floats:
    return w * np.exp(np.where(wrong, alpha, 0))


def _share(w: Floats, wrong: Bools) -> float:
    return float(w[wrong].sum() / w.sum())


@dataclass(frozen=True)
class Mistake:
    cause: str
    factors: tuple[float, ...] = (SCHAPIRE, HASTIE)
    update: Update | None = None  # None: the notation's own
    epsilon: Callable[[Floats, Bools], float] = _share

    def rounds_explained(self, problem: Problem, claims: Sequence[Claim], learning_rate: float) -> int:
        return max(self._explained(problem, claims, factor, learning_rate) for factor in self.factors)

    def _explained(
        self, problem: Problem, claims: Sequence[Claim], factor: float, learning_rate: float
    ) -> int:
        update = self.update or (_mistakes_only if factor == HASTIE else _both_ways)
        w = np.full(len(problem.y), 1 / len(problem.y))
        for done, claim in enumerate(claims):
            wrong = claim.labels != problem.y
            epsilon = self.epsilon(w, wrong)
            alpha = learning_rate * factor * log_odds(epsilon)
            if not math.isfinite(alpha) or not claim.alpha.matches(alpha):
                return done
            # Two mistakes may give the same α, but seldom lead to the same stumps as well.
            if self.cause and not Case(problem, w / w.sum()).is_solved_by(claim.labels):
                return done
            w = update(w, wrong, alpha)
        return len(claims)


_NO_MISTAKE = Mistake("")
_MISTAKES = (
    Mistake(
        "the weights never change, or are reset in every round.",
        update=lambda w, wrong, alpha: w,
    ),
    Mistake(
        "the two notations mixed. α has Schapire's ½, but only the mistakes are multiplied by exp(α), as "
        "Hastie does. Drop the ½, or multiply every weight by exp(−α y h(x)).",
        (SCHAPIRE,),
        _mistakes_only,
    ),
    Mistake(
        "the two notations mixed. α is Hastie's, without the ½, but every weight is multiplied by "
        "exp(−α y h(x)), as Schapire does. Add the ½, or multiply only the mistakes by exp(α).",
        (HASTIE,),
        _both_ways,
    ),
    Mistake(
        "the weights are not normalised. Divide them by their sum after each round, or divide ε by it.",
        epsilon=lambda w, wrong: float(w[wrong].sum()),
    ),
    Mistake(
        "weights ignored in ε: it counts the mistakes instead of adding up their weights.",
        epsilon=lambda w, wrong: float(wrong.mean()),
    ),
    Mistake(
        "the weights move the wrong way. Mistakes must gain weight: mind the minus in exp(−α y h(x)).",
        (SCHAPIRE,),
        lambda w, wrong, alpha: _both_ways(w, wrong, -alpha),
    ),
    Mistake(
        "the weights move the wrong way. Mistakes must gain weight: multiply them by exp(α).",
        (HASTIE,),
        lambda w, wrong, alpha: _mistakes_only(w, wrong, -alpha),
    ),
    Mistake(
        "the new weights replace the old ones instead of multiplying them.",
        (SCHAPIRE,),
        lambda w, wrong, alpha: _both_ways(np.ones_like(w), wrong, alpha),
    ),
    Mistake("α has the wrong sign: the fraction in ln((1 − ε)/ε) is upside down.", (-SCHAPIRE, -HASTIE)),
    Mistake(
        "α uses a logarithm to base 2 or 10. It needs the natural one.",
        tuple(factor / math.log(base) for factor in (SCHAPIRE, HASTIE) for base in (2, 10)),
    ),
)


def difference(part: str, problem: Problem, claims: Iterable[Claim], replay: Replay) -> Finding:
    """For a replay that went wrong. `claims` may go on past that round: the later ones are evidence too."""
    step = replay.last
    assert step is not None and replay.wrong
    case = step.answer.case
    columns = {f"D{step.number}": case.w, f"your h{step.number}": step.claim.labels}
    return Finding(
        "failed",
        part,
        f"The first wrong round is {step.number:,}: {_WRONG[replay.wrong]}.",
        replay.values(),
        _cause(problem, list(islice(claims, step.number + EVIDENCE_ROUNDS)), step, replay.wrong),
        case.table(columns) if case.X.size <= _SHOWN_CELLS else "",
        round=step.number,
    )


def _cause(problem: Problem, claims: Sequence[Claim], last: ReplayedRound, wrong: str) -> str:
    rate = last.learning_rate
    with np.errstate(all="ignore"):
        explained = {each: each.rounds_explained(problem, claims, rate) for each in (_NO_MISTAKE, *_MISTAKES)}
    best = max(explained, key=explained.__getitem__)
    if best is not _NO_MISTAKE and explained[best] >= last.number:
        return best.cause
    stated = last.claim.epsilon
    if wrong == "stump" and stated and stated.matches(last.answer.case.least_split_error):
        return "ε is that of the best stump, so the table may not show the stump that the code used."
    if wrong == "stump":
        trusted = steps(problem, claims[: max(last.number, explained[_NO_MISTAKE])], rate)
        return stump_cause(deque((step.answer for step in trusted), 2 * EVIDENCE_ROUNDS))
    if wrong == "ε" and stated and stated.value < last.epsilon and last.answer.is_tempted_by_tie():
        return TIES
    return ""
