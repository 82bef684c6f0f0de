"""One sample's rounds from the compiled code, in the form that `measure` gives them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from core.base.numeric import predict
from core.evaluation.measure import Measured, curve_names
from core.fast.arrays import PERFECT, RECORD, STALLED
from core.fast.runs import boosted
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.rules.base import Method, Round, Stop

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

_STOPS: dict[int, Stop] = {PERFECT: "perfect", STALLED: "stalled"}


def fast_steps(
    kernels: "Kernels", sample: Sample, method: Method, test: Problem | None, stride: int | None
) -> Iterator[list[Measured]]:
    """Only every `stride`-th round has scores. An empty list is a heartbeat."""
    curves = curve_names(method)
    test_scores = np.zeros(len(test.y) if test else 0)
    for piece in boosted(
        kernels, sample.problem, method, range(1), lambda _: np.asarray(sample.counts), stride
    ):
        if piece is None:
            yield []
            continue
        steps = []
        for t, numbers in zip(piece.rounds, piece.records[0].tolist(), strict=True):
            record = dict(zip(RECORD.names or (), numbers, strict=True))
            stump = Stump(record["feature"], record["threshold"], record["sign"], record["missing"])
            stop = _STOPS.get(record["stop"])
            round = Round(stump, record["epsilon"], record["alpha"], record["z"], record["bound"], stop)
            if test:
                test_scores += round.addition(test.X)
                record["test"] = np.count_nonzero(predict(test_scores) != test.y) / len(test.y)
            scores = None
            if piece.scores is not None and t == piece.rounds[-1]:
                scores = np.concatenate([piece.scores, test_scores])
            steps.append(Measured(round, {name: record[name] for name in curves}, scores))
        yield steps
