"""Reports: on the experiment in the window, or from a preset."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from boostgui.actions.saving import saver_of
from boostgui.views.pane import Pane
from boostgui.window import Window
from core.reports.presets import PRESETS
from core.reports.settings import AddedView, Report, topic
from core.saving.saved import Saved

if TYPE_CHECKING:
    from boostgui.dialogs.report import ReportDialog
    from boostgui.dialogs.report_session import ReportSession
    from core.reports.chapter import ResultCache


def install(window: Window) -> None:
    Drafts(window)
    tip = "Figures, tables and a PDF to hand in, with your comments"
    window.action("File", "Repor&t…", tip, partial(show_dialog, window), "Ctrl+Shift+R")
    presets = window.submenu("File", "Hand &in a preset")
    for name, preset in PRESETS.items():
        window.action(presets, f"{preset.label}…", preset.description, partial(show_dialog, window, name))
    views = window.submenu("File", "&Add a view to the report")
    for name, pane in {
        "left": window.stage.left,
        "right": window.stage.right,
        "lower": window.stage.bottom,
    }.items():
        tip = "As it is now shown; Report then orders it, and takes your comment"
        pane.addAction(
            window.action(views, f"Add the {name} view to the report", tip, partial(_add_view, window, pane))
        )


def _add_view(window: Window, pane: Pane) -> None:
    workspace, moment = window.workspace, window.workspace.moment
    if moment is None or not pane.isVisible() or pane.placeholder is not None:
        workspace.told.emit("That view has no picture just now.")
    elif not moment.result.complete:
        workspace.told.emit("Run the experiment to its end first.")
    else:
        view = replace(moment.view, side_by_side=moment.view.side_by_side and pane is window.stage.left)
        pinned = tuple(each.experiment for each in workspace.pinned)
        added = AddedView(pane.name, moment.result.experiment, view, pinned)
        _session_of(window).add_view(saver_of(window).snapshot(), added)
        workspace.told.emit(f"Added “{pane.accessibleName()}” to the report. File ▸ Report shows it.")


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
    from boostgui.dialogs.report import ReportDialog  # not needed for the first picture

    for earlier in window.findChildren(ReportDialog):
        earlier.close()
    session = _session_of(window)
    session.begin(saver_of(window).snapshot(), _computed_so_far(window), preset)
    dialog = ReportDialog(window.workspace, session, window)
    window.closing.connect(dialog.close)
    dialog.open()
    return dialog


def _session_of(window: Window) -> "ReportSession":
    from boostgui.dialogs.report_session import ReportSession

    session, saver = window.findChild(ReportSession), saver_of(window)
    if session is None:
        session = ReportSession(window.workspace)
        session.written.connect(saver.saved)
        saver.shown.connect(session.forget)
    return session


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
