"""A lecture on a laptop and a projector. Qt learns its displays as it starts, so this is a program."""

import json
import sys
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QSettings
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from boostgui.actions.lectern import Lectern
from boostgui.actions.lessons_player import start
from boostgui.actions.presenting import Presenter
from boostgui.app import application, make_window
from core.lessons.lesson import Lesson, Step
from core.saving.document import Opened
from tests.gui.driver import Driver

DISPLAYS = [
    {"name": "laptop", "x": 0, "width": 1366, "height": 768},
    {"name": "projector", "x": 1366, "width": 1024, "height": 768},
]


def main():
    Path("displays.json").write_text(json.dumps({"screens": DISPLAYS}))
    QApplication(["boostgui", "-platform", "offscreen:configfile=displays.json"])
    app, faults = application(), []
    sys.excepthook = lambda *fault: faults.append(sys.__excepthook__(*fault))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(Path.cwd()))
    gui = Driver(window := make_window())
    try:
        window.show()
        lecture(app, gui, window)
    finally:
        window.close()
    assert not faults


def lecture(app, gui, window):
    laptop, projector = app.screens()
    lectern, presenter = window.findChild(Lectern), window.findChild(Presenter)
    lesson = Lesson("L", steps=(Step(points=("a", "b")), Step()))
    player = start(window, Opened(lesson, {}), [], Path("l.lesson.json"))

    def filled():
        gui.settle()
        shown = [window, *([lectern.feed.screen] if lectern.shown else [])]
        return [each.isFullScreen() and each.screen().name() for each in shown]

    presenter.enter("laptop")
    assert filled() == ["laptop"]  # the audience is not shown the notes
    presenter.enter("projector")
    assert filled() == ["projector", "laptop"]
    notes = lectern.feed.screen
    for clicks, focused in enumerate((notes, window), 1):
        focused.activateWindow()
        gui.until(focused.isActiveWindow)
        QTest.keySequence(focused, QKeySequence("PgDown"))
        assert player.clicks == clicks

    gui.workspace.go_to(3)
    before = gui.workspace.view, notes.started
    with mock.patch.object(QGuiApplication, "screens", lambda: [laptop]):
        app.screenRemoved.emit(projector)
        assert filled() == ["laptop"]
    app.screenAdded.emit(projector)
    assert filled() == ["projector", "laptop"]
    assert (gui.workspace.view, notes.started) == before and player.clicks == 2

    notes.swap.click()
    assert filled() == ["laptop", "projector"]
    presenter.leave()
    assert filled() == [False]
    lectern.toggle()
    assert filled() == ["laptop", "projector"]


if __name__ == "__main__":
    main()
