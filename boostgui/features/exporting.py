"""Views as pictures, and curves and rounds as CSV."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from boostgui.dialogs.files import ask_where_to_save
from boostgui.views.pane import Pane
from boostgui.window import Window
from boostgui.worker import Job
from core.analysis.moment import Moment
from core.files import write_bytes
from core.reports.curves import curves_table
from core.reports.rounds import rounds_table

_LEAST_SIZE = QSize(760, 460)


def install(window: Window) -> None:
    stage = window.stage
    copy, save = (
        window.submenu("File", "&Copy a view as a picture"),
        window.submenu("File", "Save a view as PN&G"),
    )
    for key, (name, pane) in enumerate(
        {"left": stage.left, "right": stage.right, "lower": stage.bottom}.items(), 1
    ):
        actions = [
            window.action(
                copy, f"Copy the {name} view", "For a slide", partial(_copy, window, pane), f"Ctrl+{key}"
            ),
            window.action(
                save, f"Save the {name} view as PNG…", "Light and sharp", partial(_save, window, pane)
            ),
        ]
        menu = QMenu(pane)
        menu.addActions(actions)
        pane.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        pane.customContextMenuRequested.connect(
            lambda at, menu=menu, pane=pane: menu.popup(pane.mapToGlobal(at))
        )
    curves = partial(
        _export, window, "curves.csv", lambda moment, path: curves_table(moment.result).write_csv(path)
    )
    window.action("File", "Save the c&urves as CSV…", "Mean and SD of each curve, per round", curves)
    rounds = partial(
        _export,
        window,
        "rounds.csv",
        lambda moment, path: rounds_table(moment.fit, moment.notation).write_csv(path),
    )
    window.action("File", "Save the roun&ds as CSV…", "The table of rounds of the model shown", rounds)


def _picture(window: Window, pane: Pane) -> QImage | None:
    from boostgui.views.slides import Slide

    moment = window.workspace.moment
    if moment is None or not pane.isVisible() or pane.excuse is not None:
        window.workspace.told.emit("That view has no picture just now.")
        return None
    size = pane.size() / window.workspace.theme.scale
    slide = Slide(window.workspace, [pane.name], size.expandedTo(_LEAST_SIZE))
    slide.deleteLater()
    return slide.picture(moment)


def _copy(window: Window, pane: Pane) -> None:
    if picture := _picture(window, pane):
        QGuiApplication.clipboard().setImage(picture)
        window.workspace.told.emit("Copied the picture.")


def _save(window: Window, pane: Pane) -> None:
    if picture := _picture(window, pane):
        png = QBuffer()
        picture.save(png, "PNG")  # type: ignore[call-overload]
        data = bytes(png.data().data())
        _export(window, f"{pane.name}.png", lambda _, path: write_bytes(path, data))


def _export(window: Window, name: str, write: Callable[[Moment, Path], None]) -> None:
    workspace, moment = window.workspace, window.workspace.moment
    if moment is None or (name.endswith(".csv") and (not moment.fit.rounds or workspace.jobs.busy("run"))):
        workspace.told.emit("Run an experiment to its end, or stop it, first.")
    elif path := ask_where_to_save(window, name):

        def work(_: object) -> list[None]:
            write(moment, path)
            return []

        workspace.jobs.start(
            path, Job(work, workspace.report, on_done=partial(workspace.told.emit, f"Saved {path.name}."))
        )
