"""Boosting a user's own weak learner in a child process, which closing the stream ends.

While the child is busy, the streams yield empty batches.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import cast

from core.base.numeric import Floats, Ints
from core.evaluation.measure import Measured, measure
from core.evaluation.protocols import Plan
from core.learners.own_file import FileLearner
from core.learners.recorded import Recorded, Recorder, classify_again
from core.model.sample import Problem, Sample
from core.process.child import in_child
from core.rules.base import Method, Round

_COUNTS_PER_CHILD = 1 << 24


def isolated_batches(
    sample: Sample, method: Method, test: Problem | None, stride: int | None
) -> Generator[list[Measured], None, None]:
    """One sample's rounds, with Recorded hypotheses. Every `stride`-th has scores."""
    arrays = _arrays(sample, test)
    with closing(in_child(_sample_steps, sample, method, test, stride)) as steps:
        for step in steps:
            yield [_rebound(step, arrays)] if step else []


def isolated_replicates(
    problem: Problem, plan: Plan, method: Method
) -> Generator[tuple[int, int, list[Measured]], None, None]:
    """A replicate, a round from 0, and its values. Replicates share a child, which is slow to start."""
    share = max(1, _COUNTS_PER_CHILD // len(problem.y))
    for first in range(0, plan.size, share):
        counts = {each: plan.counts(each) for each in range(first, min(first + share, plan.size))}
        with closing(in_child(_replicate_steps, problem, counts, method)) as steps:
            for step in steps:
                yield step or (first, 0, [])


def record(rounds: Sequence[Round], X: Floats) -> Generator[None, None, None]:
    """Afterwards, these rounds of one model can predict X. Only a user's own learner needs it."""
    hypotheses = (each.hypothesis for each in rounds)
    due = [each for each in hypotheses if isinstance(each, Recorded) and each.labels(X) is None]
    if not due:
        return
    waiting, saved = iter(due), [each.pars for each in due]
    with closing(in_child(classify_again, due[0].learner, saved, due[0].n_classes, X)) as answers:
        for labels in answers:
            if labels is not None:
                next(waiting).remember(X, labels)
            yield None


def _arrays(sample: Sample, test: Problem | None) -> list[Floats]:
    return [sample.problem.X] if test is None else [sample.problem.X, test.X]


def _rebound(step: Measured, arrays: Sequence[Floats]) -> Measured:
    recorded = cast(Recorded, step.round.hypothesis)
    return replace(step, round=replace(step.round, hypothesis=recorded.rebound(arrays)))


def _steps(sample: Sample, method: Method, test: Problem | None, *, keeps_pars: bool) -> Iterator[Measured]:
    arrays = _arrays(sample, test)
    recorder = Recorder(cast(FileLearner, method.learner), arrays, keeps_pars)
    for step in measure(sample, replace(method, learner=recorder), test):
        yield _rebound(step, [X[:0] for X in arrays])  # the parent has the rows already


def _sample_steps(
    sample: Sample, method: Method, test: Problem | None, stride: int | None
) -> Iterator[Measured]:
    for t, step in enumerate(_steps(sample, method, test, keeps_pars=True), 1):
        yield step if stride and t % stride == 0 else replace(step, scores=None)


def _replicate_steps(
    problem: Problem, counts: dict[int, Ints], method: Method
) -> Iterator[tuple[int, int, list[Measured]]]:
    for replicate, each in counts.items():
        for done, step in enumerate(_steps(Sample(problem, each), method, None, keeps_pars=False)):
            yield replicate, done, [replace(step, scores=None)]
