"""Gradient boosting (Friedman 2001)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, repeat

import numpy as np

from core.base.grid import summable_counts
from core.base.notation import Notation
from core.base.numeric import Floats, Ints
from core.base.options import Option
from core.learners.draws import Urn
from core.learners.entropy_tree import DEPTH, MIN_LEAF
from core.learners.objectives import Objective, Squares
from core.learners.tree_search import TreeGrower
from core.model.gradient_losses import GRADIENT_LOSSES, GradientLoss, Huber, Squared
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.model.target import Labels, Target
from core.model.tree import Tree, TreePerClass
from core.rules.base import Method, Twin
from core.rules.gradient_compiled import COMPILED_LOSSES, CompiledDescent
from core.rules.gradient_exact import ExactSquares
from core.rules.gradient_words import GradientWords
from core.rules.parts import LEARNING_RATE, VOTE, WEIGHTS, Curve, Emphasis, ExactRun, Quantity
from core.rules.tree_growing import LEAVES

LOSS = Option("loss", "Loss", "The loss", "squared or log", str, choices=tuple(GRADIENT_LOSSES))
SUBSAMPLE = Option("subsample", "Subsample", "The share of the rows in a round", 1.0, most=1, exclude="least")


class Gradient(GradientWords):
    name, title = "gradient", "Gradient boosting"
    options: tuple[Option, ...] = (
        LOSS,
        LEARNING_RATE.usually(0.1),
        DEPTH.usually(3),
        LEAVES,
        MIN_LEAF,
        SUBSAMPLE,
    )
    emphasis_step = VOTE

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        y, rate = sample.problem.y, method.options["learning_rate"]
        limits = self.limits(method, sample.problem.X.shape[1])
        grower = TreeGrower(sample.problem, limits, method.rounds * self.trees_per_round(method))
        combination, sums = method.combination(sample), method.target.zero_scores(len(y))
        for t, counts in enumerate(_draws(sample, method) or repeat(summable_counts(sample.counts))):
            F, drawn = combination.scores(sums, t), np.flatnonzero(counts)
            loss = self.loss(method).for_round(y[drawn], F[drawn], counts[drawn])
            grown = [self.grow(method, grower, each) for each in self.fits(method, loss, y, F, counts)]
            # The nodes of a round's trees are numbered through, so that the loss sets all leaves at once.
            ends = np.cumsum([0] + [len(tree.feature) for tree, _ in grown])
            leaf_of = (np.column_stack([leaves for _, leaves in grown]) + ends[:-1]).reshape(F.shape)
            values = rate * self.leaves(method, loss, leaf_of[drawn], y[drawn], F[drawn], counts[drawn])
            sums = sums + values[leaf_of]
            trees = [
                replace(tree, value=own)
                for (tree, _), own in zip(grown, np.split(values, ends[1:-1]), strict=True)
            ]
            numbers = {"delta": loss.delta} if isinstance(loss, Huber) else {}
            yield Round(TreePerClass(tuple(trees)) if F.ndim > 1 else trees[0], numbers)

    def fits(self, method: Method, loss: GradientLoss, y: Labels, F: Floats, counts: Floats) -> list[Squares]:
        """What each tree is grown to fit: the residuals, by least squares."""
        return [Squares(counts, r) for r in per_tree(loss.residual(y, F))]

    def grow(self, method: Method, grower: TreeGrower, objective: Squares) -> tuple[Tree, Ints]:
        return grower.grow(objective)

    def leaves(
        self, method: Method, loss: GradientLoss, leaf_of: Ints, y: Labels, F: Floats, counts: Floats
    ) -> Floats:
        return loss.leaves(leaf_of, y, F, counts)

    def counts(self, sample: Sample, method: Method, t: int) -> Floats:
        draws = _draws(sample, method, t)
        return next(draws) if draws else summable_counts(sample.counts)

    def round_loss(self, sample: Sample, method: Method, scores: Floats, t: int) -> GradientLoss:
        """The loss that round t descends, from the scores before it."""
        drawn = np.flatnonzero(counts := self.counts(sample, method, t))
        return self.loss(method).for_round(sample.problem.y[drawn], scores[drawn], counts[drawn])

    def objectives(self, sample: Sample, method: Method, scores: Floats, t: int) -> list[Objective]:
        loss = self.round_loss(sample, method, scores, t)
        return list(self.fits(method, loss, sample.problem.y, scores, self.counts(sample, method, t)))

    def options_for(self, target: Target) -> tuple[Option, ...]:
        return self.loss_option(target), *self.options[1:]

    def loss_option(self, target: Target) -> Option:
        names = tuple(name for name, loss in GRADIENT_LOSSES.items() if isinstance(target, loss.targets))
        return replace(LOSS, about=f"With {target.kind}, the loss", default=names[0], choices=names)

    def loss(self, method: Method) -> GradientLoss:
        return GRADIENT_LOSSES[method.options["loss"]](method.target)

    def start(self, sample: Sample, method: Method) -> Floats:
        drawn = np.flatnonzero(counts := summable_counts(sample.counts))
        return self.loss(method).start(sample.problem.y[drawn], counts[drawn])

    def trees_per_round(self, method: Method) -> int:
        return method.target.zero_scores(1).size

    def quantities(self, method: Method, notation: Notation) -> tuple[Quantity, ...]:
        delta = Quantity("delta", "δ", "The size of error past which the loss is linear", WEIGHTS)
        return (delta,) if isinstance(method.loss, Huber) else ()

    def curves(self, method: Method) -> tuple[Curve, ...]:
        """Rounds can be compared only under one δ."""
        if not isinstance(loss := method.loss, Huber):
            return super().curves(method)
        return tuple(
            replace(
                curve,
                style=replace(curve.style, title=f"{curve.style.title} (last δ)"),
                final_loss=lambda last: replace(loss, delta=last.numbers["delta"]).of,
            )
            for curve in super().curves(method)
        )

    def emphasis_kind(self, notation: Notation) -> Emphasis:
        return Emphasis("residual", "r", "the loss's negative gradient", signed=True)

    def emphasis(self, sample: Sample, method: Method, scores: Floats, t: int) -> Floats:
        y = sample.problem.y
        r = self.round_loss(sample, method, scores, t + 1).residual(y, scores)
        return np.where(sample.drawn, r if r.ndim == 1 else r[np.arange(len(y)), y], 0.0)

    def why_not_exact(self, method: Method) -> str:
        return (
            ""
            if isinstance(method.loss, Squared)
            else "Exact values need a number to predict, and the squared loss."
        )

    def exact(self, sample: Sample, method: Method, rounds: Sequence[Round]) -> ExactRun:
        return ExactSquares(sample, method, rounds)

    def twin(self, method: Method) -> Twin | None:
        if method.target.score_shape or type(method.loss) not in COMPILED_LOSSES:
            return None
        nothing = np.zeros(0)
        (objective,) = self.fits(method, self.loss(method), nothing, nothing, nothing)
        return CompiledDescent(method, objective, partial(_draws, method=method))

    def seconds(self, method: Method, problem: Problem, fits: int) -> float:
        return self.trees_per_round(method) * super().seconds(method, problem, fits)


def _draws(sample: Sample, method: Method, first: int = 1) -> Iterator[Floats] | None:
    """The counts of each round from `first` on, where rounds are subsampled."""
    if (share := method.options["subsample"]) == 1:
        return None
    urn = Urn(sample)
    return (urn.share(method.random(sample, t), share) for t in count(first))


def per_tree(values: Floats) -> Floats:
    """(trees, rows), from one value per row or one per row and class."""
    return values[None] if values.ndim == 1 else values.T
