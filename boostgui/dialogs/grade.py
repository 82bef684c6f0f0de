"""The Grade a class dialog: a row for each submission, and the findings of the one that is chosen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QHeaderView, QSplitter, QTextBrowser, QWidget

from boostgui.dialogs.check_findings import findings_html, paragraph
from boostgui.status import Failure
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
from boostgui.widgets.question import Question
from boostgui.widgets.table import Cells, TableView, copy_text
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base import wording
from core.base.table import ValueTable
from core.check.code import CASE_SECONDS
from core.grading.download import Download, read_download, refuse_feedback_in
from core.grading.feedback import MEANINGS, grades_table, tally, write_feedback
from core.grading.grades import NO_SANDBOX, Grade, grade_all

_COLUMNS = ("Submission", "Verdict", "Reason")
_TINTS = {"right": ("#00936b", 0.18), "partial": ("warning", 1.0), "wrong": ("error", 1.0)}
_INTRODUCTION = (
    "Open the folder that your course platform gave you, unpacked. Each file, folder or zip archive in it is "
    "one student's AdaBoost, in Python or MATLAB. The originals stay as they are."
)


class GradeDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Grade a class")
        self._workspace, self._folder, self._html = workspace, Path(), ""
        self.download = Download((), ())
        self.grades: dict[int, Grade] = {}
        self.open_button = push_button("&Open folder…", "Choose the folder of submissions", self._choose)
        self.start = push_button(
            "&Grade…", "Check those that have no verdict yet, or else all anew", self._ask
        )
        self.stop = push_button("&Stop", "End the students' code, and keep the verdicts so far", self._stop)
        self.save = push_button(
            "S&ave…", "Write the table as CSV, and a page of feedback for each", self._save
        )
        self.limit = WholeNumber(1, 100_000, lambda _: None)
        described(self.limit, "Time limit", "How long one call of a student's code may take")
        self.limit.setSuffix(" s")
        self.limit.display(int(CASE_SECONDS))
        self.question, self.headline, self.status = Question(workspace), ElidedLabel(), ElidedLabel()
        self.progress = ProgressBar()
        self.table = TableView(replace(workspace.theme, large=False), "Grades", "A row for each submission")
        self.table.copy_wanted.connect(partial(copy_text, workspace))
        self.table.selectionModel().currentRowChanged.connect(self._show_findings)
        self.findings = described(QTextBrowser(), "Findings", "What was found in the chosen submission")
        self.findings.setTabChangesFocus(True)
        self._lay_out(push_button("Close", "Also stops what is under way", self.reject))
        self.resize(min(1000, parent.width() - 40), min(700, parent.height() - 40))
        workspace.theme_changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self, close: QWidget) -> None:
        lines = self.fontMetrics().height()
        self.progress.setFixedSize(8 * lines, lines // 2)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(self.table)
        halves.addWidget(self.findings)
        halves.setSizes([1000, 900])
        top = row(
            self.open_button, self.start, self.stop, self.headline, label("Time limit"), self.limit, gap=8
        )
        top.setStretchFactor(self.headline, 1)
        bottom = row(self.progress, self.status, self.save, close, gap=8)
        bottom.setStretchFactor(self.status, 1)
        layout = column(top, self.question, halves, bottom, gap=8)
        layout.setStretchFactor(halves, 1)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)

    @property
    def busy(self) -> bool:
        return self._workspace.jobs.busy(self)

    def offer(self, folder: Path) -> None:
        """Nothing is run before the user agrees."""

        def listed(download: Download) -> None:
            self._folder, self.download, self.grades = folder, download, {}
            self.status.setText(download.note)

        self._run(Job(partial(read_download, folder), self._failed, listed, self._ask))

    def done(self, result: int) -> None:
        if self.busy:
            self._stop()
        super().done(result)

    def _choose(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self, "The folder of submissions", str(self._folder.parent)
        ):
            self.offer(Path(name))

    def _ask(self) -> None:
        every = range(len(self.download.submissions))
        due = [index for index in every if index not in self.grades] or list(every)
        self._refresh()
        self.question.ask(
            f"Run the code of {wording.plural(len(due), 'submission')} in {self._folder.name}? {NO_SANDBOX}",
            {"Run the code": partial(self._grade, due), "Cancel": self.question.hide},
        )

    def _grade(self, due: list[int]) -> None:
        def graded(item: tuple[int, Grade]) -> None:
            self.grades[due[item[0]]] = item[1]
            self._refresh()

        def finished() -> None:
            self.status.setText(self.download.note)
            self._refresh()

        self.grades = {index: grade for index, grade in self.grades.items() if index not in due}
        work = partial(grade_all, [self.download.submissions[index] for index in due], self.limit.value())
        self._run(Job(work, self._failed, graded, finished, self._progressed))

    def _stop(self) -> None:
        self._workspace.jobs.cancel(self)
        self.status.setText(f"Stopped, with {len(self.grades)} of {len(self.download.submissions)} graded.")
        self._refresh()

    def _save(self) -> None:
        grades, source = self._all_grades(), self._folder
        if name := QFileDialog.getExistingDirectory(
            self, "Where the folder of feedback goes", str(source.parent)
        ):
            folder = Path(name) / f"{source.name}-feedback"

            def work() -> str:
                refuse_feedback_in(source, folder)
                return write_feedback(grades, folder)

            def written(text: str) -> None:
                show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(str(folder)))
                self.status.clear()
                self.question.ask(text, {"Show the folder": show}, "paper")

            self._run(Job(work, self._failed, written, self._refresh))

    def _all_grades(self) -> list[Grade]:
        return [
            self.grades.get(index) or Grade.unchecked(each, "Grading was stopped before its turn.")
            for index, each in enumerate(self.download.submissions)
        ]

    def _run(self, job: Job) -> None:
        self.question.hide()
        self._workspace.jobs.start(self, job)
        self.progress.display(None)
        self._refresh()

    def _progressed(self, doing: str, share: float | None) -> None:
        self.status.setText(doing)
        self.progress.display(share)

    def _failed(self, error: Exception) -> None:
        self._refresh()
        problem = Failure.of(error)
        self._workspace.report(error) if problem.details else self.question.ask(problem.text, {}, "error")

    def _refresh(self) -> None:
        submissions, busy = self.download.submissions, self.busy
        for control in (self.open_button, self.limit):
            control.setEnabled(not busy)
        self.start.setEnabled(bool(submissions) and not busy)
        self.stop.setEnabled(busy)
        self.save.setEnabled(bool(self.grades) and not busy)
        self.progress.setVisible(busy)
        self.headline.setFont(replace(self._workspace.theme, large=False).font(bold=True))
        self.headline.setText(tally(list(self.grades.values())) if self.grades else "")
        self.table.setVisible(bool(submissions))
        first = not self.table.cells.columns
        self.table.show_cells(
            Cells(
                len(submissions),
                len(_COLUMNS),
                self._text,
                _COLUMNS.__getitem__,
                tint=self._tint,
                export=partial(_exported, self._all_grades()),
                words=(0, 2),
            )
        )
        if first:
            self.table.setColumnWidth(0, 16 * self.fontMetrics().height())
            self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
            self.table.horizontalHeader().setStretchLastSection(True)
        self._show_findings()

    def _text(self, index: int, at: int) -> str:
        handed_in, grade = self.download.submissions[index], self.grades.get(index)
        if at == 0:
            return handed_in.student or handed_in.name
        return "" if grade is None else (grade.assessment.verdict, grade.reason)[at - 1]

    def _tint(self, index: int, at: int) -> QColor | None:
        tint = at == 1 and _TINTS.get(self._text(index, at))
        return self._workspace.theme.colour(*tint) if tint else None

    def _show_findings(self) -> None:
        html = paragraph("Choose a row to see its findings." if self.download.submissions else _INTRODUCTION)
        if grade := self.grades.get(self.table.currentIndex().row()):
            found = grade.assessment
            html = paragraph(MEANINGS[found.verdict], f"{found.name}:")
            html += findings_html(found.findings, self._workspace.theme)
        if html != self._html:
            self._html = html
            self.findings.setHtml(html)


def _exported(grades: list[Grade], rows: list[int]) -> ValueTable:
    table = grades_table(grades)
    return ValueTable(table.columns, [table.rows[index] for index in rows])
