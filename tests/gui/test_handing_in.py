"""Own curves and the presets' views, in the report dialog."""

from core.experiment import Experiment
from core.reports.presets import PRESETS
from core.reports.settings import Report
from core.saving.report_outline import Outline
from core.saving.saved import Saved
from tests.gui.test_reporting import ONE_TABLE, TEN, dialog_of


def choose_first(dialog):
    menu = dialog.form.curves.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()


def test_own_curves_come_and_go(gui, answer, tmp_path):
    gui.workspace.set_experiment(TEN)
    gui.settle()
    gui.workspace.set_write_up(ONE_TABLE)
    dialog = dialog_of(gui)
    path = answer(tmp_path / "mine.csv")
    path.write_text("a,b\n1,2\n3,4\n")
    choose_first(dialog)
    gui.until(lambda: "mine.csv has no curve" in dialog.question.text.text())
    path.write_text("round,train\n1,0.3\n2,0.3\n3,0.1\n")
    choose_first(dialog)
    gui.until(lambda: "Table 2" in dialog.form.comments)
    assert dialog.session.chapters[0].exhibits["own-code"].numbers.rows == [["training error", 0.1, 0, 0.1]]
    assert gui.workspace.write_up.sections[0].arrangement.curves.file == "mine.csv"
    choose_first(dialog)
    gui.until(lambda: list(dialog.form.comments) == ["Table 1"])
    dialog.close()


def test_a_preset_keeps_its_views_and_is_known_again():
    for name, preset in PRESETS.items():
        outline = Outline(Saved(Experiment()))
        outline.inherit(Outline(Saved(Experiment())))
        outline.chosen = [name]
        assert outline.sections() == preset.sections()
        assert Outline(outline.reproducing(Report())).chosen == [name]
