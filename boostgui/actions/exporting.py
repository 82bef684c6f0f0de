"""Views as pictures, curves and rounds as CSV, and the data for code in another language."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage

from boostgui.views.pane import Pane
from boostgui.widgets.drawing import png_of
from boostgui.widgets.files import ask_where_to_save
from boostgui.window import Window
from boostgui.worker import Job
from core.analysis.moment import Moment
from core.base.files import write_bytes
from core.base.table import ValueTable
from core.experiment.result import Result
from core.reports.curves import curves_table
from core.reports.matlab import write_mat
from core.reports.rounds import rounds_table

if TYPE_CHECKING:
    from boostgui.views.slides import Slide

_LEAST_SIZE = QSize(760, 460)


def install(window: Window) -> None:
    stage, camera, export = window.stage, _Camera(window), window.submenu("File", "E&xport")
    copy, save = (
        window.submenu(export, "&Copy a view as a picture"),
        window.submenu(export, "Save a view as PN&G"),
    )
    for key, (name, pane) in enumerate(
        {"left": stage.left, "right": stage.right, "lower": stage.bottom}.items(), 1
    ):
        actions = [
            window.action(
                copy, f"Copy the {name} view", "For a slide", partial(camera.copy, pane), f"Ctrl+{key}"
            ),
            window.action(
                save, f"Save the {name} view as PNG…", "Light and sharp", partial(camera.save, pane)
            ),
        ]
        pane.addActions(actions)
        pane.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    curves = partial(_save_table, window, "curves.csv", lambda moment: curves_table(moment.result))
    window.action(export, "Save the c&urves as CSV…", "Mean and SD of each curve, per round", curves)
    rounds = partial(
        _save_table, window, "rounds.csv", lambda moment: rounds_table(moment.fit, moment.notation)
    )
    window.action(export, "Save the roun&ds as CSV…", "The table of rounds of the model shown", rounds)
    tip = "For code in MATLAB, Octave, R or Julia"
    window.action(export, "Export data and replicates as .&mat…", tip, partial(_save_data, window))


class _Camera(QObject):
    """A later picture for the same place, the clipboard or a file, takes over from one not yet finished."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._slides: dict[Path | None, Slide] = {}
        window.closing.connect(self._end_all)

    def copy(self, pane: Pane) -> None:
        if moment := self._moment_in(pane):
            self._take(pane, moment, None)

    def save(self, pane: Pane) -> None:
        if (moment := self._moment_in(pane)) and (
            path := ask_where_to_save(self._window, f"{pane.name}.png")
        ):
            self._take(pane, moment, path)

    def _moment_in(self, pane: Pane) -> Moment | None:
        moment = self._workspace.moment if pane.isVisible() and pane.placeholder is None else None
        if moment is None:
            self._workspace.told.emit("That view has no picture just now.")
        return moment

    def _take(self, pane: Pane, moment: Moment, place: Path | None) -> None:
        from boostgui.views.slides import Slide

        self._end(place)
        self._workspace.told.emit("Drawing the picture…")
        size = pane.size() / self._workspace.theme.scale
        slide = self._slides[place] = Slide(self._workspace, [pane.name], size.expandedTo(_LEAST_SIZE))
        slide.borrow([pane])
        slide.take(moment, partial(self._deliver, place), partial(self._fail, place))

    def _deliver(self, place: Path | None, picture: QImage) -> None:
        self._end(place)
        if place:
            _write(self._window, place, lambda path: write_bytes(path, png_of(picture)))
        else:
            QGuiApplication.clipboard().setImage(picture)
            self._workspace.told.emit("Copied the picture.")

    def _fail(self, place: Path | None, error: Exception) -> None:
        self._end(place)
        self._workspace.report(error)

    def _end(self, place: Path | None) -> None:
        if slide := self._slides.pop(place, None):
            slide.end()

    def _end_all(self) -> None:
        for place in list(self._slides):
            self._end(place)


def _save_table(window: Window, name: str, table_of: Callable[[Moment], ValueTable]) -> None:
    workspace, moment = window.workspace, window.workspace.moment
    if moment is None or not moment.fit.rounds or workspace.jobs.busy("run"):
        workspace.told.emit("Run an experiment to its end, or stop it, first.")
    else:
        _export(window, name, lambda path: table_of(moment).write_csv(path))


def _save_data(window: Window) -> None:
    workspace = window.workspace
    experiment, task = workspace.experiment, workspace.task
    if task is None or workspace.loaded is None or workspace.loaded.source != experiment.data:
        workspace.told.emit("There is no data to export yet.")
    else:
        name = f"{Path(task.dataset.name).stem}.mat"
        _export(window, name, lambda path: write_mat(Result(experiment, task), path))


def _export(window: Window, name: str, write: Callable[[Path], object]) -> None:
    if path := ask_where_to_save(window, name):
        _write(window, path, write)


def _write(window: Window, path: Path, write: Callable[[Path], object]) -> None:
    workspace = window.workspace
    done = partial(workspace.told.emit, f"Saved {path.name}.")
    workspace.jobs.start(path, Job(partial(write, path), workspace.report, on_done=done))
