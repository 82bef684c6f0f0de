"""The Lessons menu: the built-in lessons, and a lecture of one's own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings

from boostgui.widgets.controls import menu_text
from boostgui.widgets.files import ask_for_file
from boostgui.window import Window
from core.lessons.library import GROUPS, LESSONS, heading, is_lesson


def install(window: Window) -> None:
    add = partial(window.action, "Lessons")
    for group in GROUPS:
        for name in group:
            title, about = heading(name)
            add(menu_text(title), about, partial(open_lesson, window, LESSONS[name]))
        window.menus["Lessons"].addSeparator()
    tip = "Keep what is on screen, with your words, as a step of your own lesson"
    add("&Add this screen to my lecture…", tip, partial(_add_screen, window), "Ctrl+L")
    add(
        "&Play my lecture",
        "Start the lecture that you last added to",
        partial(_play_own, window),
        "Ctrl+Shift+L",
    )
    add("&Open a lecture…", "Start a lesson from a file", partial(_choose, window))
    window.openers.insert(0, partial(_claim, window))


def open_lesson(window: Window, path: Path) -> None:
    from boostgui.actions.lessons_player import play  # not needed for the first picture

    play(window, path)


def _claim(window: Window, path: Path) -> bool:
    if claimed := is_lesson(path):
        open_lesson(window, path)
    return claimed


def _own_lecture() -> str:
    return str(QSettings().value("lecture", ""))


def _add_screen(window: Window) -> None:
    from boostgui.dialogs.lecture import LectureDialog

    window.cursor_bar.pause()
    if not any(each.isVisible() for each in window.findChildren(LectureDialog)):
        dialog = LectureDialog(window.workspace, _own_lecture(), window)
        dialog.added.connect(lambda path: QSettings().setValue("lecture", path))
        dialog.open()


def _play_own(window: Window) -> None:
    if name := _own_lecture():
        open_lesson(window, Path(name))
    else:
        window.workspace.told.emit("You have no lecture yet. Add a screen to start one.")


def _choose(window: Window) -> None:
    if name := ask_for_file(window, "Open a lecture", beside=_own_lecture()):
        open_lesson(window, Path(name))
