"""Walking through a lesson: each step sets the screen, and its numbers follow once the run has ended."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from boostgui.actions.importing import remember_file
from boostgui.panels.lesson import LessonPanel
from boostgui.views import VIEWS
from boostgui.widgets.files import ask_for_file
from boostgui.window import Window
from boostgui.worker import Job
from core.base.wording import shorten
from core.experiment.result import Result
from core.lessons.lecture import DataProblem, data_problems, open_lesson
from core.lessons.lesson import Lesson, Step
from core.lessons.library import LESSONS
from core.lessons.reading import FilledStep, step_reader
from core.saving.document import Opened

_OPENING, _NUMBERS = "lesson file", "lesson numbers"


def play(window: Window, path: Path) -> None:
    """The lesson that is open stays until this one has been read."""

    def start(opened: Opened[Lesson], problems: list[DataProblem]) -> None:
        for earlier in window.findChildren(Player):
            earlier.close()
        Player(window, opened, problems)
        if path not in LESSONS.values():
            remember_file(path)

    _check(window, partial(open_lesson, path), start)


def _check(
    window: Window,
    read: Callable[[], Opened[Lesson]],
    done: Callable[[Opened[Lesson], list[DataProblem]], None],
) -> None:
    job = Job(
        lambda: (opened := read(), data_problems(opened)), window.workspace.report, lambda got: done(*got)
    )
    window.workspace.jobs.start(_OPENING, job)


class Player(QObject):
    def __init__(self, window: Window, opened: Opened[Lesson], problems: list[DataProblem]) -> None:
        super().__init__(window)
        self._window, self._opened, self._problems = window, opened, problems
        self._workspace = workspace = window.workspace
        self._pinned_before, self._presenting = workspace.pinned, workspace.theme.large
        self.index, self.answered = 0, False
        self._known: list[Result] = []  # finished runs that the next screen may pin
        self.reading, self._awaits_run = FilledStep(self.step), False
        self.panel = LessonPanel(workspace)
        self.panel.moved.connect(lambda by: self.go_to(self.index + by))
        self.panel.answer_wanted.connect(partial(self._set_answered, True))
        self.panel.screen_wanted.connect(self._show_screen)
        self.panel.file_wanted.connect(self._ask_for_file)
        self.panel.closed.connect(self.close)
        window.banners.addWidget(self.panel)
        window.clickers.append(self._click)
        self._signals = (workspace.picture_changed, workspace.settings_changed, workspace.status_changed)
        for signal in self._signals:
            signal.connect(self._follow)
        workspace.theme_changed.connect(self._theme_changed)
        workspace.report(None)
        self.go_to(0)

    @property
    def lesson(self) -> Lesson:
        return self._opened.record

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    def go_to(self, index: int) -> None:
        self.index = index
        self.panel.show_place(self.lesson.title, self.step.title, index, len(self.lesson.steps))
        self._set_answered(False)
        self._show_reading(FilledStep(self.step))
        self._show_screen()

    def close(self) -> None:
        """The screen stays, to go on from."""
        for signal in self._signals:
            signal.disconnect(self._follow)
        self._workspace.theme_changed.disconnect(self._theme_changed)
        for lane in (_OPENING, _NUMBERS):
            self._workspace.jobs.cancel(lane)
        self._window.clickers.remove(self._click)
        if self._workspace.pinned == self.reading.pinned:
            self._workspace.set_pinned(self._pinned_before)
        self._window.stage.setFocus()
        self.panel.hide()
        self.panel.deleteLater()
        self.setParent(None)
        self.deleteLater()

    def _click(self, direction: int) -> bool:
        if direction > 0 and self.step.answer and not self.answered:
            self._set_answered(True)
        elif 0 <= self.index + direction < len(self.lesson.steps):
            self.go_to(self.index + direction)
        elif direction > 0:
            self._workspace.told.emit("That was the last step.")
        else:
            self._set_answered(False)
        return True

    def _set_answered(self, answered: bool) -> None:
        self.answered = answered
        self.panel.show_answer(shown=answered, waiting=bool(self.step.answer) and not answered)

    def _show_screen(self) -> None:
        workspace, step = self._workspace, self.step
        self._window.cursor_bar.pause()
        workspace.jobs.cancel(_NUMBERS)
        self._known = [each for each in (workspace.result, *workspace.pinned) if each and each.complete]
        self._awaits_run, workspace.tool = False, ""
        if all(workspace.experiment != each.experiment for each in self.lesson.steps):
            workspace.remember()  # the user's own work, which Undo brings back
        workspace.set_pinned(tuple(each for each in self._known if each.experiment in step.pinned))
        workspace.open(step.experiment, step.view)
        self._awaits_run = True
        self._follow()

    def _follow(self) -> None:
        workspace, step, result = self._workspace, self.step, self._workspace.result
        if self._awaits_run and result and result.experiment == step.experiment and result.complete:
            self._awaits_run = False
            work = step_reader(step, result, self._known)
            workspace.jobs.start(_NUMBERS, Job(work, workspace.report, self._receive))
        stopped = self._awaits_run and not workspace.jobs.busy("run")
        self.panel.restore.setVisible(
            stopped or (workspace.experiment, workspace.view) != (step.experiment, step.view)
        )

    def _receive(self, reading: FilledStep) -> None:
        self._workspace.set_pinned(reading.pinned)
        self._show_reading(reading)

    def _show_reading(self, reading: FilledStep) -> None:
        self.reading = reading
        self.panel.show_lines(*reading.lines)
        notes = [str(problem) for problem in self._problems_here()]
        if any(problem.missing_file and self.index in problem.steps for problem in self._problems):
            notes.append("Until it is found, the views do not show this step.")
        view = self.step.view
        if unknown := {*view.panes, view.tab, view.enlarged or view.tab} - VIEWS.keys():
            notes.append(f"There is no view {shorten(min(unknown))!r}. Known are: {', '.join(VIEWS)}.")
        if reading.absent:
            notes.append(f"This run has no value for {', '.join(map(str, reading.absent))}.")
        self.panel.show_note("\n".join(notes), findable=self._missing_file() is not None)

    def _problems_here(self) -> list[DataProblem]:
        return [problem for problem in self._problems if self.index in (0, *problem.steps)]

    def _missing_file(self) -> str | None:
        return next((problem.missing_file for problem in self._problems_here() if problem.missing_file), None)

    def _ask_for_file(self) -> None:
        missing = self._missing_file()
        if missing and (found := ask_for_file(self._window, f"Where is {Path(missing).name}?")):
            self.relocate(missing, found)

    def relocate(self, old: str, new: str) -> None:
        opened = self._opened.relocated(old, new)
        _check(self._window, lambda: opened.found_in(Path(new).parent), self._relocated)

    def _relocated(self, opened: Opened[Lesson], problems: list[DataProblem]) -> None:
        self._opened, self._problems = opened, problems
        self.go_to(self.index)

    def _theme_changed(self) -> None:
        """Presenting hides later rounds, and ending it shows them; but here the step decides."""
        if self._presenting != self._workspace.theme.large:
            self._presenting = self._workspace.theme.large
            QTimer.singleShot(0, self, self._hide_future_as_the_step_says)

    def _hide_future_as_the_step_says(self) -> None:
        self._workspace.set_view(hide_future=self.step.view.hide_future)
