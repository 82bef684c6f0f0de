"""Discrete AdaBoost's compiled twin, in the forms that `measure` and the runner give."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from core.base.numeric import Ints
from core.fast.arrays import PERFECT, RECORD, STALLED
from core.fast.runs import boosted
from core.model.round import Round, Stop
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.rules.base import Method, Twin
from core.rules.stream import ERRORS, Block, Measured

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

_STOPS: dict[int, Stop] = {PERFECT: "perfect", STALLED: "stalled"}
_NUMBERS = ("epsilon", "alpha", "z", "bound", "edge_bound")


class CompiledDiscrete(Twin):
    def __init__(self, method: Method) -> None:
        self._settings = method.rounds, method.options["learning_rate"]
        self._curves = (*ERRORS, *method.curves)

    def suits(self, sample: Sample) -> bool:
        return sample.counts.dtype.kind == "i"

    def batches(
        self, kernels: "Kernels", sample: Sample, test: Problem | None, stride: int | None
    ) -> Iterator[list[Measured]]:
        counts, test_sums = cast(Ints, sample.counts), np.zeros(len(test.y) if test else 0)
        for piece in boosted(kernels, sample.problem, *self._settings, range(1), lambda _: counts, stride):
            batch = []
            for t, fields in zip(piece.rounds, piece.records[0].tolist(), strict=True):
                record = dict(zip(RECORD.names or (), fields, strict=True))
                stump = Stump(record["feature"], record["threshold"], record["sign"], record["missing"])
                numbers = {key: record[key] for key in _NUMBERS}
                round = Round(stump, numbers, record["alpha"], _STOPS.get(record["stop"]))
                if test:
                    test_sums += round.addition(test.X)
                    record["test"] = float(test.target.errors(test.y, test_sums).sum() / len(test.y))
                sums = None
                if piece.scores is not None and t == piece.rounds[-1]:
                    sums = np.concatenate([piece.scores, test_sums])
                batch.append(Measured(round, {name: record[name] for name in self._curves}, sums))
            yield batch

    def blocks(
        self, kernels: "Kernels", problem: Problem, replicates: range, counts: Callable[[int], Ints]
    ) -> Iterator[Block]:
        for piece in boosted(kernels, problem, *self._settings, replicates, counts):
            values: dict[str, Any] = {name: piece.records[name] for name in self._curves}
            yield Block(piece.replicates, piece.rounds, values, piece.stopped)
