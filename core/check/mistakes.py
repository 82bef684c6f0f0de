"""The usual mistakes in the boosting loop, each in a form that can be run."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.numeric import Bools, Floats, Ints

SCHAPIRE, HASTIE = 0.5, 1.0  # α over ln((1 − ε)/ε)

Update = Callable[[Floats, Bools, float], Floats]  # from the weights, the mistakes and α


def _both_ways(w: Floats, wrong: Bools, alpha: float) -> Floats:
    return w * np.exp(np.where(wrong, alpha, -alpha))


def _mistakes_only(w: Floats, wrong: Bools, alpha: float) -> Floats:
    return w * np.exp(np.where(wrong, alpha, 0))


def _share(w: Floats, wrong: Bools) -> float:
    return float(w[wrong].sum() / w.sum())


@dataclass(frozen=True)
class Mistake:
    cause: str
    factors: tuple[float, ...] = (SCHAPIRE, HASTIE)
    update: Update | None = None  # None: the notation's own
    epsilon: Callable[[Floats, Bools], float] = _share
    blind: bool = False  # the stump is chosen without the weights
    kept: Callable[[Floats], Floats] | None = None  # what becomes of the new weights
    start: Callable[[Ints], Floats] = lambda y: np.full(len(y), 1 / len(y))

    def updated(self, w: Floats, wrong: Bools, alpha: float, factor: float) -> Floats:
        w = (self.update or (_mistakes_only if abs(factor) == HASTIE else _both_ways))(w, wrong, alpha)
        return self.kept(w) if self.kept else w


def _normalised(w: Floats) -> Floats:
    return np.asarray(w / w.sum())


def _sum(w: Floats, wrong: Bools) -> float:
    return float(w[wrong].sum())


def _clipped(bounds: tuple[float, float], late: bool, w: Floats) -> Floats:
    """`late`: after they have been normalised."""
    return _normalised(np.clip(_normalised(w) if late else w, *bounds))


def _rounded(digits: int, w: Floats) -> Floats:
    return _normalised(w).round(digits)


NO_MISTAKE = Mistake("")
MISTAKES = (
    Mistake("the weights never change, or are reset in every round.", update=lambda w, wrong, alpha: w),
    Mistake(
        "the two notations mixed. α has Schapire's ½, but only the mistakes are multiplied by exp(α), as "
        "Hastie does. Drop the ½, or multiply every weight by exp(−α y h(x)).",
        (SCHAPIRE,),
        _mistakes_only,
    ),
    Mistake(
        "the two notations mixed. α is Hastie's, without the ½, but every weight is multiplied by "
        "exp(−α y h(x)), as Schapire does. Add the ½, or multiply only the mistakes by exp(α).",
        (HASTIE,),
        _both_ways,
    ),
    Mistake(
        "the weights are not normalised. Divide them by their sum after each round, or divide ε by it.",
        epsilon=_sum,
    ),
    Mistake(
        "weights ignored in ε: it counts the mistakes instead of adding up their weights.",
        epsilon=lambda w, wrong: float(wrong.mean()),
    ),
    Mistake(
        "ε is divided by the number of examples. It is the sum of the mistakes' weights, not a mean.",
        epsilon=lambda w, wrong: _share(w, wrong) / len(w),
    ),
    Mistake(
        "the weights move the wrong way. Mistakes must gain weight: mind the minus in exp(−α y h(x)).",
        (SCHAPIRE,),
        lambda w, wrong, alpha: _both_ways(w, wrong, -alpha),
    ),
    Mistake(
        "the weights move the wrong way. Mistakes must gain weight: multiply them by exp(α).",
        (HASTIE,),
        lambda w, wrong, alpha: _mistakes_only(w, wrong, -alpha),
    ),
    Mistake(
        "the new weights replace the old ones instead of multiplying them.",
        (SCHAPIRE,),
        lambda w, wrong, alpha: _both_ways(np.ones_like(w), wrong, alpha),
    ),
    Mistake(
        "exp(−α y h(x)) is added to the weights. It must multiply them.",
        (SCHAPIRE,),
        lambda w, wrong, alpha: _normalised(w + _both_ways(np.ones_like(w), wrong, alpha)),
    ),
    Mistake(
        "α is missing from the update of the weights, or divides where it should multiply.",
        update=lambda w, wrong, alpha: _both_ways(w, wrong, 1),
    ),
    Mistake(
        "α has the wrong sign: the fraction in ln((1 − ε)/ε) is upside down, or ε adds up the examples that "
        "are right.",
        (-SCHAPIRE, -HASTIE),
    ),
    Mistake(
        "α uses a logarithm to base 2 or 10. It needs the natural one.",
        tuple(factor / math.log(base) for factor in (SCHAPIRE, HASTIE) for base in (2, 10)),
    ),
    Mistake("the factor before the logarithm in α is wrong. It is ½.", (2.0, 1.5, 0.25)),
    Mistake(
        "weights ignored. The stump is the best one for equal weights: pass the new ones to its search.",
        blind=True,
    ),
    Mistake(
        "each class starts with half of the weight. Every example must start with 1/n.",
        start=lambda y: 0.5 / np.where(y > 0, (y > 0).sum(), (y < 0).sum()),
    ),
    *(
        Mistake(
            "the weights are clipped. They must be free to get very small or very large.",
            kept=partial(_clipped, bounds, late),
        )
        for bounds in ((1e-2, 1), (1e-3, 1), (1e-4, 1), (1e-5, 1), (1e-6, 1), (0, 0.1), (0, 0.2), (0, 0.25))
        for late in (True, False)
    ),
    *(
        Mistake(
            "the weights are rounded. Round only what you print.",
            epsilon=_sum,
            kept=partial(_rounded, digits),
        )
        for digits in (2, 3, 4)
    ),
)
