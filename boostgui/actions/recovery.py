"""Painting and comments that are not saved yet are kept aside, and offered again after a crash."""

import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, QTimer

from boostgui.actions.saving import saver_of
from boostgui.widgets.question import Question
from boostgui.window import Window
from core.base.errors import InputError
from core.data.source import PAINTED
from core.reports.settings import Report
from core.saving.saved import EXPERIMENT_FILE, Saved

_MILLISECONDS = 500
_LAST = "last.json"  # what was unsaved when a window was last closed


def install(window: Window) -> None:
    Recovery(window)


class Recovery(QObject):
    """Each window has a copy and a lock of its own. A copy whose lock is free was left by a crash."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._workspace, self._saver = window.workspace, saver_of(window)
        self.folder = Path(QSettings().fileName()).parent / "recovery"
        self._copy = self.folder / f"unsaved-{secrets.token_hex(4)}.json"
        self._lock = _lock_of(self._copy)
        self._seen = self._saver.snapshot()
        self._painted: Saved | None = None  # the screen at the last stroke, until that is saved
        self._has_comments = False
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._keep)
        self.question = Question(self._workspace)
        window.banners.addWidget(self.question)
        tip = "Bring back the painting or comments that were not saved when boostgui last ended"
        window.action("File", "Restore unsaved &work", tip, self._restore_newest)
        self._workspace.settings_changed.connect(self._follow)
        self._workspace.write_up_changed.connect(self._follow)
        self._saver.saved.connect(self._saved)
        self._saver.shown.connect(self._shown)
        self._saver.comments_leaving.connect(self._comments_leaving)
        window.closing.connect(self._set_aside)
        self.offer()

    def offer(self) -> None:
        if crashed := self._crashed():
            answers = {
                "Restore it": partial(self._restore, crashed[0]),
                "Discard": partial(self._discard, crashed[0]),
            }
            self.question.ask(
                "boostgui ended abruptly, with painting or comments that were not saved.", answers
            )

    def _crashed(self) -> list[Path]:
        return _newest_first([path for path in self.folder.glob("unsaved-*.json") if _abandoned(path)])

    def _follow(self) -> None:
        before, now = self._seen, self._saver.snapshot()
        self._seen, data = now, now.experiment.data
        # A lesson or a saved file may also bring painted points, but those are on disk already.
        painted = self._workspace.tool == "paint" and data.name == PAINTED and data != before.experiment.data
        worded = _words(now.report) != _words(before.report) and bool(
            self._has_comments or _words(now.report)
        )
        if painted:
            self._painted = now
        self._has_comments |= worded
        if (painted or worded) and not self._timer.isActive():
            self._timer.start()

    def _keep(self, screen: Saved | None = None) -> None:
        self._timer.stop()
        base = self._painted or screen or self._saver.snapshot()
        try:
            if not (self._painted or self._has_comments):
                self._copy.unlink(missing_ok=True)
                self._lock.unlock()
                return
            self.folder.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            kept = Saved(base.experiment, base.view, report=self._workspace.write_up)
            # Without checksums, since reading a large data file would hold up the window.
            EXPERIMENT_FILE.write(self._copy, kept, checksum=lambda path: None)
        except (InputError, OSError):
            self._workspace.told.emit("No recovery copy can be written. Save your work from the File menu.")

    def _saved(self, saved: Saved) -> None:
        if self._painted and self._painted.experiment.data == saved.experiment.data:
            self._painted = None
        self._has_comments &= _words(saved.report) != _words(self._workspace.write_up)
        self._keep()

    def _shown(self, saved: Saved) -> None:
        """Its comments are on disk, while those it replaces may not be."""
        self._set_aside()
        self._seen = saved

    def _comments_leaving(self, screen: Saved) -> None:
        if self._has_comments and _words(screen.report):
            self._keep(screen)
            self._set_aside()

    def _set_aside(self) -> None:
        if self._timer.isActive():
            self._keep()
        with suppress(OSError):
            self._copy.replace(self.folder / _LAST)
        self._lock.unlock()
        self._painted, self._has_comments = None, False

    def _restore_newest(self) -> None:
        if found := _newest_first([*self._crashed(), *self.folder.glob(_LAST)]):
            self._restore(found[0])
        else:
            self._workspace.told.emit("There is no unsaved work to restore.")

    def _restore(self, path: Path) -> None:
        def show(saved: Saved) -> None:
            self._saver.show(saved)
            self._painted = saved if saved.experiment.data.name == PAINTED else None
            self._has_comments = bool(_words(saved.report))
            self._keep()
            if path.name != _LAST and self._copy.exists():
                self._discard(path)

        self.question.hide()
        self._saver.questions.open_file(path, EXPERIMENT_FILE.read, show)

    def _discard(self, path: Path) -> None:
        with suppress(OSError):
            path.unlink()
            self.offer()


def _words(report: Report) -> list[str]:
    comments = (text for section in report.sections for text in section.comments.values())
    views = (each.key for section in report.sections for each in section.arrangement.views)
    return list(filter(None, [report.introduction, *comments, *views]))


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    return lock


def _abandoned(copy: Path) -> bool:
    lock = _lock_of(copy)
    free = lock.tryLock(0)
    lock.unlock()
    return free


def _newest_first(paths: list[Path]) -> list[Path]:
    with suppress(OSError):
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
    return paths
