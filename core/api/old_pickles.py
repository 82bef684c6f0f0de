"""Loading a BoostClassifier that release 35878ca pickled, with its classes' old names and old forms."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from core.model.encoder import Encoder
from core.model.loss import Exponential
from core.model.model import Combination, Model
from core.model.round import Round
from core.model.target import classes
from core.model.tree import LEAF, Tree


class _OldRound:
    __slots__ = Round.__slots__

    def __setstate__(self: Any, state: list[Any]) -> None:
        hypothesis, epsilon, alpha, z, bound, stop, placed = state
        numbers = {"epsilon": epsilon, "alpha": alpha, "z": z, "bound": bound}
        self.hypothesis, self.stop, self.placed = hypothesis, stop, placed
        self.numbers = {key: value for key, value in numbers.items() if value is not None}
        self.scale, self.__class__ = 1.0 if alpha is None else alpha, Round


class _OldTree:
    def __setstate__(self: Any, old: dict[str, Any]) -> None:
        below, above = old["children"].T
        children = np.column_stack([below, above, np.where(old["missing_above"], above, below)])
        votes = classes(old["n_classes"]).votes(old["label"])
        vars(self).update(vars(Tree(np.maximum(old["feature"], LEAF), old["threshold"], children, votes)))
        self.__class__ = Tree


class _Categories:
    values: dict[int, list[Any]]


class _OldClassifier:
    def __setstate__(self: Any, old: dict[str, Any]) -> None:
        from core.api.estimator import BoostClassifier

        if categories := old.pop("_categories", None):  # else it was never fitted
            places, target = range(old["n_features_in_"]), classes(len(old["classes_"]))
            columns = old.get("feature_names_in_", [f"x{place + 1}" for place in places])
            values = tuple(tuple(categories.values.get(place, ())) or None for place in places)
            start = Combination(np.zeros(target.score_shape))
            old["_model"] = Model(Encoder(tuple(columns), values), Exponential(target), start, old["rounds_"])
        vars(self).update(old)
        self.__class__ = BoostClassifier


def _module(name: str, **members: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def install() -> None:
    """pickle looks a module up in `sys.modules` once it has imported `core`."""
    for module in (
        _module("core.estimator", BoostClassifier=_OldClassifier),
        _module("core.frame_categories", FrameCategories=_Categories),
        _module("core.boosting", __path__=[]),
        _module("core.boosting.base", Round=_OldRound),
        _module("core.learners.tree", Tree=_OldTree),
    ):
        sys.modules[module.__name__] = module
    sys.modules["core.learners.stump"] = import_module("core.model.stump")
    sys.modules["core.scaling"] = import_module("core.model.scaling")
