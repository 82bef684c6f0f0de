"""Set exercises: which kind, how many, and the folder to write to."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QLineEdit

from boostgui.status import Failure
from boostgui.widgets.controls import (
    Choice,
    ProgressBar,
    WholeNumber,
    column,
    described,
    label,
    push_button,
    row,
)
from boostgui.widgets.files import documents_folder
from boostgui.widgets.question import Question
from boostgui.window import Window
from boostgui.worker import Job
from core.base import wording
from core.base.validate import MAX_SEED
from core.exercises.series import KINDS, MAX_EXERCISES, ExerciseSeries, ExercisesExist, secret_seed

_ABOUT = "Each is a different problem of three or four rounds, with a sheet, a worked solution and its data."


class ExercisesDialog(QDialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.setWindowTitle("Set exercises")
        self._workspace = window.workspace
        self.question = Question(window.workspace)
        self.kind = described(Choice(self._changed), "Algorithm", "The algorithm to work by hand")
        self.count = described(
            WholeNumber(1, MAX_EXERCISES, self._changed), "Exercises", f"Up to {MAX_EXERCISES}"
        )
        self.seed = described(
            WholeNumber(0, MAX_SEED, self._changed),
            "Seed",
            "The same seed gives the same problems and solutions",
        )
        self.folder = described(
            QLineEdit(str(documents_folder() / "exercises")), "Folder", "Where the files go"
        )
        self.folder.setMinimumWidth(60 * self.fontMetrics().averageCharWidth())
        self.folder.textChanged.connect(self._changed)
        self.kind.offer((name, each.title) for name, each in KINDS.items())
        self.count.display(10)
        self.seed.display(secret_seed())
        self.browse = push_button("&Browse…", "Choose the folder", self._browse)
        self.progress, self.doing = ProgressBar(), label(faint=True)
        self.progress.setFixedHeight(4)
        self.stop = push_button("Sto&p", "Stop, and write nothing", self._stop)
        self.make = push_button("&Make exercises", "Write the sheets, solutions and data", self._make)
        self.make.setDefault(True)
        form = QFormLayout()
        form.addRow("&Algorithm", self.kind)
        form.addRow("&Exercises", self.count)
        form.addRow("&Seed", self.seed)
        form.addRow("Folder", row(self.folder, self.browse))
        buttons = row(
            self.doing, None, self.stop, self.make, push_button("Close", "Close this dialog", self.close)
        )
        layout = column(label(_ABOUT, wrap=True), None, self.question, self.progress, buttons, gap=8)
        layout.insertLayout(1, form)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)  # it grows with a question
        self.setLayout(layout)
        self.finished.connect(self._stop)
        window.closing.connect(self.close)
        self._show_progress("")

    def _changed(self, _: object) -> None:
        """An answer must not act on other settings than it was asked about."""
        self.question.hide()

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "The folder for the exercises", self.folder.text()):
            self.folder.setText(name)

    def _make(self, overwrite: bool = False) -> None:
        if not (name := self.folder.text().strip()):
            self.question.ask("Name a folder for the exercises.", {}, "error")
            return
        folder = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (Path's raises where ~name is no user)
        for field in (self.count, self.seed):
            field.interpretText()
        series = ExerciseSeries(list(KINDS)[self.kind.currentIndex()], self.count.value(), self.seed.value())
        work, done = partial(series.write, folder, overwrite), partial(self._written, series, folder)
        self.question.hide()
        self._workspace.jobs.start(
            self, Job(work, self._failed, on_done=done, on_progress=self._show_progress)
        )
        self._show_progress("Preparing")

    def _stop(self) -> None:
        self._workspace.jobs.cancel(self)
        self._show_progress("")

    def _failed(self, error: Exception) -> None:
        self._show_progress("")
        problem = Failure.of(error)
        if problem.details:
            self._workspace.report(error)
        if isinstance(error, ExercisesExist):
            self.question.ask(
                problem.text, {"Replace them": partial(self._make, True), "Cancel": self.folder.setFocus}
            )
        else:
            self.question.ask(problem.text, {}, "error")

    def _written(self, series: ExerciseSeries, folder: Path) -> None:
        self._show_progress("")
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(folder)))
        text = f"Saved {wording.plural(series.count, 'exercise')} in {folder}."
        self.question.ask(text, {"Show the folder": show}, "paper")

    def _show_progress(self, doing: str, share: float | None = 0) -> None:
        self.doing.setText(doing and f"{doing}…")
        self.progress.display(share)
        self.stop.setEnabled(bool(doing))
        for each in (self.kind, self.count, self.seed, self.folder, self.browse, self.make):
            each.setEnabled(not doing)
