"""The report dialog: contents and comments beside a preview, and the folder to write to."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from boostgui.dialogs.report_form import ReportForm
from boostgui.dialogs.report_preview import ReportPreview
from boostgui.dialogs.report_session import ReportSession
from boostgui.status import Failure
from boostgui.widgets.controls import ProgressBar, column, described, label, push_button, row
from boostgui.widgets.file_questions import FileQuestions
from boostgui.widgets.files import SAVED_EXPERIMENTS, ask_for_file, documents_folder
from boostgui.workspace import Workspace
from core.saving.report_folder import PDF_NAME, ReportExists
from core.saving.saved import EXPERIMENT_FILE

_FORM_CHARACTERS = 52
_PREVIEW_PPI = 130


class ReportDialog(QDialog):
    def __init__(self, workspace: Workspace, session: ReportSession, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self.session = workspace, session
        session.preview_ppi = _PREVIEW_PPI * min(self.devicePixelRatioF(), 1.5)
        self.form = ReportForm(session, self._add_saved)
        self.form.setFixedWidth(max(360, _FORM_CHARACTERS * self.fontMetrics().averageCharWidth()))
        self.preview = ReportPreview()
        self.question = FileQuestions(workspace)
        self.progress = ProgressBar()
        self.progress.setFixedHeight(4)
        self.folder = described(
            QLineEdit(), "Folder", "The folder for report.pdf, the figures and the tables"
        )
        self.stop = push_button("Sto&p", "Stop computing the report", session.stop)
        self.save = push_button(
            "&Save report", "Write report.pdf, and each figure and table, to the folder", self._save
        )
        self.save.setDefault(True)
        caption = label("&Folder")
        caption.setBuddy(self.folder)
        browse = push_button("&Browse…", "Choose where the report's folder goes", self._browse)
        close = push_button("Close", "Close this dialog; your comments stay", self.close)
        layout = column(
            row(self.form, column(self.preview, self.progress, gap=0), gap=12),
            self.question,
            row(caption, self.folder, browse, self.stop, self.save, close),
            gap=8,
        )
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(parent.size().boundedTo(self.screen().availableSize()) * 0.92)
        self.form.looked_at.connect(self._reveal)
        session.outline_changed.connect(self._outline_changed)
        session.pages_changed.connect(self._show_pages)
        session.status_changed.connect(self._show_status)
        session.failed.connect(self._failed)
        session.written.connect(self._written)
        self.finished.connect(self._finish)
        self._outline_changed()
        self._show_status()
        self.form.author.setFocus()

    def _finish(self) -> None:
        self._workspace.jobs.cancel(self.question)
        self.session.end()

    def _outline_changed(self) -> None:
        self.question.hide()
        if not self.folder.isModified():
            self._propose(Path(str(QSettings().value("report/folder", str(documents_folder())))))

    def _propose(self, parent: Path) -> None:
        self.folder.setText(str(parent / self.session.outline.folder_name))

    def _browse(self) -> None:
        start = str(Path(self.folder.text()).parent)
        if name := QFileDialog.getExistingDirectory(self, "Where to put the report's folder", start):
            self._propose(Path(name))
            self.folder.setModified(True)

    def _add_saved(self) -> None:
        if name := ask_for_file(self, "Add an experiment", kinds=SAVED_EXPERIMENTS):
            self.question.open_file(Path(name), EXPERIMENT_FILE.read, self.session.add)

    def _save(self, overwrite: bool = False) -> None:
        self.question.hide()
        if name := self.folder.text().strip():
            # Path's own expanduser raises where ~name is no user.
            self.session.write(Path(os.path.expanduser(name)).absolute(), overwrite)  # noqa: PTH111
        else:
            self.question.ask("Name a folder for the report.", {}, "error")

    def _failed(self, error: Exception) -> None:
        problem = Failure.of(error)
        if problem.details:
            self._workspace.report(error)
        if isinstance(error, ReportExists):
            text = f"{error} Replace that report, or name another folder?"
            self.question.ask(text, {"Replace it": partial(self._save, True), "Cancel": self.folder.setFocus})
        else:
            self.question.ask(problem.text, {}, "error")

    def _written(self) -> None:
        folder = self.session.folder
        QSettings().setValue("report/folder", str(folder.parent))
        places = {"Open the PDF": folder / PDF_NAME, "Show the folder": folder}
        answers = {
            name: partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(path)))
            for name, path in places.items()
        }
        self.question.ask(f"Saved {PDF_NAME}, its figures and its tables in {folder}.", answers, "paper")

    def _show_pages(self) -> None:
        self.preview.set_pages(self.session.pages.pictures if self.session.pages else ())

    def _reveal(self, exhibit: int) -> None:
        if (pages := self.session.pages) and exhibit < len(pages.places):
            self.preview.reveal(*(pages.places[exhibit] if exhibit >= 0 else (1, 0.0)))

    def _show_status(self) -> None:
        session = self.session
        doing, share, chosen = session.doing, session.share, bool(session.outline.chosen)
        self.progress.display(share if doing else 0)
        self.stop.setEnabled(bool(doing))
        self.save.setEnabled(chosen)
        at_rest = "No preview. Save report tries again." if chosen else "Tick what the report should hold."
        self.preview.set_note(f"{doing}…" if doing else at_rest)
