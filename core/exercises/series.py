"""A series of exercises, and its files."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from core.base import validate
from core.base.errors import InputError
from core.base.table import ValueTable
from core.data.source import NUMBER_LABEL, PAINTED, DataSource
from core.exercises import adaboost, gradient
from core.exercises.papers import Paper
from core.exercises.problems import Draw, Exercise, adaboost_attempt, different, gradient_attempt
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.process.child import in_child
from core.process.progress import report, watched_by
from core.reports.exchange import write_together
from core.reports.exhibit import Study
from core.rules.settings import Boosting

MAX_EXERCISES = 300
_FILES = ("sheet-{}.pdf", "solution-{}.pdf", "data-{}.csv")


@dataclass(frozen=True)
class ExerciseKind:
    title: str
    columns: tuple[str, ...]  # of its data file
    boosting: Boosting
    attempt: Callable[[Draw], Exercise | None]
    sheet: Callable[[Exercise, Study], Paper]
    solution: Callable[[Exercise, Study], Paper]


KINDS = {
    "adaboost": ExerciseKind(
        "AdaBoost", ("x1", "x2", "y"), Boosting(), adaboost_attempt, adaboost.sheet, adaboost.solution
    ),
    "gradient": ExerciseKind(
        "Gradient boosting",
        ("x", "y"),
        Boosting(algorithm="gradient", depth=1, learning_rate=1),
        gradient_attempt,
        gradient.sheet,
        gradient.solution,
    ),
}


class ExercisesExist(InputError):
    """Writing would replace files, and nobody has agreed to that."""


@dataclass(frozen=True)
class ExerciseSeries:
    kind: str
    count: int
    seed: int = 0

    def __post_init__(self) -> None:
        validate.one_of(self.kind, "The kind of exercise", KINDS)
        validate.whole_number(self.count, "The number of exercises", 1, MAX_EXERCISES)
        validate.whole_number(self.seed, "The seed", 0, validate.MAX_SEED)

    def exercises(self) -> Iterator[Exercise]:
        return islice(different(KINDS[self.kind].attempt, self.seed), self.count)

    def write(self, folder: Path, overwrite: bool = False) -> None:
        """All the files, or none. They are drawn in a child, since matplotlib's fonts are not thread-safe."""
        self._check(folder, overwrite)
        files: dict[str, bytes] = {}
        report(f"Making exercise 1 of {self.count}", 0)
        for done, made in enumerate(in_child(self._files), 1):
            files |= made
            report(f"Making exercise {min(done + 1, self.count)} of {self.count}", done / self.count)
        self._check(folder, overwrite)
        write_together("the exercises", folder, files, ())

    def _check(self, folder: Path, overwrite: bool) -> None:
        names = [name.format(number + 1) for number in range(self.count) for name in _FILES]
        try:
            if folder.exists() and not folder.is_dir():
                raise InputError(f"{folder} is a file, but exercises need a folder.")
            taken = [name for name in names if (folder / name).exists()]
        except OSError as error:
            raise InputError(f"Cannot use the folder {folder}: {error.strerror}.") from None
        if taken and not overwrite:
            more = f" and {len(taken) - 1:,} more of these files" * (len(taken) > 1)
            raise ExercisesExist(f"{folder} already holds {taken[0]}{more}.")

    def _files(self) -> Iterator[dict[str, bytes]]:
        for number, exercise in enumerate(self.exercises(), 1):
            with watched_by(lambda *_: None):  # the engine's own progress would replace the count
                contents = self._contents(number, exercise)
            yield {name.format(number): each for name, each in zip(_FILES, contents, strict=True)}

    def _contents(self, number: int, exercise: Exercise) -> tuple[bytes, bytes, bytes]:
        kind = KINDS[self.kind]
        points = tuple((row[0], row[1], row[2] if row[2:] else NUMBER_LABEL) for row in exercise.rows)
        boosting = replace(kind.boosting, rounds=len(exercise.rounds))
        study = Study(run(Experiment(DataSource(PAINTED, points=points), boosting=boosting)), ViewState())
        title = f"{kind.title} by hand: exercise {number}"
        # With the seed, a student could print the solution.
        origin = f"Made with boostgui from seed {self.seed}; the data is in {_FILES[2].format(number)}."
        return (
            kind.sheet(exercise, study).pdf(title, "Made with boostgui."),
            kind.solution(exercise, study).pdf(f"{kind.title} by hand: solution {number}", origin),
            ValueTable(kind.columns, exercise.rows).csv(),
        )


def secret_seed() -> int:
    """With one that students can guess, they could print the solutions. Each solution names its seed."""
    return secrets.randbelow(validate.MAX_SEED + 1)
