"""The editor's list of screens."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget

from boostgui.widgets.controls import described
from core.base.wording import shorten
from core.lessons.lesson import Step


class ScreenList(QListWidget):
    dragged = Signal(int)  # the place of the selected screen now

    def __init__(self) -> None:
        super().__init__()
        described(self, "Screens", "Drag a screen to move it")
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.model().rowsMoved.connect(self._dropped)

    def display(self, steps: Sequence[Step], index: int) -> None:
        with QSignalBlocker(self):
            while self.count() > len(steps):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(steps) - self.count()))
            for place, step in enumerate(steps):
                self.item(place).setText(f"{place + 1}.  {_caption(step)}")
            self.setCurrentRow(index)

    def _dropped(self, _: QModelIndex, start: int, end: int, __: QModelIndex, before: int) -> None:
        self.dragged.emit(before - (before > start))


def _caption(step: Step) -> str:
    words = step.title or step.text or next(iter(step.points), step.question)
    kind = "Untitled" if step.views else "Picture" if step.picture else "Text"
    return "(unfinished)  " * bool(step.drafts) + (shorten(words, 80) or kind)
