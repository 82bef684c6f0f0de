"""The losses that gradient boosting descends. Counts are positive, and 2 is two copies of a row."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from core.base.grid import sums_by
from core.base.numeric import Floats, Ints
from core.base.portable import exp, log1p
from core.model.loss import Exponential, Loss
from core.model.target import CLASSES, Kinds, Labels, Number, TwoClasses
from core.process.progress import report

HUBER_PERCENT = 90  # of the rows lie within δ
_LEAST_SHARE = 1e-15  # stands in for a class that the sample lacks


class GradientLoss(Loss):
    targets: ClassVar[Kinds]
    has_curvature: ClassVar[bool] = True

    def start(self, y: Labels, counts: Floats) -> Floats:
        """The best constant score."""
        raise NotImplementedError

    def for_round(self, y: Labels, scores: Floats, counts: Floats) -> Self:
        """The loss that the round from these scores descends."""
        return self

    def residual(self, y: Labels, scores: Floats) -> Floats:
        """r = −∂L/∂F."""
        raise NotImplementedError

    def curvature(self, y: Labels, scores: Floats) -> Floats:
        """h = ∂²L/∂F²."""
        raise NotImplementedError

    def derivatives(self, y: Labels, scores: Floats) -> tuple[Floats, Floats]:
        """r and h."""
        return self.residual(y, scores), self.curvature(y, scores)

    def leaves(self, leaf_of: Ints, y: Labels, scores: Floats, counts: Floats) -> Floats:
        """Each leaf's value under gradient boosting. `leaf_of` has the shape of the scores."""
        return newton_steps(leaf_of, *self.derivatives(y, scores), counts)


class Squared(GradientLoss):
    name, title, targets = "squared", "squared loss", (Number,)

    def of(self, y: Labels, scores: Floats) -> Floats:
        return self.target.errors(y, scores) / 2

    def start(self, y: Labels, counts: Floats) -> Floats:
        return np.asarray(means_by(_one_group(y), y, counts)[0])

    def residual(self, y: Labels, scores: Floats) -> Floats:
        return y - scores

    def curvature(self, y: Labels, scores: Floats) -> Floats:
        return np.ones(len(scores))


class Absolute(GradientLoss):
    name, title, targets, has_curvature = "absolute", "absolute loss", (Number,), False

    def of(self, y: Labels, scores: Floats) -> Floats:
        return np.abs(y - scores)

    def start(self, y: Labels, counts: Floats) -> Floats:
        return np.asarray(_medians(_one_group(y), y, counts)[0])

    def residual(self, y: Labels, scores: Floats) -> Floats:
        return np.sign(y - scores)

    def leaves(self, leaf_of: Ints, y: Labels, scores: Floats, counts: Floats) -> Floats:
        return _medians(leaf_of, y - scores, counts)


@dataclass(frozen=True)
class Huber(Absolute):
    delta: float = 1.0
    name, title = "huber", "Huber's loss"

    def of(self, y: Labels, scores: Floats) -> Floats:
        size = np.abs(y - scores)
        inner = np.minimum(size, self.delta)
        losses: Floats = inner * (size - inner / 2)
        return losses

    def for_round(self, y: Labels, scores: Floats, counts: Floats) -> Self:
        sizes = np.abs(y - scores)
        order = np.argsort(sizes)
        so_far = np.cumsum(counts[order])
        return replace(self, delta=float(sizes[order[np.argmax(100 * so_far >= HUBER_PERCENT * so_far[-1])]]))

    def residual(self, y: Labels, scores: Floats) -> Floats:
        clipped: Floats = np.clip(y - scores, -self.delta, self.delta)
        return clipped

    def leaves(self, leaf_of: Ints, y: Labels, scores: Floats, counts: Floats) -> Floats:
        medians = super().leaves(leaf_of, y, scores, counts)
        return medians + means_by(leaf_of, self.residual(y - scores, medians[leaf_of]), counts)


