"""Judge a model whose rounds cannot be read, by its predictions and numbers after 1, 2, 3… rounds.

Only rounds without a tie count, since in those all right code agrees.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base import wording
from core.base.numeric import Floats
from core.check.boost_causes import clipping_cause
from core.check.cases import Case
from core.check.findings import UNNAMED, Finding, precise
from core.check.gauges import ALPHA, Gauge
from core.check.judge_boosting import (
    STOPS_AT_ZERO,
    STOPS_EARLY,
    TOO_FEW_OR_MANY,
    at_zero_error,
    shrunk_failure,
)
from core.check.judge_stump import BY_IMPURITY, first_rounds
from core.check.judge_vote import VOTE_MISTAKES
from core.check.mistakes import MISTAKES
from core.check.program import CallFailed
from core.check.student import Student
from core.check.trace import ReferenceRun, clear_signs, differing, traced
from core.check.trials import ROUNDS, Pace, Run, boosting_runs

MISCOUNTS = (TOO_FEW_OR_MANY, *VOTE_MISTAKES)
_LIGHT_WORK = 2_000  # up to which a case is run anew for each number of rounds


@dataclass(frozen=True)
class _Outcome:
    """Of one run of their code."""

    rounds: int
    labels: Floats | None
    readings: list[tuple[Gauge, Floats]]

    def fits(self, trace: ReferenceRun) -> bool:
        numbers = all(gauge.compared(given, trace)[2].all() for gauge, given in self.readings)
        return bool(len(trace.alpha)) and numbers and self.predicts(trace.votes()[-1])

    def predicts(self, votes: Floats) -> bool:
        return self.labels is None or not differing(self.labels, votes).any()


class WholeJudge:
    def __init__(self, student: Student) -> None:
        assert student.loop
        self._student, self._loop, self._part = student, student.loop, student.loop.trainer.name
        self._criterion = "error"
        self._fitting: dict[Case, list[str]] = {}  # the causes that account for each failure

    def findings(self) -> Iterator[Finding]:
        loop, program = self._loop, self._student.caller.program
        impurities = ["entropy"] * program.mentions("entropy|log_loss") + ["Gini impurity"]
        failures: list[Finding] = []
        for criterion in (*impurities, "error") if self._student.uses_tree else ("error",):
            self._criterion, self._fitting = criterion, {}
            alone = not (loop.vote or self._student.learner) and self._criterion == "error"
            firsts = [run for run in first_rounds() if _has_no_better_constant(run.case)] if alone else []
            pace = Pace(self._student.caller, [*boosting_runs(), *firsts])
            if found := [(run, each) for run in pace if (each := self._attempt(run))]:
                failures.append(
                    shrunk_failure(self._student, self._with_likeliest_causes(found), self._attempt)
                )
                continue
            what = ["predictions"] * bool(loop.vote) + list(dict.fromkeys(each.name for each in loop.gauges))
            title = f"Right, round by round, in {pace.words()}: {wording.joined(what)}."
            yield Finding("passed", self._part, title)
            yield from pace.shortfall(self._part)
            if self._criterion != "error" and not (loop.vote or self._student.learner):
                yield Finding("note", self._part, BY_IMPURITY)
            yield from at_zero_error(self._student)
            return
        yield failures[0]

    def _attempt(self, run: Run) -> Finding | None:
        case, caller, trainer = run.case, self._student.caller, self._loop.trainer
        trace = traced(case, run.rounds, self._criterion)
        most = len(trace.alpha) if run.alike_ties else trace.sure
        counts = range(1, min(most, ROUNDS + 1)) if trainer.takes_rounds and case.work < _LIGHT_WORK else ()
        outcomes = []
        for rounds in [*counts, most] if most else ():
            caller.script = case.script(trainer.style, f"model = {trainer.words(rounds)}", weighted=False)
            try:
                outcomes.append(self._outcome(case, rounds, rounds <= trace.sure))
            except CallFailed as error:
                if 1 < case.X.shape[1] < len(case.y):
                    return replace(error.finding(self._part, caller.script), case=case.table({}))
        for outcome in outcomes:
            if finding := self._difference(outcome, traced(case, outcome.rounds, self._criterion)):
                script = case.script(
                    trainer.style, f"model = {trainer.words(outcome.rounds)}", weighted=False
                )
                self._fitting[case] = self._causes(case, outcomes, outcome.rounds)
                return replace(finding, case=case.table({}), script=script)
        return None

    def _outcome(self, case: Case, rounds: int, without_ties: bool) -> _Outcome:
        caller, loop = self._student.caller, self._loop
        fitted = loop.trainer.fit(caller, case, rounds)
        labels = loop.vote.labels(caller, fitted, case.mixed_rows) if loop.vote and without_ties else None
        gauges = [each for each in loop.gauges if without_ties or not each.on_test]
        return _Outcome(rounds, labels, [(each, each.read(fitted)) for each in gauges])

    def _difference(self, outcome: _Outcome, trace: ReferenceRun) -> Finding | None:
        for gauge, reading in outcome.readings:
            given, right, agree = gauge.compared(reading, trace)
            if not agree.all():
                t = int(agree.argmin())
                number = t + 1 if gauge.series else outcome.rounds
                cause = clipping_cause(given[t], trace.epsilon[t]) if gauge.name == ALPHA else ""
                values = ("yours", precise(given[t])), ("expected", precise(right[t]))
                title = f"The first wrong round is {number}: {gauge.name} is wrong."
                return Finding("failed", self._part, title, values, cause, round=number)
            if gauge.series and len(reading) != outcome.rounds and not self._loop.fixed_rounds:
                values = ("yours", wording.plural(len(reading), "round")), ("expected", str(outcome.rounds))
                cause = TOO_FEW_OR_MANY if len(reading) >= outcome.rounds - 1 else STOPS_EARLY
                if 0 < len(reading) == _first_without_mistakes(trace):
                    cause = STOPS_AT_ZERO
                return Finding(
                    "failed", self._part, "It does not give the number of rounds asked for.", values, cause
                )
        if outcome.labels is None or outcome.predicts(trace.votes()[-1]):
            return None
        row = np.flatnonzero(differing(outcome.labels, trace.votes()[-1]))[-1] - len(outcome.labels)
        point, score = ", ".join(map(precise, trace.case.mixed_rows[row])), trace.scores[-1, row]
        values = (
            ("yours", f"{precise(outcome.labels[row])} for x = ({point})"),
            ("expected", f"{precise(np.sign(score))}, as Σ α h(x) = {precise(score)}"),
        )
        title = f"The first wrong round is {outcome.rounds}: the predictions after it are wrong."
        in_vote = any(gauge.name == ALPHA for gauge, _ in outcome.readings)
        where = (
            "the vote, or the stumps as they are kept, since α is right"
            if in_vote
            else "α, the weights or the vote"
        )
        return Finding("failed", self._part, title, values, f"{UNNAMED} {where}.", round=outcome.rounds)

    def _causes(self, case: Case, outcomes: Sequence[_Outcome], wrong: int) -> list[str]:
        """The mistakes that give all their answers."""
        if len(outcomes) < 4:
            return []
        trace = traced(case, outcomes[-1].rounds + 1, self._criterion)
        if all(
            each.predicts(trace.votes()[each.rounds - 2]) and each.labels is not None for each in outcomes[1:]
        ):
            return [TOO_FEW_OR_MANY]
        right = all(
            gauge.compared(given, trace)[2].all() for each in outcomes for gauge, given in each.readings
        )
        for cause, scores in _miscounts(trace).items() if right and self._loop.vote else ():
            if all(each.predicts(clear_signs(scores(each.rounds))) for each in outcomes):
                return [cause]
        short = [each for each in outcomes if each.rounds <= max(wrong, 4)]
        return list(
            dict.fromkeys(
                mistake.cause
                for mistake in MISTAKES
                for factor in mistake.factors
                if all(
                    each.fits(traced(case, each.rounds, self._criterion, mistake, factor)) for each in short
                )
            )
        )

    def _with_likeliest_causes(self, found: list[tuple[Run, Finding]]) -> list[tuple[Run, Finding]]:
        """On one case several mistakes may give the same answers. The true one fits the other cases too."""
        fitting = [self._fitting.get(run.case, []) for run, _ in found]
        votes = Counter(cause for causes in fitting for cause in causes)
        return [
            (run, replace(each, cause=max(causes, key=votes.__getitem__, default=each.cause)))
            for (run, each), causes in zip(found, fitting, strict=True)
            if run.rounds > 1 or not votes  # one round is no evidence against a cause
        ]


def _miscounts(trace: ReferenceRun) -> dict[str, Callable[[int], Floats]]:
    """The scores after so many rounds, where each round is right but the rounds are not summed rightly."""
    scores, stop = np.vstack([np.zeros(trace.scores.shape[1]), trace.scores]), _first_without_mistakes(trace)
    return {
        STOPS_AT_ZERO: lambda t: scores[min(t, stop or t)],
        TOO_FEW_OR_MANY: lambda t: scores[min(t + 1, len(scores) - 1)],
        **{cause: _of_first(trace, each) for cause, each in VOTE_MISTAKES.items()},
    }


def _of_first(trace: ReferenceRun, scores: Callable[[Floats, Floats], Floats]) -> Callable[[int], Floats]:
    return lambda t: scores(trace.alpha[:t], trace.stumps[:t])


def _first_without_mistakes(trace: ReferenceRun) -> int:
    """The round, or 0."""
    y = trace.case.y
    return int(next(iter(np.flatnonzero((trace.scores[:, -len(y) :] * y > 0).all(axis=1)) + 1), 0))


def _has_no_better_constant(case: Case) -> bool:
    return case.least_split_error <= case.search.least_error + 1e-9
