"""Drawing the next screen out of sight, so that what its views must work out is there when it is shown."""

from collections.abc import Iterator

from PySide6.QtCore import QObject

from boostgui.views import on_stage
from boostgui.views.pane import Pane
from boostgui.views.slides import Slide
from boostgui.widgets.throttle import Throttle
from boostgui.window import Window
from boostgui.workspace import Workspace
from core.lessons.reading import FilledStep

_POLL_MILLISECONDS = 40


class Rehearsal(QObject):
    def __init__(self, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._window, self._backstage = window, Workspace(self)
        self._reading: FilledStep | None = None
        self._slide: Slide | None = None
        self._steps: Iterator[None] = iter(())
        self._throttle = Throttle(self, self._step, _POLL_MILLISECONDS)
        window.closing.connect(self.close)

    def begin(self, reading: FilledStep | None) -> None:
        if reading is self._reading or not (reading and reading.moments and reading.step.views):
            return
        self._end()
        step, own = reading.step, reading.moments[0]
        self._backstage.open(step.experiment, step.view, reading.moments)
        names = list(on_stage(step.view, own.result))
        self._reading, self._slide = (
            reading,
            Slide(self._backstage, names, self._window.stage.size(), 1, pairs=True),
        )
        self._steps = self._slide.draw(own)
        self._throttle.request()

    def hand_over(self, reading: FilledStep) -> None:
        """To the window's views, which have just been set to this screen."""
        if self._slide and reading is self._reading:
            rehearsed = {(each.name, each.of_pinned): each for each in self._slide.findChildren(Pane)}
            for pane in self._window.stage.shown():
                if understudy := rehearsed.get((pane.name, pane.of_pinned)):
                    pane.view.borrow(understudy.view)
        self._end()

    def close(self) -> None:
        self._end()
        self._backstage.jobs.shut_down()

    def _step(self) -> None:
        try:
            next(self._steps)
        except Exception:  # its end; or a fault, which the view will report when its turn comes
            return
        self._throttle.request()

    def _end(self) -> None:
        if self._slide:
            self._slide.end()
        self._reading, self._slide, self._steps = None, None, iter(())