class Log(GradientLoss):
    name, title, targets = "log", "log loss", CLASSES

    def of(self, y: Labels, scores: Floats) -> Floats:
        if scores.ndim == 1:
            return np.asarray(log1p(exp(-np.abs(scores))) - np.minimum(y * scores, 0))
        own = np.take_along_axis(scores, y[:, None], axis=1)[:, 0]
        return np.asarray(scores.max(axis=1) - own + np.log1p(_odds(scores)[1].min(axis=1)))

    def start(self, y: Labels, counts: Floats) -> Floats:
        logs = _log_counts(self, y, counts)
        return np.asarray(logs[1] - logs[0] if len(logs) == 2 else logs - logs.mean())

    def residual(self, y: Labels, scores: Floats) -> Floats:
        return self.derivatives(y, scores)[0]

    def curvature(self, y: Labels, scores: Floats) -> Floats:
        return self.derivatives(y, scores)[1]

    def derivatives(self, y: Labels, scores: Floats) -> tuple[Floats, Floats]:
        p, q = _chances(scores)
        return np.where(self.target.votes(y) > 0, q, -p), p * q

    def leaves(self, leaf_of: Ints, y: Labels, scores: Floats, counts: Floats) -> Floats:
        steps, classes = super().leaves(leaf_of, y, scores, counts), self.target.n_classes
        return steps if classes == 2 else (classes - 1) / classes * steps


class ExponentialLoss(Exponential, GradientLoss):
    targets = (TwoClasses,)

    def of(self, y: Labels, scores: Floats) -> Floats:
        return exp(-y * scores)

    def start(self, y: Labels, counts: Floats) -> Floats:
        minus, plus = _log_counts(self, y, counts)
        return np.asarray((plus - minus) / 2)

    def residual(self, y: Labels, scores: Floats) -> Floats:
        return y * self.of(y, scores)

    def curvature(self, y: Labels, scores: Floats) -> Floats:
        return self.of(y, scores)


# A target's default is the first that takes it.
GRADIENT_LOSSES: dict[str, type[GradientLoss]] = {
    loss.name: loss for loss in (Squared, Absolute, Huber, Log, ExponentialLoss)
}


def newton_steps(leaf_of: Ints, r: Floats, h: Floats, counts: Floats, l2: float = 0.0) -> Floats:
    """G/(H + λ) in each leaf."""
    leaves, counts = leaf_of.ravel(), np.repeat(counts, r.size // len(r))
    return _ratio(sums_by(leaves, r.ravel(), counts), sums_by(leaves, h.ravel(), counts) + l2)


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.asarray(np.divide(above, below, out=np.zeros(len(above)), where=below > 0))


def _one_group(y: Labels) -> Ints:
    return np.zeros(len(y), np.intp)


def means_by(groups: Ints, values: Floats, counts: Floats) -> Floats:
    return _ratio(sums_by(groups, values, counts), np.asarray(np.bincount(groups, counts)))


def _medians(groups: Ints, values: Floats, counts: Floats) -> Floats:
    order, totals = np.argsort(values), np.bincount(groups, counts)
    report()
    # numpy sorts small integers several times faster.
    order = order[np.argsort(groups[order].astype(np.min_scalar_type(len(totals))), kind="stable")]
    report()
    so_far, middles = np.cumsum(counts[order]), np.cumsum(totals) - totals / 2
    low, high = (values[order[np.searchsorted(so_far, middles, side)]] for side in ("left", "right"))
    return np.where(totals > 0, low / 2 + high / 2, 0.0)


def _log_counts(loss: Loss, y: Labels, counts: Floats) -> Floats:
    totals = np.bincount(loss.target.codes(y), counts, loss.target.n_classes)
    return np.array([math.log(max(share, _LEAST_SHARE)) for share in totals / totals.sum()])


def _odds(scores: Floats) -> tuple[Floats, Floats]:
    """Each class's odds against the likeliest, and the sum of the other classes' odds."""
    rows, top = np.arange(len(scores)), scores.argmax(axis=1)
    odds = exp(scores - scores[rows, top, None])
    odds[rows, top] = 0
    rest = odds.sum(axis=1)
    others = (1 + rest)[:, None] - odds
    odds[rows, top], others[rows, top] = 1, rest
    return odds, others


def _chances(scores: Floats) -> tuple[Floats, Floats]:
    """p and 1 − p, each to full precision however near 0."""
    if scores.ndim == 1:
        small = exp(-np.abs(scores))
        odds, others = np.where(scores > 0, 1, small), np.where(scores > 0, small, 1)
    else:
        odds, others = _odds(scores)
    return odds / (odds + others), others / (odds + others)
