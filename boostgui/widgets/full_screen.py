"""Taking a window to full screen and back, one step at a time.

Qt reports a new state at once, but the system gets there later, and loses what is asked of it meanwhile.
"""

import sys

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from boostgui.widgets.throttle import Throttle

# Qt has no signal for the end of a change, which macOS animates.
_CHANGE_MILLISECONDS = 1000 if sys.platform == "darwin" else 200


def displays() -> list[QScreen]:
    """The main one comes first. One that mirrors another does not count."""
    by_corner: dict[QPoint, QScreen] = {}
    for each in QGuiApplication.screens():
        by_corner.setdefault(each.geometry().topLeft(), each)
    return list(by_corner.values())


class FullScreen(QObject):
    """While its display is unplugged, the window fills another. It goes back when one is plugged in."""

    ended = Signal()  # by the system, such as by the green button on a Mac
    placed = Signal()  # `display` may have changed

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._screen_name: str | None = None  # where it is wanted
        self._asked = False  # whether the system has been asked for that
        self._way_back: QByteArray | None = None
        self._throttle = Throttle(self, self._step, _CHANGE_MILLISECONDS)
        self._displaced = False  # by the system, which may leave it at the size of a display that has gone
        self.display: str | None = None  # the one that it fills
        window.installEventFilter(self)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        app.screenAdded.connect(self._plugged_in)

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
        self._screen_name, self._asked, self._displaced = None, False, False
        self._throttle.request()
        self._place(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange and self._asked:
            self._throttle.request()
        return False

    def _unplugged(self, display: QScreen) -> None:
        if display.name() == self.display:
            self._asked, self._displaced = False, True
            self._throttle.request()
            self._place(None)
        else:
            self._place(self.display)

    def _plugged_in(self, display: QScreen) -> None:
        if self._screen_name is not None:
            # A projector may come back under another name.
            known = any(each.name() == self._screen_name for each in displays())
            self._screen_name, self._asked = self._screen_name if known else display.name(), False
            self._throttle.request()

    def _place(self, display: str | None) -> None:
        self.display = display
        self.placed.emit()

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
        named = {each.name(): each for each in displays()}
        target = named.get(self._screen_name or "") or named.get(window.screen().name()) or displays()[0]
        if self._displaced or target.name() != window.screen().name():
            if window.isFullScreen():
                self._step_out()
                return
            self._way_back = self.usual_geometry
            window.showNormal()
            window.setScreen(target)
            window.move(target.geometry().topLeft())
        window.showFullScreen()
        self._asked, self._displaced = True, False
        self._place(target.name())

    def _step_out(self) -> None:
        self._window.showNormal()
        self._throttle.request()
