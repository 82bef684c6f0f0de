"""A lesson and its file. A step's experiment gives only what differs from the step before."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.base import validate
from core.base.errors import InputError
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.lessons.picture import checked_picture
from core.lessons.quantities import check_placeholder
from core.lessons.text import Placeholder, placeholders_in
from core.saving.codec import from_data
from core.saving.document import DocumentFormat
from core.saving.named_files import code_in
from core.saving.saved import MAX_PINNED

MAX_STEPS = 500
MAX_TITLE = 200
MAX_POINTS = 12
WORDED = ("title", "text", "points", "question", "answer", "notes")
MAX_PICTURES_BYTES = 30_000_000  # in base64 they take 40 of the 50 MB that a file may have


@dataclass(frozen=True)
class Step:
    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    experiment: Experiment = field(default_factory=Experiment)
    view: ViewState = field(default_factory=ViewState)
    pinned: tuple[Experiment, ...] = ()
    points: tuple[str, ...] = ()  # under the text, one more at each click
    notes: str = ""  # for the presenter alone
    views: bool = True  # else the text and the picture have the screen to themselves
    picture: str = ""  # a PNG or JPEG file in base64, so that it travels with the lesson
    drafts: tuple[tuple[str, str], ...] = ()  # by field: what is being typed there, and is not yet valid

    def __post_init__(self) -> None:
        _check_title(self.title)
        if self.answer and not self.question:
            raise InputError("An answer needs a question.")
        if len(self.pinned) > MAX_PINNED:
            raise InputError(f"A screen may have {MAX_PINNED} pinned runs at most.")
        if code_in((self.experiment, self.pinned)):
            raise InputError("A lesson never runs code, so its weak learner cannot be a Python file.")
        if len(self.points) > MAX_POINTS:
            raise InputError(f"A screen may have {MAX_POINTS} points, and this one has {len(self.points):,}.")
        if not all(point.strip() for point in self.points):
            raise InputError("A point is empty, so its click would show nothing.")
        for name, _ in self.drafts:
            validate.one_of(name, "A draft's field", WORDED)
        for text in self.all_texts:
            for placeholder, in_formula in placeholders_in(text):
                check_placeholder(placeholder, in_formula, len(self.pinned))

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.text, self.question, self.answer

    @property
    def has_words(self) -> bool:
        """For the audience."""
        return bool(self.text or self.points or self.question)

    @property
    def clicks(self) -> int:
        """How many it takes to show all: one for each point, and one for the answer."""
        return len(self.points) + bool(self.answer)

    @property
    def scene(self) -> tuple[object, ...]:
        """All that decides what the views show."""
        return self.experiment, self.view, self.pinned, self.views

    @property
    def all_texts(self) -> tuple[str, ...]:
        """Those that may hold formulas and numbers."""
        return self.text, *self.points, self.question, self.answer, self.notes

    @property
    def placeholders(self) -> list[Placeholder]:
        return [placeholder for text in self.all_texts for placeholder, _ in placeholders_in(text)]


@dataclass(frozen=True)
class Lesson:
    title: str
    about: str = ""
    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        _check_title(self.title)
        _check_length(len(self.steps))
        if sum(len(step.picture) for step in self.steps) * 3 / 4 > MAX_PICTURES_BYTES:
            raise InputError(f"A lesson's pictures may take {MAX_PICTURES_BYTES // 10**6} MB in all.")


def _check_title(title: str) -> None:
    if len(title) > MAX_TITLE:
        raise InputError(f"A title may have {MAX_TITLE} characters, and this one has {len(title):,}.")


def _check_length(steps: int) -> None:
    if not 1 <= steps <= MAX_STEPS:
        raise InputError(f"A lesson has from 1 to {MAX_STEPS} steps, not {steps:,}.")


def parse_lesson(data: dict[str, Any]) -> Lesson:
    given = from_data(tuple[dict[str, Any], ...], data.get("steps", []), where="steps")
    _check_length(len(given))
    steps = [Step()]
    for number, each in enumerate(given, 1):
        try:
            steps.append(_step(each, steps[-1].experiment))
        except InputError as error:
            raise InputError(f"Step {number}: {error}") from None
    heading = {key: value for key, value in data.items() if key != "steps"}
    return from_data(Lesson, heading, Lesson("Lesson", steps=tuple(steps[1:])))


def _step(data: dict[str, Any], before: Experiment) -> Step:
    """A pinned run gives what differs from its own step's experiment."""
    experiment = from_data(Experiment, data.get("experiment", {}), before, "experiment")
    pinned = tuple(
        from_data(Experiment, each, experiment, f"pinned[{index}]")
        for index, each in enumerate(from_data(tuple[Any, ...], data.get("pinned", []), where="pinned"))
    )
    rest = {key: value for key, value in data.items() if key not in ("experiment", "pinned")}
    step = from_data(Step, rest, Step(experiment=experiment, pinned=pinned))
    return replace(step, picture=checked_picture(step.picture)) if step.picture else step


LESSON_FILE = DocumentFormat("lesson", 2, parse_lesson)
