"""The import dialog's list of classes, with their counts and their sides."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from boostgui.dialogs.import_session import ImportSession
from boostgui.widgets.controls import described
from core.base import wording

_FIRST_SIDE = 2
_STATES = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)


class ClassList(QTableWidget):
    def __init__(self, session: ImportSession) -> None:
        super().__init__(0, 4)
        self._session = session
        self._counts: dict[str, int] = {}
        described(
            self, "Classes", "Tick the classes for −1 and +1. A side without a tick takes all the rest."
        )
        self.setHorizontalHeaderLabels(["Class", "Rows", "−1", "+1"])
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemChanged.connect(self._ticked)

    def refresh(self) -> None:
        found = self._session.found
        counts = found.dataset.class_counts() if found and found.dataset else {}
        with QSignalBlocker(self):
            if counts != self._counts:
                self._fill(counts)
            for side, names in enumerate(self._sides()):
                for line, name in enumerate(counts):
                    if box := self.item(line, _FIRST_SIDE + side):
                        box.setCheckState(_STATES[name in names])

    def _fill(self, counts: dict[str, int]) -> None:
        self._counts = counts
        self.setRowCount(len(counts))
        for line, (name, count) in enumerate(counts.items()):
            items = [QTableWidgetItem(text) for text in (wording.shorten(name, 60), f"{count:,}", "", "")]
            items[1].setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for index, item in enumerate(items):
                self.setItem(line, index, item)

    def _sides(self) -> tuple[tuple[str, ...], ...]:
        """Two classes have their sides without being told."""
        sides = self._session.sides
        return tuple((name,) for name in self._counts) if len(self._counts) == 2 and not any(sides) else sides

    def _ticked(self, box: QTableWidgetItem) -> None:
        name, side = list(self._counts)[box.row()], box.column() - _FIRST_SIDE
        if len(self._counts) == 2:
            other = next(each for each in self._counts if each != name)
            is_negative = (side == 0) == (box.checkState() == Qt.CheckState.Checked)
            self._session.set_sides(*(((name,), (other,)) if is_negative else ((other,), (name,))))
            return
        sides = [tuple(each for each in names if each != name) for names in self._sides()]
        if box.checkState() == Qt.CheckState.Checked:
            sides[side] += (name,)
        self._session.set_sides(*sides)
