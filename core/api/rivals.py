"""The rivals and the threshold networks, for scripts. These check their input and hand it on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.model.round import Hypothesis, Round
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.model.target import TWO_CLASSES
from core.rivals import named_rival
from core.rivals.base import Facts
from core.rivals.kernels import parse_kernel
from core.rivals.least_squares import check_least_squares, leave_one_out, regress
from core.rivals.method import rival_method
from core.rivals.network.line import Approximation, LineTarget, approximate
from core.rivals.network.stumps import stump_network
from core.rivals.network.units import Network, missing_features
from core.rivals.settings import Rivals
from core.rivals.svm import check_gram_size
from core.rules.measure import measure


@dataclass(frozen=True, eq=False)
class Baseline:
    """A rival fitted on all rows, and its error on each replicate: `test` is NaN without test rows."""

    train: Floats
    test: Floats
    facts: Facts
    _model: Hypothesis
    _features: int

    def scores(self, X: ArrayLike) -> Floats:
        return self._model.predict(_rows_of(X, self._features))

    def classify(self, X: ArrayLike) -> Ints:
        return TWO_CLASSES.predict(self.scores(X))


def baseline(
    name: str, X: ArrayLike, y: ArrayLike, counts: ArrayLike | None = None, **settings: Any
) -> Baseline:
    """Fit a rival to labels ±1. Settings: max_depth, kernel, svm_c, scaled and intercept."""
    rival, rows = named_rival(name), validate.matrix(X)
    if unknown := [setting for setting in settings if setting not in rival.settings]:
        raise InputError(
            f"{name} has no setting {unknown[0]}. It has: {', '.join(rival.settings) or 'none'}."
        )
    chosen, problem = Rivals(**settings), Problem(rows, validate.both_classes(validate.labels(y, rows)))
    replicates = [] if counts is None else list(validate.counts(counts, len(rows)))
    rival.check(problem, chosen)
    method = rival_method(rival, chosen, TWO_CLASSES)
    (whole,) = measure(Sample.whole(problem), method)
    errors = [next(measure(Sample(problem, each), method)).values for each in replicates] or [whole.values]
    train, test = np.array([(each["train"], each["test"]) for each in errors]).T
    model = whole.round.hypothesis
    facts = rival.facts(model)
    return Baseline(train, test, facts, model, rows.shape[1])


@dataclass(frozen=True, eq=False)
class LeastSquaresFit:
    intercept: float
    coefficients: Floats
    leverage: Floats
    loocv: float
    refitted_rows: Ints


def least_squares(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, naive: bool = False
) -> LeastSquaresFit:
    """Fit any numbers y. `naive` gets the leave-one-out score by refitting without each row in turn."""
    rows = validate.matrix(X)
    numbers = validate.per_row(y, "y", rows)
    if not (finite := np.isfinite(numbers)).all():
        raise InputError(f"y must hold finite numbers, but row {finite.argmin() + 1} does not.")
    check_least_squares(rows, numbers)
    model = regress(rows, numbers, np.ones(len(rows)), intercept)
    score, beta = leave_one_out(model, naive=naive), model.beta[:, 0]
    offset = float(beta[0]) if intercept else 0.0
    return LeastSquaresFit(offset, beta[-rows.shape[1] :], model.leverage, score.score, score.refitted)


def gram_matrix(kernel: str, X: ArrayLike) -> Floats:
    """The expression at every pair of rows, which are not scaled. It need not be a kernel."""
    rows = validate.matrix(X)
    if np.isnan(rows).any():
        raise InputError("A Gram matrix needs every value, but X has missing ones. Fill them in first.")
    check_gram_size(len(rows))
    return parse_kernel(kernel).gram(rows, rows)


def as_network(X: ArrayLike, alpha: ArrayLike, all_pars: Sequence[Stump]) -> Network:
    """`adaboost`'s model as a network with the same scores, for rows like those of X."""
    rows, weights = validate.matrix(X), validate.numbers(alpha, "alpha").ravel()
    features = rows.shape[1]
    stumps = [pars for pars in all_pars if isinstance(pars, Stump) and 0 <= pars.feature < features]
    if not (len(weights) == len(stumps) == len(all_pars) and np.isfinite(weights).all()):
        raise InputError(
            "alpha and all_pars must hold a finite weight and a Stump on X's columns for each round."
        )
    rounds = [Round(stump, scale=weight) for weight, stump in zip(weights.tolist(), stumps, strict=True)]
    return stump_network(rounds, features, missing_features(rows))


def threshold_network(
    function: str, low: float, high: float, lipschitz: float, epsilon: float
) -> Approximation:
    """A network within ε of a typed function of x on [low, high)."""
    return approximate(LineTarget("function", low, high, function, lipschitz, epsilon))


def _rows_of(X: ArrayLike, features: int) -> Floats:
    rows = validate.matrix(X)
    if rows.shape[1] != features:
        raise InputError(f"The model was fitted on {features} features, but X has {rows.shape[1]}.")
    return rows
