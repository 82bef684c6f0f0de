"""Boosting as a scikit-learn classifier."""

from typing import Any

from core.api.estimator_base import Classifier
from core.model.target import ManyClasses
from core.rules import RULES


class BoostClassifier(Classifier):
    """AdaBoost and its relatives, for any labels. X may hold NaN, and a DataFrame categories.

    Parameters
    ----------
    rounds : int
        The most rounds. Boosting ends sooner if a round is perfect or stalls.
    algorithm : {"discrete", "real", "gentle", "logit", "samme", "mh"} or None
        None is "discrete" for two classes and "samme" for more.
    learning_rate : float
        Above 0 and at most 1.
    learner : {"stump", "tree", "logistic"}, path or (train, classify)
        The weak learner. A file of your own runs in this process.
    depth : int or None
        For "tree". None sets no limit.
    min_leaf : int
        For "tree": the least number of rows in a leaf.

    Attributes
    ----------
    classes_ : the labels, sorted. Of two, the last is +1.
    features_ : the names that a stump's `feature` indexes; a category has one for each value.
    rounds_ : per round, its `hypothesis`, `epsilon`, `alpha` and `z`; None where the rule has no such number.
    stop_ : "completed", "perfect" or "stalled".
    """

    def __init__(
        self,
        rounds: int = 100,
        *,
        algorithm: str | None = None,
        learning_rate: float = 1.0,
        learner: Any = "stump",
        depth: int | None = 2,
        min_leaf: int = 1,
    ) -> None:
        self.rounds = rounds
        self.algorithm = algorithm
        self.learning_rate = learning_rate
        self.learner = learner
        self.depth = depth
        self.min_leaf = min_leaf

    def _binary_because(self) -> str:
        rule = RULES.get(str(self.algorithm))
        takes_more = rule is None or ManyClasses in rule.targets
        return "" if takes_more else f"algorithm={self.algorithm!r}: use 'samme' or 'mh'"
