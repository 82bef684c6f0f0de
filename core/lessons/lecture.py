"""A lesson's file as a lecturer needs it: opened with a word on missing data."""

from dataclasses import dataclass
from pathlib import Path

from core.data import usps
from core.data.builtin import BUILT_IN
from core.lessons.lesson import LESSON_FILE, Lesson, Step
from core.saving.document import Opened
from core.saving.named_files import experiments_in, paths_in

_MOST_LISTED = 6


@dataclass(frozen=True)
class DataProblem:
    """Data that is missing, has changed, or is still to be downloaded."""

    sentence: str
    steps: tuple[int, ...]  # from 0
    missing_file: str | None = None

    def __str__(self) -> str:
        listed = ", ".join(str(step + 1) for step in self.steps[:_MOST_LISTED])
        more = ", …" * (len(self.steps) > _MOST_LISTED)
        return f"For step{'s' * (len(self.steps) > 1)} {listed}{more}: {self.sentence}"


def open_lesson(path: Path) -> Opened[Lesson]:
    return LESSON_FILE.read(path).found_in(path.parent)


def data_problems(opened: Opened[Lesson]) -> list[DataProblem]:
    """It reads the data files, and downloads nothing."""
    steps = list(enumerate(opened.record.steps))
    problems = [
        DataProblem(
            str(problem),
            tuple(index for index, step in steps if problem.path in paths_in(step)),
            problem.path if problem.missing else None,
        )
        for problem in opened.problems()
        if problem.path in paths_in(opened.record)  # its screen may have been deleted in the editor
    ]
    downloading = tuple(index for index, step in steps if _downloads(step))
    if downloading and not usps.is_downloaded():
        sentence = "the USPS digits are not on this computer yet. Getting them (2 MB) needs the internet."
        problems.append(DataProblem(sentence, downloading))
    return problems


def _downloads(step: Step) -> bool:
    names = (experiment.data.name for experiment in experiments_in(step))
    return any(name in BUILT_IN and BUILT_IN[name].downloads for name in names)
