import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from boostgui.actions.presenting import Presenter
from boostgui.widgets.full_screen import FullScreen
from boostgui.widgets.throttle import Throttle


def test_the_presentation_ends_when_the_system_leaves_full_screen(gui):
    gui.press("F5")
    gui.window.windowHandle().setWindowStates(Qt.WindowState.WindowNoState)
    gui.until(lambda: not gui.window.isFullScreen())
    gui.settle()
    assert not gui.workspace.theme.large and not gui.workspace.view.hide_future
    assert gui.window.sidebar.isVisible() and gui.window.menuBar().isVisible()
    gui.press("F5")
    assert gui.window.isFullScreen() and gui.workspace.theme.large


def test_the_system_gets_time_for_each_change_of_state(gui, monkeypatch):
    window, presenter, asked = gui.window, gui.window.findChild(Presenter), []

    def note(name):
        real = getattr(window, name)
        monkeypatch.setattr(window, name, lambda *given: asked.append(name) or real(*given))

    for name in ("showFullScreen", "showNormal", "restoreGeometry"):
        note(name)
    pause = window.findChild(FullScreen).findChild(Throttle)
    pause.gap = 10**7

    def after_a_pause():
        assert pause.isActive()
        pause.start(0)
        gui.until(lambda: asked)
        QApplication.processEvents()
        return [asked.pop() for _ in asked[:]]

    presenter.enter()
    assert after_a_pause() == ["showFullScreen"]
    for _ in range(3):
        presenter.toggle()
        QApplication.processEvents()
    assert not asked and window.sidebar.isVisible()
    assert after_a_pause() == ["showNormal"]
    assert after_a_pause() == ["restoreGeometry"]


def test_closing_in_a_presentation_remembers_the_usual_window(gui):
    usual = gui.window.saveGeometry()
    gui.press("F5")
    gui.window.close()
    assert QSettings().value("geometry") == usual


@pytest.mark.parametrize("as_on_a_mac", [False, True])
def test_keys_pressed_in_a_dialog_stay_there(gui, as_on_a_mac):
    gui.press("F1")
    if as_on_a_mac:  # whose menu bar serves every window
        for action in gui.window.actions():
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
    dialog, view = gui.window.findChild(QDialog, "Keys"), gui.workspace.view
    dialog.activateWindow()
    gui.until(lambda: QApplication.activeWindow() is dialog)
    for keys in ("N", "Home", "Shift+Right", "F5", "Esc"):
        QTest.keySequence(dialog.focusWidget(), QKeySequence(keys))
        assert gui.workspace.view == view, keys
    assert not dialog.isVisible()
