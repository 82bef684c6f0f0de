"""A read-only table whose cells are made on demand, and which copies to a spreadsheet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QFrame, QHeaderView, QStyle, QTableView

from boostgui.theme import Theme
from boostgui.widgets.controls import described, rich
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.table import ValueTable

_ROLE = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Cells:
    """Functions take a row and a column, or one of them."""

    rows: int = 0
    columns: int = 0
    text: Callable[[int, int], str] = lambda row, column: ""
    title: Callable[[int], str] = str
    tip: Callable[[int], str] = lambda column: ""
    tint: Callable[[int, int], QColor | None] = lambda row, column: None
    row_title: Callable[[int], str] | None = None
    export: Callable[[list[int]], ValueTable] | None = None  # the chosen rows, at full precision
    words: tuple[int, ...] = ()  # the columns that are aligned left


class _CellsModel(QAbstractTableModel):
    cells = Cells()

    def rowCount(self, parent: Any = None) -> int:
        return self.cells.rows

    def columnCount(self, parent: Any = None) -> int:
        return self.cells.columns

    def data(self, index: Any, role: int = _ROLE.DisplayRole) -> object:
        if role == _ROLE.DisplayRole:
            return self.cells.text(index.row(), index.column())
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> object:
        cells = self.cells
        if orientation == Qt.Orientation.Vertical:
            return cells.row_title(section) if role == _ROLE.DisplayRole and cells.row_title else None
        if section >= cells.columns:
            return None
        if role == _ROLE.TextAlignmentRole and section in cells.words:
            return _LEFT
        if role == _ROLE.ToolTipRole:
            return rich(cells.tip(section) or cells.title(section))
        return cells.title(section) if role == _ROLE.DisplayRole else None


class _CellPainter(QAbstractItemDelegate):
    """Qt's own asks the model seven questions for each cell, which takes several times as long."""

    def __init__(self, model: _CellsModel, theme: Theme) -> None:
        super().__init__(model)
        self._model, self._ink, self._chosen = model, theme.colour("ink"), theme.colour("accent", 0.25)

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        cells, place, box = self._model.cells, (index.row(), index.column()), option.rect
        if tint := cells.tint(*place):
            painter.fillRect(box, tint)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, self._chosen)
        painter.setPen(self._ink)
        align = Qt.AlignmentFlag.AlignCenter
        if index.column() in cells.words:
            align, box = _LEFT, box.adjusted(6, 0, 0, 0)
        text = option.fontMetrics.elidedText(cells.text(*place), Qt.TextElideMode.ElideRight, box.width() - 4)
        painter.drawText(box, align, text)

    def sizeHint(self, option: Any, index: Any) -> QSize:
        return QSize()


class TableView(QTableView):
    copy_wanted = Signal(object)  # a function that makes the text, for `copy_text`

    def __init__(self, theme: Theme, name: str, tip: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setFont(theme.font())  # a desktop may give tables a font of their own, which is not inherited
        self.setTabKeyNavigation(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(name)
        described(self.horizontalHeader(), name, tip)
        self.setToolTip(rich(tip))
        self._model = _CellsModel(self)
        self._in_sight = -1, -1
        self.setModel(self._model)
        self.setItemDelegate(_CellPainter(self._model, theme))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFont(theme.font())
            header.setHighlightSections(False)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(8)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + theme.px(4))
        palette = theme.palette()
        palette.setColor(palette.ColorRole.Highlight, theme.colour("paper", 0))
        self.setPalette(palette)

    @property
    def cells(self) -> Cells:
        return self._model.cells

    def show_cells(self, cells: Cells) -> None:
        """Rows and columns come and go at the end, so that the scroll position and selection stay."""
        model, old, root = self._model, self._model.cells, QModelIndex()
        if cells.columns != old.columns:
            model.beginResetModel()
            model.cells = cells
            model.endResetModel()
        elif cells.rows > old.rows:
            model.beginInsertRows(root, old.rows, cells.rows - 1)
            model.cells = cells
            model.endInsertRows()
        elif cells.rows < old.rows:
            model.beginRemoveRows(root, cells.rows, old.rows - 1)
            model.cells = cells
            model.endRemoveRows()
        model.cells = cells
        self.verticalHeader().setVisible(cells.row_title is not None)
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def keep_in_sight(self, row: int, column: int) -> None:
        """Also after a change of size, since a new view is drawn before it is laid out."""
        self._in_sight = row, column
        self.scrollTo(self._model.index(row, column))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.keep_in_sight(*self._in_sight)

    def copy(self) -> None:
        """With one row or none selected, the whole table."""
        if export := self.cells.export:
            chosen = sorted(index.row() for index in self.selectionModel().selectedRows())
            rows, point = (
                chosen if len(chosen) > 1 else list(range(self.cells.rows)),
                self.locale().decimalPoint(),
            )
            self.copy_wanted.emit(lambda: export(rows).delimited("\t", point))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.copy() if event.matches(QKeySequence.StandardKey.Copy) else super().keyPressEvent(event)


def copy_text(workspace: Workspace, text_of: Callable[[], str]) -> None:
    """A long table takes a while, so a worker writes it out."""

    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        workspace.told.emit("Copied. Paste it into a spreadsheet.")

    workspace.jobs.start(copy_text, Job(text_of, workspace.report, copy))
