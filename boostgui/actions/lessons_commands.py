"""What the editor's buttons and keys do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from boostgui.actions.lessons_editor import Editor
from boostgui.dialogs.lecture import tool, tools
from boostgui.dialogs.lecture_numbers import NumberPicker
from boostgui.widgets.files import ask_for_file
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.lessons.editing import Revision, with_view
from core.lessons.lesson import Step
from core.lessons.picture import picture_of

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.tif *.tiff *.webp)"


def with_window(workspace: Workspace, step: Step) -> Step:
    """The screen with the experiment, the view and the pinned runs that are shown."""
    # While new settings wait for Run, the views still show the old ones.
    result = None if workspace.jobs.busy("run") else workspace.result
    pinned = tuple(each.experiment for each in workspace.pinned)
    return with_view(step, result.experiment if result else workspace.experiment, workspace.view, pinned)


class EditorCommands(QObject):
    def __init__(self, editor: Editor, workspace: Workspace) -> None:
        super().__init__(editor)
        self._editor, self._workspace, self._dock = editor, workspace, editor.dock
        dock, command, key = editor.dock, editor.dock.command, QKeySequence.StandardKey
        self._undo = command("Undo", "Take back the last change", editor.undo, key.Undo)
        self._redo = command("Redo", "Make it again", partial(editor.undo, redo=True), key.Redo, "Ctrl+Y")
        command("Save", "It is saved as you type", editor.keeper.finish, key.Save)  # not the experiment
        save_as = command("Save as…", "Go on in another file", editor.save_as)
        for each in (tool(self._undo), tool(self._redo), tool(save_as)):
            dock.top.addWidget(each)

        adding = (
            command("The current view", "What the window shows (Ctrl+L)", partial(self._add, Step())),
            command("Text alone", "A screen without views", partial(self._add, Step(views=False))),
            command("A picture…", "It is kept in the lecture's file", partial(self._ask, self._add_picture)),
        )
        listed = partial(command, typing=False)
        copy = listed("Copy", "Add a copy of this screen", self._listed(lambda r: r.added(r.step)), "Ctrl+D")
        self._delete = listed(
            "Delete", "Delete this screen", self._listed(Revision.removed), "Del", "Backspace"
        )
        self._up = listed("Move up", "Move up", self._listed(lambda r: r.moved(r.index - 1)), "Ctrl+Up")
        self._down = listed(
            "Move down", "Move down", self._listed(lambda r: r.moved(r.index + 1)), "Ctrl+Down"
        )
        update = partial(editor.change_step, partial(with_window, workspace))
        self._update = command(
            "Update from view", "Give this screen what the window shows now", update, "Ctrl+U"
        )
        dock.tools.addWidget(tools("Add ▾", "Add a screen after this one", *adding))
        for each in (tool(copy), tool(self._delete), tool(self._up, "↑"), tool(self._down, "↓")):
            dock.tools.addWidget(each)
        dock.tools.addStretch(1)
        dock.tools.addWidget(tool(self._update))

        choose = command(
            "Choose a picture…", "Beside this screen's words", partial(self._ask, self._set_picture)
        )
        self._remove = command("Remove the picture", "Keep the rest", partial(self._set_picture, ""))
        self._number = command("Insert a number…", "One that follows the run", self._pick_number, "Ctrl+J")
        dock.extras.addWidget(tools("Picture ▾", "This screen's picture", choose, self._remove))
        dock.extras.addWidget(tool(self._number))
        for signal in (editor.changed, workspace.picture_changed, workspace.status_changed):
            signal.connect(self._enable)
        self._enable()

    def _add(self, step: Step) -> None:
        self._editor.add(with_window(self._workspace, step))

    def _listed(self, make: Callable[[Revision], Revision]) -> Callable[[], None]:
        def change() -> None:
            self._editor.change(make)
            self._dock.screens.setFocus()  # so that Undo's keys are the editor's

        return change

    def _ask(self, use: Callable[[str], None]) -> None:
        if name := ask_for_file(
            self._dock, "Choose a picture", beside=self._editor.keeper.file.path, kinds=_PICTURES
        ):
            self._dock.notice.hide()
            self._editor.work("picture", partial(picture_of, Path(name)), use)

    def _add_picture(self, picture: str) -> None:
        self._add(Step(views=False, picture=picture))

    def _set_picture(self, picture: str) -> None:
        self._editor.change_step(partial(replace, picture=picture))

    def _pick_number(self) -> None:
        player = self._editor.player
        if not (player and player.reading.moments):
            self._editor.complain(InputError("This screen has its numbers once its run has ended."))
            return
        picker = NumberPicker(self._workspace, player.reading.moments, self._dock)
        picker.chosen.connect(self._insert)
        picker.open()

    def _insert(self, text: str) -> None:
        field = self._dock.form.last_field
        field.insertPlainText(text)
        field.setFocus()

    def _enable(self) -> None:
        workspace, revisions, now = self._workspace, self._editor.revisions, self._editor.now
        step, last = now.step, len(now.lesson.steps) - 1
        shown = workspace.experiment, workspace.view, tuple(each.experiment for each in workspace.pinned)
        differs = shown != (step.experiment, step.view, step.pinned)
        for action, enabled in (
            (self._undo, revisions.undos),
            (self._redo, revisions.redos),
            (self._delete, last),
            (self._up, now.index),
            (self._down, now.index < last),
            (self._remove, step.picture),
            (self._update, differs),
        ):
            action.setEnabled(bool(enabled))
        player = self._editor.player
        # Until a screen has its numbers, its pinned runs are still on their way.
        self._dock.unkept.setVisible(differs and bool(player and player.reading.moments))
