"""Boosting a user's own weak learner in a child process, which closing the stream ends.

While the child is busy, the streams yield empty batches.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import cast

import numpy as np

from core.boosting.base import Method, Round
from core.child import in_child
from core.evaluation.measure import Measured, measure
from core.evaluation.protocols import Plan, given
from core.evaluation.replicates import Block, in_batches, plain_blocks
from core.learners.own_file import FileLearner
from core.learners.recorded import Recorded, Recorder, classify_again
from core.learners.sample import Problem, Sample
from core.numeric import Floats, Ints

_COUNTS_PER_CHILD = 1 << 24


def isolated_batches(
    sample: Sample, method: Method, test: Problem | None
) -> Generator[list[Measured], None, None]:
    """What `measure` yields, with Recorded hypotheses."""
    arrays = _arrays(sample, test)
    with closing(in_child(_batches, sample, method, test)) as batches:
        for batch in batches:
            yield [_rebound(step, arrays) for step in batch or ()]


def isolated_blocks(
    problem: Problem, plan: Plan, method: Method
) -> Generator[Block | list[Measured], None, None]:
    """Many replicates share a child, since starting one takes longer than most fits."""
    step = max(1, _COUNTS_PER_CHILD // len(problem.y))
    for first in range(0, plan.size, step):
        counts = np.array([plan.counts(each) for each in range(first, min(first + step, plan.size))])
        with closing(in_child(_blocks, problem, counts, method, first)) as blocks:
            for block in blocks:
                yield block or []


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


def _batches(sample: Sample, method: Method, test: Problem | None) -> Iterator[list[Measured]]:
    learner, arrays = cast(FileLearner, method.learner), _arrays(sample, test)
    recording = replace(method, learner=Recorder(learner, arrays, keeps_pars=True))
    # The rows stay behind: the parent has its own.
    return in_batches(_rebound(step, [X[:0] for X in arrays]) for step in measure(sample, recording, test))


def _blocks(problem: Problem, counts: Ints, method: Method, first: int) -> Iterator[Block]:
    recorder = Recorder(cast(FileLearner, method.learner), [problem.X], keeps_pars=False)
    for block in plain_blocks(problem, given(counts), replace(method, learner=recorder)):
        yield replace(block, replicates=range(first + block.replicates.start, first + block.replicates.stop))
