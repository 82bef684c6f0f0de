"""Presentation mode, and light or dark."""

import sys
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QApplication

from boostgui.theme import Theme
from boostgui.widgets.controls import menu_text
from boostgui.widgets.full_screen import FullScreen
from boostgui.widgets.message import Message
from boostgui.widgets.throttle import Throttle
from boostgui.window import Window

_APPEARANCES = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}


def install(window: Window) -> None:
    Presenter(window)


def present(window: Window) -> None:
    presenter = window.findChild(Presenter)
    assert presenter
    presenter.enter()


class Presenter(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._appearance = str(QSettings().value("appearance", "system"))
        self._dark_slides = False
        self._screen_name = ""
        self.presenting = False
        self._hid_future = False  # before the presentation
        self._full_screen = FullScreen(window)
        self._full_screen.ended.connect(self.leave)
        # The panels that would show a problem are out of sight.
        self._message = Message(window.workspace)
        window.banners.addWidget(self._message)

        # On a Mac, F5 belongs to the system; Qt maps Ctrl to ⌘.
        keys = ("Ctrl+Shift+F", "F5") if sys.platform == "darwin" else ("F5", "Shift+F5")
        tip = "Full screen with large type; Esc leaves it"
        window.action("View", "&Present", tip, self.toggle, *keys, checked=lambda: self.presenting)
        self._screens = window.submenu("View", "Present &on")
        self._screens.aboutToShow.connect(self._list_screens)
        escape = QAction("Leave the presentation, or stop the run", window)
        escape.setShortcut("Esc")
        escape.triggered.connect(self._escape)
        window.addAction(escape)
        colours = window.submenu("View", "&Colours")
        for name, title in _APPEARANCES.items():
            choose, chosen = partial(self.set_appearance, name), partial(self._appears, name)
            window.action(colours, title, "The window's colours", choose, checked=chosen)
        window.action(colours, "Swap light and dark", "Also while presenting", self._swap, "D")

        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.styleHints().colorSchemeChanged.connect(self._apply_theme)
        window.closing.connect(self.leave)
        window.rescaled.connect(Throttle(self, self._apply_theme).request)
        self._apply_theme()

    def toggle(self) -> None:
        self.leave() if self.presenting else self.enter()

    def enter(self, screen_name: str = "") -> None:
        if not self.presenting:
            self.presenting, self._hid_future = True, self._workspace.view.hide_future
            self._show_sidebar_and_menus(False)
            self._workspace.set_view(hide_future=True)
        self._screen_name = screen_name or self._screen_name or self._window.screen().name()
        self._full_screen.enter(self._screen_name)
        self._window.stage.setFocus()

    def leave(self) -> None:
        if self.presenting:
            self.presenting = False
            self._full_screen.leave()
            self._show_sidebar_and_menus(True)
            self._workspace.set_view(hide_future=self._hid_future)

    def set_appearance(self, name: str) -> None:
        self._appearance = name
        QSettings().setValue("appearance", name)
        self._apply_theme()

    def _appears(self, name: str) -> bool:
        return self._appearance == name

    def _swap(self) -> None:
        if self.presenting:
            self._dark_slides = not self._dark_slides
            self._apply_theme()
        else:
            self.set_appearance("light" if self._workspace.theme.dark else "dark")

    def _apply_theme(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._appearance == "system" else self._appearance == "dark"
        dark = self._dark_slides if self.presenting else dark
        window = self._window
        theme = Theme(dark, self.presenting, window.devicePixelRatioF())
        if self.presenting:
            # A screen that stands upright gets the type that its width allows.
            theme = replace(theme, height=min(window.height(), window.width() * 4 // 5))
        if theme.palette() != QApplication.palette():
            QApplication.setPalette(theme.palette())
        self._workspace.set_theme(theme)

    def _show_sidebar_and_menus(self, shown: bool) -> None:
        self._window.sidebar.setVisible(shown)
        self._window.menuBar().setVisible(shown)
        self._message.set_places(*() if shown else ("data", "boosting", "evaluation", "rivals", "run"))
        self._apply_theme()

    def _escape(self) -> None:
        if self.presenting:
            self.leave()
        elif self._workspace.jobs.busy("run"):
            self._workspace.stop()
        else:
            self._workspace.set_view(enlarged=None, selection=None, node=None)
            self._window.stage.setFocus()

    def _list_screens(self) -> None:
        self._screens.clear()
        for screen in QGuiApplication.screens():
            size = screen.size()
            text = f"{screen.model() or screen.name() or 'Screen'} ({size.width()} × {size.height()})"
            self._screens.addAction(menu_text(text), partial(self.enter, screen.name()))
