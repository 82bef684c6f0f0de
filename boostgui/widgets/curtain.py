"""Keeping the old picture on screen until the new one is whole."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from boostgui.widgets.throttle import Throttle

_POLL_MILLISECONDS = 5
_MOST_SECONDS = 0.5  # after that, half a picture is better than a key that seems dead
_LEVELS = 4  # of layouts, each of which learns of a change from the one within


class Curtain(QObject):
    lifted = Signal()

    def __init__(self, window: QWidget, ready: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._window, self._ready, self._due = window, ready, 0.0
        self._throttle = Throttle(self, self._look, _POLL_MILLISECONDS)

    def lower(self) -> None:
        if self._window.updatesEnabled():
            self._due = time.monotonic() + _MOST_SECONDS
            self._window.setUpdatesEnabled(False)
            self._throttle.request()

    def lift(self) -> None:
        self._throttle.stop()
        self._window.setUpdatesEnabled(True)
        # Qt drops a request to paint that was waiting as the curtain fell, and would never send another.
        QApplication.postEvent(self._window, QEvent(QEvent.Type.UpdateRequest))
        self.lifted.emit()

    def _look(self) -> None:
        for _ in range(_LEVELS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self._ready() or time.monotonic() > self._due:
            self.lift()
        else:
            self._throttle.request()
