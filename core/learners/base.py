"""A weak learner is one operation: from a sample and its weights to a hypothesis."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from core.base.numeric import Floats, Ints
from core.model.sample import Sample


class NotRecorded(LookupError):
    """A user's classifier ran in another process, and was not asked there about these rows."""


class Hypothesis(Protocol):
    def predict(self, X: Floats) -> Floats:
        """A vote per row, or per row and class."""


Learner = Callable[[Sample, Floats], Hypothesis]


def label_votes(labels: Ints, n_classes: int) -> Floats:
    """What a classifier's labels add to the score: ±1, or 1 for the class named and 0 for the others."""
    votes = labels if n_classes == 2 else labels[:, None] == np.arange(n_classes)
    return votes.astype(np.float64)


def label_complaint(labels: Floats, n_classes: int) -> str | None:
    """What is wrong with the labels that a user's `classify` returned."""
    two = n_classes == 2
    others = labels[~np.isin(labels, (-1, 1) if two else np.arange(n_classes))]
    if not len(others):
        return None
    wanted = "-1 or +1" if two else f"class numbers from 0 to {n_classes - 1}"
    hint = (
        " Use np.where(condition, 1, -1): np.sign and True/False can give 0." if two and 0 in others else ""
    )
    return f"classify's result must be {wanted}, but it holds {others[0]:g}.{hint}"
