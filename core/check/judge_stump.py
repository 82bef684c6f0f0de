"""Are `train` and `classify` a best stump?"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.base.numeric import Floats
from core.check.cases import TEN, Case, is_fair, smallest, stump_cases
from core.check.findings import Finding
from core.check.student import StudentCode
from core.check.stump_causes import NO_CONSTANT, Answer, stump_cause
from core.process.user_code import UserCodeError

_CALLS = "pars = train(X, w, y)\nprint(pars, classify(X, pars))"
_NOT_LABELS = "Its labels must be −1 and +1."
_NOT_BY_ROW = "An example's label changes with the other examples that are classified beside it."
_NOT_A_STUMP = "These labels, with those of new examples, come from no single threshold on one feature."
_NOT_BEST = "The stump does not have the least weighted error."


def judge_stump(student: StudentCode) -> Iterator[Finding]:
    student.script = TEN.script(student.in_columns, _CALLS)
    try:
        student.detect_orientation(TEN.X, TEN.w, TEN.y)
    except UserCodeError as error:
        yield Finding("failed", "train and classify", str(error), script=student.script)
        return
    layout = "columns" if student.in_columns else "rows"
    answers: list[Answer] = []
    failures = [(case, found) for case in stump_cases() if (found := _attempt(student, case, answers))]
    if failures:
        # A crash on some special shape says least.
        order = (_NOT_LABELS, _NOT_BY_ROW, _NOT_A_STUMP, _NOT_BEST)
        failures.sort(key=lambda failure: (*order, failure[1].title).index(failure[1].title))
        finding = smallest(failures, lambda case: _attempt(student, case, []), is_fair)
        yield Finding("passed", "X", f"Your code takes examples in {layout}.")
        yield replace(finding, cause=stump_cause(answers)) if finding.title == _NOT_BEST else finding
        return
    yield Finding(
        "passed",
        "train and classify",
        f"A best stump in each of {len(answers)} weighted cases, with examples in {layout}.",
    )
    if any(answer.misses_constant for answer in answers):
        yield Finding("note", "train", NO_CONSTANT)
    if _gives_zero_on_threshold(student):
        yield Finding(
            "note", "classify", "It gives 0 exactly on the threshold, as sgn(0) = 0. That is no class."
        )


def _attempt(student: StudentCode, case: Case, answers: list[Answer]) -> Finding | None:
    student.script = case.script(student.in_columns, _CALLS)
    rows, part = np.concatenate([case.new_rows, case.X]), "train"
    try:
        pars = student.call("train", case.X, case.w, case.y)
        part = "classify"
        labels, all_labels = (student.labels("classify", X, pars) for X in (case.X, rows))
    except UserCodeError as error:
        table = case.table({"w": case.w})
        return Finding("failed", part, str(error), (), _crash_cause(case), table, student.script)
    failure = _fault_of_classify(rows, all_labels, labels)
    if failure is None:
        answers.append(answer := Answer(case, labels))
        if answer.right:
            return None
        failure = Finding("failed", "train", _NOT_BEST, answer.values())
    return replace(failure, case=case.table({"w": case.w, "yours": labels}), script=student.script)


def _fault_of_classify(rows: Floats, labels: Floats, labels_alone: Floats) -> Finding | None:
    """`labels_alone` are those of the last rows, classified without the others."""
    if (np.abs(labels) != 1).any() or (np.abs(labels_alone) != 1).any():
        return Finding("failed", "classify", _NOT_LABELS, cause=_label_cause(labels))
    if (labels[-len(labels_alone) :] != labels_alone).any():
        cause = "classify sorts or rescales X, or takes its threshold from X instead of from pars."
        return Finding("failed", "classify", _NOT_BY_ROW, cause=cause)
    return None if _is_stump(rows, labels) else Finding("failed", "classify", _NOT_A_STUMP)


def _is_stump(X: Floats, labels: Floats) -> bool:
    plus, minus = X[labels > 0], X[labels < 0]
    if not (len(plus) and len(minus)):
        return True
    return bool(((plus.min(axis=0) > minus.max(axis=0)) | (minus.min(axis=0) > plus.max(axis=0))).any())


def _label_cause(labels: Floats) -> str:
    found = set(labels.tolist())
    if found <= {0, 1} or found <= {0, -1}:
        return "one class is written as 0, or as False. Use np.where(x > threshold, sign, -sign)."
    if found <= {-1, 0, 1}:
        return "sgn(0) = 0 for an example on the threshold. Compare with >, or put it between two values."
    return "classify returns a distance or a score instead of its sign."


def _crash_cause(case: Case) -> str:
    if (np.ptp(case.X, axis=0) == 0).any():
        return "a feature with the same value in every example, which has no threshold between values."
    return "the code needs more than one feature." if case.X.shape[1] == 1 else ""


def _gives_zero_on_threshold(student: StudentCode) -> bool:
    pars = student.call("train", TEN.X, TEN.w, TEN.y)
    halves = np.repeat(np.arange(0, 11, 0.5)[:, None], 2, axis=1)
    return bool((student.labels("classify", halves, pars) == 0).any())
