"""The import dialog: a preview of the table, and every guess, open to change."""

from dataclasses import replace
from pathlib import PurePath

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QSizePolicy, QWidget

from boostgui.dialogs.import_answers import Answers
from boostgui.dialogs.import_classes import ClassList
from boostgui.dialogs.import_preview import ImportPreview
from boostgui.dialogs.import_session import ImportSession
from boostgui.dialogs.import_settings import SettingsPanel
from boostgui.status import with_controls
from boostgui.widgets.controls import ElidedLabel, ProgressBar, column, described, paragraph, row
from boostgui.workspace import Workspace
from core.base import wording
from core.base.errors import InputError
from core.data.source import PASTED, DataSource

_BUTTON = QDialogButtonBox.StandardButton


class ImportDialog(QDialog):
    """The window keeps its data until Open is pressed."""

    def __init__(self, workspace: Workspace, source: DataSource, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(
            f"Import {'the pasted table' if source.name == PASTED else PurePath(source.name).name}"
        )
        self._theme = theme = replace(workspace.theme, large=False)
        self.session = session = ImportSession(workspace, source, self)
        self.preview = ImportPreview(session, theme)
        self.classes = ClassList(session)
        self.notes = described(QPlainTextEdit(readOnly=True), "Assumptions", "What was assumed in reading")
        self.notes.setTabChangesFocus(True)
        self.settings = SettingsPanel(session, theme)
        self.problem = paragraph()
        self.problem.setAccessibleName("Problem")
        self.answers = Answers(session)
        self.status = ElidedLabel()
        self.progress = ProgressBar()
        self._buttons = QDialogButtonBox(_BUTTON.Open | _BUTTON.Cancel)
        self.open_button = described(self._buttons.button(_BUTTON.Open), "Open", "Boost this data")
        self.cancel_button = described(
            self._buttons.button(_BUTTON.Cancel), "Cancel", "Stop reading, and keep the data in the window"
        )
        for each in (self.open_button, self.cancel_button):
            each.setIcon(QIcon())
        self._lay_out()
        self.resize(min(1060, parent.width() - 40), min(620, parent.height() - 40))
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        session.changed.connect(self._refresh)
        session.progressed.connect(self._show_progress)
        session.start()

    def _lay_out(self) -> None:
        lines = self.fontMetrics().height()
        for widget in (self.classes, self.notes):
            widget.setFixedHeight(9 * lines)
        self.classes.setFixedWidth(18 * lines)
        self.settings.setFixedWidth(19 * lines)
        self.progress.setFixedSize(10 * lines, lines // 2)
        self._buttons.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        main = column(self.problem, self.answers, self.preview, row(self.classes, self.notes, gap=8), gap=8)
        main.setStretch(2, 1)
        layout = column(
            row(self.settings, main, gap=16), row(self.progress, self.status, self._buttons, gap=8), gap=10
        )
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    def accept(self) -> None:
        if self.open_button.isEnabled():
            self.session.hand_over()
            super().accept()

    def done(self, result: int) -> None:
        self.session.cancel()
        super().done(result)

    def _refresh(self) -> None:
        session = self.session
        self.progress.setVisible(session.busy)
        self.settings.refresh()
        if session.busy:
            self._show_progress("Reading", None)
            self.open_button.setEnabled(False)
            return
        self.preview.refresh()
        self.classes.refresh()
        self.classes.setVisible(session.source.read.target is None)
        self.answers.refresh()
        problem = session.problem
        try:
            self.status.setText(self._summary())
        except InputError as error:
            self.status.setText("")
            problem = str(error)
        self._show_problem(problem)
        self.notes.setPlainText(with_controls("\n".join(session.found.notes if session.found else ())))
        self.open_button.setEnabled(problem is None)
        self.open_button.setDefault(True)

    def _summary(self) -> str:
        dataset, groups = self.session.dataset, self.session.groups()
        if dataset is None:
            return ""
        counts, features = dataset.class_counts(), wording.plural(len(dataset.features), "feature")
        features += f", {wording.plural(len(dataset.test.codes), 'test row')}" if dataset.test else ""
        if dataset.target:
            return f"{features}. {wording.shorten(dataset.target)} is a number to predict."
        if len(groups) != 2:
            return f"{features}. All {len(groups)} classes, each on its own; tick classes to set two sides."
        rows = (wording.plural(sum(counts[name] for name in group), "row") for group in groups)
        sides = (
            f"{sign}: {wording.shorten(', '.join(group))} ({size})"
            for sign, group, size in zip(("−1", "+1"), groups, rows, strict=True)
        )
        return f"{features}.   {'   '.join(sides)}"

    def _show_problem(self, problem: str | None) -> None:
        found = self.session.found
        is_question = bool(found and found.roles and found.roles.question)
        if problem and is_question:
            problem = problem.partition(" Candidates: ")[0]  # each has its button
        # A warning must not be lost among the notes.
        warning = next((note for note in found.notes if note.startswith("Warning")), None) if found else None
        if found and found.roles and found.roles.doubt:
            others = [
                note for note in found.notes if note.startswith("Warning") and note != found.roles.doubt
            ]
            guess = found.table.names[found.roles.candidates[0]]
            question = f"Which column is the label? {wording.shorten(guess)} is only a guess."
            warning = "\n".join([*others[:1], question])
        colour = self._theme.colour("error" if problem and not is_question else "warning").name()
        self.problem.setStyleSheet(f"QLabel {{ background: {colour}; border-radius: 4px; padding: 6px; }}")
        self.problem.setText(wording.shorten(with_controls(problem or warning or ""), 420))
        self.problem.setVisible(bool(problem or warning))

    def _show_progress(self, doing: str, share: float | None) -> None:
        self.status.setText(f"{doing}…")
        self.progress.display(share)
