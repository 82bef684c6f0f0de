"""The Check my code dialog. It stays open beside the window, and beside the student's editor."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QFileDialog, QTextBrowser, QWidget

from boostgui.dialogs.check_findings import findings_html, paragraph, table_html
from boostgui.dialogs.check_roles import RoleFields
from boostgui.dialogs.check_session import CheckSession
from boostgui.widgets.controls import (
    ElidedLabel,
    ProgressBar,
    WholeNumber,
    column,
    described,
    label,
    push_button,
    row,
)
from boostgui.widgets.files import PYTHON_FILES, ask_for_file, documents_folder
from boostgui.workspace import Workspace
from core.check.own_run import GAP_NOTE

_FILES = "Code or results (*.py *.ipynb *.m *.csv *.tsv *.txt *.mat *.xlsx);;All files (*)"
_INTRODUCTION = (
    (
        "Python or MATLAB.",
        "Open a script, a notebook or a folder with your AdaBoost, as functions or classes of any name. The "
        "check finds the stump, the loop and the vote, and you can correct it. Any best stump is right, in "
        "either notation. Or save a template to start from.",
    ),
    (
        "Another language.",
        "Export the data as .mat from the File menu, and run your code on it. Then open your table of "
        "feature, threshold, sign, ε and α per round (CSV or .mat). It is checked against the data in the "
        "main window.",
    ),
)


class CheckDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check my code")
        self._workspace = workspace
        self.session = session = CheckSession(workspace)
        self._html = ""
        self.open_button = push_button("&Open…", "Choose your code, or your table of results", self._choose)
        self.open_folder = push_button("&Folder…", "Choose a folder with your code", self._choose_folder)
        self.roles = RoleFields(session.correct_role)
        self.check = push_button("Chec&k", "Read the file anew and check it", self._check)
        self.template = push_button(
            "Save &template…", "Write a Python file to start from", self._save_template
        )
        self.run = push_button(
            "&Run on this experiment",
            "Run your code on the main window's replicates, and draw its curves over the reference",
            lambda: self._check(then_run=True),
        )
        self.remove = push_button("Re&move curves", "Take your curves off the plot", session.remove_curves)
        self.stop = push_button("&Stop", "End your code's process", session.stop)
        self.copy = push_button("&Copy", "Copy the findings as text", self._copy)
        self.limit = WholeNumber(1, 100_000, self._set_limit)
        described(self.limit, "Time limit", "How long one call of your code may take on a small case")
        self.limit.setSuffix(" s")
        self.limit.display(int(session.seconds))
        self.headline = ElidedLabel()
        self.findings = described(QTextBrowser(), "Findings", "What the check found")
        self.findings.setTabChangesFocus(True)
        self.progress = ProgressBar()
        self.progress.setMaximumHeight(4)
        layout = column(
            row(
                self.open_button,
                self.open_folder,
                self.check,
                self.template,
                None,
                label("Time limit"),
                self.limit,
            ),
            label("No sandbox: code runs with your own rights. Open only files that you trust.", faint=True),
            self.roles,
            self.headline,
            self.findings,
            self.progress,
            row(
                self.run,
                self.remove,
                self.stop,
                None,
                self.copy,
                push_button("Close", "Close this dialog", self.close),
            ),
            gap=8,
        )
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(600, 640)
        session.changed.connect(self._refresh)
        workspace.theme_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, theme = self.session, self._workspace.theme
        self.headline.setText(session.headline)
        self.headline.setFont(theme.font(1.15, bold=True))
        self.check.setEnabled(session.path is not None)
        self.run.setEnabled(session.is_code and not session.doing)
        self.roles.setVisible(session.is_code)
        self.roles.display(session.roles_found, session.roles)
        self.remove.setEnabled(session.run is not None)
        self.stop.setEnabled(bool(session.doing))
        self.copy.setEnabled(bool(session.verdict.findings) and not (session.doing or session.remark))
        self.progress.setVisible(bool(session.doing))
        self.progress.display((session.run and session.run.progress) or None)
        if (html := self._contents()) != self._html:
            bar = self.findings.verticalScrollBar()
            place, self._html = bar.value(), html
            self.findings.setHtml(html)
            bar.setValue(place)

    def _contents(self) -> str:
        session = self.session
        parts = [paragraph(session.remark)] if session.remark else []
        if session.path is None:
            return "".join(parts + [paragraph(text, lead) for lead, text in _INTRODUCTION])
        run = session.run
        if run and run.history.finished and not session.doing:
            subject = f"{run.reference.task.dataset.name}, {run.reference.subject}"
            parts += [
                paragraph("", subject),
                table_html(run.comparison()),
                paragraph(f"{run.credit} {GAP_NOTE}"),
            ]
        return "".join([*parts, findings_html(session.verdict.findings, self._workspace.theme)])

    def _choose(self) -> None:
        if name := ask_for_file(self, "Check my code", beside=self.session.path, kinds=_FILES):
            self.session.check(Path(name))

    def _choose_folder(self) -> None:
        start = self.session.path.parent if self.session.path else documents_folder()
        if name := QFileDialog.getExistingDirectory(self, "Check my code", str(start)):
            self.session.check(Path(name))

    def _check(self, *, then_run: bool = False) -> None:
        if self.session.path:
            self.session.check(self.session.path, then_run=then_run)

    def _set_limit(self, seconds: int) -> None:
        self.session.seconds = seconds

    def _save_template(self) -> None:
        """It never replaces a file, which may be the student's work."""
        name, _ = QFileDialog.getSaveFileName(
            self,
            "Save a template",
            "my_adaboost.py",
            PYTHON_FILES,
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if name:
            self.session.start_from_template(Path(name))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.session.verdict.text())
        self._workspace.told.emit("Copied the findings.")
