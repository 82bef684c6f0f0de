"""The rounds as an animated GIF, or as a PDF with a page each."""

from functools import partial
from pathlib import Path

import numpy as np

from boostgui.widgets.files import ask_where_to_save
from boostgui.window import Window
from core.analysis.moment import Moment
from core.base import wording

MOST_FRAMES = 300


def install(window: Window) -> None:
    export = window.submenu("File", "E&xport")
    tip = "The upper views, from round 0 to the cursor"
    window.action(export, "Save the rounds as an animated GI&F…", tip, partial(_begin, window, "rounds.gif"))
    window.action(export, "Save the rounds as &PDF pages…", tip, partial(_begin, window, "rounds.pdf"))


def _begin(window: Window, name: str) -> None:
    workspace, moment = window.workspace, window.workspace.moment
    refitting = moment and moment.fit is not moment.result.fit and not moment.fit.stop
    if moment is None or not moment.fit.rounds or workspace.jobs.busy("run") or refitting:
        workspace.told.emit("Run an experiment to its end, or stop it, first.")
    elif not window.stage.shown():
        workspace.told.emit("This screen has no views to save.")
    elif path := ask_where_to_save(window, name):
        save_rounds(window, moment, path)


def save_rounds(window: Window, moment: Moment, path: Path) -> None:
    # Not needed for the first picture.
    from boostgui.dialogs.filming import Filming
    from boostgui.dialogs.progress import JobProgress
    from boostgui.printing.handout import write_rounds

    last = moment.cursor or moment.last
    rounds = np.linspace(0, last, min(last + 1, MOST_FRAMES)).round().astype(int).tolist()
    shown = [pane for pane in (window.stage.left, window.stage.right) if pane in window.stage.shown()]
    told = f"Saved {path.name}: {wording.plural(len(rounds), 'picture')}, rounds 0 to {last:,}."
    if path.suffix.lower() == ".gif":
        Filming(window, path, moment, shown, rounds, told).show()
    else:
        names = tuple(pane.name for pane in shown)
        work = partial(write_rounds, path, moment, window.workspace.pinned, names, rounds)
        JobProgress(window, path, work, lambda _: told).show()
