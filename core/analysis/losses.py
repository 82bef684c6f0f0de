"""The exponential loss: against α within a round, and against y f over the rows."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.base.numeric import Floats
from core.evaluation.fit import Fit
from core.model.target import TWO_CLASSES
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
