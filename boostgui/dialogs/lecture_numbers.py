"""Choosing one of a screen's numbers by what it means, with its value in sight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from boostgui.status import Failure
from boostgui.widgets.controls import Choice, WholeNumber, column, described, label, push_button, row
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.base.validate import MAX_ROUNDS
from core.lessons.offer import Offered, numbers_offered

_OPTIONS = {
    "row": "For a row's weight, residual or score",
    "node": "Of the round's tree, counted level by level from the left. The root is 1.",
    "rank": "1 is the largest importance or effect",
}


class NumberPicker(QDialog):
    chosen = Signal(str)

    def __init__(self, workspace: Workspace, moments: Sequence[Moment], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Insert a number")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._moments, self._lane = workspace, moments, object()
        self._options = {"row": 1}
        self.search = described(QLineEdit(placeholderText="Search"), "Search")
        self.search.textChanged.connect(self._filter)
        self.round = described(WholeNumber(0, MAX_ROUNDS, partial(self._set, "round")), "Round")
        self.round.setSpecialValueText("the screen's")
        settings = row(label("Round"), self.round)
        for option, tip in _OPTIONS.items():
            settings.addWidget(label(option.capitalize()))
            settings.addWidget(described(WholeNumber(1, MAX_ROUNDS, partial(self._set, option)), option, tip))
        self.run = described(Choice(partial(self._set, "pinned")), "Run")
        self.run.offer(
            (place, f"pinned run {place}" if place else "this run") for place in range(len(moments))
        )
        self.run.setEnabled(len(moments) > 1)
        self.numbers = described(QTreeWidget(), "Numbers")
        self.numbers.setRootIsDecorated(False)
        self.numbers.setToolTip("")
        self.numbers.setHeaderLabels(["Meaning", "Value", "Written as"])
        self.numbers.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.numbers.itemActivated.connect(self._insert)
        self.problem = label(wrap=True)
        self.insert = push_button("Insert", "It follows the screen's run from then on", self._insert)
        self.insert.setDefault(True)
        settings.addWidget(self.run)
        settings.addStretch(1)
        buttons = row(self.problem, None, push_button("Cancel", "Insert nothing", self.reject), self.insert)
        self.setLayout(layout := column(self.search, self.numbers, settings, buttons, gap=8))
        layout.setContentsMargins(12, 12, 12, 12)
        self.resize(780, 520)
        lane = self._lane
        self.destroyed.connect(lambda: workspace.jobs.cancel(lane))
        self.search.setFocus()
        self._list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.numbers.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _set(self, option: str, value: int) -> None:
        self._options[option] = value
        self._list()

    def _list(self) -> None:
        self.numbers.clear()
        work = partial(numbers_offered, self._moments, dict(self._options))
        self._workspace.jobs.start(self._lane, Job(work, self._failed, self._add))

    def _add(self, number: Offered) -> None:
        self.numbers.addTopLevelItem(QTreeWidgetItem([number.meaning, number.value, str(number.placeholder)]))
        self._filter()

    def _failed(self, error: Exception) -> None:
        self.problem.setText(Failure.of(error).text)

    def _filter(self) -> None:
        words, items = (
            self.search.text().lower().split(),
            self.numbers.findItems("", Qt.MatchFlag.MatchContains),
        )
        for item in items:
            item.setHidden(not all(word in f"{item.text(0)} {item.text(2)}".lower() for word in words))
        shown = [item for item in items if not item.isHidden()]
        if shown and self.numbers.currentItem() not in shown:
            self.numbers.setCurrentItem(shown[0])
        self.insert.setEnabled(bool(shown))

    def _insert(self) -> None:
        if self.isVisible() and (item := self.numbers.currentItem()) and not item.isHidden():
            self.chosen.emit(item.text(2))
            self.accept()
