"""The ways to the Check my code dialog."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint

from boostgui.window import Window

if TYPE_CHECKING:
    from boostgui.dialogs.check import CheckDialog


def install(window: Window) -> None:
    window.action(
        "File",
        "Chec&k my code…",
        "Test your own AdaBoost code, or its table of results",
        partial(show_dialog, window),
        "Ctrl+K",
    )
    window.openers.insert(0, partial(_offer, window))


def show_dialog(window: Window) -> "CheckDialog":
    from boostgui.dialogs.check import CheckDialog  # not needed for the first picture

    dialog = window.findChild(CheckDialog)
    if dialog is None:
        dialog = CheckDialog(window.workspace, window)
        window.closing.connect(dialog.close)
        dialog.move(window.mapToGlobal(QPoint(window.sidebar.width(), 32)))  # clear of settings and curves
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog


def _offer(window: Window, path: Path) -> bool:
    """Dropping a file on the window never runs it."""
    if path.suffix.lower() not in (".py", ".ipynb", ".m"):
        return False
    show_dialog(window).session.offer(path, "Press Check to run this file.")
    return True
