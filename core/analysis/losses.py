"""Losses: against α within a round, and against the margin or the residual over the rows."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.base import wording
from core.base.numeric import Floats
from core.evaluation.fit import Fit
from core.model.gradient_losses import GRADIENT_LOSSES, Huber, Log
from core.model.loss import Loss
from core.model.target import NUMBER, TWO_CLASSES
from core.rules.base import Method


def z_parts(epsilon: float, alpha: ArrayLike) -> tuple[Floats, Floats]:
    """What the rows got right, and those got wrong, add to Z. α is Schapire's."""
    growth = np.exp(np.asarray(alpha, np.float64))
    return (1 - epsilon) / growth, epsilon * growth


def best_alpha(epsilon: float) -> float:
    return 0.5 * math.log((1 - epsilon) / epsilon) if epsilon else math.inf


@dataclass(frozen=True)
class Chain:
    """training error ≤ mean exp(−y f) = ∏Z ≤ exp(−2Σγ²), the last three as logarithms."""

    error: float
    log_loss: float  # from the scores, not from Z
    log_bound: float
    log_edge_bound: float | None


def has_chain(method: Method) -> bool:
    return method.target == TWO_CLASSES and "bound" in method.curves


def chain(fit: Fit, t: int) -> Chain:
    rows, values = fit.train_points, fit.values[t - 1]
    counts = fit.sample.counts[rows]
    terms = np.log(counts / counts.sum()) - fit.y[rows] * fit.scores(t)[rows]
    loss = float(terms.max() + np.log(np.exp(terms - terms.max()).sum()))
    # With α = ∞ no loss is left; the scores hold a finite stand-in for it.
    perfect = fit.rounds[t - 1].stop == "perfect"
    return Chain(values["train"], -math.inf if perfect else loss, values["bound"], values.get("edge_bound"))


def has_loss_curve(method: Method) -> bool:
    """Whether the rule descends a loss that depends on one number for each row."""
    descends = method.loss.name is not None and not method.rule.averages
    return descends and (not method.target.score_shape or isinstance(method.loss, Log))


def places(fit: Fit, t: int) -> Floats:
    """That number for each training row: y − F, y F, or among more classes the log-odds of its own."""
    target, y, scores = fit.task.target, fit.y[fit.train_points], fit.scores(t)[fit.train_points]
    if not target.score_shape:
        return np.asarray(y - scores if target == NUMBER else y * scores)
    own = target.votes(y) > 0
    return np.asarray(scores[own] - np.logaddexp.reduce(np.where(own, -np.inf, scores), axis=1))


@dataclass(frozen=True)
class LossCurve:
    """A loss against `places`."""

    title: str
    loss: Loss

    def at(self, x: Floats) -> Floats:
        if self.loss.target == NUMBER:
            return self.loss.of(x, np.zeros(len(x)))
        return replace(self.loss, target=TWO_CLASSES).of(np.ones(len(x), np.int64), x)

    def pull(self, x: Floats, step: float) -> Floats:
        """−∂L/∂F, for a row of class +1. By differences, so that any rule's loss will do."""
        slope: Floats = (self.at(x + step) - self.at(x - step)) / (2 * step)
        return slope if self.loss.target == NUMBER else -slope


def loss_curves(fit: Fit) -> list[LossCurve]:
    """The rule's own, and then others to compare it with."""
    own, target = fit.method.loss, fit.task.target
    others = [
        LossCurve(each.title, each(target))
        for each in GRADIENT_LOSSES.values()
        if isinstance(target, each.targets) and each.name != own.name and each is not Huber
    ]
    if isinstance(own, Huber):
        delta = fit.rounds[-1].numbers["delta"]
        title = f"{own.title}, last δ = {wording.number(delta)}"
        return [LossCurve(title, replace(own, delta=delta)), *others]
    return [LossCurve(own.title, own), *others]
