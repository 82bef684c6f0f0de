"""A model, and its predictions for the file that is dropped on it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from boostgui.status import Failure
from boostgui.widgets.controls import (
    ElidedLabel,
    ProgressBar,
    column,
    described,
    label,
    paragraph,
    push_button,
    row,
)
from boostgui.widgets.files import ask_for_file, ask_where_to_save
from boostgui.widgets.table import Cells, TableView, copy_text
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base import wording
from core.base.errors import InputError
from core.base.files import refuse_overwriting
from core.base.remedies import without_remedies
from core.base.table import ValueTable, readable
from core.data.cells import listed
from core.data.read_settings import Layout
from core.prediction.matching import WrongCell
from core.prediction.new_rows import read_new_rows
from core.prediction.output import PredictionTable, why_unexplained
from core.prediction.predictor import Predictor

_SHOWN_ROWS, _MEASURED_ROWS = 1000, 50


class PredictionsDialog(QDialog):
    """It keeps the model that it was opened with. `make` runs on a worker."""

    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        make: Callable[[], Predictor],
        file: Path | None,
        layout: Layout,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Predict")
        self.setAcceptDrops(True)
        self._workspace, self._make, self._file, self._layout = workspace, make, file, layout
        self._theme = theme = replace(workspace.theme, large=False)
        self.predictor: Predictor | None = None
        self.predictions: PredictionTable | None = None
        self.heading, self.problem, self.status = paragraph(), paragraph(), ElidedLabel()
        self.heading.setStyleSheet("font-weight: bold")
        self.problem.setStyleSheet(
            f"QLabel {{ background: {theme.colour('error').name()}; border-radius: 4px; padding: 6px; }}"
        )
        self.invitation = label(wrap=True, faint=True)
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table = TableView(theme, "Predictions", "The model's columns, and then the file's own")
        self.table.copy_wanted.connect(partial(copy_text, workspace))
        self.notes = described(QPlainTextEdit(readOnly=True), "Notes", "What was found in the file")
        self.notes.setTabChangesFocus(True)
        self.missing = QLineEdit(placeholderText="More spellings of a missing value, with commas between")
        described(self.missing, "Missing values", "Beyond the training file's").editingFinished.connect(
            self._retry
        )
        self.sheet = described(QComboBox(), "Sheet", "The sheet or variable with the rows to predict")
        self.sheet.textActivated.connect(lambda part: self.use(self._file, Layout(part=part)))
        self.explain = described(
            QCheckBox("Explain each row"), "Explain", "Add each column's effect on the score"
        )
        self.explain.toggled.connect(lambda: self._start())
        self.progress = ProgressBar()
        self.choose_button = push_button("Choose a file…", "Or drop one here", self._choose)
        self.save_button = push_button("Save as CSV…", "Every row, with its own columns", self._save)
        self._lay_out(push_button("Close", "Also stops what is under way", self.reject))
        self.resize(min(1000, parent.width() - 40), min(600, parent.height() - 40))
        self._start()

    def _lay_out(self, close: QWidget) -> None:
        lines = self.fontMetrics().height()
        self.notes.setFixedHeight(5 * lines)
        self.progress.setFixedSize(8 * lines, lines // 2)
        buttons = row(
            self.progress,
            self.status,
            self.sheet,
            self.explain,
            self.choose_button,
            self.save_button,
            close,
            gap=8,
        )
        buttons.setStretch(1, 1)
        layout = column(
            self.heading, self.problem, self.missing, self.invitation, self.table, self.notes, buttons, gap=8
        )
        layout.setStretchFactor(self.invitation, 1)
        layout.setStretchFactor(self.table, 1)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        for each in (self.missing, self.sheet, self.explain):
            each.hide()

    def use(self, file: Path | None, layout: Layout | None = None) -> None:
        self._file, self._layout = file, layout or Layout()
        self._start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accepted(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if file := self._accepted(event):
            QTimer.singleShot(0, self, partial(self.use, file))

    def done(self, result: int) -> None:
        self._workspace.jobs.cancel(self)
        super().done(result)

    def _accepted(self, event: QDropEvent) -> Path | None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file would be deleted
            event.accept()
        return next(iter(files), None)

    def _choose(self) -> None:
        if name := ask_for_file(self, "The rows to predict", beside=self._file):
            self.use(Path(name))

    def _retry(self) -> None:
        if self.missing.isModified():
            self.missing.setModified(False)
            self._start()

    def _start(self) -> None:
        known, make, file, layout = self.predictor, self._make, self._file, self._layout
        explain, missing = (
            self.explain.isChecked(),
            list(filter(None, map(str.strip, self.missing.text().split(",")))),
        )

        def work() -> Iterator[Predictor | tuple[PredictionTable, ValueTable]]:
            yield (predictor := known or make())
            if file:
                predictor = predictor.with_missing(missing)
                predictions = PredictionTable(
                    predictor, read_new_rows(predictor, file, layout), explain=explain
                )
                yield predictions, next(predictions.blocks(_SHOWN_ROWS))

        self.predictions = None
        self._run(work, self._receive)

    def _run(self, work: Callable[[], object], receive: Callable[..., None]) -> None:
        self._workspace.jobs.start(self, Job(work, self._failed, receive, self._refresh, self._progressed))
        self._refresh()
        self._progressed("Preparing", None)

    def _receive(self, item: Predictor | tuple[PredictionTable, ValueTable]) -> None:
        if isinstance(item, Predictor):
            self.predictor = item
            self.heading.setText(wording.shorten(str(item), 200))
            needed = listed(list(item.model.encoder.columns))
            self.invitation.setText(
                f"Drop a file here to predict its rows.\n\nIt needs, in any order: {needed}."
            )
            self.explain.setVisible(not why_unexplained(item))
            return
        self.predictions, shown = item
        table = self.predictions.rows.table
        self._show(shown, len(self.predictions.own))
        first, *rest = self.predictions.notes
        self.notes.setPlainText(without_remedies("\n".join([*rest, first])))
        self.sheet.clear()
        self.sheet.addItems(table.parts)
        self.sheet.setCurrentText(table.layout.part or "")
        self.sheet.setVisible(len(table.parts) > 1)
        part = f"the first {len(shown.rows):,} of " * (len(shown.rows) < table.rows)
        self.status.setText(f"{table.name}: {part}{wording.plural(table.rows, 'row')}")

    def _show(self, shown: ValueTable, own: int) -> None:
        """The answer comes first here, where the file's columns would push it out of sight."""
        order = [*range(own, len(shown.columns)), *range(own)]
        tint = self._theme.colour("accent", 0.08)
        cells = Cells(
            len(shown.rows),
            len(order),
            lambda row, at: readable(shown.rows[row][order[at]]),
            lambda at: shown.columns[order[at]],
            tint=lambda _, at: tint if order[at] >= own else None,
            row_title=lambda row: str(row + 1),
            export=lambda rows: ValueTable(shown.columns, [shown.rows[row] for row in rows]),
        )
        self.table.show_cells(cells)
        metrics = self.table.fontMetrics()
        for at in range(min(cells.columns, 200)):
            texts = [
                cells.title(at),
                *(cells.text(row, at) for row in range(min(cells.rows, _MEASURED_ROWS))),
            ]
            width = metrics.horizontalAdvance(max(texts, key=len)[:30]) + 2 * metrics.height()
            self.table.setColumnWidth(at, width)

    def _save(self) -> None:
        predictions, file = self.predictions, self._file
        if predictions and file and (path := ask_where_to_save(self, f"{file.stem}-predictions.csv")):

            def work() -> str:
                refuse_overwriting(path, file)
                predictions.write(path)
                return f"Saved {wording.plural(predictions.rows.table.rows, 'prediction')} to {path}."

            self._run(work, self.status.setText)

    def _progressed(self, doing: str, share: float | None) -> None:
        self.status.setText(f"{doing}…")
        self.progress.display(share)

    def _failed(self, error: Exception) -> None:
        self._refresh()
        self.status.setText("")
        if isinstance(error, InputError):
            error = type(error)(without_remedies(str(error)))  # they name the import dialog's controls
        else:
            self._workspace.report(error)
        self.problem.setText(wording.shorten(Failure.of(error).text, 600))
        self.problem.show()
        if isinstance(error, WrongCell):
            self.missing.show()

    def _refresh(self) -> None:
        busy, has_rows = self._workspace.jobs.busy(self), self.predictions is not None
        self.problem.hide()
        self.progress.setVisible(busy)
        self.invitation.setVisible(not has_rows)
        self.table.setVisible(has_rows)
        self.notes.setVisible(has_rows)
        self.save_button.setEnabled(has_rows and not busy)
        if not (busy or has_rows):
            self.status.setText("")
