"""Working the window as a user does."""

import time
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from boostgui.widgets.throttle import Throttle
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.view_state import ViewState


def turn_wheel(widget, place, notches):
    still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(widget, QWheelEvent(place, place, QPoint(), QPoint(0, 120 * notches), *still))


class Driver:
    def __init__(self, window, qtbot=None):
        self.window, self.workspace, self.qtbot = window, window.workspace, qtbot

    def until(self, condition, seconds=120):
        # QTest.qWait would keep the GIL from the workers.
        due = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if condition():
                return
            assert time.monotonic() < due, "the window did not get there"
            time.sleep(0.002)

    def settle(self):
        """Wait until every job has ended and every view is drawn."""
        for _ in range(2):
            self.until(self._at_rest)

    def _at_rest(self):
        if not self.workspace.jobs.idle:
            return False
        waiting = [each for each in self.window.findChildren(Throttle) if each.isActive()]
        for each in waiting:
            each.start(0)
        return not waiting and all(each.settled for each in self.window.stage.panes)

    def open(self, experiment, **view):
        """`experiment` may be a built-in name."""
        if isinstance(experiment, str):
            experiment = Experiment(DataSource(experiment))
        self.workspace.open(experiment, replace(ViewState(), **view))
        self.settle()

    def show(self, name):
        """The pane that shows this view, enlarged."""
        self.workspace.set_view(enlarged=name)
        self.settle()
        return self.window.stage.left

    def choose(self, box, text):
        index = box.findText(text)
        assert index >= 0, text
        box.setCurrentIndex(index)
        self.settle()

    def type_in(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, str(text))
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.window.stage.setFocus()
        self.settle()

    def click(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window, QKeySequence(key))
            self.settle()

    def action(self, text):
        (found,) = [
            action for action in self.window.actions() if action.iconText().rstrip("…") == text.rstrip("…")
        ]
        return found

    def trigger(self, text):
        self.action(text).trigger()
        self.settle()

    def stroke(self, plot, *points):
        """Press at the first point, in the plot's units, drag over the others, and let go."""
        first, *rest = [plot.mapFromScene(plot.box.mapViewToScene(QPointF(*point))) for point in points]
        QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=first)
        for place in rest:
            QTest.mouseMove(plot.viewport(), place)
        QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=(rest or [first])[-1])
        self.settle()
