"""Beside right boosting, is an error that it reports the error of the weighted vote?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.base.numeric import Floats
from core.check.findings import Finding, precise
from core.check.gauges import Gauge
from core.check.judge_vote import VOTE_MISTAKES
from core.check.program import CallFailed
from core.check.student import Student
from core.check.trace import ReferenceRun, traced
from core.check.trials import ROUNDS, probes

Scores = Callable[[Floats, Floats], Floats]
Readings = Sequence[tuple[Floats, ReferenceRun]]

# One stump's own error may be reported on purpose.
_OF_ONE_STUMP: tuple[Scores, ...] = (lambda _, h: h[0], lambda _, h: h[-1])


def judge_curves(student: Student) -> Iterator[Finding]:
    """Numbers that start as an error may be something else, so only a known mistake makes them wrong."""
    assert student.loop
    trainer = student.loop.trainer
    for gauge in student.loop.doubtful:
        try:
            fits = [
                trainer.fit(student.caller, case, rounds)
                for case in probes()
                for rounds in ([ROUNDS] if gauge.series else range(1, ROUNDS + 1))
            ]
        except CallFailed:
            continue
        readings = [(gauge.read(each), traced(each.case, each.rounds)) for each in fits]
        if not (difference := _first_difference(gauge, readings)):
            continue
        causes = [cause for cause, scores in VOTE_MISTAKES.items() if _explains(scores, gauge, readings)]
        if causes and not any(_explains(scores, gauge, readings) for scores in _OF_ONE_STUMP):
            number, values = difference
            title = f"The first wrong round is {number}: {gauge.name} is wrong."
            yield Finding("failed", trainer.name, title, values, causes[0], round=number)
            return
        if gauge.on_test:
            title = (
                f"What looks like {gauge.name} is not that of the weighted vote in round {difference[0]}. "
                "If it is meant to be, look at the sum of α h(x) over the test examples."
            )
            yield Finding("skipped", trainer.name, title, difference[1])
            return


def _first_difference(gauge: Gauge, readings: Readings) -> tuple[int, tuple[tuple[str, str], ...]] | None:
    for reading, trace in readings:
        given, right, agree = gauge.compared(reading, trace)
        if not agree.all():
            t = int(agree.argmin())
            values = ("yours", precise(given[t])), ("expected", precise(right[t]))
            return t + 1 if gauge.series else len(trace.alpha), values
    return None


def _explains(scores: Scores, gauge: Gauge, readings: Readings) -> bool:
    return not _first_difference(gauge, [(given, _summed(trace, scores)) for given, trace in readings])


def _summed(trace: ReferenceRun, scores: Scores) -> ReferenceRun:
    """A run that has these scores after each round."""
    totals = [scores(trace.alpha[: t + 1], trace.stumps[: t + 1]) for t in range(len(trace.alpha))]
    return replace(trace, alpha=np.ones(len(totals)), stumps=np.diff(totals, axis=0, prepend=0))
