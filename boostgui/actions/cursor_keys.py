"""Moving the round cursor from the keyboard or a presenter's clicker."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QPushButton, QToolButton

from boostgui.window import Window


def install(window: Window) -> None:
    bar, add = window.cursor_bar, partial(window.action, "Round")
    add("Step &on", "The next of a round's four steps", partial(_step, window, 1), "Right")
    add("Step &back", "The step before", partial(_step, window, -1), "Left")
    add("Clicker: on", "The next step, or a lesson's next screen", partial(_click, window, 1), "PgDown")
    add("Clicker: back", "The step or screen before", partial(_click, window, -1), "PgUp")
    window.menus["Round"].addSeparator()
    add("&Next round", "One whole round on", partial(bar.by_rounds, 1), "Shift+Right")
    add("&Previous round", "One whole round back", partial(bar.by_rounds, -1), "Shift+Left")
    add("Ten rounds on", "Ten rounds on", partial(bar.by_rounds, 10), "Ctrl+Right")
    add("Ten rounds back", "Ten rounds back", partial(bar.by_rounds, -10), "Ctrl+Left")
    add("Round &0", "The points alone", partial(bar.jump, 0), "Home")
    add("&Last round", "The end of the run", partial(bar.jump, None), "End")
    add("Pla&y or pause", "Move the cursor through the rounds", partial(_space, window), "Space")
    window.menus["Round"].addSeparator()


def _click(window: Window, direction: int) -> None:
    if not any(clicker(direction) for clicker in window.clickers):
        window.cursor_bar.by_steps(direction)


def _step(window: Window, direction: int) -> None:
    """A screen of words alone has no round to step through."""
    if window.stage.isHidden():
        _click(window, direction)
    else:
        window.cursor_bar.by_steps(direction)


def _space(window: Window) -> None:
    """A control that was reached with Tab keeps the key."""
    focused = QApplication.focusWidget()
    tabbed = window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    if tabbed and isinstance(focused, QToolButton | QPushButton) and focused.menu():
        focused.showMenu()
    elif tabbed and isinstance(focused, QAbstractButton):
        focused.click()
    elif tabbed and isinstance(focused, QComboBox):
        focused.showPopup()
    elif window.stage.isHidden():
        _click(window, 1)
    else:
        window.cursor_bar.toggle_play()
