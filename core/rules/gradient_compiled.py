"""The compiled twin of gradient and Newton boosting, in the forms that `measure` and the runner give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.base.grid import summable_counts
from core.base.numeric import Floats, Ints
from core.fast.trees.arrays import EXPONENTIAL, LOG, NO_DESCENT, SQUARED
from core.fast.trees.driver import GrownRounds
from core.learners.grower import Limits
from core.learners.objectives import Squares
from core.learners.pruning import least_gain
from core.learners.tree_search import compiled_grower, threads_for
from core.model.gradient_losses import ExponentialLoss, Log, Squared
from core.model.loss import Loss
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.process.threads import on_threads
from core.rules.base import Method
from core.rules.stream import Block, Measured

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

COMPILED_LOSSES: dict[type[Loss], int] = {Squared: SQUARED, Log: LOG, ExponentialLoss: EXPONENTIAL}


@dataclass(frozen=True)
class CompiledDescent:
    method: Method
    objective: Squares  # of no rows
    draws: Callable[[Sample], Iterator[Floats] | None]  # each round's counts, where it is subsampled

    def suits(self, sample: Sample) -> bool:
        return bool((sample.drawn | sample.held_out).all())

    def batches(
        self, kernels: "Kernels", sample: Sample, test: Problem | None, stride: int | None
    ) -> Iterator[list[Measured]]:
        for piece in self._descend(kernels, sample, test, stride):
            trees, names = piece.trees(), list(piece.curves)
            per_round = zip(*(curve.tolist() for curve in piece.curves.values()), strict=True)
            sums = [*[None] * (len(trees) - 1), piece.sums]
            yield [
                Measured(Round(tree), dict(zip(names, values, strict=True)), own)
                for tree, values, own in zip(trees, per_round, sums, strict=True)
            ]

    def rounds(self, kernels: "Kernels", sample: Sample) -> list[Round]:
        return [Round(tree) for piece in self._descend(kernels, sample, None, None) for tree in piece.trees()]

    def blocks(
        self, kernels: "Kernels", problem: Problem, replicates: range, counts: Callable[[int], Ints]
    ) -> Iterator[Block]:
        def blocks(replicate: int, *_: object) -> Iterator[Block]:
            for piece in self._descend(kernels, Sample(problem, counts(replicate), replicate), None, None):
                values = {name: curve[None] for name, curve in piece.curves.items()}
                yield Block(range(replicate, replicate + 1), piece.rounds, values)

        return on_threads(blocks, replicates, threads_for(kernels, problem, len(replicates)))

    def _descend(
        self, kernels: "Kernels", sample: Sample, test: Problem | None, stride: int | None
    ) -> Iterator[GrownRounds]:
        method, problem = self.method, sample.problem
        grower = compiled_grower(kernels, problem, self.objective, Limits.of(method.options), test)
        run = NO_DESCENT._replace(
            loss=COMPILED_LOSSES[type(method.loss)],
            learning_rate=float(method.options["learning_rate"]),
            start=float(method.combination(sample).start),
            least_gain=least_gain(method.options.get("gamma", 0.0)),
        )
        return grower.descend(run, summable_counts(sample.counts), self.draws(sample), method.rounds, stride)
