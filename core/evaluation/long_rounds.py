"""scikit-learn cannot poll for Stop, so a learner whose every fit is long is boosted in a child process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any, TypeVar, cast

from core.learners.base import Learner
from core.learners.entropy_tree import TreeLearner
from core.learners.logistic import best_linear
from core.model.sample import Problem
from core.process import child

Item = TypeVar("Item")

# A child takes a second to start, so shorter fits are waited for.
_PATIENCE_SECONDS = 0.2
# Rough seconds per cell of the table: for a level of a tree, and for a class of a regression.
_LEVEL_SECONDS, _CLASS_SECONDS = 1.2e-7, 3e-7
_MOST_LEVELS = 20  # deeper ones hold few rows


def needs_child(problem: Problem, learner: Learner) -> bool:
    if isinstance(learner, TreeLearner):
        per_cell = _LEVEL_SECONDS * min(learner.depth or _MOST_LEVELS, _MOST_LEVELS)
    else:
        per_cell = _CLASS_SECONDS * problem.n_classes * (learner is best_linear)
    return not child.serving and per_cell * problem.X.size > _PATIENCE_SECONDS


def from_child(heartbeat: object, stream: Callable[..., Iterable[Item]], *arguments: Any) -> Iterator[Item]:
    """The items of `stream(*arguments)`, and `heartbeat` while waiting."""
    with closing(child.in_child(stream, *arguments)) as items:
        for item in items:
            yield cast(Item, heartbeat) if item is None else item
