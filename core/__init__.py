"""The boosting engine. The names exported here are the public interface; submodules are not."""

from core.api import Curves, adaboost, agg_class, classify, error_curves, train
from core.errors import InputError
from core.learners.stump import Stump

__all__ = ["Curves", "InputError", "Stump", "adaboost", "agg_class", "classify", "error_curves", "train"]
