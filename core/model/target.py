"""What is predicted: one of two classes, one of K, or a number."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from core.base.numeric import TAU, Floats, Ints, first_largest

Labels = NDArray[Any]  # ±1, class numbers from 0, or the numbers to predict
LARGEST_ERROR = 1e140  # its square can still be summed


@dataclass(frozen=True)
class Target:
    """A *code* is a class's place among the sorted classes, and a *label* is what the engine calls it."""

    n_classes: int
    kind: ClassVar[str]  # within a sentence
    error_name: ClassVar[str] = "error"

    @property
    def score_shape(self) -> tuple[int, ...]:
        """Of one row's score."""
        return ()

    def zero_scores(self, rows: int) -> Floats:
        return np.zeros((rows, *self.score_shape))

    def labels(self, codes: Ints) -> Labels:
        return codes

    def codes(self, labels: Labels) -> Ints:
        return labels

    def votes(self, labels: Labels) -> Floats:
        """The scores that stand for these labels."""
        return labels.astype(np.float64)

    def predict(self, scores: Floats) -> Labels:
        raise NotImplementedError

    def errors(self, y: Labels, scores: Floats) -> Floats:
        """Per row. Their mean is the curves' error."""
        wrong: Floats = (self.predict(scores) != y).astype(np.float64)
        return wrong

    def lead(self, y: Labels, scores: Floats) -> Floats:
        """By how much each row's score favours its own class."""
        raise NotImplementedError

    def class_scores(self, scores: Floats) -> Floats:
        """(rows, classes), with the softmax that is the classes' probabilities."""
        return scores


@dataclass(frozen=True)
class TwoClasses(Target):
    n_classes: int = 2
    kind = "two classes"

    def labels(self, codes: Ints) -> Labels:
        return 2 * codes - 1

    def codes(self, labels: Labels) -> Ints:
        codes: Ints = (labels + 1) // 2
        return codes

    def predict(self, scores: Floats) -> Labels:
        return np.where(scores > TAU, 1, -1)

    def lead(self, y: Labels, scores: Floats) -> Floats:
        lead: Floats = y * scores
        return lead

    def class_scores(self, scores: Floats) -> Floats:
        return np.column_stack([-scores / 2, scores / 2])


@dataclass(frozen=True)
class ManyClasses(Target):
    kind = "more than two classes"

    @property
    def score_shape(self) -> tuple[int, ...]:
        return (self.n_classes,)

    def votes(self, labels: Labels) -> Floats:
        votes: Floats = (labels[:, None] == np.arange(self.n_classes)).astype(np.float64)
        return votes

    def predict(self, scores: Floats) -> Labels:
        return first_largest(scores)

    def lead(self, y: Labels, scores: Floats) -> Floats:
        own = self.votes(y) > 0
        lead: Floats = scores[own] - np.where(own, -np.inf, scores).max(axis=1)
        return lead


@dataclass(frozen=True)
class Number(Target):
    n_classes: int = 0
    kind = "a number to predict"
    error_name = "mean squared error"

    def codes(self, labels: Labels) -> Ints:
        """All rows are of one kind, for stratifying and for colouring."""
        return np.zeros(np.shape(labels), np.int64)

    def predict(self, scores: Floats) -> Labels:
        return scores

    def errors(self, y: Labels, scores: Floats) -> Floats:
        squares: Floats = np.clip(scores - y, -LARGEST_ERROR, LARGEST_ERROR) ** 2
        return squares


TWO_CLASSES, NUMBER = TwoClasses(), Number()
Kinds = tuple[type[Target], ...]
CLASSES: Kinds = (TwoClasses, ManyClasses)


def target_of(scores: Floats) -> Target:
    """The classes that a row of these scores chooses between."""
    return classes(2 if scores.ndim == 1 else scores.shape[1])


def classes(count: int) -> Target:
    return TWO_CLASSES if count == 2 else ManyClasses(count)
