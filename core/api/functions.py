"""The functions that scripts call. They check their input and hand it to the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.evaluation.history import History
from core.evaluation.protocols import given
from core.evaluation.replicates import replicate_blocks, rounds_of
from core.learners.plugged import Classify, Plugged, Train
from core.learners.search import best_stump
from core.model.sample import Problem, Sample
from core.model.stump import Stump
from core.model.target import TWO_CLASSES, ManyClasses, classes
from core.rules.choice import scripted_method
from core.rules.settings import Boosting


@dataclass(frozen=True)
class Curves:
    """Each is (replicates, rounds). `test` is NaN without test rows; `bound` is ∏Z, if the rule has it."""

    train: Floats
    test: Floats
    bound: Floats


def train(X: ArrayLike, w: ArrayLike, y: ArrayLike) -> Stump:
    """Return the stump with the least weighted error. Rows of X are examples, and y is ±1."""
    rows = validate.matrix(X)
    problem = Problem(rows, validate.labels(y, rows))
    weights = validate.weights(w, rows)
    return best_stump(Sample(problem, validate.per_row(w, "w", rows)), weights)


def classify(X: ArrayLike, pars: Stump) -> Ints:
    """Return a stump's label, ±1, for each row of X."""
    return _stump_votes(validate.matrix(X, may_be_empty=True), pars).astype(np.int64)


_STUMPS = (train, classify)


def adaboost(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int = 100,
    *,
    train: Train = train,
    classify: Classify = classify,
    learning_rate: float = 1.0,
) -> tuple[Floats, list[Any]]:
    """Return each round's α and weak classifier: fewer than `rounds` if one is perfect or boosting stalls."""
    method = scripted_method(
        TWO_CLASSES, _learner(train, classify), rounds=rounds, learning_rate=learning_rate
    )
    done = rounds_of(Sample.whole(_problem(X, y)), method)
    all_pars = [
        each.hypothesis.pars if isinstance(each.hypothesis, Plugged) else each.hypothesis for each in done
    ]
    return np.array([each.alpha for each in done]), all_pars


def agg_class(
    X: ArrayLike, alpha: ArrayLike, all_pars: Sequence[Any], *, classify: Classify = classify
) -> Ints:
    """Return the weighted vote, ±1, for each row of X."""
    rows, weights = validate.matrix(X, may_be_empty=True), validate.numbers(alpha, "alpha").ravel()
    if not hasattr(all_pars, "__len__") or len(weights) != len(all_pars):
        raise InputError(
            f"alpha has {len(weights)} values, so all_pars must be a list of as many classifiers."
        )
    if not np.isfinite(weights).all():
        raise InputError(f"alpha must be finite, but value {np.isfinite(weights).argmin() + 1} is not.")
    scores = np.zeros(len(rows))
    for weight, pars in zip(weights, all_pars, strict=True):
        votes = _stump_votes(rows, pars) if classify is _STUMPS[1] else Plugged(pars, classify).predict(rows)
        scores += weight * votes
    return TWO_CLASSES.predict(scores)


def error_curves(
    X: ArrayLike,
    y: ArrayLike,
    counts: ArrayLike,
    rounds: int = 100,
    *,
    train: Train = train,
    classify: Classify = classify,
    learning_rate: float = 1.0,
    algorithm: str = "discrete",
    learner: str = "stump",
    depth: int | None = 2,
    min_leaf: int = 1,
) -> Curves:
    """Boost once per row of `counts`, which says how often each row of X is in that training sample.

    y is ±1. The rules for many classes take any numbers as labels.
    """
    rule = Boosting(algorithm=algorithm).named_rule
    problem = _any_classes(X, y) if rule and ManyClasses in rule.targets else _problem(X, y)
    method = scripted_method(
        problem.target,
        _learner(train, classify, learner),
        rounds=rounds,
        algorithm=algorithm,
        learning_rate=learning_rate,
        depth=depth,
        min_leaf=min_leaf,
    )
    plan = given(validate.counts(counts, len(problem.y)))
    history = History.of(method, plan.size)
    for block in replicate_blocks(problem, plan, method):
        history.add(block)
    errors = history.values("train")
    bound = history.values("bound") if "bound" in method.curves else np.full_like(errors, np.nan)
    return Curves(errors, history.values("test"), bound)


def _problem(X: ArrayLike, y: ArrayLike) -> Problem:
    rows = validate.matrix(X)
    return Problem(rows, validate.both_classes(validate.labels(y, rows)))


def _any_classes(X: ArrayLike, y: ArrayLike) -> Problem:
    rows = validate.matrix(X)
    labels = validate.per_row(y, "y (the labels)", rows)
    if np.isnan(labels).any():
        raise InputError(f"y has no label for row {np.isnan(labels).argmax() + 1}.")
    values, codes = np.unique(labels, return_inverse=True)
    if len(values) < 2:
        raise InputError(f"y holds only one class ({values[0]:g}). Boosting needs at least two.")
    target = classes(len(values))
    return Problem(rows, target.labels(codes), target)


def _learner(train: Train, classify: Classify, named: str = "stump") -> object:
    if (train, classify) == _STUMPS:
        return named
    if named != "stump":
        raise InputError("Give either learner, or train and classify, but not both.")
    return train, classify


def _stump_votes(X: Floats, pars: object) -> Floats:
    if not isinstance(pars, Stump):
        raise InputError(
            f"pars must be a Stump from core.train, not {type(pars).__name__}. "
            "With a weak learner of your own, pass its classify too."
        )
    if not 0 <= pars.feature < X.shape[1]:
        raise InputError(f"The stump uses feature {pars.feature + 1}, but X has only {X.shape[1]} columns.")
    return pars.predict(X)
