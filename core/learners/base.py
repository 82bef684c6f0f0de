"""A weak learner is one operation: from a sample and its weights to a hypothesis."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from core.learners.sample import Sample
from core.numeric import Floats, Ints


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
