"""The way to the Grade a class dialog."""

from functools import partial

from boostgui.window import Window


def install(window: Window) -> None:
    window.action(
        "File", "&Grade a class…", "Check a whole folder of students' AdaBoost code", partial(_show, window)
    )


def _show(window: Window) -> None:
    from boostgui.dialogs.grade import GradeDialog  # not needed for the first picture

    dialog = window.findChild(GradeDialog)
    if dialog is None:
        dialog = GradeDialog(window.workspace, window)
        window.closing.connect(dialog.close)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
