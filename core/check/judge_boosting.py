"""Does their loop give each round the right stump and α? For a model whose rounds can be read."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.base import wording
from core.base.numeric import Floats
from core.check.boost_causes import difference, where_to_look
from core.check.cases import SLACK, Case
from core.check.findings import UNNAMED, Finding
from core.check.program import CallFailed
from core.check.replay import Claim, Replay, RoundedNumber, replayed
from core.check.student import Ensemble, Student
from core.check.stump_causes import Answer
from core.check.trace import traced
from core.check.trials import SEPARABLE, Pace, Run, boosting_runs, smallest
from core.model.sample import Problem

TOO_FEW_OR_MANY = "the loop runs once too often or too seldom."
STOPS_AT_ZERO = "it stops when the training error is 0. That is no reason to stop: the margins still grow."
STOPS_EARLY = "it stops too soon. Only ε = 0 and ε ≥ ½ are reasons to stop; look at the condition."
_FROM_THE_SEARCH = " If ε comes from the search for the stump, mend that first: it may be all."

Standard = Callable[[Answer], bool]


def standard_of(student: Student) -> Standard:
    return Answer.is_a_trees_choice if student.uses_tree else lambda answer: answer.right


def any_stump(_: Answer) -> bool:
    """The standard beside a wrong stump: its α and the weights can still be right."""
    return True


def judge_boosting(student: Student, standard: Standard, beside: str = "") -> Iterator[Finding]:
    """`beside` says with whose stumps, if that is not plain."""
    assert student.loop
    loop, replays = student.loop, []

    def attempt(run: Run) -> Finding | None:
        case, asked = run.case, min(run.rounds, loop.fixed_rounds or run.rounds)
        calls = f"model = {loop.trainer.words(asked)}\nprint(model)"
        student.caller.script = script = case.script(loop.trainer.style, calls, weighted=False)
        try:
            outcome = judged_rounds(
                student, case.problem, student.boost(case, asked), asked, case.X, standard
            )
        except CallFailed as error:
            if standard is any_stump or len(case.X.T) == 1:  # a wrong stump may have ε = 0 or ε > ½
                return None
            outcome = error.finding(loop.trainer.name)
        if isinstance(outcome, Replay):
            replays.append(outcome)
            return None
        return replace(outcome, case=outcome.case or case.table({}), script=script)

    pace = Pace(student.caller, boosting_runs())
    failures = [(run, found) for run in pace if (found := attempt(run))]
    if failures:
        failure = shrunk_failure(student, failures, attempt)
        may_follow = standard is any_stump and failure.cause.startswith(UNNAMED)
        yield replace(failure, cause=failure.cause + _FROM_THE_SEARCH * may_follow)
    elif (rounds := max((each.last.number for each in replays if each.last), default=0)) < 2 and beside:
        yield Finding("skipped", loop.trainer.name, "It is checked once the stump is right.")
    else:
        what = "α and weights" if standard is any_stump else "stump and α"
        notation = min(replays, key=lambda each: len(each.notations)).notation_found
        title = f"{beside}the right {what} in up to {rounds} rounds of {pace.words()}, {notation}."
        yield Finding("passed", loop.trainer.name, wording.capitalised(title))
        yield from pace.shortfall(loop.trainer.name)
        yield from at_zero_error(student) if not beside else ()


def shrunk_failure(
    student: Student, failures: list[tuple[Run, Finding]], attempt: Callable[[Run], Finding | None]
) -> Finding:
    # Larger cases hold more evidence of the cause than the smallest one.
    causes = [found.cause for _, found in failures if found.cause and not found.cause.startswith(UNNAMED)]
    cause = max(causes, key=causes.count, default="")
    if 3 * causes.count(cause) < len(failures):  # by chance
        failures = [
            (run, replace(found, cause="") if found.cause in causes and found.values else found)
            for run, found in failures
        ]
        cause = ""
    failures = sorted(
        failures, key=lambda each: (each[1].kind != "failed", each[1].cause != cause, each[1].round or 99)
    )
    first = failures[0][0]

    def on_smaller(case: Case) -> Finding | None:
        rounds = min(first.rounds, (failures[0][1].round or first.rounds) + 1)
        errors = traced(case, rounds).epsilon
        return attempt(Run(case, rounds)) if len(errors) == rounds and errors.max() < 0.495 else None

    finding = smallest(student.caller, [(run.case, found) for run, found in failures], on_smaller)
    rounds = [found.round for _, found in failures if found.round]
    return replace(
        finding, cause=cause or failures[0][1].cause or (where_to_look(min(rounds)) if rounds else "")
    )


def judged_rounds(
    student: Student, problem: Problem, ensemble: Ensemble, asked: int, X: Floats, standard: Standard
) -> Replay | Finding:
    """The replay if every round is right, else what is wrong. X is as the code saw it."""
    part, fixed = student.roles().get("adaboost", "adaboost"), student.loop and student.loop.fixed_rounds
    alpha = ensemble.alpha  # it may have been rounded for printing
    rounding = 1e-3 if (alpha == alpha.round(3)).all() and (alpha != alpha.round(2)).any() else 0.0
    claims = [
        Claim(
            ensemble.stump_labels(t, X),
            RoundedNumber(ensemble.alpha[t], rounding),
            guarded=True,
            is_good=standard,
        )
        for t in range(min(ensemble.rounds, asked) if fixed else ensemble.rounds)
    ]
    records = [each.parts[0] for each in ensemble.stumps]
    if len(set(map(id, records))) == 1 < len(claims) and not isinstance(records[0], tuple):
        cause = "the same list or dict, or object, is changed and kept each time. Make a new one, or copy it."
        return Finding("failed", part, "Every round's stump is one and the same object.", cause=cause)
    if 0 < len(claims) < min(asked, len(ensemble.alpha), len(records)) and ensemble.alpha[len(claims)] == 0:
        # This α = 0 may be padding after a stop, or what the last stump gets when it is chosen again.
        with suppress(CallFailed):
            if (ensemble.stump_labels(len(claims), X) == claims[-1].labels).all():
                claims.append(replace(claims[-1], alpha=RoundedNumber(0)))
    replay = replayed(problem, claims)
    if replay.wrong and (last := replay.last):
        found = difference(part, problem, claims, replay)
        # A search inside the loop may hand on the ε of a better stump than it keeps.
        of_search = standard is any_stump and not last.answer.right and (last.number == 1 or not found.cause)
        if of_search or student.may_misread(last.answer.case):
            return replayed(problem, claims[: last.number - 1])
        return found
    may_end = replay.may_end(problem) or (standard is any_stump and len(claims) != asked - 1)
    if len(claims) == asked or (len(claims) < asked and may_end):
        return replay
    scores = np.cumsum(
        [np.zeros(len(problem.y)), *(each.alpha.value * each.labels for each in claims)], axis=0
    )
    without_mistakes = (scores * problem.y).min(axis=1) > 0
    cause = STOPS_AT_ZERO if without_mistakes[-1] and not without_mistakes[:-1].any() else STOPS_EARLY
    if len(claims) >= asked - 1:
        cause = TOO_FEW_OR_MANY
    elif standard is any_stump:
        return replay
    values = ("yours", wording.plural(len(claims), "round")), ("expected", wording.plural(asked, "round"))
    return Finding("failed", part, "It does not give the number of rounds asked for.", values, cause)


def at_zero_error(student: Student) -> Iterator[Finding]:
    assert student.loop
    trainer, advice = (
        student.loop.trainer,
        "Stop after such a round and give it a finite α: that stump decides alone.",
    )
    student.caller.script = SEPARABLE.script(trainer.style, trainer.words(3), weighted=False)
    try:
        fitted = trainer.fit(student.caller, SEPARABLE, 3)
    except CallFailed as error:
        yield Finding("note", trainer.name, f"At ε = 0, where α = ∞, it fails: {error}. {advice}")
        return
    alpha = student.loop.alpha.read(fitted) if student.loop.alpha else np.ones(1)
    if not np.isfinite(alpha).all():
        yield Finding(
            "note", trainer.name, f"At ε = 0 it gives α = ∞, and any later weights are NaN. {advice}"
        )
    elif not (np.abs(alpha) > SLACK).any():
        yield Finding(
            "note", trainer.name, f"At ε = 0 it drops the perfect stump, so nothing votes. {advice}"
        )
