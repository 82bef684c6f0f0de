"""Reports: on the experiment in the window, or from a preset."""

from functools import partial
from typing import TYPE_CHECKING

from boostgui.features.saving import saver_of
from boostgui.window import Window
from core.reports.presets import PRESETS

if TYPE_CHECKING:
    from boostgui.dialogs.report import ReportDialog
    from core.reports.chapter import Sources


def install(window: Window) -> None:
    tip = "Figures, tables and a PDF to hand in, with your comments"
    window.action("File", "Repor&t…", tip, partial(show_dialog, window), "Ctrl+Shift+R")
    presets = window.submenu("File", "Hand &in a preset")
    for name, preset in PRESETS.items():
        window.action(presets, f"{preset.label}…", preset.description, partial(show_dialog, window, name))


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
    session.begin(saver.snapshot(), _at_hand(window), preset)
    dialog = ReportDialog(window.workspace, session, window)
    window.closing.connect(dialog.close)
    dialog.open()
    return dialog


def _at_hand(window: Window) -> "Sources":
    """What the window has computed, so that a long run is not repeated."""
    from boostgui.dialogs.check_session import CheckSession
    from core.reports.chapter import Sources

    workspace, sources = window.workspace, Sources()
    if saver_of(window).outdated_files():
        return sources
    if workspace.loaded:
        sources.datasets[workspace.loaded.source] = workspace.loaded.dataset
    for result in (*workspace.pinned, workspace.result):
        if result and result.complete:
            sources.results[result.experiment] = result
            for curve in result.curves:
                result.summary(curve)  # now, since two threads must not both work it out
    check = window.findChild(CheckSession)
    if check and check.run and check.run.history.finished and not check.doing:
        sources.own_runs[check.run.reference.experiment] = check.run
    return sources
