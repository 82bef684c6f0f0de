"""The report dialog's menu that puts a student's own curves beside a section's, or takes them away."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QToolButton

from boostgui.dialogs.report_session import ReportSession
from boostgui.widgets.controls import menu_button, menu_text
from boostgui.widgets.files import ask_for_file
from core.base import wording
from core.check.curves_file import read_curves
from core.saving.report_outline import Place, short_name


def curves_button(session: ReportSession) -> QToolButton:
    tip = "Draw your own errors per round, from a CSV or .mat file, beside ours"
    button, menu = menu_button("Your curves ▾", tip)
    menu.aboutToShow.connect(partial(_list_sections, session, menu))
    return button


def _list_sections(session: ReportSession, menu: QMenu) -> None:
    menu.clear()
    outline = session.outline
    for number, (place, section) in enumerate(zip(outline.places(), outline.sections(), strict=True), 1):
        assert section.experiment is not None
        name = f"section {number}: {section.arrangement.heading or short_name(section.experiment)}"
        rounds = section.experiment.boosting.rounds
        if curves := section.arrangement.curves:
            text = f"Remove {wording.shorten(curves.file)} from {name}"
            menu.addAction(menu_text(text), partial(session.set_curves, place, None))
        else:
            menu.addAction(menu_text(f"Add to {name}…"), partial(_add, session, menu, place, rounds))
    if menu.isEmpty():
        menu.addAction("Tick an experiment or a preset first").setEnabled(False)


def _add(session: ReportSession, menu: QMenu, place: Place, rounds: int) -> None:
    dialog = menu.parentWidget()
    assert dialog is not None
    if name := ask_for_file(dialog, "Your errors per round"):
        session.read_curves(place, partial(read_curves, Path(name), rounds))
