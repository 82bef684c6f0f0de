"""The way to the Set exercises dialog."""

from functools import partial
from typing import TYPE_CHECKING

from boostgui.window import Window

if TYPE_CHECKING:
    from boostgui.dialogs.exercises import ExercisesDialog


def install(window: Window) -> None:
    tip = "Different problems to work by hand, each with its solution"
    window.action("File", "Set exercises…", tip, partial(show_dialog, window))


def show_dialog(window: Window) -> "ExercisesDialog":
    from boostgui.dialogs.exercises import ExercisesDialog  # not needed for the first picture

    dialog = window.findChild(ExercisesDialog) or ExercisesDialog(window)
    dialog.show()
    dialog.activateWindow()
    return dialog
