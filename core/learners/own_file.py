"""A weak learner from a user's Python file with `train` and `classify`."""

import random
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.base.remedies import via
from core.learners.base import label_complaint
from core.model.sample import Sample
from core.model.target import classes
from core.process.user_code import UserCode, read_source

_picked: set[Path] = set()


class NotPicked(InputError):
    """An experiment names a file of code that the user has not chosen to run."""


def is_file(learner: str | None) -> TypeGuard[str]:
    return learner is not None and learner.lower().endswith(".py")


def require_python(path: str) -> str:
    """A name that is typed gets past the filter of a file dialog."""
    if not is_file(path):
        raise InputError(f"{Path(path).name} cannot be a weak learner: choose a Python file (.py).")
    return path


def pick(learner: str) -> str:
    """Note the user's own choice of a learner. A file that only a saved experiment names never runs."""
    if is_file(learner):
        _picked.add(Path(learner).absolute())
    return learner


def picked_learner(learner: str, seed: int) -> "FileLearner":
    if Path(learner).absolute() not in _picked:
        raise NotPicked(
            f"This experiment's weak learner is the Python file {learner}, which runs only once you have "
            f"picked it yourself. If you trust it, choose it as the weak learner {via('learner')}."
        )
    return FileLearner.read(learner, seed)


@dataclass(eq=False)
class FileLearner:
    """Making one runs nothing. Calling it runs the code in the caller's process."""

    path: Path
    source: bytes  # read once, so that editing the file cannot change a model that is already fitted
    seed: int | None  # None leaves the random generators alone, as a script's own process needs
    in_columns: bool | None = None  # known after the first call

    @classmethod
    def read(cls, path: str, seed: int | None = None) -> "FileLearner":
        return cls(Path(path).absolute(), read_source(path), seed)

    @cached_property
    def code(self) -> UserCode:
        self._seed(b"")
        code = UserCode(self.path, self.source)
        code.in_columns = bool(self.in_columns)
        return code

    def __call__(self, sample: Sample, weights: Floats) -> "FileClassifier":
        problem, drawn = sample.problem, sample.drawn
        arguments = problem.X[drawn], weights[drawn], problem.y[drawn]
        if self.in_columns is None:
            self.code.detect_orientation(*arguments)
            self.in_columns = self.code.in_columns
        self._seed(weights.tobytes())
        return FileClassifier(self, self.code.call("train", *arguments), problem.target.n_classes)

    def _seed(self, state: bytes) -> None:
        """Code that draws from the global generators gives the same result for a replicate fitted again."""
        if self.seed is None:
            return
        seed = zlib.crc32(state, self.seed)
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002

    def __reduce__(self) -> tuple[Any, ...]:
        """The loaded code stays in the process that loaded it."""
        return FileLearner, (self.path, self.source, self.seed, self.in_columns)

    def __str__(self) -> str:
        return self.path.name


@dataclass(frozen=True, eq=False)
class FileClassifier:
    learner: FileLearner
    pars: Any
    n_classes: int

    def predict(self, X: Floats) -> Floats:
        return classes(self.n_classes).votes(self.labels(X))

    def labels(self, X: Floats) -> Ints:
        code = self.learner.code
        labels = code.labels("classify", X, self.pars)
        if complaint := label_complaint(labels, self.n_classes):
            raise code.error(complaint, code.return_line("classify", X, self.pars))
        return labels.astype(np.min_scalar_type(-self.n_classes))

    def __str__(self) -> str:
        return str(self.learner)
