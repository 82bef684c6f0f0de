"""Weak learners. A new one is a new file and a line in LEARNERS."""

from collections.abc import Callable
from dataclasses import dataclass

from core.learners.base import Learner
from core.learners.search import best_stump
from core.settings import Boosting


@dataclass(frozen=True)
class LearnerKind:
    title: str
    make: Callable[[Boosting], Learner]
    settings: tuple[str, ...] = ()  # the fields of Boosting that apply to it


LEARNERS = {
    "stump": LearnerKind("Decision stump", lambda _: best_stump),
}
