"""Gradient boosting and forests as scikit-learn estimators. X may hold NaN, and a DataFrame categories."""

from dataclasses import dataclass
from typing import Any

from core.api.estimator_base import Classifier, Estimator, Regressor
from core.base.errors import InputError


@dataclass(repr=False, eq=False)
class _GradientEstimator(Estimator):
    rounds: int = 100
    algorithm: str = "gradient"
    loss: str = "log"
    learning_rate: float = 0.1
    depth: int | None = 3
    leaves: int | None = None
    min_leaf: int = 1
    subsample: float = 1.0
    l2: float = 1.0
    gamma: float = 0.0
    min_hessian: float = 1.0
    seed: int = 0

    def _settings(self) -> dict[str, Any]:
        if self.algorithm not in ("gradient", "newton"):
            raise InputError(f"algorithm must be 'gradient' or 'newton', not {self.algorithm!r:.40}.")
        return super()._settings()


class GradientClassifier(Classifier, _GradientEstimator):
    """Gradient or Newton boosting of trees, for any labels.

    Parameters
    ----------
    rounds : int
    algorithm : {"gradient", "newton"}
    loss : {"log", "exponential"}
        "exponential" is for two classes.
    learning_rate : float
        Above 0 and at most 1.
    depth, leaves : int or None
        Both limit a tree. None sets no limit.
    min_leaf : int
        The least number of rows in a leaf.
    subsample : float
        The share of the rows that each round draws, from `seed`.
    l2, gamma, min_hessian : float
        For "newton": λ, γ and the least H in a leaf, as in XGBoost.

    Attributes
    ----------
    classes_, features_, rounds_ : as for BoostClassifier. Each round has its `trees`.
    """

    def _binary_because(self) -> str:
        return "loss='exponential': use 'log'" if self.loss == "exponential" else ""


@dataclass(repr=False, eq=False)
class GradientRegressor(Regressor, _GradientEstimator):
    """Gradient or Newton boosting of trees, for a number.

    The parameters are GradientClassifier's, but `loss` is "squared", or under "gradient" also "absolute" or
    "huber".
    """

    loss: str = "squared"


@dataclass(repr=False, eq=False)
class _ForestEstimator(Estimator):
    rounds: int = 100
    features_per_split: int | str | None = None
    depth: int | None = None
    min_leaf: int = 1
    seed: int = 0

    def _settings(self) -> dict[str, Any]:
        if self.features_per_split == "all":
            return super()._settings() | {"algorithm": "bagging", "features_per_split": None}
        return super()._settings() | {"algorithm": "forest"}


class ForestClassifier(Classifier, _ForestEstimator):
    """A random forest, for any labels. Its scores are the class shares; of two, the last's less the first's.

    Parameters
    ----------
    rounds : int
        The number of trees.
    features_per_split : int, "all" or None
        None is the root of the number of features, and "all" is bagging.
    depth : int or None
    min_leaf : int
    seed : int

    Attributes
    ----------
    classes_, features_, rounds_ : as for BoostClassifier. A round's `numbers["oob"]` is the out-of-bag error.
    """


class ForestRegressor(Regressor, _ForestEstimator):
    """A random forest, for a number. As ForestClassifier, but None draws a third of the features."""
