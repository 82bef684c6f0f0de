"""Run, stop, and pin a run to compare the next one with."""

from functools import partial

from boostgui.window import Window
from boostgui.workspace import Workspace
from core.saving.saved import MAX_PINNED


def install(window: Window) -> None:
    workspace = window.workspace
    window.action("Run", "&Run", "Run the experiment", workspace.run, "Ctrl+R", "Ctrl+Return")
    window.action("Run", "&Stop", "Stop, and keep what is finished", workspace.stop, "Ctrl+.")
    window.menus["Run"].addSeparator()
    window.action(
        "Run", "&Pin this run", "Keep its curves beside the next run's", partial(pin, workspace), "P"
    )
    window.action("Run", "&Unpin all", "Remove the pinned runs", partial(workspace.set_pinned, ()), "Shift+P")
    tip, stage = "The first pinned run beside this one, on the same axes", window.stage
    window.action("Run", "Side &by side", tip, stage.toggle_pair, "V", checked=lambda: bool(workspace.beside))


def pin(workspace: Workspace) -> None:
    result = workspace.result
    if result is None or not result.complete:
        workspace.told.emit("Only a finished run can be pinned.")
        return
    others = [each for each in workspace.pinned if each.experiment != result.experiment]
    workspace.set_pinned((*others, result)[-MAX_PINNED:])
    compared = ", and “Two runs” for which is better" * (result.plan.size > 1)
    workspace.told.emit(f"Pinned. Change a setting to see both runs' curves together{compared}.")
