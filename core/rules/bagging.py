"""Bagged trees (Breiman 1996)."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from core.base.grid import summable_counts
from core.base.notation import Notation
from core.base.numeric import Floats, Ints, ordered_sum
from core.base.options import Option
from core.base.palette import CurveStyle
from core.base.portable import DRAW_STATES
from core.learners.draws import Urn
from core.learners.entropy_tree import DEPTH, MIN_LEAF
from core.learners.objectives import Gini, Objective, Squares
from core.learners.tree_search import TreeGrower
from core.model.gradient_losses import Squared, means_by
from core.model.loss import Loss
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import NUMBER, Labels, Target
from core.rules.bagging_words import BaggingWords
from core.rules.base import Method
from core.rules.parts import NEXT_ROUND, Curve, Emphasis
from core.rules.tree_growing import LEAVES

OUT_OF_BAG = CurveStyle("out-of-bag error", "#1f9bb3", (2, 1.5), "D")


class Brier(Loss):
    """The scores are class shares: one for each class, or with two classes, +1's less −1's."""

    name, title = "squared", "squared loss of the class shares"

    def of(self, y: Labels, scores: Floats) -> Floats:
        own = self.target.codes(y)[:, None] == np.arange(self.target.n_classes)
        return np.asarray(((self.probabilities(scores) - own) ** 2).sum(axis=1) / 2)

    def score_at(self, probability: float) -> float:
        return 2 * probability - 1

    def probabilities(self, scores: Floats) -> Floats:
        if scores.ndim == 1:
            return np.column_stack([1 - scores, 1 + scores]) / 2
        totals = scores.sum(axis=1, keepdims=True)  # 0 before the first tree
        return np.asarray(
            np.divide(scores, totals, out=np.full_like(scores, 1 / scores.shape[1]), where=totals > 0)
        )


class Bagging(BaggingWords):
    name, title = "bagging", "Bagging"
    options: tuple[Option, ...] = (DEPTH.usually(None), LEAVES, MIN_LEAF)
    averages = True
    emphasis_step = NEXT_ROUND

    def boost(self, sample: Sample, method: Method) -> Iterator[Round]:
        y, target, urn = sample.problem.y, method.target, Urn(sample)
        grower = TreeGrower(sample.problem, self.limits(method, sample.problem.X.shape[1]), method.rounds)
        objective, out_of_bag = _objective(sample, target), _OutOfBag(sample, method)
        for t in count(1):
            random = method.random(sample, t)
            counts = urn.bootstrap(random)
            tree, leaf_of = grower.grow(
                replace(objective, counts=counts), int(random.randint(1, DRAW_STATES))
            )
            drawn = np.flatnonzero(counts)
            tree = replace(tree, value=_leaf_means(target, leaf_of[drawn], y[drawn], counts[drawn]))
            yield Round(tree, {"oob": out_of_bag.error_with(tree.value, leaf_of, counts)})

    def counts(self, sample: Sample, method: Method, t: int) -> Floats:
        return Urn(sample).bootstrap(method.random(sample, t))

    def objectives(self, sample: Sample, method: Method, scores: Floats, t: int) -> list[Objective]:
        return [replace(_objective(sample, method.target), counts=self.counts(sample, method, t))]

    def loss(self, method: Method) -> Loss:
        return (Squared if method.target == NUMBER else Brier)(method.target)

    def curves(self, method: Method) -> tuple[Curve, ...]:
        title = OUT_OF_BAG.title.replace("error", method.target.error_name)
        return Curve("oob", replace(OUT_OF_BAG, title=title)), *super().curves(method)

    def usual_nodes(self, method: Method, rows: int) -> float:
        """A draw holds 63% of the rows, and several of one class share a leaf."""
        return super().usual_nodes(method, rows * 2 // 3 if method.target == NUMBER else rows // 5)

    def emphasis_kind(self, notation: Notation) -> Emphasis:
        return Emphasis("count", "c", "how often the row is in this round's draw", whole=True)

    def emphasis(self, sample: Sample, method: Method, scores: Floats, t: int) -> Floats:
        return self.counts(sample, method, t + 1)


class _OutOfBag:
    """Each of the sample's rows is judged by the trees so far that never saw it."""

    def __init__(self, sample: Sample, method: Method) -> None:
        self._sample, self._method, size = sample, method, len(sample.counts)
        self._sums, (self._trees, self._errors) = method.target.zero_scores(size), np.zeros((2, size))

    def error_with(self, values: Floats, leaf_of: Ints, counts: Floats) -> float:
        rows = np.flatnonzero(self._sample.drawn & (counts == 0))
        self._sums[rows] += values[leaf_of[rows]]
        self._trees[rows] += 1
        means = (self._sums[rows].T / self._trees[rows]).T
        self._errors[rows] = self._method.errors(self._sample.problem.y[rows], means)
        judged = self._sample.counts * (self._trees > 0)
        return ordered_sum(judged * self._errors) / float(judged.sum()) if judged.any() else np.nan


def _objective(sample: Sample, target: Target) -> Objective:
    y, counts = sample.problem.y, summable_counts(sample.counts)
    if target != NUMBER:
        return Gini(counts, target.codes(y))
    # Ties are judged against the size of the numbers, so what they all share is taken off.
    drawn = np.flatnonzero(counts)
    return Squares(counts, y - Squared(target).start(y[drawn], counts[drawn]))


def _leaf_means(target: Target, leaf_of: Ints, y: Labels, counts: Floats) -> Floats:
    """Of the numbers, of the labels ±1, or of the classes' indicators."""
    if not target.score_shape:
        return means_by(leaf_of, target.votes(y), counts)
    totals, classes = np.bincount(leaf_of, counts), target.n_classes
    by_class = np.bincount(leaf_of * classes + y, counts, len(totals) * classes).reshape(-1, classes)
    return np.asarray(by_class / np.where(totals > 0, totals, 1)[:, None])
