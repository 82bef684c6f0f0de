from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from scipy.io import loadmat

from boostgui.dialogs.check import CheckDialog
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.reports.rounds import rounds_table
from core.rules.settings import Boosting
from tests.check.student import student

__all__ = ["student"]
# The offscreen platform has no window stack.
pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)

DRAWS = Experiment(DataSource("bupa"), boosting=Boosting(3), evaluation=Evaluation("bootstrap", repeats=2))


@pytest.fixture
def dialog(gui):
    gui.trigger("Check my code")
    return gui.window.findChild(CheckDialog)


def press(gui, dialog, button):
    gui.click(button)
    gui.until(lambda: not dialog.session.doing)
    gui.settle()
    return dialog.findings.toPlainText()


def test_from_the_template_to_a_mended_file(gui, dialog, answer, student, tmp_path):
    path = answer(tmp_path / "a&b mine.py")
    gui.click(dialog.template)
    assert "def train" in path.read_text()
    student(("(1, -1):", "(1,):"), name=path.name)
    assert "exists already" in press(gui, dialog, dialog.template)
    assert "one sign only" in press(gui, dialog, dialog.check)
    assert dialog.headline.text() == "a&b mine.py: 1 problem found."
    gui.click(dialog.copy)
    assert "Likely cause: one sign only" in QGuiApplication.clipboard().text()
    student(("    return best", "    raise ValueError('<b>odd</b>')"), name=path.name)
    assert "ValueError: <b>odd</b>" in press(gui, dialog, dialog.check)


def test_the_codes_curves_lie_over_the_reference_until_it_changes(gui, dialog, student):
    gui.open(DRAWS)
    gui.window.open_path(student())
    text = press(gui, dialog, dialog.run)
    assert "agg_class in mine.py (SHA-256" in text
    result = gui.workspace.result
    for tested in ("e632", "test"):
        gui.workspace.set_view(bootstrap_error=tested)
        curves = gui.workspace.overlays["mine.py"].curves
        assert list(curves) == ["train", tested, "bound"]
        for name, mean in curves.items():
            np.testing.assert_allclose(mean, result.summary(name).mean)
    gui.open(replace(DRAWS, seed=1))
    assert not gui.workspace.overlays
    assert not dialog.remove.isEnabled()


def test_a_reference_that_waits_for_run_is_computed_first(gui, dialog, student, monkeypatch):
    monkeypatch.setattr("core.experiment.result.Result.is_cheap", False)
    gui.workspace.set_experiment(DRAWS)
    gui.window.open_path(student())
    press(gui, dialog, dialog.run)
    assert gui.workspace.overlays["mine.py"].result.experiment == DRAWS
    assert gui.workspace.result.complete
    gui.click(dialog.remove)
    assert not gui.workspace.overlays


def test_a_dropped_file_waits_and_stop_ends_it(gui, dialog, student, tmp_path):
    gui.window.open_path(
        student(("    return best", f"    while True: open({str(tmp_path / 'ran')!r}, 'w').close()"))
    )
    gui.settle()
    assert not (tmp_path / "ran").exists()
    QTest.mouseClick(dialog.check, Qt.MouseButton.LeftButton)
    gui.until((tmp_path / "ran").exists)
    assert "Stopped" in press(gui, dialog, dialog.stop)
    assert "no difference" not in dialog.headline.text()


def test_a_role_is_shown_and_can_be_corrected(gui, dialog, student):
    second = "def slack(X, y, T): return adaboost(X, y, T - 1)"
    gui.window.open_path(student(second))
    press(gui, dialog, dialog.check)
    field = dialog.roles.fields["adaboost"]
    assert (field.placeholderText(), dialog.session.verdict.verdict) == ("adaboost(X, y, rounds)", "right")
    QTest.keyClicks(field, "slack")
    assert "too seldom" in press(gui, dialog, dialog.check)


def test_a_table_is_checked_against_the_data_shown(gui, dialog, answer, tmp_path):
    gui.open(DRAWS)
    rounds_table(gui.workspace.result.fit).write_csv(answer(tmp_path / "rounds.csv"))
    assert "The right stump, ε and α in 3 rounds" in press(gui, dialog, dialog.open_button)
    assert not dialog.run.isEnabled()
    gui.open("ten-points")
    assert "the data has only 2" in press(gui, dialog, dialog.check)


def test_the_export_holds_the_replicates_shown(gui, answer, tmp_path):
    gui.open(DRAWS)
    path = answer(tmp_path / "bupa.mat")
    gui.trigger("Export data and replicates as .mat")
    np.testing.assert_array_equal(loadmat(path)["counts"][:, 1], gui.workspace.result.plan.counts(1))
