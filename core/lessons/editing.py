"""Changing a lesson. What is typed is always kept: as the screen's words, or as a draft until it is valid."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from core.base.errors import InputError
from core.base.exact import Exact
from core.base.typeset import Math, typeset
from core.base.wording import shorten
from core.experiment import Experiment
from core.experiment.view_state import ViewState
from core.lessons.lesson import WORDED, Lesson, Step
from core.lessons.text import filled, lines_of, unclosed_part
from core.process.progress import report

MOST_UNDOS = 500
# Shift+Return, which does not start a new point.
SOFT_BREAK = "\N{LINE SEPARATOR}"

_ANY_NUMBER = Exact("1", "1")


def typed_in(step: Step) -> dict[str, str]:
    """What the editor's fields hold."""
    points = "\n".join(point.replace("\n", SOFT_BREAK) for point in step.points)
    return {name: points if name == "points" else getattr(step, name) for name in WORDED} | dict(step.drafts)


def with_typed(step: Step, **typed: str) -> Step:
    """A field that is not valid keeps its words, and gets a draft."""
    drafts = dict(step.drafts) | typed
    if step.answer and not drafts.get("question", step.question).strip():
        step, drafts = replace(step, answer=""), {"answer": step.answer} | drafts
    for name in WORDED:
        if name in drafts and not _refusal(step, name, drafts[name]):
            step = replace(step, **_field(name, drafts.pop(name)))
    return replace(step, drafts=tuple(sorted(drafts.items())))


def with_view(step: Step, experiment: Experiment, view: ViewState, pinned: tuple[Experiment, ...]) -> Step:
    """Words that ask for a pinned run which has gone become drafts."""
    bare = Step(experiment=experiment, view=view, pinned=pinned, views=step.views, picture=step.picture)
    return with_typed(bare, **typed_in(step))


def slips_in(step: Step) -> dict[str, str]:
    """By field. It typesets, so keep it off the GUI thread."""
    drafts, slips = dict(step.drafts), {}
    for name in WORDED:
        if name in drafts:
            slips[name] = _refusal(step, name, drafts[name])
        elif name != "title":
            texts = step.points if name == "points" else (getattr(step, name),)
            slips[name] = next(filter(None, map(_slip_in_formulas, texts)), "")
    return {name: slip for name, slip in slips.items() if slip}


def _field(name: str, typed: str) -> dict[str, Any]:
    if name == "title":
        return {name: " ".join(typed.split())}
    texts = [
        each.replace(SOFT_BREAK, "\n").strip() for each in (lines_of(typed) if name == "points" else [typed])
    ]
    return {name: tuple(filter(None, texts)) if name == "points" else texts[0]}


def _refusal(step: Step, name: str, typed: str) -> str:
    try:
        replace(step, **_field(name, typed))
    except InputError as error:
        return str(error)
    return ""


def _slip_in_formulas(text: str) -> str:
    for piece in filled(text, lambda _: _ANY_NUMBER):
        if isinstance(piece, Math):
            report()
            try:
                typeset(piece)
            except InputError as error:
                return f"{error} So {shorten(str(piece), 30)} is shown as typed."
    return unclosed_part(text)


@dataclass(frozen=True)
class Revision:
    lesson: Lesson
    index: int  # of the screen that is selected

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    def with_step(self, step: Step) -> "Revision":
        return self._spliced(self.index, 1, step)

    def added(self, step: Step) -> "Revision":
        return self._spliced(self.index + 1, 0, step)

    def removed(self) -> "Revision":
        if len(self.lesson.steps) == 1:
            raise InputError("A lecture needs a screen. Add another before you delete this one.")
        return self._spliced(self.index, 1)

    def moved(self, to: int) -> "Revision":
        to = max(0, min(to, len(self.lesson.steps) - 1))
        return self if to == self.index else self.removed()._spliced(to, 0, self.step)

    def _spliced(self, start: int, count: int, *new: Step) -> "Revision":
        steps = self.lesson.steps[:start] + new + self.lesson.steps[start + count :]
        return Revision(replace(self.lesson, steps=steps), min(start, len(steps) - 1))


class Revisions:
    """Undo and redo. Each selects the screen that it changes."""

    def __init__(self, first: Revision) -> None:
        self.now = first
        self.undos: list[tuple[Revision, Revision]] = []  # before and after
        self.redos: list[tuple[Revision, Revision]] = []
        self._run: Hashable = None

    def select(self, index: int) -> None:
        if index != self.now.index:
            self.now, self._run = replace(self.now, index=index), None

    def take(self, revision: Revision, run: Hashable = None) -> None:
        """Changes in a row with the same `run`, such as the letters of a sentence, are undone together."""
        if revision.lesson != self.now.lesson:
            before = self.undos.pop()[0] if run is not None and run == self._run else self.now
            self.undos, self.redos, self._run = [*self.undos[1 - MOST_UNDOS :], (before, revision)], [], run
        self.now = revision

    def undo(self, *, redo: bool = False) -> None:
        source, target = (self.redos, self.undos) if redo else (self.undos, self.redos)
        if source:
            target.append(source.pop())
            self.now, self._run = target[-1][redo], None
