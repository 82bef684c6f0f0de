"""Check my code, and the export that code in another language starts from."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint

from boostgui.dialogs.files import ask_where_to_save
from boostgui.window import Window
from boostgui.worker import Job
from core.evaluation.result import Result
from core.reports.matlab import write_mat

if TYPE_CHECKING:
    from boostgui.dialogs.check import CheckDialog


def install(window: Window) -> None:
    window.action(
        "File",
        "Chec&k my code…",
        "Test your own AdaBoost code, or its table of results",
        partial(show_dialog, window),
        "Ctrl+K",
    )
    window.action(
        "File",
        "Export data and replicates as .&mat…",
        "For code in MATLAB, Octave, R or Julia",
        partial(_export, window),
    )
    window.openers.insert(0, partial(_offer, window))


def show_dialog(window: Window) -> "CheckDialog":
    from boostgui.dialogs.check import CheckDialog  # not needed for the first picture

    dialog = window.findChild(CheckDialog)
    if dialog is None:
        dialog = CheckDialog(window.workspace, window)
        window.closing.connect(dialog.close)
        dialog.move(window.mapToGlobal(QPoint(window.sidebar.width(), 32)))  # clear of settings and curves
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog


def _offer(window: Window, path: Path) -> bool:
    """Dropping a file on the window never runs it."""
    if path.suffix.lower() != ".py":
        return False
    show_dialog(window).session.offer(path, "Press Check to run this file.")
    return True


def _export(window: Window) -> None:
    workspace = window.workspace
    experiment, task = workspace.experiment, workspace.task
    if task is None or workspace.loaded is None or workspace.loaded.source != experiment.data:
        workspace.told.emit("There is no data to export yet.")
        return
    path = ask_where_to_save(window, f"{Path(task.dataset.name).stem}.mat")
    if path is None:
        return

    def work(_: object) -> Iterator[None]:
        write_mat(Result(experiment, task), path)
        yield

    def done() -> None:
        workspace.told.emit(f"Wrote {path.name}.")

    workspace.jobs.start(("export", path), Job(work, workspace.report, on_done=done))
