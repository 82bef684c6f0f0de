"""Weak learners. A new one is a new file and a line in LEARNERS."""

from collections.abc import Callable
from dataclasses import dataclass

from core.learners.base import Learner
from core.learners.entropy_tree import TreeLearner
from core.learners.logistic import best_linear
from core.learners.search import best_stump
from core.learners.voting import best_class_stump
from core.rules.settings import Boosting


@dataclass(frozen=True)
class LearnerKind:
    title: str
    make: Callable[[Boosting, int], Learner]  # also from the number of classes
    settings: tuple[str, ...] = ()  # the fields of Boosting that apply to it


LEARNERS = {
    "stump": LearnerKind(
        "Decision stump", lambda _, classes: best_stump if classes == 2 else best_class_stump
    ),
    "tree": LearnerKind(
        "Decision tree", lambda chosen, _: TreeLearner(chosen.depth, chosen.min_leaf), ("depth", "min_leaf")
    ),
    "logistic": LearnerKind("Logistic regression", lambda *_: best_linear),
}
