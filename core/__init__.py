"""The boosting engine. The names exported here are the public interface; submodules are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from core.api import old_pickles
from core.api.functions import Curves, adaboost, agg_class, classify, error_curves, train
from core.api.rivals import as_network, baseline, gram_matrix, least_squares, threshold_network
from core.base.errors import InputError
from core.model.stump import Stump

if TYPE_CHECKING:
    from core.api.estimator import BoostClassifier
    from core.api.experiments import compare, held_out_rows, run
    from core.api.loading import load_data
    from core.api.models import load_model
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
    "compare",
    "error_curves",
    "gram_matrix",
    "held_out_rows",
    "least_squares",
    "load_data",
    "load_model",
    "run",
    "threshold_network",
    "train",
]
_MODULES = {
    "BoostClassifier": "estimator",
    "compare": "experiments",
    "held_out_rows": "experiments",
    "load_data": "loading",
    "load_model": "models",
    "run": "experiments",
}


def __getattr__(name: str) -> object:
    """scikit-learn and pandas take a second to import, so only those who need them pay."""
    if name not in __all__:
        raise AttributeError(f"module 'core' has no attribute {name!r}")
    return getattr(import_module(f"core.api.{_MODULES.get(name, 'tree_estimators')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
