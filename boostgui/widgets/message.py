"""A problem, shown inline next to its cause."""

from PySide6.QtGui import QGuiApplication

from boostgui.status import Failure
from boostgui.widgets.banner import Banner
from boostgui.widgets.controls import button
from boostgui.workspace import Workspace


class Message(Banner):
    def __init__(self, workspace: Workspace, *places: str) -> None:
        super().__init__(workspace, "Problem", lambda: workspace.report(None))
        self._places = places
        self._shown: Failure | None = None
        self.copy = button("Copy details", "Copy what a bug report needs", self._copy)
        self._buttons.addWidget(self.copy)
        workspace.status_changed.connect(self._refresh)

    def set_places(self, *places: str) -> None:
        self._places = places
        self._refresh()

    def _refresh(self) -> None:
        problem = self._workspace.problem
        problem = problem if problem and problem.place in self._places else None
        if problem is not self._shown:
            self._shown = problem
            if problem:
                self.copy.setVisible(bool(problem.details))
                self._say(problem.text, "error")
            else:
                self.hide()

    def _copy(self) -> None:
        if self._shown:
            QGuiApplication.clipboard().setText(self._shown.details)
            self._workspace.told.emit("Copied the details.")
