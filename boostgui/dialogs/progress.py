"""A small window that follows a long job, and can stop it. The main window stays in use."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog

from boostgui.widgets.controls import label
from boostgui.window import Window
from boostgui.worker import Job

_STEPS = 1000


class JobProgress(QProgressDialog):
    def __init__(
        self, window: Window, lane: Hashable, work: Callable[[], Any], told: Callable[[Any], str]
    ) -> None:
        """`told` words the outcome of `work` for the user."""
        super().__init__("", "Stop", 0, _STEPS, window)
        self.setWindowTitle("boostgui")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAutoReset(False)
        self.setLabel(label("Preparing…"))
        self.setMinimumWidth(50 * self.fontMetrics().averageCharWidth())
        self._workspace, self._lane = window.workspace, lane
        for earlier in window.findChildren(JobProgress):
            if earlier is not self and earlier._lane == lane:
                earlier.end()
        job = Job(
            work, self.fail, lambda outcome: self._workspace.told.emit(told(outcome)), self.end, self.advance
        )
        self._workspace.jobs.start(lane, job)
        self.canceled.connect(self.end)
        window.closing.connect(self.end)

    def advance(self, doing: str, share: float | None) -> None:
        self.setLabelText(f"{doing}…")
        self.setValue(round(_STEPS * (share or 0)))

    def fail(self, error: Exception) -> None:
        self._workspace.report(error)
        self.end()

    def end(self) -> None:
        self._workspace.jobs.cancel(self._lane)
        self._lane = None
        self.hide()
        self.deleteLater()
