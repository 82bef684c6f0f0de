"""Opening the editor: on a new lecture, on one's own, or on a copy of a built-in lesson."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from boostgui.actions.lessons_commands import EditorCommands, with_window
from boostgui.actions.lessons_editor import Editor
from boostgui.actions.lessons_player import Player, start
from boostgui.actions.presenting import Presenter
from boostgui.widgets.files import documents_folder
from boostgui.window import Window
from boostgui.worker import Job
from core.lessons.lecture_file import LectureFile, free_path
from core.lessons.lesson import MAX_STEPS, Lesson, Step
from core.lessons.library import LESSONS
from core.saving.document import Opened

_NEW = "My lecture"


def new_lecture(window: Window) -> None:
    lesson = Lesson(_NEW, steps=(with_window(window.workspace, Step()),))
    if editor := _open(window, LectureFile(free_path(documents_folder(), _NEW), Opened(lesson, {}), None), 0):
        editor.dock.form.fields["title"].setFocus()


def edit(window: Window, own: str) -> None:
    """The lesson that is open, or else one's own."""
    player = window.findChild(Player)
    if editor := window.findChild(Editor):
        _leave_presentation(window)
        editor.dock.screens.setFocus()
    elif player and (player.path in LESSONS.values() or not os.path.lexists(player.path)):
        _open(
            window,
            LectureFile(free_path(documents_folder(), player.lesson.title), player.opened, None),
            player.index,
        )
    elif player:
        _read(window, player.path, partial(_open, window, index=player.index))
    elif own and os.path.lexists(own):
        _read(window, Path(own), partial(_open, window, index=0))
    else:
        new_lecture(window)


def add_screen(window: Window, own: str) -> None:
    step = with_window(window.workspace, Step())  # now, since opening a lecture changes what is shown
    if editor := window.findChild(Editor):
        _leave_presentation(window)
        editor.add(step)
    elif own and os.path.lexists(own):
        _read(window, Path(own), partial(_open, window, index=MAX_STEPS, step=step))
    else:
        new_lecture(window)


def _read(window: Window, path: Path, done: Callable[[LectureFile], object]) -> None:
    job = Job(partial(LectureFile.read, path), window.workspace.report, done)
    window.workspace.jobs.start("lesson file", job)


def _open(window: Window, file: LectureFile, index: int, step: Step | None = None) -> Editor | None:
    _leave_presentation(window)
    if not all(earlier.close() for earlier in window.findChildren(Editor)):
        return None
    index = min(index, len(file.wanted.steps) - 1)
    editor = Editor(window, start(window, Opened(file.wanted, file.checksums), [], file.path, index), file)
    EditorCommands(editor, window.workspace)
    editor.dock.screens.setFocus()
    if step:
        editor.add(step)
    return editor


def _leave_presentation(window: Window) -> None:
    for presenter in window.findChildren(Presenter):
        presenter.leave()
