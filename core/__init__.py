"""The boosting engine. The names exported here are the public interface; submodules are not."""

from typing import TYPE_CHECKING

from core.api import old_pickles
from core.api.functions import Curves, adaboost, agg_class, classify, error_curves, train
from core.api.rivals import as_network, baseline, gram_matrix, least_squares, threshold_network
from core.base.errors import InputError
from core.model.stump import Stump

if TYPE_CHECKING:
    from core.api.estimator import BoostClassifier
    from core.api.tree_estimators import (
        ForestClassifier,
        ForestRegressor,
        GradientClassifier,
        GradientRegressor,
    )

old_pickles.install()

__all__ = [
    "BoostClassifier",
    "Curves",
    "ForestClassifier",
    "ForestRegressor",
    "GradientClassifier",
    "GradientRegressor",
    "InputError",
    "Stump",
    "adaboost",
    "agg_class",
    "as_network",
    "baseline",
    "classify",
    "error_curves",
    "gram_matrix",
    "least_squares",
    "threshold_network",
    "train",
]


def __getattr__(name: str) -> object:
    """scikit-learn takes a second to import, so only those who ask for an estimator pay."""
    if name not in __all__:
        raise AttributeError(f"module 'core' has no attribute {name!r}")
    from core.api import estimator, tree_estimators

    return getattr(estimator if name == "BoostClassifier" else tree_estimators, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
