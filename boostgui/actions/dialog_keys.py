"""Keys pressed in a dialog stay there. On macOS, the window's menu bar would take them from any window."""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from boostgui.window import Window


def install(window: Window) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.focusChanged.connect(_KeyGuard(window).follow)


class _KeyGuard(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused and isinstance(focused.window(), QDialog):
            focused.window().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # "?" comes with Shift on most keyboards, and a Mac's arrows count as its keypad.
            loose = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
            pressed = event.keyCombination()
            bare = QKeyCombination(pressed.keyboardModifiers() & ~loose, pressed.key())
            for action in self._window.actions():
                if action.menuRole() != QAction.MenuRole.QuitRole and any(
                    QKeySequence(keys) in action.shortcuts() for keys in (pressed, bare)
                ):
                    event.accept()
                    return True
        return False
