"""The random forest (Breiman 2001): bagging, where each split may use only a few features drawn for it."""

import math
from dataclasses import replace

from core.base.errors import InputError
from core.base.notation import Notation
from core.base.options import Option
from core.learners.grower import Limits
from core.model.sample import Problem
from core.model.target import NUMBER
from core.rules.bagging import Bagging
from core.rules.base import Method

FEATURES_PER_SPLIT = Option(
    "features_per_split",
    "Features per split",
    "The number of features drawn for a split",
    None,
    int,
    1,
    none="usual",
)


class Forest(Bagging):
    name, title = "forest", "Random forest"
    options = (*Bagging.options, FEATURES_PER_SPLIT)

    def limits(self, method: Method, features: int) -> Limits:
        usual = max(1, features // 3 if method.target == NUMBER else math.isqrt(features))
        return replace(
            super().limits(method, features), features_per_split=method.options["features_per_split"] or usual
        )

    def conventions(self, method: Method, notation: Notation) -> str:
        usual = "⌊p/3⌋" if method.target == NUMBER else "⌊√p⌋"
        drawn = method.options["features_per_split"] or usual
        bagged = super().conventions(method, notation)
        return f"{bagged} Each split draws {drawn} of the p features, at least one."

    def check(self, method: Method, problem: Problem) -> None:
        wanted, features = method.options["features_per_split"], problem.X.shape[1]
        if wanted and wanted > features:
            raise InputError(f"A split cannot draw {wanted:,} features: the data has only {features:,}.")
        super().check(method, problem)
