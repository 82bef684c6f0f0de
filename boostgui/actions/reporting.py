"""Reports: on the experiment in the window, or from a preset."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from boostgui.actions.saving import saver_of
from boostgui.window import Window
from core.reports.presets import PRESETS
from core.reports.settings import Report, topic
from core.saving.saved import Saved

if TYPE_CHECKING:
    from boostgui.dialogs.report import ReportDialog
    from core.reports.chapter import ResultCache


def install(window: Window) -> None:
    Drafts(window)
    tip = "Figures, tables and a PDF to hand in, with your comments"
    window.action("File", "Repor&t…", tip, partial(show_dialog, window), "Ctrl+Shift+R")
    presets = window.submenu("File", "Hand &in a preset")
    for name, preset in PRESETS.items():
        window.action(presets, f"{preset.label}…", preset.description, partial(show_dialog, window, name))


class Drafts(QObject):
    """A report stays with its data: it is put aside when the window turns to other data, and comes back."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._workspace, self._saver = window.workspace, saver_of(window)
        self._experiment = self._workspace.experiment  # that the write-up is about
        self._aside: dict[Hashable, Report] = {}
        self._workspace.settings_changed.connect(self._follow)
        self._saver.shown.connect(self._put_aside)

    def _put_aside(self, coming: Saved) -> None:
        self._aside[topic(self._experiment)] = self._workspace.write_up
        self._experiment = coming.experiment

    def _follow(self) -> None:
        workspace, before, leaving = self._workspace, self._experiment, self._workspace.write_up
        self._put_aside(Saved(workspace.experiment))
        coming = self._aside.pop(topic(workspace.experiment), Report(author=leaving.author))
        if coming != leaving:
            self._saver.comments_leaving.emit(Saved(before, report=leaving))
            workspace.set_write_up(coming)


def show_dialog(window: Window, preset: str | None = None) -> "ReportDialog":
    # Not needed for the first picture.
    from boostgui.dialogs.report import ReportDialog
    from boostgui.dialogs.report_session import ReportSession

    for earlier in window.findChildren(ReportDialog):
        earlier.close()
    saver = saver_of(window)
    session = window.findChild(ReportSession)
    if session is None:
        session = ReportSession(window.workspace)
        session.written.connect(saver.saved)
        saver.shown.connect(session.forget)
    session.begin(saver.snapshot(), _computed_so_far(window), preset)
    dialog = ReportDialog(window.workspace, session, window)
    window.closing.connect(dialog.close)
    dialog.open()
    return dialog


def _computed_so_far(window: Window) -> "ResultCache":
    """What the window has computed, so that a long run is not repeated."""
    from boostgui.dialogs.check_session import CheckSession
    from core.reports.chapter import ResultCache

    workspace, cache = window.workspace, ResultCache()
    if saver_of(window).outdated_files():
        return cache
    if workspace.loaded:
        cache.datasets[workspace.loaded.source] = workspace.loaded.dataset
    for result in (*workspace.pinned, workspace.result):
        if result and result.complete:
            cache.keep(result)
    check = window.findChild(CheckSession)
    if check and check.run and check.run.history.finished and not check.doing:
        cache.own_runs[check.run.reference.experiment] = check.run
    return cache
