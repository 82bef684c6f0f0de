"""Adding the screen, with the lecturer's words, to a lesson file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from boostgui.status import Failure
from boostgui.widgets.controls import ElidedLabel, column, described, label, push_button, row
from boostgui.widgets.files import documents_folder
from boostgui.widgets.formula import FormulaLabel
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.lessons.lecture import add_step
from core.lessons.lesson import MAX_TITLE, Lesson, Step
from core.lessons.library import SUFFIX
from core.lessons.reading import FilledStep, step_reader

_PREVIEW, _WRITING = "lecture preview", "lecture file"
_HINT = (
    r"All four are optional. Write a formula as $\alpha_t$, and a number of this screen as <<epsilon>>, "
    "<<train>> or <<test round=10>>. The tabs below the cursor are out of sight in a presentation."
)


class LectureDialog(QDialog):
    added = Signal(str)

    def __init__(self, workspace: Workspace, lecture: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add this screen to my lecture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._result, self._pinned, self._view = workspace.result, workspace.pinned, workspace.view
        # While new settings wait for Run, the screen is still that of the old ones.
        self._experiment = self._result.experiment if self._result else workspace.experiment
        self.file = described(ElidedLabel(), "Lecture file")
        self.choose = push_button("Choose…", "Add to another lecture, or start one", self._ask_for_file)
        self.choose.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title = described(QLineEdit(maxLength=MAX_TITLE), "Title", "The step's heading")
        self.text = self._editor("Text", "What to see on this screen", 4)
        self.question = self._editor("Question", "Something for the class to try", 2)
        self.answer = self._editor("Answer", "Hidden until the next click", 2)
        self.preview = FormulaLabel(workspace, replace(workspace.theme, large=False))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.preview.setFixedHeight(7 * self.fontMetrics().height())
        self.problem = label(wrap=True)
        self.problem.setStyleSheet(f"background: {workspace.theme.colour('error').name()}; padding: 4px")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add = buttons.addButton("Add", QDialogButtonBox.ButtonRole.AcceptRole)
        self.add.setShortcut("Ctrl+Return")
        keys = self.add.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        described(self.add, "Add", f"Append this step to the lecture's file ({keys})")
        cancel = described(buttons.button(QDialogButtonBox.StandardButton.Cancel), "Cancel", "Add nothing")
        cancel.setAutoDefault(False)  # Return must never throw the words away
        buttons.accepted.connect(self._write)
        buttons.rejected.connect(self.reject)

        form = QFormLayout()
        form.addRow("Lecture", row(self.file, self.choose))
        for editor in (self.title, self.text, self.question, self.answer):
            form.addRow(editor.accessibleName(), editor)
        form.addRow("", label(_HINT, wrap=True, faint=True))
        form.addRow("Preview", self.preview)
        layout = column(self.problem, buttons, gap=8)
        layout.insertLayout(0, form)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.setMinimumWidth(640)
        self.add.setDefault(True)
        self.setTabOrder(self.answer, self.add)
        self.finished.connect(self._let_go)
        self.set_path(lecture or str(documents_folder() / "My lecture"))
        self.title.setFocus()

    def set_path(self, name: str) -> None:
        path = Path(name).absolute()
        if not (path.name.endswith(SUFFIX) or path.is_file()):
            path = path.with_name(path.name.removesuffix(".json").removesuffix(".lesson") + SUFFIX)
        self._path = path
        self.file.setText(f"{path.name}{'' if path.exists() else ' (new)'} in {path.parent}")
        self._changed()

    def _editor(self, name: str, tip: str, lines: int) -> QPlainTextEdit:
        editor = described(QPlainTextEdit(tabChangesFocus=True), name, tip)
        editor.setFixedHeight((lines + 1) * self.fontMetrics().height())
        editor.textChanged.connect(self._changed)
        return editor

    def _ask_for_file(self) -> None:
        chooser = QFileDialog(
            self, "Add to a lecture, or name a new one", str(self._path), "Lectures (*.json)"
        )
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)  # it is added to, never replaced
        chooser.setLabelText(QFileDialog.DialogLabel.Accept, "Choose")
        chooser.fileSelected.connect(self.set_path)
        chooser.open()

    def _step(self) -> Step:
        text, question, answer = (
            each.toPlainText().strip() for each in (self.text, self.question, self.answer)
        )
        pinned = tuple(each.experiment for each in self._pinned)
        return Step(self.title.text().strip(), text, question, answer, self._experiment, self._view, pinned)

    def _changed(self) -> None:
        self._workspace.jobs.cancel(_PREVIEW)
        try:
            step = self._step()
        except InputError as error:
            self._complain(error)
            self.add.setEnabled(False)
            return
        self.problem.hide()
        self.add.setEnabled(not self._workspace.jobs.busy(_WRITING))
        result, pinned = self._result, self._pinned
        if step.placeholders and result and result.complete:
            work = step_reader(step, result, pinned)
            self._workspace.jobs.start(_PREVIEW, Job(work, self._complain, self._show_preview))
        else:
            self._show_preview(FilledStep(step))

    def _show_preview(self, reading: FilledStep) -> None:
        self.preview.set_line(tuple(piece for line in reading.lines if line for piece in (*line, "\n")))

    def _write(self) -> None:
        path, step = self._path, self._step()
        self.add.setEnabled(False)
        self._workspace.jobs.start(_WRITING, Job(lambda: add_step(path, step), self._failed, self._written))

    def _written(self, lesson: Lesson) -> None:
        self._workspace.told.emit(f"Added step {len(lesson.steps)} to {self._path.name}.")
        self.added.emit(str(self._path))
        self.accept()

    def _failed(self, error: Exception) -> None:
        self._complain(error)
        self.add.setEnabled(True)

    def _complain(self, error: Exception) -> None:
        self.problem.setText(Failure.of(error).text)
        self.problem.show()

    def _let_go(self) -> None:
        for lane in (_PREVIEW, _WRITING):
            self._workspace.jobs.cancel(lane)
