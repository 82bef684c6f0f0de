from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt

from boostgui.dialogs.report import ReportDialog
from boostgui.dialogs.report_session import ReportSession
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import Result
from core.reports.presets import PRESETS
from core.reports.settings import Report, Section
from core.rules.settings import Boosting
from core.saving.report_outline import SHOWN, Outline
from core.saving.saved import EXPERIMENT_FILE, Saved

TEN = Experiment(DataSource("ten-points"), boosting=Boosting(3))
ONE_TABLE = Report(sections=(Section(exhibits=("rounds",)),))


def dialog_of(gui, entry="Report…"):
    gui.action(entry).trigger()
    return gui.window.findChildren(ReportDialog)[-1]


def tick(dialog, label, on=True):
    (item,) = dialog.form.parts.findItems(label, Qt.MatchFlag.MatchStartsWith)
    item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)


def text_of(folder):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(folder / "report.pdf").pages).split())


def test_handing_in_a_preset(gui, tmp_path):
    dialog = dialog_of(gui, "Four points…")
    assert dialog.folder.text().endswith("four-points-report")
    dialog.folder.setText(str(tmp_path))
    dialog.form.author.setText("Ada")
    gui.until(lambda: dialog.form.comments)
    assert list(dialog.form.comments) == [
        "Table 1",
        "Table 2",
        "Figure 1",
        "Figure 2",
        "Table 3",
        "Table 4",
        "Figure 3",
    ]
    # Typed and saved while the figures are still being drawn.
    dialog.form.comments["Figure 2"].setPlainText("It reaches 0 in round 3.")
    gui.click(dialog.save)
    assert "Open the PDF" in dialog.question.answers
    text = text_of(tmp_path)
    assert "Ada" in text and text.index("It reaches 0 in round 3.") > text.index("Figure 2.")
    assert len(dialog.preview.pictures) == len(PdfReader(tmp_path / "report.pdf").pages)
    dialog.form.looked_at.emit(3)
    page = PdfReader(tmp_path / "report.pdf").pages[dialog.session.pages.places[3][0] - 1]
    assert "Figure 2." in page.extract_text() and dialog.preview.verticalScrollBar().value() > 0

    before = (tmp_path / "report.pdf").read_bytes()
    dialog.form.title.setText("Second try")
    dialog.save.click()
    assert (tmp_path / "report.pdf").read_bytes() == before
    gui.click(dialog.question.answers["Replace it"])
    assert "Second try" in text_of(tmp_path)
    dialog.close()

    gui.workspace.set_write_up(Report())
    gui.window.open_path(tmp_path / "experiment.json")
    gui.settle()
    again = dialog_of(gui)
    gui.until(lambda: again.form.comments)
    assert again.session.outline.chosen == ["four-points"] and again.form.title.text() == "Second try"
    assert again.form.comments["Figure 2"].toPlainText() == "It reaches 0 in round 3."


def test_a_finished_run_is_not_repeated_and_saved_ones_join(gui, tmp_path, monkeypatch, answer):
    gui.open(TEN)
    gui.workspace.set_write_up(ONE_TABLE)
    computed, compute = [], Result.compute
    monkeypatch.setattr(Result, "compute", lambda self: computed.append(self.experiment) or compute(self))
    other = Experiment(DataSource("four-points"))
    EXPERIMENT_FILE.write(tmp_path / "a.json", Saved(other, report=ONE_TABLE))
    answer(tmp_path / "a.json")
    dialog = dialog_of(gui)
    gui.click(dialog.form.add)
    dialog.folder.setText(str(tmp_path / "out"))
    gui.click(dialog.save)
    assert computed == [other]
    saved = EXPERIMENT_FILE.read(tmp_path / "out/experiment.json").record
    assert [each.experiment for each in saved.sections()] == [TEN, other]

    dialog.folder.setText(str(tmp_path / "a.json" / "inside"))
    gui.click(dialog.save)
    assert "Cannot write the report" in dialog.question.text.text()


@pytest.mark.parametrize("way", ["stop", "close"])
def test_a_long_report_can_be_ended(gui, tmp_path, way):
    gui.workspace.set_experiment(
        Experiment(DataSource("sonar"), boosting=Boosting(100_000), evaluation=Evaluation("bootstrap"))
    )
    gui.settle()
    dialog = dialog_of(gui)
    dialog.folder.setText(str(tmp_path / "out"))
    dialog.save.click()
    gui.until(lambda: dialog.session.doing == "Boosting")
    dialog.stop.click() if way == "stop" else dialog.close()
    gui.settle()
    assert not (tmp_path / "out").exists()


def test_a_problem_stays_in_the_dialog(gui):
    gui.open("four-points")
    dialog = dialog_of(gui, "UCI (ionosphere)…")
    dialog.form.own_data.click()
    gui.settle()
    assert "more folds (5) than rows (4)" in dialog.question.text.text() and dialog.question.isVisible()
    tick(dialog, "Preset: UCI", False)
    assert not dialog.save.isEnabled() and not dialog.question.isVisible()


def test_another_preset_starts_on_its_own_data(gui):
    gui.open("ring")
    dialog_of(gui, "UCI (ionosphere)…").form.own_data.click()
    gui.settle()
    dialog = dialog_of(gui, "Four points…")
    assert not dialog.form.own_data.isChecked() and dialog.folder.text().endswith("four-points-report")


