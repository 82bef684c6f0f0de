"""The View menu: notation, exact values, what is hidden, and which views are shown."""

from functools import partial

from boostgui.views.kind import RIVALRY
from boostgui.views.pane import Pane
from boostgui.window import Window
from boostgui.workspace import Workspace
from core.analysis.exact_runs import why_not_exact
from core.analysis.words import phrases
from core.base.notation import NOTATIONS


def install(window: Window) -> None:
    workspace, stage = window.workspace, window.stage
    for name, notation in NOTATIONS.items():
        window.action(
            "View",
            notation.caption,
            f"Weights {notation.weight_symbol}: {notation.weight_rule}",
            partial(workspace.set_view, notation=name),
            checked=partial(_writes, workspace, name),
        )
    window.action(
        "View", "Switch &notation", "The other way to write α", partial(_next_notation, workspace), "N"
    )
    window.action(
        "View",
        "&Exact values",
        "Fractions and roots, on small data",
        partial(_toggle_exact, workspace),
        "E",
        checked=lambda: workspace.view.exact,
    )
    window.action(
        "View",
        "&Hide what is past the cursor",
        "Let the class guess what comes next",
        lambda: workspace.set_view(hide_future=not workspace.view.hide_future),
        "H",
        checked=lambda: workspace.view.hide_future,
    )
    window.menus["View"].addSeparator()
    arrange = window.submenu("View", "&Arrange the views")
    for title, pane, key in (
        ("left", stage.left, "L"),
        ("right", stage.right, "R"),
        ("lower", stage.bottom, "T"),
    ):
        for word, by, keys in (("Next", 1, key), ("Previous", -1, f"Shift+{key}")):
            text = f"{word} {title} view"
            window.action(arrange, text, text, partial(_cycle, window, pane, by), keys)
    window.action(arrange, "One view", "The left view alone", partial(_show_panes, workspace, 1), "1")
    window.action(arrange, "Two views", "Two views side by side", partial(_show_panes, workspace, 2), "2")
    window.action(arrange, "Swap the views", "Left for right", partial(_swap, workspace), "S")


def _writes(workspace: Workspace, name: str) -> bool:
    return workspace.view.notation == name


def _next_notation(workspace: Workspace) -> None:
    name = next(name for name in NOTATIONS if name != workspace.view.notation)
    workspace.set_view(notation=name)
    if moment := workspace.moment:
        workspace.told.emit(phrases.notation_caption(moment.fit, moment.notation) or "This rule has no α.")


def _toggle_exact(workspace: Workspace) -> None:
    workspace.set_view(exact=not workspace.view.exact)
    if workspace.view.exact and workspace.moment and (reason := why_not_exact(workspace.moment.fit)):
        workspace.told.emit(reason)


def _cycle(window: Window, pane: Pane, by: int) -> None:
    if pane is window.stage.bottom:
        names = [name for name, kind in window.stage.offer.items() if kind.tabbed or kind.group == RIVALRY]
    else:
        # The stage itself puts pictures in the canvas's place.
        names = [name for name in window.stage.offer if name != "images"]
    place = names.index(pane.name) if pane.name in names else 0
    window.stage.place(pane, names[(place + by) % len(names)])


def _show_panes(workspace: Workspace, count: int) -> None:
    first, *rest = workspace.view.panes or ("canvas",)
    panes = (first, *rest, "canvas" if first == "curves" else "curves")
    workspace.set_view(panes=panes[:count], enlarged=None)


def _swap(workspace: Workspace) -> None:
    workspace.set_view(panes=workspace.view.panes[::-1])
