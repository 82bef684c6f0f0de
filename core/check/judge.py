"""Judge a program: find its roles, then try the stump, the loop and the vote, each apart from the others."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.base import wording
from core.check.findings import Finding
from core.check.judge_boosting import any_stump, judge_boosting, standard_of
from core.check.judge_curves import judge_curves
from core.check.judge_stump import StumpJudge
from core.check.judge_vote import judge_vote
from core.check.judge_whole import MISCOUNTS, WholeJudge
from core.check.our_stump import with_our_stump
from core.check.program import FILE, Caller
from core.check.roles import RoleSearch
from core.check.student import Student

ROLES = "roles"
_NOTHING = (
    "No function or class was found that trains a stump, from X, y and weights, or that boosts, from X "
    "and y. Code outside functions cannot be checked."
)
_NO_LOOP = Finding(
    "skipped", "adaboost", "No function that boosts was found. Code outside functions is not run."
)


def judge(caller: Caller, chosen: Mapping[str, str]) -> Iterator[Finding]:
    search = RoleSearch(caller, chosen)
    student = search.student()
    # What could not be loaded may have held a part that is missing.
    whole = student.loop and (student.vote or not caller.program.mentions("agg_class|def predict"))
    yield from (replace(each, optional=bool(whole)) for each in caller.program.left_out)
    if student.learner or student.loop:
        yield _roles(student)
        if others := search.other_loops(student):
            title = f"Not checked: {wording.joined(others)}. To check one, give it the role adaboost."
            yield Finding("note", ROLES, title)
    elif not student.problems:
        yield Finding("unchecked", FILE, _NOTHING)
        return
    problems = student.problems
    stump = [problems["train"]] if "train" in problems and not student.loop else []
    if student.learner or (student.loop and (student.loop.readable or student.loop.vote)):
        stump = list(StumpJudge(student).findings())
    if not any(each.kind == "failed" for each in stump):
        yield from stump
        yield from _loop_and_vote(student)
    elif ours := _beside_our_stump(search, student):
        yield from (*stump, *ours)
    else:
        yield from _beside_their_stump(student, stump)


def _roles(student: Student) -> Finding:
    trainers = {
        "train": student.learner and student.learner.trainer,
        "adaboost": student.loop and student.loop.trainer,
    }
    words = student.roles() | {role: each.words() for role, each in trainers.items() if each}
    first = trainers["adaboost"] or trainers["train"]
    assert first
    title = f"Your code takes {first.style}."
    if first.setting:
        title += f" The number of rounds is set through {first.setting}."
    elif student.loop and student.loop.fixed_rounds:
        title += f" It always runs {student.loop.fixed_rounds} rounds."
    for kind, parameter in zip(first.kinds, first.routine.parameters, strict=True):
        if kind in ("rate", "depth") and parameter.default not in (1, parameter.empty):
            title += f" It is run with {parameter.name}=1, in place of its default {parameter.default}."
    return Finding("found", ROLES, title, tuple(words.items()))


def _loop_and_vote(student: Student, beside: str = "") -> Iterator[Finding]:
    loop, found = student.loop, []
    if loop is None:
        problem = student.problems.get("adaboost")
        repeated = problem and any(
            each is not problem and each.title == problem.title
            for each in student.problems.values()
            if each.kind != "skipped"
        )
        yield (_awaits_stump("adaboost") if repeated else problem or _NO_LOOP)
    elif loop.readable:
        found = list(judge_boosting(student, standard_of(student), beside))
    elif loop.vote or loop.gauges:
        found = list(WholeJudge(student).findings())
    yield from found
    if found and found[0].kind == "passed":
        yield from judge_curves(student)
    yield from _vote(student)


def _vote(student: Student) -> Iterator[Finding]:
    if student.vote and student.has_rounds:
        yield from judge_vote(student)
    elif "agg_class" in student.problems:
        yield student.problems["agg_class"]
    elif not (student.loop or student.learner):
        return
    elif not student.vote and not (student.loop and any(each.of_votes for each in student.loop.gauges)):
        yield Finding(
            "skipped", "agg_class", "No function was found that takes the weighted vote.", optional=True
        )


def _beside_our_stump(search: RoleSearch, student: Student) -> list[Finding]:
    """Empty where their loop does not run on ours."""
    caller, program = student.caller, student.caller.program
    trainer = student.learner.trainer if student.learner else search.failures.first("train")
    classify = student.roles().get("classify", "classify")
    if not (trainer and {trainer.name, classify} <= program.names.keys()):
        return []
    with with_our_stump(program, trainer, classify) as mended:
        other = caller.of(mended)
        loop = RoleSearch(other, search.chosen | {"classify": classify}).loop()
        if not (loop and loop.stump and loop.stump.exact):
            return []
        problems = {"agg_class": loop.vote_problem} if loop.vote_problem else {}
        findings = list(
            _loop_and_vote(
                Student(other, None, loop, loop.vote, problems), "with a right stump in place of yours, "
            )
        )
    # Any other exception may come from looking inside our stump.
    return (
        []
        if any(each.broken and not re.search("NameError|Unbound", each.title) for each in findings)
        else findings
    )


def _beside_their_stump(student: Student, stump: list[Finding]) -> Iterator[Finding]:
    loop = student.loop
    if loop and loop.readable:
        yield from stump
        yield from judge_boosting(student, any_stump, "given your stumps, ")
        yield from _vote(student)
    elif loop and not student.learner and (whole := next(WholeJudge(student).findings())).cause in MISCOUNTS:
        yield whole  # it accounts for the first round too, from which the stump was read
    else:
        yield from stump
        exists = loop or "adaboost" in student.problems
        yield (_awaits_stump(loop.trainer.name if loop else "adaboost") if exists else _NO_LOOP)
        yield from _vote(student) if not loop else ()


def _awaits_stump(part: str) -> Finding:
    return Finding("skipped", part, "It is checked once the stump runs and is right.")
