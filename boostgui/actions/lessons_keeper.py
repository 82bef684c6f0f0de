"""Saving a lecture while it is being typed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

from boostgui.actions.importing import remember_file
from boostgui.status import Failure
from boostgui.widgets.files import documents_folder
from boostgui.widgets.throttle import Throttle
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.lessons.lecture_file import LectureFile
from core.lessons.lesson import Lesson

SAVE_MILLISECONDS = 300


class LectureKeeper(QObject):
    changed = Signal()  # the file, or whether it is saved
    remarked = Signal(str, str)  # a sentence, and the theme's colour for it

    def __init__(self, workspace: Workspace, file: LectureFile, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs, self.file, self._lane = workspace.jobs, file, object()
        self._spare_folders = documents_folder(), Path(QSettings().fileName()).parent
        self._throttle = Throttle(self, self._save, SAVE_MILLISECONDS)
        self._remembered: Path | None = None
        self._throttle.request()

    def keep(self, lesson: Lesson) -> None:
        self.file.wanted = lesson
        self._throttle.request()

    def finish(self, save: Callable[[], str | None] | None = None) -> bool:
        """Save on the spot, and say whether that worked."""
        self._throttle.stop()
        self._jobs.cancel(self._lane)
        try:
            self._saved((save or partial(self.file.save, self._spare_folders))())
        except InputError as error:
            self._failed(error)
        return self.file.saved

    def _save(self) -> None:
        if self._jobs.busy(self._lane):
            self._throttle.request()
        else:
            self._jobs.start(
                self._lane, Job(partial(self.file.save, self._spare_folders), self._failed, self._saved)
            )

    def _saved(self, remark: str | None) -> None:
        if self._remembered != self.file.path:
            self._remembered = self.file.path
            QSettings().setValue("lecture", str(self.file.path))
            remember_file(self.file.path)
            QSettings().sync()  # so that it is found again after a crash
        if remark:
            self.remarked.emit(remark, "warning")
        self.changed.emit()

    def _failed(self, error: Exception) -> None:
        self.remarked.emit(f"Not saved. {Failure.of(error).text}", "error")
        self.changed.emit()
