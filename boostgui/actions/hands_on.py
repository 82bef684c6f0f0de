"""The menu's way to the canvas: painting, placing a stump, Undo, and its layers."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from boostgui.window import Window
from boostgui.workspace import Workspace
from core.analysis.geometry.painting import why_not_paint
from core.analysis.placing import takes_turns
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
    window.action(
        "Round", "Your &turn", "Place the next stump or split by hand", partial(_turn, workspace), "Y"
    )
    layers = window.submenu("View", "Canvas &layers")
    layers.aboutToShow.connect(partial(_offer_layers, layers, window))
    window.action("View", "Zoom &out", "Show all of the canvas", partial(workspace.set_view, zoom=None), "0")


def _offer_layers(menu: QMenu, window: Window) -> None:
    from boostgui.views.canvas.layers import fill_layers
    from boostgui.views.canvas.view import Canvas

    views = (pane.view for pane in window.stage.shown())
    fill_layers(
        menu, window.workspace, next((each.ground for each in views if isinstance(each, Canvas)), None)
    )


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
    if moment is None or not takes_turns(moment):
        workspace.told.emit(
            "Your turn needs discrete AdaBoost with stumps on two classes, or gradient boosting of a number."
        )
        return
    if moment.task.dataset.image_shape:
        workspace.set_view(axes=moment.plane_axes())
    _use(workspace, "turn")
