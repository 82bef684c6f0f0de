"""Walking through a lesson: each step sets the screen, and its numbers follow once the run has ended."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from boostgui.actions.importing import remember_file
from boostgui.actions.lessons_ahead import ReadAhead
from boostgui.actions.lessons_rehearsal import Rehearsal
from boostgui.panels.lesson import LessonHeading, LessonPanel
from boostgui.views import VIEWS
from boostgui.widgets.curtain import Curtain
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

_OPENING, _NUMBERS, _PROBLEMS = "lesson file", "lesson numbers", "lesson data"


def play(window: Window, path: Path) -> None:
    """The lesson that is open stays until this one has been read."""

    def read(opened: Opened[Lesson], problems: list[DataProblem]) -> None:
        start(window, opened, problems, path)
        if path not in LESSONS.values():
            remember_file(path)

    _check(window, partial(open_lesson, path), read)


def start(
    window: Window, opened: Opened[Lesson], problems: list[DataProblem], path: Path, index: int = 0
) -> "Player":
    for earlier in window.findChildren(Player):
        earlier.close()
    player = Player(window, opened, problems, path)
    player.go_to(index)
    window.lesson_started.emit(player)
    return player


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
    """Others may follow `lesson`, `index`, `clicks`, `reading` and `upcoming`."""

    changed = Signal()
    closed = Signal()

    def __init__(
        self, window: Window, opened: Opened[Lesson], problems: list[DataProblem], path: Path
    ) -> None:
        super().__init__(window)
        self._window, self.opened, self._problems, self.path = window, opened, problems, path
        self._workspace = workspace = window.workspace
        self._pinned_before, self._presenting = workspace.pinned, workspace.theme.large
        self.index = self.clicks = 0  # the screen, and how many of its points and its answer are shown
        self._known: list[Result] = []  # finished runs that this screen may pin
        self.reading, self._awaits_run = FilledStep(self.step), False
        self.heading, self.panel = LessonHeading(workspace), LessonPanel(workspace, window.around_stage)
        self._ahead = ReadAhead(workspace, self)
        self._ahead.arrived.connect(self.changed)
        self._rehearsal = Rehearsal(window, self)
        self._ahead.arrived.connect(lambda: self._rehearsal.begin(self.upcoming))
        self._curtain = Curtain(window, self._is_drawn, self)
        self._curtain.lifted.connect(self._read_ahead)
        self.heading.moved.connect(lambda by: self.go_to(self.index + by))
        self.heading.reveal_wanted.connect(partial(self._click, 1))
        self.heading.screen_wanted.connect(lambda: self.go_to(self.index, self.clicks))
        self.heading.closed.connect(self.close)
        self.panel.file_wanted.connect(self._ask_for_file)
        window.banners.addWidget(self.heading)
        window.clickers.append(self._click)
        self._signals = (workspace.picture_changed, workspace.settings_changed, workspace.status_changed)
        for signal in self._signals:
            signal.connect(self._follow)
        workspace.theme_changed.connect(self._theme_changed)
        workspace.report(None)

    @property
    def lesson(self) -> Lesson:
        return self.opened.record

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def upcoming(self) -> FilledStep | None:
        """The next screen, without its numbers until they have been computed."""
        following = self.lesson.steps[self.index + 1 : self.index + 2]
        return self._ahead.reading(following[0]) if following else None

    def go_to(self, index: int, clicks: int = 0) -> None:
        workspace, self.index, self.clicks = self._workspace, index, clicks
        step = self.step
        self._curtain.lower()
        self._window.cursor_bar.pause()
        self._window.cursor_bar.give_way(step.view if step.has_words else None)
        self._window.stage.setVisible(step.views)
        workspace.jobs.cancel(_NUMBERS)
        self._known = [each for each in (workspace.result, *workspace.pinned) if each and each.complete]
        self._awaits_run, workspace.tool = False, ""
        if all(workspace.experiment != each.experiment for each in self.lesson.steps):
            workspace.remember()  # the user's own work, which Undo brings back
        reading = self._ahead.reading(step)
        if not reading.moments:
            self._ahead.stop()  # it would take the processor from the screen that is wanted now
            workspace.set_pinned(tuple(each for each in self._known if each.experiment in step.pinned))
        workspace.open(step.experiment, step.view, reading.moments)
        self._rehearsal.hand_over(reading)
        self._awaits_run = not reading.moments
        self._show_reading(reading)
        self._follow()

    def show_clicks(self, clicks: int) -> None:
        self.clicks = clicks
        self._show_words()

    def revise(self, opened: Opened[Lesson], index: int) -> None:
        """Show all of a screen that is being edited. If only its words are new, the views stay."""
        before, step, jobs = self.step, opened.record.steps[index], self._workspace.jobs
        stays = step is before or (index == self.index and step.scene == before.scene)
        self.opened, self.index, self.clicks = opened, index, step.clicks
        if opened.checksums or self._problems:
            jobs.start(
                _PROBLEMS, Job(partial(data_problems, opened), self._workspace.report, self._take_problems)
            )
        if not stays:
            self.go_to(index, step.clicks)
            return
        self._window.cursor_bar.give_way(step.view if step.has_words else None)
        values = {
            each: self.reading.values[each] for each in step.placeholders if each in self.reading.values
        }
        self._show_reading(FilledStep(step, self.reading.moments, values))
        jobs.cancel(_NUMBERS)
        if not self.reading.moments:
            self._awaits_run = True
            self._follow()
        elif values.keys() != set(step.placeholders):
            work = step_reader(step, known=[each.result for each in self.reading.moments])
            jobs.start(_NUMBERS, Job(work, self._workspace.report, self._show_reading))

    def close(self) -> None:
        """The screen stays, to go on from."""
        window, workspace = self._window, self._workspace
        for signal in self._signals:
            signal.disconnect(self._follow)
        workspace.theme_changed.disconnect(self._theme_changed)
        for lane in (_OPENING, _NUMBERS, _PROBLEMS):
            workspace.jobs.cancel(lane)
        self._curtain.lift()
        self._ahead.stop()
        self._rehearsal.close()
        window.clickers.remove(self._click)
        moved = bool(workspace.beside_wanted)  # by a slider, which leaves it the lesson's
        if workspace.pinned[moved:] == self.reading.pinned[moved:]:
            workspace.set_pinned(self._pinned_before)
        window.cursor_bar.give_way(None)
        window.stage.show()
        window.stage.setFocus()
        for each in (self.heading, self.panel):
            each.close()
            each.deleteLater()
        self.closed.emit()
        self.setParent(None)
        self.deleteLater()

    def _click(self, direction: int) -> bool:
        index = self.index + direction
        if 0 <= self.clicks + direction <= self.step.clicks:
            self.show_clicks(self.clicks + direction)
        elif 0 <= index < len(self.lesson.steps):
            self.go_to(index, self.lesson.steps[index].clicks if direction < 0 else 0)
        elif direction > 0:
            self._workspace.told.emit("That was the last screen.")
        return True

    def _is_drawn(self) -> bool:
        words = self._window.cursor_bar.catch_up() and not self.panel.words.working
        return (
            bool(self.reading.moments) and words and all(pane.settled for pane in self._window.stage.shown())
        )

    def _follow(self) -> None:
        workspace, step, result = self._workspace, self.step, self._workspace.result
        if self._awaits_run and result and result.experiment == step.experiment and result.complete:
            self._awaits_run = False
            work = step_reader(step, result, self._known)
            workspace.jobs.start(_NUMBERS, Job(work, workspace.report, self._receive))
        if not step.views and self.reading.step.scene == step.scene:  # who changes a setting wants to see it
            changed = workspace.experiment != step.experiment
            self.panel.give_way(changed)
            self._window.stage.setVisible(changed)
        stopped = self._awaits_run and not workspace.jobs.busy("run")
        self.heading.restore.setVisible(
            stopped or (workspace.experiment, workspace.view) != (step.experiment, step.view)
        )

    def _receive(self, reading: FilledStep) -> None:
        self._workspace.set_pinned(reading.pinned)
        self._show_reading(reading)

    def _show_words(self) -> None:
        self.heading.show_place(self.lesson, self.index, self.clicks)
        self.panel.show_reading(self.reading, self.clicks)
        self.changed.emit()

    def _read_ahead(self) -> None:
        """Not while this screen is being drawn, which it would slow."""
        if self.reading.moments:
            # Nothing is downloaded before its screen is asked for.
            troubled = {index for problem in self._problems for index in problem.steps}
            near = [each for each in (self.index + 1, self.index - 1) if each not in troubled]
            steps = self.lesson.steps
            self._ahead.surround(self.reading, [steps[each] for each in near if 0 <= each < len(steps)])
            self._ahead.stop()
            if self._window.updatesEnabled():
                self._ahead.go_on()
                self._rehearsal.begin(self.upcoming)

    def _show_reading(self, reading: FilledStep) -> None:
        self.reading = reading
        self._read_ahead()
        self._show_words()
        notes = [str(problem) for problem in self._problems_here()]
        if any(problem.missing_file and self.index in problem.steps for problem in self._problems):
            notes.append("Until it is found, the views do not show this step.")
        view = self.step.view
        if unknown := {*view.panes, view.tab, view.enlarged or view.tab} - VIEWS.keys():
            notes.append(f"There is no view {shorten(min(unknown))!r}. Known are: {', '.join(VIEWS)}.")
        if reading.absent:
            notes.append(f"This run has no value for {', '.join(map(str, reading.absent))}.")
        self.panel.show_note("\n".join(notes), findable=self._missing_file() is not None)

    def _take_problems(self, problems: list[DataProblem]) -> None:
        self._problems = problems
        self._show_reading(self.reading)

    def _problems_here(self) -> list[DataProblem]:
        return [problem for problem in self._problems if self.index in (0, *problem.steps)]

    def _missing_file(self) -> str | None:
        return next((problem.missing_file for problem in self._problems_here() if problem.missing_file), None)

    def _ask_for_file(self) -> None:
        missing = self._missing_file()
        if missing and (found := ask_for_file(self._window, f"Where is {Path(missing).name}?")):
            self.relocate(missing, found)

    def relocate(self, old: str, new: str) -> None:
        opened = self.opened
        _check(self._window, lambda: opened.relocated(old, new).found_in(Path(new).parent), self._relocated)

    def _relocated(self, opened: Opened[Lesson], problems: list[DataProblem]) -> None:
        self.opened, self._problems = opened, problems
        self.go_to(self.index)

    def _theme_changed(self) -> None:
        """Presenting hides later rounds, and ending it shows them; but here the step decides."""
        if self._presenting != self._workspace.theme.large:
            self._presenting = self._workspace.theme.large
            QTimer.singleShot(0, self, self._hide_future_as_the_step_says)

    def _hide_future_as_the_step_says(self) -> None:
        self._workspace.set_view(hide_future=self.step.view.hide_future)
