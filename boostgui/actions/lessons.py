"""The Lessons menu: the built-in lessons, and a lecture of one's own."""

from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from PySide6.QtCore import QSettings

from boostgui.widgets.controls import menu_text
from boostgui.widgets.files import LECTURE_FILES, ask_for_file
from boostgui.window import Window
from core.lessons.library import GROUPS, LECTURES, LESSONS, heading, is_lesson


def install(window: Window) -> None:
    add = partial(window.action, "Lessons")
    for group in GROUPS:
        menu = window.menus["Lessons"] if group is LECTURES else window.submenu("Lessons", "S&hort lessons")
        if not menu.isEmpty():
            menu.addSeparator()
        for name in group:
            title, about = heading(name)
            window.action(menu, menu_text(title), about, partial(open_lesson, window, LESSONS[name]))
    window.menus["Lessons"].addSeparator()
    tip = "Keep what is on screen, with your words, in a lecture of your own"
    add(
        "&Add this screen to my lecture", tip, lambda: _editing().add_screen(window, _own_lecture()), "Ctrl+L"
    )
    tip = "The open lesson, or else your last lecture. A built-in lesson is copied first."
    add("&Edit the lecture", tip, lambda: _editing().edit(window, _own_lecture()), "Ctrl+E")
    add("Ne&w lecture", "Start one with what is on screen", lambda: _editing().new_lecture(window))
    add(
        "&Play my lecture",
        "Start the lecture that you last edited",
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


def _editing() -> ModuleType:
    return import_module("boostgui.actions.lessons_own")  # not needed for the first picture


def _play_own(window: Window) -> None:
    from boostgui.actions.lessons_editor import Editor

    if not all(editor.close() for editor in window.findChildren(Editor)):
        return
    if name := _own_lecture():
        open_lesson(window, Path(name))
    else:
        window.workspace.told.emit("You have no lecture yet. Add a screen to start one.")


def _choose(window: Window) -> None:
    if name := ask_for_file(window, "Open a lecture", beside=_own_lecture(), kinds=LECTURE_FILES):
        open_lesson(window, Path(name))
