"""Save, Save as, and opening a saved experiment."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from boostgui.actions.importing import last_file, remember_file
from boostgui.widgets.file_questions import FileQuestions
from boostgui.widgets.files import SAVED_EXPERIMENTS, ask_for_file
from boostgui.window import Window
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.data.load import files_of
from core.experiment import Experiment
from core.experiment.result import Result
from core.saving.document import with_guesses_written_out
from core.saving.named_files import changed_since
from core.saving.saved import EXPERIMENT_FILE, MAX_PINNED, Saved, is_experiment_file

SUFFIX = ".json"
_PINNED_LANE = "pinned"


def install(window: Window) -> None:
    Saver(window)


def saver_of(window: Window) -> "Saver":
    saver = window.findChild(Saver)
    assert saver
    return saver


def restore_pinned(workspace: Workspace, experiments: Sequence[Experiment]) -> None:
    """Only their experiments are saved, so they run again."""
    known = {each.experiment: each for each in workspace.pinned}
    wanted = list(dict.fromkeys(experiments))[-MAX_PINNED:]

    def work() -> Iterator[Result]:
        from core.reports.chapter import ResultCache

        return map(ResultCache(results=known).result, wanted)

    def arrived(result: Result) -> None:
        workspace.set_pinned((*workspace.pinned, result)[-MAX_PINNED:])

    def failed(error: Exception) -> None:
        plain = isinstance(error, InputError)
        workspace.report(InputError(f"A pinned run cannot be run again. {error}") if plain else error)

    workspace.jobs.cancel(_PINNED_LANE)
    workspace.set_pinned(())
    if wanted:
        workspace.jobs.start(_PINNED_LANE, Job(work, failed, arrived))


class Saver(QObject):
    saved = Signal(object)  # the Saved that is now on disk
    shown = Signal(object)  # the Saved that is about to replace the screen
    comments_leaving = Signal(object)  # the Saved whose report is about to give way to that of other data

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.path: Path | None = None
        self._on_disk: Saved | None = None
        self._read: tuple[object, float] = None, 0.0  # the data shown, and when it was read
        # A lock lets saves through in any order, so each writes what was last asked for.
        self._writing = threading.Lock()
        self._latest: dict[Path, Saved] = {}
        self.questions = FileQuestions(self._workspace)
        window.banners.addWidget(self.questions)
        keys, action = QKeySequence.StandardKey, partial(window.action, "File")
        action("Open &experiment…", "Open a saved experiment", self._choose, "Ctrl+Shift+O")
        action("&Save", "Save the experiment, its pinned runs, comments and view", self.save, keys.Save)
        action("Save &as…", "Save the experiment under another name", self.save_as, "Ctrl+Shift+S")
        window.openers.insert(0, self._open)
        workspace = self._workspace
        for changed in (workspace.settings_changed, workspace.picture_changed, workspace.write_up_changed):
            changed.connect(self._follow)

    def snapshot(self) -> Saved:
        workspace = self._workspace
        pinned = tuple(each.experiment for each in workspace.pinned)
        if self._on_disk and workspace.jobs.busy(_PINNED_LANE):
            pinned = tuple(dict.fromkeys((*self._on_disk.pinned, *pinned)))
        return Saved(workspace.experiment, workspace.view, pinned, workspace.write_up)

    def outdated_files(self) -> list[str]:
        """Those that were changed after the window read them."""
        loaded = self._workspace.loaded
        return changed_since(files_of(loaded.source), self._read[1]) if loaded else []

    def save(self) -> None:
        self.write(self.path) if self.path else self.save_as()

    def save_as(self) -> None:
        source = Path(self._workspace.experiment.data.name)
        proposal = self.path or Path(last_file()).parent / f"{source.stem}{SUFFIX}"
        name, _ = QFileDialog.getSaveFileName(
            self._window, "Save the experiment", str(proposal), SAVED_EXPERIMENTS
        )
        if not name:
            return
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        if path != Path(name) and path.exists():  # the file dialog has asked about another name
            write = partial(self.write, path)
            self.questions.ask(
                f"{path.name} exists already.", {"Replace it": write, "Cancel": self.questions.hide}
            )
        else:
            self.write(path)

    def write(self, path: Path) -> None:
        saved, outdated = self.snapshot(), self.outdated_files()
        self._latest[path] = saved

        def work() -> None:
            with self._writing:
                EXPERIMENT_FILE.write(path, with_guesses_written_out(self._latest[path]))

        def done() -> None:
            self._is_on_disk(path, saved)
            self.saved.emit(saved)
            self._workspace.told.emit(f"Saved {path.name}.")
            if outdated:
                self.questions.ask(
                    f"{Path(outdated[0]).name} has changed since the window read it, so {path.name} will not "
                    "give the picture that is on screen.",
                    {"Open it to see": partial(self._open, path)},
                )

        self._workspace.jobs.start(("save", path), Job(work, self._workspace.report, on_done=done))

    def show(self, saved: Saved, path: Path | None = None) -> None:
        workspace, source = self._workspace, saved.experiment.data
        self.shown.emit(saved)
        workspace.remember()
        workspace.tool, workspace.write_up = "", saved.report
        stale = bool(workspace.loaded and workspace.loaded.source == source and self.outdated_files())
        if stale:
            workspace.loaded = None
            workspace.set_pinned(())
        workspace.open(saved.experiment, saved.view)
        if stale:
            workspace.run()
        restore_pinned(workspace, saved.pinned)
        self._is_on_disk(path, saved)

    def _is_on_disk(self, path: Path | None, saved: Saved) -> None:
        self.path, self._on_disk = path, saved
        # Qt takes [*] for the place of its mark of unsaved changes.
        self._window.setWindowTitle(f"{path.name.replace('[*]', '')}[*] – boostgui" if path else "boostgui")
        if path:
            remember_file(path)
        self._follow()

    def _follow(self) -> None:
        if self._workspace.loaded is not self._read[0]:
            self._read = self._workspace.loaded, time.time()
        if self.path and self._on_disk:
            self._window.setWindowModified(replace(self.snapshot(), view=self._on_disk.view) != self._on_disk)

    def _choose(self) -> None:
        if name := ask_for_file(
            self._window, "Open an experiment", beside=last_file(), kinds=SAVED_EXPERIMENTS
        ):
            self._window.open_path(Path(name))

    def _open(self, path: Path) -> bool:
        if not is_experiment_file(path):
            return False
        self.questions.open_file(path, EXPERIMENT_FILE.read, partial(self.show, path=path))
        return True