def test_an_outline_comes_back_from_its_file():
    pinned = Experiment(DataSource("ring"))
    outline = Outline(Saved(TEN, pinned=(pinned,)))
    assert outline.chosen == [SHOWN, pinned]
    outline.chosen, outline.own_data = ["usps", pinned, SHOWN], True
    outline.comments[outline.places()[1]] = {"test-error": "Wider bars."}
    saved = outline.reproducing(Report())
    assert saved.sections() == outline.sections()
    assert saved.sections()[1].experiment == PRESETS["usps"].sections(TEN)[1].experiment
    again = Outline(saved)
    assert (again.chosen, again.own_data, again.sections()) == (outline.chosen, True, outline.sections())


def write_on(dialog, words):
    dialog.form.title.setText(words)
    dialog.form.introduction.setPlainText(words)
    dialog.session.set_comment(dialog.session.outline.places()[0], "errors", words)
    dialog.close()


def content_of(dialog):
    outline, form = dialog.session.outline, dialog.form
    comments = [text for section in outline.sections() for text in section.comments.values()]
    content = (
        list(outline.chosen),
        {form.title.text(), form.introduction.toPlainText(), *comments},
        len(comments),
    )
    dialog.close()
    return content


@pytest.fixture
def no_pages(monkeypatch):
    monkeypatch.setattr(ReportSession, "_advance", lambda self: None)


def test_a_report_stays_with_its_data(gui, no_pages):
    gui.open(TEN)
    dialog = dialog_of(gui)
    tick(dialog, "Preset: BUPA")
    write_on(dialog, "On ten")
    gui.open(Experiment(TEN.data, boosting=Boosting(4)))
    assert content_of(dialog_of(gui)) == ([SHOWN, "bupa"], {"On ten"}, 1)
    gui.workspace.choose_data(DataSource("four-points"))
    assert gui.workspace.write_up == Report()
    assert content_of(dialog_of(gui)) == ([SHOWN], {""}, 0)
    gui.workspace.undo()
    assert content_of(dialog_of(gui)) == ([SHOWN, "bupa"], {"On ten"}, 1)


def test_a_presets_words_stay_with_the_data_it_ran_on(gui, no_pages):
    write_on(dialog_of(gui), "On ring")
    assert content_of(dialog_of(gui, "Four points…")) == (["four-points"], {""}, 0)
    write_on(dialog_of(gui, "Four points…"), "On four")
    assert content_of(dialog_of(gui, "BUPA…")) == (["bupa"], {""}, 0)
    assert content_of(dialog_of(gui)) == ([SHOWN], {"On ring"}, 1)
    gui.open(TEN)
    dialog = dialog_of(gui, "BUPA…")
    dialog.form.own_data.click()
    write_on(dialog, "On ten")
    assert content_of(dialog_of(gui, "Four points…")) == (["four-points"], {"On four"}, 1)
    gui.open("xor-corners")
    assert content_of(dialog_of(gui, "BUPA…")) == (["bupa"], {""}, 0)


def test_words_put_aside_can_be_restored_with_their_data(gui, no_pages):
    gui.open(TEN)
    write_on(dialog_of(gui), "On ten")
    gui.open("four-points")
    gui.trigger("Restore unsaved work")
    assert (gui.workspace.experiment, gui.workspace.write_up.introduction) == (TEN, "On ten")


def test_views_join_a_report_as_they_were_shown_in_any_order(gui, cli, tmp_path):
    def add(name, **view):
        gui.workspace.set_view(**view)
        (action,) = (each for each in gui.show(name).actions() if "to the report" in each.text())
        action.trigger()

    gui.open(replace(TEN, boosting=Boosting(2)))
    gui.workspace.set_write_up(ONE_TABLE)
    add("why-alpha", round=2)
    gui.open(TEN)
    add("margins", round=1)
    add("weights")
    dialog = dialog_of(gui)
    form = dialog.form
    gui.until(lambda: form.comments)
    form.comments["Figure 2"].setPlainText(r"Here $\rho \le 1$, #panic() and $\input{x}$.")
    for label, place in (("Figure 2", 0), ("Figure 1", 0), ("Figure 3", 2)):  # up, up, remove
        form.buttons[label][place].click()
    dialog.folder.setText(str(tmp_path / "a"))
    gui.click(dialog.save)
    dialog.close()
    text = text_of(tmp_path / "a")
    marks = [
        "Figure 1. Margins",
        r"#panic() and $\input{x}$",
        "Table 1.",
        "Figure 2. Why this α",
        "rounds = 2",
    ]
    assert sorted(marks, key=text.index) == marks and "Figure 3" not in text and "rho" not in text
    assert "round 1: least margin" in text
    assert r"\(\rho \le 1\)" in (tmp_path / "a/figure-1-view-margins-1.tex").read_text()
    svg = (tmp_path / "a/figure-1-view-margins-1.svg").read_text()
    assert "<path" in svg and "<image" not in svg

    assert cli("report", tmp_path / "a/experiment.json", "--out", tmp_path / "b")[0] == 0
    assert text_of(tmp_path / "b") == text
    assert [each.name for each in sorted((tmp_path / "a").iterdir())] == [
        each.name for each in sorted((tmp_path / "b").iterdir())
    ]
