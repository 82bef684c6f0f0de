"""A user's own weak learner runs in a child process. This process knows its classifiers by their labels."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from core.base.numeric import Floats
from core.learners.own_file import FileLearner
from core.learners.recorded import Recorded, Recorder, classify_again
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.process.child import in_child
from core.rules.base import Method
from core.rules.stream import Measured

Batches = Iterator[list[Measured]]


def recording(method: Method, arrays: Sequence[Floats], *, keeps_pars: bool) -> Method:
    return replace(method, learner=Recorder(cast(FileLearner, method.learner), arrays, keeps_pars))


def isolated_batches(
    batches: Callable[..., Batches], sample: Sample, method: Method, test: Problem | None, stride: int | None
) -> Batches:
    arrays = [sample.problem.X] if test is None else [sample.problem.X, test.X]

    def without_rows() -> Batches:
        """The parent has them already."""
        stream = batches(sample, recording(method, arrays, keeps_pars=True), test, stride)
        return _rebound(stream, [X[:0] for X in arrays])

    return _rebound(in_child(without_rows), arrays)


def record(rounds: Sequence[Round], X: Floats) -> None:
    """Afterwards, these rounds of one model can predict X. Only a user's own learner needs it."""
    hypotheses = (each.hypothesis for each in rounds)
    if due := [each for each in hypotheses if isinstance(each, Recorded) and each.labels(X) is None]:
        answers = in_child(classify_again, due[0].learner, [each.pars for each in due], due[0].n_classes, X)
        for each, labels in zip(due, answers, strict=True):
            each.remember(X, labels)


def _rebound(batches: Batches, arrays: Sequence[Floats]) -> Batches:
    for batch in batches:
        recorded = (cast(Recorded, step.round.hypothesis).rebound(arrays) for step in batch)
        yield [
            replace(step, round=replace(step.round, hypothesis=each))
            for step, each in zip(batch, recorded, strict=True)
        ]
