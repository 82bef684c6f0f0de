"""A weak learner is one operation: from a sample and its weights to a hypothesis."""

from collections.abc import Callable
from typing import Protocol

from core.learners.sample import Sample
from core.numeric import Floats


class Hypothesis(Protocol):
    def predict(self, X: Floats) -> Floats:
        """A vote per row, or per row and class."""


Learner = Callable[[Sample, Floats], Hypothesis]
