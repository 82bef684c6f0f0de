"""`boostgui`, which opens the window."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from boostgui.cli.system_libraries import require_qt
from core.base.errors import InputError
from core.data.builtin import BUILT_IN
from core.data.source import DataSource
from core.lessons.library import lesson_path

if TYPE_CHECKING:
    from boostgui.window import Window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "opened",
        nargs="?",
        metavar="DATA | EXPERIMENT",
        help="a built-in name, a data file or a saved experiment",
    )
    parser.add_argument("--lesson", metavar="NAME", help="start a built-in lesson, or a lecture's file")
    parser.add_argument("--present", action="store_true", help="start in presentation mode")


def execute(options: argparse.Namespace) -> int:
    name = options.opened
    if name and name not in BUILT_IN and not Path(name).is_file():
        raise InputError(
            f"There is no file, data set or command named {name!r}. See boostgui --help and boostgui list."
        )
    lesson = None if options.lesson is None else _checked_lesson(options.lesson, name)
    require_qt()
    from boostgui.actions.lessons import open_lesson
    from boostgui.actions.presenting import present
    from boostgui.app import run_application

    def begin(window: "Window") -> None:
        if lesson:
            open_lesson(window, lesson)
        elif name in BUILT_IN:
            window.workspace.choose_data(DataSource(name))
        elif name:
            window.open_path(Path(name).absolute())
        if options.present:
            present(window)

    return run_application(begin)


def _checked_lesson(name: str, data: str | None) -> Path:
    from core.lessons.lesson import LESSON_FILE

    if data:
        raise InputError(f"A lesson brings its own data. Give either {data} or --lesson.")
    path = lesson_path(name)
    LESSON_FILE.read(path)
    return path
