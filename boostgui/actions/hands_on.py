"""The menu's way to painting, placing a stump, and Undo."""

from functools import partial

from PySide6.QtGui import QKeySequence

from boostgui.window import Window
from boostgui.workspace import Workspace
from core.analysis.geometry.painting import why_not_paint
from core.data.source import PAINTED, DataSource


def install(window: Window) -> None:
    workspace, key = window.workspace, QKeySequence.StandardKey
    window.action(
        "Data", "&Paint points", "Add, move, flip and erase points", partial(_paint, workspace), "B"
    )
    window.action(
        "Data",
        "Paint on a &blank canvas",
        "Start with no points, for classes or a number",
        partial(_blank, workspace),
        "Shift+B",
    )
    window.action(
        "Data", "&Undo", "Take back a stroke, a stump or a change of data", workspace.undo, key.Undo
    )
    window.action("Data", "&Redo", "Do it again", partial(workspace.undo, redo=True), key.Redo)
    window.action("Round", "Your &turn", "Place the next stump by hand", partial(_turn, workspace), "Y")


def _use(workspace: Workspace, tool: str) -> None:
    view = workspace.view
    if "canvas" not in ((view.enlarged,) if view.enlarged else view.panes):
        workspace.set_view(panes=("canvas", *view.panes[1:]), enlarged=None)
    workspace.toggle_tool(tool)


def _paint(workspace: Workspace) -> None:
    if reason := why_not_paint(workspace.dataset):
        workspace.told.emit(reason)
    else:
        _use(workspace, "paint")


def _blank(workspace: Workspace) -> None:
    workspace.choose_data(DataSource(PAINTED))
    _use(workspace, "paint")


def _turn(workspace: Workspace) -> None:
    moment = workspace.moment
    if moment is None or not moment.fit.method.classic or not moment.fit.rounds:
        workspace.told.emit("Placing a stump needs a run of discrete AdaBoost with stumps, on two classes.")
        return
    if moment.task.dataset.image_shape:
        workspace.set_view(axes=moment.plane_axes())
    _use(workspace, "turn")
