"""A user's classifier as the application's own process knows it: by its labels, never by its code."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.learners.base import NotRecorded
from core.learners.own_file import FileClassifier, FileLearner
from core.model.sample import Sample
from core.model.target import classes

_MOST_EXTRA = 2  # arrays remembered beyond the data's own


@dataclass(eq=False)
class Recorded:
    """Arrays are told apart by identity, since comparing them would cost more than classifying."""

    learner: FileLearner
    pars: bytes | None  # pickled, and opened only in a child process
    n_classes: int
    own: tuple[tuple[Floats, Ints], ...]  # the training and the test rows, each with their labels
    extra: tuple[tuple[Floats, Ints], ...] = ()

    def labels(self, X: Floats) -> Ints | None:
        return next((labels for rows, labels in self.own + self.extra if rows is X), None)

    def remember(self, X: Floats, labels: Ints) -> None:
        self.extra = (*self.extra, (X, labels))[-_MOST_EXTRA:]

    def predict(self, X: Floats) -> Floats:
        labels = self.labels(X)
        if labels is None:
            raise NotRecorded
        return classes(self.n_classes).votes(labels)

    def rebound(self, arrays: Sequence[Floats]) -> "Recorded":
        """The same labels, for another process's copies of the rows."""
        return replace(self, own=tuple(zip(arrays, (each for _, each in self.own), strict=True)))

    def __str__(self) -> str:
        return str(self.learner)


@dataclass(frozen=True)
class Recorder:
    """The child's learner. It asks once about each array, so even a random `classify` has one answer."""

    learner: FileLearner
    arrays: Sequence[Floats]
    keeps_pars: bool

    def __call__(self, sample: Sample, weights: Floats) -> Recorded:
        import cloudpickle  # students return lambdas

        live, pars = self.learner(sample, weights), None
        if self.keeps_pars:
            with suppress(Exception):  # only a picture needs them, and it says so
                pars = cloudpickle.dumps(live.pars)
        return Recorded(self.learner, pars, live.n_classes, tuple((X, live.labels(X)) for X in self.arrays))


def classify_again(
    learner: FileLearner, saved: list[bytes | None], n_classes: int, X: Floats
) -> Iterator[Ints]:
    """For a child process: the labels that each of the saved classifiers gives X."""
    import cloudpickle

    code = learner.code  # first, since the pickles may name its classes
    for pickled in saved:
        try:
            pars = cloudpickle.loads(pickled)
        except Exception:
            raise InputError(
                f"{code.path.name}: what train returns cannot be stored, so its boundary cannot be drawn. "
                "Return numbers, arrays, functions or fitted models."
            ) from None
        yield FileClassifier(learner, pars, n_classes).labels(X)
