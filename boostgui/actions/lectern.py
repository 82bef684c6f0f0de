"""Where and when the presenter's screen is shown. It never comes unasked where an audience may look."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from boostgui.actions.presenting import Presenter
from boostgui.widgets.full_screen import FullScreen, displays
from boostgui.window import Window

if TYPE_CHECKING:
    from boostgui.actions.lectern_feed import LecternFeed
    from boostgui.actions.lessons_player import Player


def install(window: Window) -> None:
    Lectern(window)


class Lectern(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        presenter, full_screen = window.findChild(Presenter), window.findChild(FullScreen)
        assert presenter and full_screen
        self._window, self._presenter, self._audience = window, presenter, full_screen
        self._player: Player | None = None
        self.feed: LecternFeed | None = None
        self._chosen = ""  # the lecturer's display, where that is not the main one
        self._dismissed = self._rehearsing = False
        tip = "Notes, the next screen and a clock: on a second display, or else in a window"
        window.action("View", "Presenter's scree&n", tip, self.toggle, "F6", checked=lambda: self.shown)
        window.lesson_started.connect(self._follow)
        window.closing.connect(self._end)
        full_screen.placed.connect(self._arrange)

    @property
    def shown(self) -> bool:
        return bool(self.feed and self.feed.screen.isVisible())

    def toggle(self) -> None:
        if self.shown:
            self._dismiss()
        elif not self._player:
            self._window.workspace.told.emit("The presenter's screen goes with a lesson. Start one first.")
        elif len(displays()) == 1:
            self._rehearsing = True
            self._arrange()
        else:
            self._dismissed, own = False, self._own_display()
            others = [each.name() for each in displays() if each.name() != own]
            self._presenter.enter(self._audience.display if self._audience.display in others else others[0])

    def _follow(self, player: "Player") -> None:
        self._player = player
        player.closed.connect(self._forget)
        self._arrange()

    def _forget(self) -> None:
        self._player = None
        if self.feed:
            self.feed.follow(None)
        # Another lesson may be about to take its place.
        QTimer.singleShot(0, self, self._arrange)

    def _own_display(self) -> str:
        names = [each.name() for each in displays()]
        return self._chosen if self._chosen in names else names[0]

    def _spare_display(self) -> str | None:
        own = self._own_display()
        return None if self._dismissed or self._audience.display in (None, own) else own

    def _arrange(self) -> None:
        spare = self._spare_display()
        self._rehearsing &= bool(self._player) and not spare
        if self._player and (spare or self._rehearsing):
            if not self.feed:
                self.feed = self._new_feed()
            self.feed.follow(self._player)
            self.feed.show_on(spare)
        elif self.feed:
            self.feed.screen.hide()

    def _new_feed(self) -> "LecternFeed":
        from boostgui.actions.lectern_feed import LecternFeed  # not needed for the first picture

        feed = LecternFeed(self._window, self)
        feed.screen.dismissed.connect(self._dismiss)
        feed.screen.swap_wanted.connect(self._swap)
        return feed

    def _swap(self) -> None:
        if (spare := self._spare_display()) and self._audience.display:
            self._chosen = self._audience.display
            self._presenter.enter(spare)

    def _dismiss(self) -> None:
        self._dismissed |= not self._rehearsing
        self._rehearsing = False
        self._arrange()

    def _end(self) -> None:
        self._player = None
        if self.feed:
            self.feed.end()
            self.feed = None
