"""Choosing a screen's sliders."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from boostgui.widgets.controls import menu_text
from boostgui.window import Window
from boostgui.workspace import Workspace
from core.base.wording import capitalised, shorten
from core.experiment.knobs import ROUND


def install(window: Window) -> None:
    menu = window.submenu("View", "S&liders")
    menu.aboutToShow.connect(partial(_fill, window, menu))
    # A presentation has no menu bar.
    what_if = QAction("Choose sliders", window)
    what_if.setShortcut("W")
    what_if.triggered.connect(lambda: menu.popup(window.mapToGlobal(window.rect().center())))
    window.addAction(what_if)


def _fill(window: Window, menu: QMenu) -> None:
    workspace, chosen = window.workspace, window.workspace.view.sliders
    titles = {ROUND: ROUND} | {name: knob.option.title for name, knob in window.sliders.offered.items()}
    menu.clear()
    menu.setFont(workspace.theme.font(0.8) if workspace.theme.large else window.menuBar().font())
    for name in dict.fromkeys((*titles, *chosen)):
        action = menu.addAction(
            menu_text(capitalised(titles.get(name) or shorten(name))), partial(_toggle, workspace, name)
        )
        action.setCheckable(True)
        action.setChecked(name in chosen)


def _toggle(workspace: Workspace, name: str) -> None:
    chosen = workspace.view.sliders
    others = tuple(each for each in chosen if each != name)
    workspace.set_view(sliders=others if name in chosen else (*chosen, name))
