"""The screens on either side of the one shown, computed before the clicker asks for them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from boostgui.widgets.screen_text import ScreenText
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.lessons.lesson import Step
from core.lessons.reading import FilledStep, step_reader


class ReadAhead(QObject):
    arrived = Signal()

    def __init__(self, workspace: Workspace, panel: QWidget) -> None:
        super().__init__(panel)
        self._workspace, self._lane = workspace, object()
        self._readings: dict[Step, FilledStep] = {}
        self._wanted: list[Step] = []
        self._following: Step | None = None
        # It is never shown: the formulas that it sets are then in the cache.
        self._words = ScreenText(workspace, workspace.theme)
        self._words.setParent(panel)
        self._words.hide()
        workspace.theme_changed.connect(self._restyle)

    def reading(self, step: Step) -> FilledStep:
        """Without moments and numbers, unless they are ready."""
        return self._readings.get(step) or FilledStep(step)

    def surround(self, shown: FilledStep, neighbours: Sequence[Step]) -> None:
        """Compute these in turn, and forget all others."""
        kept = {step: each for step, each in self._readings.items() if step in neighbours}
        self._readings = kept | {shown.step: shown}
        self._wanted = [step for step in neighbours if step not in self._readings]
        self._following = neighbours[0] if neighbours else None
        self._go_on()

    def stop(self) -> None:
        self._workspace.jobs.cancel(self._lane)

    def _go_on(self) -> None:
        self.stop()
        if self._following in self._readings:
            self._words.show_reading(self._readings[self._following])
        if self._wanted:
            known = [moment.result for each in self._readings.values() for moment in each.moments]
            work = step_reader(self._wanted.pop(0), known=known)
            # A screen that fails will say why when its turn comes.
            self._workspace.jobs.start(self._lane, Job(work, lambda _: self._go_on(), self._receive))

    def _receive(self, reading: FilledStep) -> None:
        self._readings[reading.step] = reading
        self._go_on()
        self.arrived.emit()

    def _restyle(self) -> None:
        self._words.set_theme(self._workspace.theme)
