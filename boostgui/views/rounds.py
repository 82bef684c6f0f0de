"""The table of rounds."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QResizeEvent

from boostgui.views.base import View
from boostgui.widgets.controls import button, column
from boostgui.widgets.table import Cells, TableView, copy_text
from core.analysis.moment import Moment
from core.reports.rounds import RoundColumn, round_columns, rounds_table
from core.rules.parts import CHOICE

_MEASURED_ROWS = 16


class Rounds(View):
    is_text = True

    def build(self) -> None:
        self.table = TableView(self.theme, "Rounds", "Click a row to go to its round")
        self.table.selectionModel().currentRowChanged.connect(self._go_to)
        self.table.clicked.connect(self._go_to)
        self.table.copy_wanted.connect(partial(copy_text, self.workspace))
        self.controls = [
            button("Copy", "Copy the table, or the selected rows, for a spreadsheet", self.table.copy)
        ]
        self.setLayout(column(self.table))
        self._widths: list[int] = []
        self._drawing = False
        self._followed: object = None

    def draw(self, moment: Moment) -> str:
        fit, notation = moment.fit, moment.notation
        columns = self.computed(
            "columns", (fit, bool(fit.rounds), notation), lambda: round_columns(fit, notation)
        )
        current = self.theme.colour("accent", 0.16)
        cells = Cells(
            moment.horizon(CHOICE),
            len(columns),
            lambda row, at: _text(moment, columns[at], row),
            lambda at: columns[at].title,
            lambda at: columns[at].explanation,
            lambda row, at: current if row == moment.t - 1 else None,
            export=lambda rows: rounds_table(fit, notation, rows),
        )
        self._drawing = True
        self.table.show_cells(cells)
        self._drawing = False
        measured = min(cells.rows, _MEASURED_ROWS), moment.view.exact, moment.view.hide_future and moment.step
        self.computed("widths", (columns, measured), self._measure)
        place = fit, moment.view.round, cells.rows and moment.view.hide_future and moment.chosen
        if place != self._followed:
            self._followed = place
            # While the cursor only follows the run's end, the first rounds are the ones to read.
            row = 0 if moment.view.round is None else max(0, moment.chosen - 1)
            self.table.keep_in_sight(row, self.table.columnAt(0))
        return fit.name

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stretch()

    def _measure(self) -> None:
        cells, width = self.table.cells, self.fontMetrics().horizontalAdvance
        rows = [*range(cells.rows)[:_MEASURED_ROWS], *range(cells.rows)[-1:]]  # ∏Z is longest in the last
        self._widths = [
            min(
                self.theme.px(260),
                max(width(cells.title(at)), *(width(cells.text(row, at)) for row in rows), 0),
            )
            + self.theme.px(16)
            for at in range(cells.columns)
        ]
        self._stretch()

    def _stretch(self) -> None:
        spare = self.width() - self.table.verticalScrollBar().sizeHint().width() - sum(self._widths)
        for at, width in enumerate(self._widths):
            self.table.setColumnWidth(at, width + max(0, spare) // len(self._widths))

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid() and not self._drawing:
            self.workspace.go_to(index.row() + 1)


def _text(moment: Moment, column: RoundColumn, row: int) -> str:
    if row >= moment.horizon(column.step):
        return ""
    if column.key == "round" and moment.fit.rounds[row].placed:
        return f"{row + 1} by hand"
    return column.written(moment, row)
