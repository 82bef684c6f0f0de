"""Remembering the window's size and splitters."""

from functools import partial

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter

from boostgui.widgets.full_screen import FullScreen
from boostgui.window import Window

_USUAL_SIZE = (1500, 920)


def install(window: Window) -> None:
    settings = QSettings()
    geometry = settings.value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        room = window.screen().availableSize()
        window.resize(min(_USUAL_SIZE[0], room.width()), min(_USUAL_SIZE[1], room.height() - 30))
    for splitter in _splitters(window):
        if isinstance(state := settings.value(splitter.objectName()), QByteArray):
            splitter.restoreState(state)
    window.closing.connect(partial(_remember, window))


def _splitters(window: Window) -> list[QSplitter]:
    return [window.stage, window.stage.upper]


def _remember(window: Window) -> None:
    settings = QSettings()
    full_screen = window.findChild(FullScreen)
    assert full_screen
    settings.setValue("geometry", full_screen.usual_geometry)
    stage = window.stage
    for splitter in _splitters(window):
        widened = splitter is stage.upper and stage.twin.isVisibleTo(stage)  # for two runs side by side
        if all(splitter.sizes()) and not widened:
            settings.setValue(splitter.objectName(), splitter.saveState())
