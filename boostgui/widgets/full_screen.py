"""Taking a window to full screen and back, one step at a time.

Qt reports a new state at once, but the system gets there later, and loses what is asked of it meanwhile.
"""

import sys

from PySide6.QtCore import QByteArray, QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from boostgui.widgets.throttle import Throttle

# Qt has no signal for the end of a change, which macOS animates.
_CHANGE_MILLISECONDS = 1000 if sys.platform == "darwin" else 200


class FullScreen(QObject):
    ended = Signal()  # by the system, such as by the green button on a Mac

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._screen_name: str | None = None  # where it is wanted
        self._asked = False  # whether the system has been asked for that
        self._way_back: QByteArray | None = None
        self._throttle = Throttle(self, self._step, _CHANGE_MILLISECONDS)
        window.installEventFilter(self)

    @property
    def usual_geometry(self) -> QByteArray:
        return self._way_back or self._window.saveGeometry()

    def enter(self, screen_name: str) -> None:
        # A window that the user had made full screen stays so afterwards.
        if not self._window.isFullScreen():
            self._way_back = self.usual_geometry
        self._screen_name, self._asked = screen_name, False
        self._throttle.request()

    def leave(self) -> None:
        self._screen_name, self._asked = None, False
        self._throttle.request()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and self._asked:
            self._throttle.request()
        return False

    def _step(self) -> None:
        window = self._window
        if not window.isVisible():  # it has been closed
            return
        if self._asked:
            if not (window.isFullScreen() or window.isMinimized()):
                self.leave()
                self.ended.emit()
        elif self._screen_name is not None:
            self._step_in()
        elif self._way_back and window.isFullScreen():
            self._step_out()
        elif self._way_back:
            # Qt brings a window back into sight if its screen has gone.
            window.restoreGeometry(self._way_back)
            self._way_back = None

    def _step_in(self) -> None:
        window = self._window
        for screen in QGuiApplication.screens():
            if screen.name() == self._screen_name != window.screen().name():
                if window.isFullScreen():
                    self._step_out()
                    return
                self._way_back = self.usual_geometry
                window.showNormal()
                window.setScreen(screen)
                window.move(screen.geometry().topLeft())
        window.showFullScreen()
        self._asked = True

    def _step_out(self) -> None:
        self._window.showNormal()
        self._throttle.request()
