"""The menu of what the canvas shows: its layers, equal axes, and the way back from a zoom."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from boostgui.workspace import Workspace
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.layers import chosen_layers, offered_layers
from core.experiment.view_state import LAYERS


def fill_layers(menu: QMenu, workspace: Workspace, ground: Ground | None) -> None:
    menu.clear()
    moment = workspace.moment
    if not (moment and ground):
        menu.addAction("No canvas shows a model").setEnabled(False)
        return
    chosen = chosen_layers(workspace.view, ground)
    for name, title in offered_layers(moment, ground).items():
        toggled = tuple(each for each in LAYERS if each in chosen ^ {name})
        _switch(menu, title, name in chosen, partial(workspace.set_view, layers=toggled))
    usual = menu.addAction("The usual layers", partial(workspace.set_view, layers=None))
    usual.setEnabled(workspace.view.layers is not None)
    if len(set(ground.axes)) == 2:
        menu.addSeparator()
        _switch(
            menu,
            "Equal axes",
            ground.equal,
            partial(workspace.set_view, equal_axes=not ground.equal, zoom=None),
        )


def _switch(menu: QMenu, title: str, on: bool, toggle: Callable[[], None]) -> None:
    action = menu.addAction(title, toggle)
    action.setCheckable(True)
    action.setChecked(on)
