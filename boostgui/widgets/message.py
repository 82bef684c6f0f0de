"""A problem, shown inline next to its cause."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QSizePolicy

from boostgui.status import Problem
from boostgui.widgets.controls import button, label, row
from boostgui.workspace import Workspace
from core import wording

_MOST_CHARACTERS = 900


class Message(QFrame):
    def __init__(self, workspace: Workspace, *places: str) -> None:
        super().__init__()
        self.setAccessibleName("Problem")
        self.hide()
        self._workspace, self._places = workspace, places
        self._shown: Problem | None = None
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.copy = button("Copy details", "Copy what a bug report needs", self._copy)
        close = button("×", "Dismiss this message", lambda: workspace.report(None))
        close.setAccessibleName("Dismiss")
        layout = row(self.text, self.copy, close, gap=2)
        layout.setStretch(0, 1)
        layout.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        layout.setContentsMargins(8, 4, 2, 4)
        self.setLayout(layout)
        workspace.status_changed.connect(self._refresh)
        workspace.theme_changed.connect(self._paint)

    def set_places(self, *places: str) -> None:
        self._places = places
        self._refresh()

    def _refresh(self) -> None:
        problem = self._workspace.problem
        problem = problem if problem and problem.place in self._places else None
        if problem is not self._shown:
            self._shown = problem
            if problem:
                self.text.setText(wording.shorten(problem.text, _MOST_CHARACTERS))
                self.copy.setVisible(bool(problem.details))
                self._paint()
            self.setVisible(problem is not None)

    def _paint(self) -> None:
        colour = self._workspace.theme.colour("error").name()
        self.setStyleSheet(f"Message {{ background: {colour}; border-radius: 4px; }}")

    def _copy(self) -> None:
        if self._shown:
            QGuiApplication.clipboard().setText(self._shown.details)
            self._workspace.told.emit("Copied the details.")
