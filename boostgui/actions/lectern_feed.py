"""Keeping the presenter's screen up to date. Its pictures wait for a pause, so they never slow the talk."""

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QImage

from boostgui.actions.lessons_player import Player
from boostgui.dialogs.presenter import PresenterScreen
from boostgui.views import on_stage
from boostgui.views.slides import Slide
from boostgui.widgets.full_screen import displays
from boostgui.widgets.throttle import Throttle
from boostgui.window import Window
from boostgui.workspace import Workspace
from core.analysis.moment import Moment

_PAUSE_MILLISECONDS = 400
_VIEWS_SIZE = QSize(900, 330)


class LecternFeed(QObject):
    def __init__(self, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self._player: Player | None = None
        # It has no parent, which would keep it on the window's display.
        self.screen = PresenterScreen(window.workspace)
        self.screen.addActions(window.actions())  # so that the clicker works whichever has the focus
        self._next = Workspace(self)  # holds the next screen's runs for its views
        self._slide: Slide | None = None
        self._drawn: tuple[Moment, ...] = ()
        self._at_rest = Throttle(self, self._take_pictures)
        workspace = window.workspace
        for signal in (workspace.picture_changed, workspace.theme_changed, workspace.status_changed):
            signal.connect(self._wait_for_pause)

    def follow(self, player: Player | None) -> None:
        if player and player is not self._player:
            player.changed.connect(self._display)
            self.screen.restart_clock()
        self._player = player

    def show_on(self, display: str | None) -> None:
        """None: as a window."""
        screen = self.screen
        screen.swap.setVisible(display is not None)
        target = next((each for each in displays() if each.name() == display), None)
        if target is None and (screen.isFullScreen() or not screen.isVisible()):
            screen.showNormal()
        elif target and not (screen.isVisible() and screen.isFullScreen() and screen.screen() is target):
            screen.hide()
            screen.setWindowState(Qt.WindowState.WindowNoState)
            screen.destroy()  # the system's window, which would go back to where it was
            screen.setScreen(target)
            screen.setGeometry(target.geometry())
            screen.showFullScreen()
        self._display()

    def end(self) -> None:
        self._player = None
        self._end_slide()
        self._next.jobs.shut_down()
        self.screen.hide()
        self.screen.deleteLater()

    def _display(self) -> None:
        if (player := self._player) and self.screen.isVisible():
            upcoming = player.upcoming
            self.screen.display(player.lesson, player.index, player.clicks, player.reading, upcoming)
            if not upcoming or upcoming.moments is not self._drawn:
                self._end_slide()
                self._drawn = ()
                self.screen.next_views.set_image(QImage())
            self._wait_for_pause()

    def _wait_for_pause(self) -> None:
        if self._player and self.screen.isVisible():
            self._at_rest.start(_PAUSE_MILLISECONDS)

    def _take_pictures(self) -> None:
        if not (self._player and self.screen.isVisible()):
            return
        if not self._window.updatesEnabled():
            self._wait_for_pause()
            return
        self.screen.now.set_image(self._window.grab().toImage())
        upcoming = self._player.upcoming
        if upcoming and upcoming.step.views and upcoming.moments and not self._drawn:
            self._drawn, step, own = upcoming.moments, upcoming.step, upcoming.moments[0]
            self._next.open(step.experiment, step.view, upcoming.moments)
            names = list(on_stage(step.view, own.result))
            self._slide = Slide(self._next, names, _VIEWS_SIZE, 1, pairs=True)
            # A view that fails will say why when its turn comes.
            self._slide.take(own, self._show_next, lambda _: self._end_slide())

    def _show_next(self, picture: QImage) -> None:
        self.screen.next_views.set_image(picture)
        self._end_slide()

    def _end_slide(self) -> None:
        if self._slide:
            self._slide.end()
            self._slide = None
