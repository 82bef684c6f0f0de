"""Does `adaboost` give each round the right stump and α?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.base import wording
from core.base.numeric import Floats
from core.check.boost_causes import difference
from core.check.cases import ROUNDS, SEPARABLE, SLACK, Case, boosting_cases, is_fair_to_boost, smallest
from core.check.findings import Finding
from core.check.replay import Claim, Replay, RoundedNumber, replayed
from core.check.student import Ensemble, StudentCode, is_unwritten
from core.model.sample import Problem
from core.process.user_code import UserCodeError

PART = "adaboost"
CALLS = "alpha, all_pars = adaboost(X, y, {rounds})\nprint(alpha, all_pars)"


def judge_boosting(student: StudentCode) -> Iterator[Finding]:
    replays: list[Replay] = []
    failures = [(case, found) for case in boosting_cases() if (found := _attempt(student, case, replays))]
    if not student.has(PART):
        yield Finding("skipped", PART, "It is not written yet.")
    elif failures:
        # Larger cases hold more evidence of the cause than the smallest one.
        causes = [found.cause for _, found in failures if found.cause]
        finding = smallest(failures, lambda case: _attempt(student, case, []), is_fair_to_boost)
        yield replace(finding, cause=max(causes, key=causes.count, default=finding.cause))
    else:
        yield Finding(
            "passed",
            PART,
            f"The right stump and α in all {ROUNDS} rounds of {len(replays)} cases, "
            f"{replays[0].notation_found}.",
        )
        yield from _at_zero_error(student)


def judged_rounds(
    student: StudentCode, problem: Problem, ensemble: Ensemble, asked: int, X: Floats
) -> Replay | Finding:
    """The replay if every round is right, else what is wrong. X is as the code saw it."""
    labels = student.stump_labels(ensemble, X)
    claims = [Claim(labels(t), RoundedNumber(ensemble.alpha[t])) for t in range(ensemble.rounds)]
    if len(set(map(id, _entries(ensemble)))) == 1 and np.ptp(ensemble.alpha) > SLACK:
        return Finding(
            "failed",
            PART,
            "Every entry of all_pars is one and the same object.",
            cause="train changes and returns the same list or dict each time. Make a new one, or copy it.",
        )
    if 0 < len(claims) < min(asked, len(ensemble.alpha)) and ensemble.alpha[len(claims)] == 0:
        # This α = 0 may be padding after a stop, or what the last stump gets when it is chosen again.
        with suppress(UserCodeError):
            if (labels(len(claims)) == claims[-1].labels).all():
                claims.append(Claim(claims[-1].labels, RoundedNumber(0)))
    replay = replayed(problem, claims)
    if replay.wrong:
        return difference(PART, problem, claims, replay)
    if len(claims) == asked or (len(claims) < asked and replay.may_end(problem)):
        return replay
    cause = "the loop runs once too often or too seldom." if abs(len(claims) - asked) == 1 else ""
    scores = sum((claim.alpha.value * claim.labels for claim in claims), np.zeros(len(problem.y)))
    if len(claims) < asked - 1 and (scores * problem.y > 0).all():
        cause = "it stops when the training error is 0. That is no reason to stop: the margins still grow."
    values = ("yours", wording.plural(len(claims), "round")), ("expected", wording.plural(asked, "round"))
    return Finding("failed", PART, "It does not give the number of rounds asked for.", values, cause)


def _entries(ensemble: Ensemble) -> list[object]:
    """Those that could have been changed after their round."""
    entries = ensemble.all_pars if isinstance(ensemble.all_pars, list) else []
    return [each for each in entries if isinstance(each, list | dict | np.ndarray)]


def _attempt(student: StudentCode, case: Case, replays: list[Replay]) -> Finding | None:
    if not student.has(PART):
        return None
    student.script = case.script(student.in_columns, CALLS.format(rounds=ROUNDS), weighted=False)
    try:
        outcome = judged_rounds(student, case.problem, student.boost(case.X, case.y, ROUNDS), ROUNDS, case.X)
    except UserCodeError as error:
        if is_unwritten(error):
            student.set_aside(PART)
        outcome = Finding("failed", PART, str(error))
    if isinstance(outcome, Replay):
        replays.append(outcome)
        return None
    return replace(outcome, case=outcome.case or case.table({}), script=student.script)


def _at_zero_error(student: StudentCode) -> Iterator[Finding]:
    student.script = SEPARABLE.script(student.in_columns, CALLS.format(rounds=3), weighted=False)
    advice = "Stop after such a round and give it a finite α: that stump decides alone."
    try:
        alpha = student.boost(SEPARABLE.X, SEPARABLE.y, 3).alpha
    except UserCodeError as error:
        yield Finding("note", PART, f"At ε = 0, where α = ∞, it fails: {error}. {advice}")
        return
    if not np.isfinite(alpha).all():
        yield Finding("note", PART, f"At ε = 0 it gives α = ∞, and any later weights are NaN. {advice}")
    elif not alpha.any():
        yield Finding("note", PART, f"At ε = 0 it drops the perfect stump, so nothing votes. {advice}")
