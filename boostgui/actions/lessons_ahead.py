"""The screens on either side of the one shown, computed before the clicker asks for them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from boostgui.widgets.formula import set_formulas
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.lessons.lesson import Step
from core.lessons.reading import FilledStep, step_reader


class ReadAhead(QObject):
    arrived = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._lane = workspace, object()
        self._readings: dict[Step, FilledStep] = {}
        self._wanted: list[Step] = []

    def reading(self, step: Step) -> FilledStep:
        """Without moments and numbers, unless they are ready."""
        return self._readings.get(step) or FilledStep(step)

    def surround(self, shown: FilledStep, neighbours: Sequence[Step]) -> None:
        """These are what `go_on` computes in turn. All others are forgotten."""
        kept = {step: each for step, each in self._readings.items() if step in neighbours}
        self._readings = kept | {shown.step: shown}
        self._wanted = [step for step in neighbours if step not in self._readings]

    def stop(self) -> None:
        self._workspace.jobs.cancel(self._lane)

    def go_on(self) -> None:
        self.stop()
        if self._wanted:
            known = [moment.result for each in self._readings.values() for moment in each.moments]
            work = partial(_typeset, step_reader(self._wanted.pop(0), known=known))
            # A screen that fails will say why when its turn comes.
            self._workspace.jobs.start(self._lane, Job(work, lambda _: self.go_on(), self._receive))

    def _receive(self, reading: FilledStep) -> None:
        self._readings[reading.step] = reading
        self.go_on()
        self.arrived.emit()


def _typeset(read: Callable[[], FilledStep]) -> FilledStep:
    """Its formulas are then in the cache."""
    reading = read()
    for text in reading.step.all_texts:
        set_formulas(reading.line(text))
    return reading
