"""Run and Stop, with progress, and a word on the result shown."""

from PySide6.QtWidgets import QPushButton, QWidget

import core.fast
from boostgui.widgets.controls import ProgressBar, column, described, label, row
from boostgui.widgets.message import Message
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from boostgui.workspace import Workspace


def duration(seconds: float) -> str:
    if seconds < 9.95:
        return f"{seconds:.{2 if seconds < 1 else 1}f} s"
    return f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:,.0f} min"


class RunPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.run = described(QPushButton("Run", default=True), "Run", "Run the experiment")
        self.run.clicked.connect(workspace.run)
        self.stop = described(QPushButton("Stop"), "Stop", "Stop, and keep what is finished (Esc)")
        self.stop.clicked.connect(workspace.stop)
        self.progress = ProgressBar()
        self.progress.setFixedHeight(6)
        self.state = label(wrap=True, faint=True)
        self.message = Message(workspace, "run")
        layout = column(self.message, row(self.run, self.stop), self.progress, self.state)
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)
        self._doing: str | None = None
        self._throttle = Throttle(self, self._refresh, TEXT_GAP_MILLISECONDS)
        workspace.status_changed.connect(self._follow)

    def _follow(self) -> None:
        """Mere progress can wait: each new value of the bar repaints the window on the spot."""
        if self._doing and self._doing == self._workspace.status.doing:
            self._throttle.request()
        else:
            self._refresh()

    def _refresh(self) -> None:
        status = self._workspace.status
        self._doing = status.doing
        self.stop.setEnabled(bool(status.doing))
        self.progress.display(status.share or 0)
        self.state.setText(self._state())

    def _state(self) -> str:
        workspace = self._workspace
        status, result = workspace.status, workspace.result
        if status.doing:
            left = "" if status.seconds_left is None else f", {duration(status.seconds_left)} left"
            return f"{status.doing}…" if status.share is None else f"{status.doing}: {status.share:.0%}{left}"
        if result is None:
            return "Nothing to show."
        if workspace.out_of_date:
            return "The result shown is out of date." + ("" if workspace.problem else " Press Run.")
        if not result.complete:
            return "Stopped: the result is partial." if result.fit.rounds else "Press Run to boost."
        done = "Done." if status.seconds_taken is None else f"Done in {duration(status.seconds_taken)}."
        return " ".join(dict.fromkeys(filter(None, [done, *result.notes, core.fast.note()])))
