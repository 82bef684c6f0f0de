"""Why a round is wrong: each usual mistake is run on the author's own stumps, to see which gives their α."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from core.check.cases import SHOWN_CELLS, Case
from core.check.findings import UNNAMED, Finding
from core.check.mistakes import HASTIE, MISTAKES, NO_MISTAKE, SCHAPIRE, Mistake
from core.check.replay import Claim, Replay, ReplayedRound, log_odds, steps
from core.check.stump_causes import TIES, Answer, stump_cause
from core.model.sample import Problem

EVIDENCE_ROUNDS = 25
_WRONG = {"stump": "its stump does not have the least weighted error", "ε": "ε is wrong", "α": "α is wrong"}


def _rounds_explained(
    mistake: Mistake, factor: float, problem: Problem, claims: Sequence[Claim], rate: float
) -> int:
    w = mistake.start(problem.y)
    for done, claim in enumerate(claims):
        wrong = claim.labels != problem.y
        alpha = rate * factor * log_odds(mistake.epsilon(w, wrong))
        if not math.isfinite(alpha) or not claim.alpha.matches(alpha):
            return done
        # Two mistakes may give the same α, but seldom lead to the same stumps as well.
        case = Case(problem, w / w.sum())
        if mistake.cause and not claim.is_good(
            Answer(case.unweighted() if mistake.blind else case, claim.labels)
        ):
            return done
        w = mistake.updated(w, wrong, alpha, factor)
    return len(claims)


def clipping_cause(alpha: float, epsilon: float) -> str:
    """From a wrong α that a round number accounts for."""
    if not 0 < alpha < 30:
        return ""
    for factor in (SCHAPIRE, HASTIE):
        used = 1 / (1 + math.exp(alpha / factor))
        if _is_round(used) and (epsilon < used <= 0.2 or epsilon > used >= 0.4):
            return f"ε is clipped at {used:.2g}. A guard against ε = 0 must be tiny, such as 1e-10."
        if _is_round(added := (1 - epsilon) / math.exp(alpha / factor) - epsilon) and added < 0.11:
            return f"{added:.1g} is added to ε. A guard against ε = 0 must be tiny, such as 1e-10."
        if round(used, 2) == round(epsilon, 2) and abs(used - round(used, 2)) < 1e-8:
            return "ε is rounded before α is computed from it."
    return "α is rounded, or capped at this value." if alpha == round(alpha, 2) else ""


def _is_round(value: float) -> bool:
    return value > 1e-4 and any(
        math.isclose(value, each, rel_tol=1e-5) for each in (float(f"{value:.1g}"), 0.45, 0.49)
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
        case.table(columns) if case.X.size <= SHOWN_CELLS else "",
        round=step.number,
    )


def _cause(problem: Problem, claims: Sequence[Claim], last: ReplayedRound, wrong: str) -> str:
    rate = last.learning_rate
    with np.errstate(all="ignore"):
        explained = {
            each: max(_rounds_explained(each, factor, problem, claims, rate) for factor in each.factors)
            for each in (NO_MISTAKE, *MISTAKES)
        }
    best = max(explained, key=explained.__getitem__)
    if best is not NO_MISTAKE and explained[best] >= last.number:
        return best.cause
    if last.claim.guarded and wrong == "stump":  # the stump of code is judged by itself
        return next((each.cause for each in MISTAKES if each.blind and explained[each] >= last.number), "")
    stated = last.claim.epsilon
    if wrong == "stump" and stated and stated.matches(last.answer.case.least_split_error):
        return "ε is that of the best stump, so the table may not show the stump that the code used."
    if wrong == "stump":
        trusted = steps(problem, claims[: max(last.number, explained[NO_MISTAKE])], rate)
        return stump_cause(deque((step.answer for step in trusted), 2 * EVIDENCE_ROUNDS))
    if wrong == "ε" and stated and stated.value < last.epsilon and last.answer.is_tempted_by_tie():
        return TIES
    return clipping_cause(last.claim.alpha.value, last.epsilon) if wrong == "α" and last.claim.guarded else ""


def where_to_look(round_: int) -> str:
    """For want of a mistake that gives the same answers."""
    if round_ == 1:
        return (
            f"{UNNAMED} round 1, where every weight is 1/n: the starting weights, the sum that gives ε, "
            "or the formula of α."
        )
    if round_ == 2:
        return f"{UNNAMED} the update of the weights, since round 1 is right: D ← D exp(−α y h(x)) / Z."
    return f"{UNNAMED} what changes in round {round_}, the first wrong one: the weights, or a condition."
