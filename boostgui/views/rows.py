"""A table of the rows, the worst predicted first."""

from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QColor

from boostgui.views.base import View, needs_rounds
from boostgui.views.held_out import held_out
from boostgui.widgets.controls import button, column
from boostgui.widgets.table import Cells, TableView, copy_text
from core.analysis.moment import Moment
from core.analysis.rows import RowTable, row_table
from core.base.numeric import Ints
from core.base.palette import CURVES

_QUICK_ROWS = 5000
_MOST_FITTED, _WIDEST = 60, 26  # columns, and characters


class RowsView(View):
    is_text = shows_replicates = True

    def build(self) -> None:
        self.table = TableView(
            self.theme, "Rows", "Click a heading to sort, or a row to select it everywhere"
        )
        self.table.clicked.connect(self._select)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.copy_wanted.connect(partial(copy_text, self.workspace))
        self.controls = [button("Copy", "Copy the table for a spreadsheet", self.table.copy)]
        self.order: Ints = np.zeros(0, np.int64)
        self._sorted: tuple[int | None, bool] = None, False  # by which column, and whether descending
        self._titles: list[str] = []
        self._selection: int | None = None
        self.setLayout(column(self.table))

    def draw(self, moment: Moment) -> str:
        fit, t = moment.fit, moment.voted
        needs_rounds(moment, t)
        held, slow = held_out(self, moment), len(fit.y) > _QUICK_ROWS
        key = fit, t, moment.reweighted, moment.notation, held
        rows = self.computed("rows", key, partial(row_table, moment, held), slow=slow)
        titles = [each.title for each in rows.columns]
        if fresh := titles != self._titles:
            self._titles, self._sorted = titles, (None, False)
        self.order = self.computed("order", (rows, self._sorted), partial(rows.order, *self._sorted))
        self.table.show_cells(self._cells(rows, moment.selection))
        if fresh:
            self._fit_columns()
        if moment.selection not in (None, self._selection):
            self.table.keep_in_sight(int((self.order == moment.selection).argmax()), 0)
        self._selection = moment.selection
        return f"{rows.summary}; {held.whose if held else f'{fit.name}, after round {t:,}'}"

    def _cells(self, rows: RowTable, selection: int | None) -> Cells:
        order, (by, descending) = self.order, self._sorted
        values = lru_cache(_MOST_FITTED)(lambda at: rows.columns[at].values())

        def tint(line: int, _: int) -> QColor | None:
            point = order[line]
            if point == selection:
                return self.theme.colour("accent", 0.22)
            depth = 0.07 * rows.wrong[point] + 0.11 * rows.doubtful[point]
            return self.theme.colour(CURVES["test"].colour, depth) if depth else None

        return Cells(
            len(order),
            len(rows.columns),
            lambda line, at: rows.columns[at].text(float(values(at)[order[line]])),
            lambda at: rows.columns[at].title + (" ▼" if descending else " ▲") * (at == by),
            lambda at: rows.columns[at].about,
            tint,
            export=lambda lines: rows.exported(order[lines]),
        )

    def _fit_columns(self) -> None:
        cells, advance = self.table.cells, self.fontMetrics().horizontalAdvance
        for at in range(min(cells.columns, _MOST_FITTED)):
            texts = [cells.text(line, at) for line in range(min(cells.rows, 30))]
            texts += [f"{cells.title(at)} ▲", "label in doubt" * (cells.title(at) == "verdict")]
            self.table.setColumnWidth(at, max(advance(text[:_WIDEST]) for text in texts) + self.theme.px(14))

    def _sort(self, column: int) -> None:
        """Rising, then falling, then the worst first again."""
        by, descending = self._sorted
        self._sorted = (column, False) if by != column else (None, False) if descending else (column, True)
        self.table.clearSelection()
        self.table.scrollToTop()
        self.answered.emit()

    def _select(self, index: QModelIndex) -> None:
        self._selection = int(self.order[index.row()])
        self.workspace.set_view(selection=self._selection)
