"""Is their stump a best one? Asked of their own function, or else of the first round of their loop."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.base.numeric import Floats
from core.check.cases import Case, is_fair
from core.check.findings import UNNAMED, Finding
from core.check.program import CallFailed
from core.check.student import Student
from core.check.stump_causes import NO_CONSTANT, Answer, is_stump, stump_cause
from core.check.trials import TEN, Pace, Run, smallest, stump_runs

_NOT_LABELS = "Its labels must be −1 and +1."
_NOT_BY_ROW = "An example's label changes with the other examples that are classified beside it."
_NOT_A_STUMP = "These labels, with those of new examples, come from no single threshold on one feature."
_NOT_BEST = "The stump does not have the least weighted error."
_IN_THE_SEARCH = (
    f"{UNNAMED} the search: it must try every feature, threshold and sign, add up the weights of the "
    "mistakes, and keep the stump with the least sum, just as it is later applied."
)
_NO_VOTE = (
    "the vote after one round is 0: the loop stops too soon, no stump beats chance, or the stump is not "
    "added to the sum."
)
BY_IMPURITY = (
    "scikit-learn's tree chooses the purest split, which does not always have the least weighted error. "
    "That is accepted."
)


class StumpJudge:
    def __init__(self, student: Student) -> None:
        self._student, self._caller, self._learner = student, student.caller, student.learner
        roles = student.roles()
        self._train = roles.get("train") or roles["adaboost"]
        self._classify = roles.get("classify", self._train) if student.learner else self._train
        self._answers: list[Answer] = []
        self._values: set[float] = set()  # that it has given as labels
        self._needs_features = False

    def findings(self) -> Iterator[Finding]:
        runs = stump_runs() if self._learner else first_rounds()
        pace = Pace(self._caller, runs)
        failures = [(run.case, found) for run in pace if (found := self._attempt(run.case))]
        if failures:
            yield self._worst(failures)
            return
        part = " and ".join(dict.fromkeys((self._train, self._classify)))
        where = "" if self._learner else "the first round of "
        yield Finding("passed", part, f"A best stump in {where}{pace.words()}.")
        yield from pace.shortfall(part)
        if not all(answer.right for answer in self._answers):
            yield Finding("note", self._train, BY_IMPURITY)
        elif any(answer.misses_constant for answer in self._answers):
            yield Finding("note", self._train, NO_CONSTANT)
        if self._needs_features:
            yield Finding("note", self._train, "It fails on data with a single feature.")
        if self._gives_zero_on_threshold():
            yield Finding(
                "note",
                self._classify,
                "It gives 0 exactly on the threshold, as sgn(0) = 0. That is no class.",
            )

    def _worst(self, failures: list[tuple[Case, Finding]]) -> Finding:
        # A crash on some special shape says least.
        order = (_NOT_LABELS, _NOT_BY_ROW, _NOT_A_STUMP, _NOT_BEST)
        failures.sort(
            key=lambda each: (each[1].kind != "failed", (*order, each[1].title).index(each[1].title))
        )
        answers = self._answers.copy()
        finding = smallest(self._caller, failures, self._attempt)
        if finding.title == _NOT_LABELS:
            by_vote = not (self._learner or self._student.has_rounds) and self._values <= {-1, 0, 1}
            return replace(finding, cause=_NO_VOTE if by_vote else _label_cause(self._values))
        return (
            replace(finding, cause=stump_cause(answers) or _IN_THE_SEARCH)
            if finding.title == _NOT_BEST
            else finding
        )

    def _attempt(self, case: Case) -> Finding | None:
        if (not self._learner and case.least_split_error < 1e-9) or self._student.may_misread(case):
            return None
        self._caller.script = script = self._script(case)
        try:
            among_others, labels = self._labels(case)
        except CallFailed as error:
            return self._crash(case, error, script)
        failure = self._fault_of_labels(case, among_others, labels)
        if failure is None:
            self._answers.append(answer := Answer(case, labels))
            if answer.is_a_trees_choice() if self._student.uses_tree else answer.right:
                return None
            failure = Finding("failed", self._train, _NOT_BEST, answer.values())
        return replace(failure, case=case.table({"w": case.w, "yours": labels}), script=script)

    def _labels(self, case: Case) -> tuple[Floats, Floats]:
        """Of the mixed rows if they can be had, and of the case's own rows alone."""
        caller, loop = self._caller, self._student.loop
        if self._learner:
            fitted, reader = self._learner.trainer.fit(caller, case), self._learner.reader
        elif loop and loop.readable:
            ensemble = self._student.boost(case, 1)
            ensemble = ensemble if ensemble.stumps and len(ensemble.alpha) else self._student.boost(case, 2)
            if not (ensemble.stumps and len(ensemble.alpha)):
                raise CallFailed("It keeps no stump, though there is one that is better than chance.")
            labels = [ensemble.stump_labels(0, rows) for rows in (case.mixed_rows, case.X)]
            turned = ensemble.alpha[0] < 0 and case.error(labels[1]) > 0.5
            return (-labels[0], -labels[1]) if turned else (labels[0], labels[1])
        else:
            assert loop and loop.vote
            fitted, reader = loop.trainer.fit(caller, case, 1), loop.vote
        among_others = reader.labels(caller, fitted, case.mixed_rows)
        return among_others, reader.labels(caller, fitted, case.X) if reader.callee else among_others[
            -len(case.y) :
        ]

    def _crash(self, case: Case, error: CallFailed, script: str) -> Finding | None:
        rows, features = case.X.shape
        # Code may tell examples from features by their number, and may compute α beside the stump.
        if rows <= features or (
            case.least_split_error < 1e-9 and ("Zero" in str(error) or "domain" in str(error))
        ):
            return None
        if features == 1:
            self._needs_features = True
            return None
        finding = replace(error.finding(self._train, script), case=case.table({"w": case.w}))
        if (np.ptp(case.X, axis=0) == 0).any() and self._answers:
            cause = "a feature with the same value in every example, which has no threshold between values."
            return replace(finding, cause=cause)
        return finding

    def _fault_of_labels(self, case: Case, labels: Floats, alone: Floats) -> Finding | None:
        self._values.update(labels.tolist())
        if (np.abs(labels) != 1).any() or (np.abs(alone) != 1).any():
            return Finding("failed", self._classify, _NOT_LABELS)
        if (labels[-len(alone) :] != alone).any():
            cause = "it sorts or rescales X, or takes its threshold from X instead of from the stump."
            return Finding("failed", self._classify, _NOT_BY_ROW, cause=cause)
        if is_stump(case.mixed_rows[-len(labels) :], labels):
            return None
        cause = "a test for equality in place of < or >, or a weak learner that is not a stump."
        return Finding("failed", self._classify, _NOT_A_STUMP, cause=cause)

    def _script(self, case: Case) -> str:
        if not self._learner:
            assert self._student.loop
            trainer = self._student.loop.trainer
            return case.script(trainer.style, f"model = {trainer.words(1)}", weighted=False)
        trainer, reader = self._learner.trainer, self._learner.reader
        shown = (
            f"pars, {reader.name}(X, pars)"
            if reader.given == ("X", (0,)) and "." not in reader.name
            else "pars"
        )
        return case.script(trainer.style, f"pars = {trainer.words()}\nprint({shown})")

    def _gives_zero_on_threshold(self) -> bool:
        with suppress(CallFailed):
            if self._learner and self._learner.reader.callee:
                halves = np.repeat(np.arange(0, 11, 0.5)[:, None], 2, axis=1)
                stump = self._learner.trainer.fit(self._caller, TEN)
                return bool((self._learner.reader.labels(self._caller, stump, halves) == 0).any())
        return False


def first_rounds() -> list[Run]:
    """The stump's cases with equal weights, as a loop starts, but for those with ε = 0."""
    runs = [replace(run, case=run.case.unweighted(), alike_ties=True) for run in stump_runs()]
    fair = [run for run in runs if is_fair(run.case) or len(run.case.y) <= run.case.X.shape[1]]
    return [run for run in fair if run.case.least_split_error > 1e-9]


def _label_cause(found: set[float]) -> str:
    if found <= {0, 1} or found <= {0, -1}:
        return "one class is written as 0, or as False. Use np.where(x > threshold, sign, -sign)."
    if found <= {-1, 0, 1}:
        return "sgn(0) = 0 for an example on the threshold, or a stump's sign is 0. Compare with > instead."
    if len(found) <= 3:
        return "one class is written as another number than −1 or +1."
    return "it returns a distance or a score instead of its sign."
