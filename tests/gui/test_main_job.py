import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from boostgui.app import report_exceptions_in
from boostgui.cli import system_libraries
from boostgui.views.curves import CurvesView
from core.data.source import DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import Result, run
from core.rules.settings import Boosting
from tests.gui.checks import assert_rounds_to, assert_views_agree, class_shaded_at, dots_drawn, lines

LONG = Experiment(
    DataSource("ring"), boosting=Boosting(300, "gentle"), evaluation=Evaluation("splits", repeats=20_000)
)


def column_of(table, title):
    cells = table.cells
    (at,) = [at for at in range(cells.columns) if cells.title(at).startswith(title)]
    return [cells.text(row, at) for row in range(cells.rows)]


def test_it_opens_on_a_boosted_toy(gui):
    canvas = gui.window.stage.left.view
    assert gui.workspace.result.complete
    assert len(canvas.plot.drawn["boundary"].xData) and len(canvas.plot.drawn["classifier"].xData) == 2
    assert canvas.plot.drawn["test class 0"].opts["brush"].style() == Qt.BrushStyle.NoBrush
    assert_views_agree(gui.window)


def test_bupa_under_fifty_splits(gui):
    window = gui.window
    gui.choose(window.data.source, "BUPA liver disorders")
    gui.choose(window.evaluation.fields["evaluation.protocol"], "Random splits")
    gui.click(window.run.run)
    curves, table = window.stage.right, window.stage.bottom.view.table
    assert curves.subject.text() == "mean of 50 splits"
    ends = {title: line.yData[-1] for title, line in lines(curves.view).items()}
    assert ends == pytest.approx(
        {"mean training error": 0.155, "mean test error": 0.28, "mean ∏Z": 0.587}, abs=0.03
    )
    assert curves.view.legend.keys[-1].text == "error bars: ±1 SD"
    stumps = list(zip(column_of(table, "Feature"), column_of(table, "Threshold"), strict=True))
    assert stumps[:3] == [("gammagt", "20.5"), ("sgpt", "26.5"), ("sgot", "19.5")]
    assert any("other features averaged out" in key.text for key in window.stage.left.view.legend.keys)
    assert_views_agree(window)

    gui.choose(window.cursor_bar.replicate, "split 3 of 50")
    canvas = window.stage.left
    assert canvas.subject.text() == window.stage.bottom.subject.text() == "split 3 of 50"
    assert dots_drawn(canvas.view, "test") == 35
    assert float(column_of(table, "Test error")[-1]) == pytest.approx(
        gui.workspace.result.history.values("test")[2, -1], abs=1e-4
    )
    gui.choose(canvas.view.axes[0], "mcv")
    assert canvas.view.plot.axis("bottom").label.toPlainText().strip() == "mcv"


def test_one_cursor_moves_every_view(gui):
    window, bar = gui.window, gui.window.cursor_bar
    table = window.stage.bottom.view.table
    moves = [
        (lambda: gui.press("Home"), 0),
        (lambda: gui.press("Shift+Right", "Shift+Right"), 2),
        (lambda: gui.click(bar.on), 3),
        (lambda: bar.slider.setValue(40), 40),
        (lambda: gui.stroke(window.stage.right.view.plot, (70, 0.3), (20, 0.3)), 20),
        (lambda: table.selectRow(6), 7),
        (lambda: gui.press("End"), 100),
    ]
    for move, round in moves:
        move()
        gui.settle()
        assert bar.round.value() == round
        assert_views_agree(window)
    gui.choose(bar.speed, "500 / s")
    gui.press("Space")
    gui.until(lambda: not bar.playing)
    assert gui.workspace.view.round == 100


def test_the_cursors_row_stays_in_sight_when_the_table_shrinks(gui):
    gui.open("ring", round=40)
    table = gui.window.stage.bottom.view.table
    gui.window.resize(gui.window.width(), gui.window.height() - 120)
    gui.settle()
    assert table.isVisible() and 0 <= table.rowViewportPosition(39) < table.viewport().height()


def test_the_canvas_draws_the_textbook_round(gui):
    gui.open("four-points", round=1)
    canvas = gui.window.stage.left.view
    assert canvas.plot.drawn["classifier"].xData.tolist() == [-0.5, -0.5]
    assert [word.text for word, _ in canvas.plot.words.placed if word.bold] == ["+1", "−1"]
    assert canvas.plot.drawn["mistakes"].data["x"].tolist() == [1]
    heavy, light = canvas.plot.drawn["class 1"].data["size"]
    assert (heavy / light) ** 2 == pytest.approx(3, rel=0.05)
    assert class_shaded_at(canvas, np.array([-1, 1]), np.array([0, 0])).tolist() == [1, 0]


def test_the_plots_options(gui):
    gui.open(
        Experiment(DataSource("ring"), boosting=Boosting(30), evaluation=Evaluation("bootstrap", repeats=8))
    )
    curves, result = gui.window.stage.right.view, gui.workspace.result
    for text in (
        "exp(−2Σγ²)",
        "Log axis for the errors",
        "Single replicates",
        "±1 standard error",
        ".632 error",
        "Error bars, not bands",
    ):
        curves.menu.aboutToShow.emit()
        next(action for action in curves.menu.actions() if action.text() == text).trigger()
        gui.settle()
    assert {name for name in lines(curves) if "singly" not in name} == {
        f"mean {each}" for each in ("training error", ".632 error", "∏Z", "exp(−2Σγ²)")
    }
    assert lines(curves)["mean ∏Z"].yData == pytest.approx(np.log10(result.summary("bound").mean))
    assert curves.legend.keys[-1].text == "bands: ±1 standard error"
    every, hidden = {name for name in lines(curves) if "singly" not in name}, set()
    for name in (*every, "mean ∏Z"):
        curves.menu.aboutToShow.emit()
        next(each for each in curves.menu.actions() if each.text() == f"Hide the {name[5:]}").trigger()
        gui.settle()
        hidden ^= {name}
        assert {each for each in lines(curves) if "singly" not in each} == every - hidden


def test_the_log_axis_follows_a_bound_that_has_underflowed(gui):
    gui.open(Experiment(DataSource("four-points"), boosting=Boosting(1500)), log_errors=True)
    drawn = lines(gui.window.stage.right.view)["∏Z"].yData[-1]
    assert 10.0**drawn == 0
    assert drawn == pytest.approx(gui.workspace.result.fit.rounds[-1].numbers["bound"] / np.log(10))


def test_the_table_copies_to_a_spreadsheet(gui):
    gui.open(Experiment(DataSource("four-points"), boosting=Boosting(4)))
    gui.click(gui.window.stage.bottom.view.controls[0])
    header, first, *rest = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    assert (dict(zip(header, first, strict=True))["epsilon"], len(rest)) == ("0.25", 3)


def test_a_dear_experiment_waits_and_a_stopped_one_keeps_what_it_finished(gui):
    window, workspace = gui.window, gui.workspace
    gui.open("ring")
    workspace.set_experiment(LONG)
    gui.settle()
    assert not workspace.result.plan.resamples
    assert "out of date" in window.run.state.text() and "out of date" in window.stage.right.subject.text()
    window.run.run.click()
    gui.until(lambda: workspace.result.history.finished >= 2 and "left" in window.run.state.text())
    gui.click(window.run.stop)
    assert "partial" in window.run.state.text()
    assert window.stage.right.subject.text().startswith("partial: mean of")
    finished = workspace.result.history.finished
    alone = run(replace(LONG, evaluation=Evaluation("splits", repeats=finished)))
    assert workspace.result.summary("test").mean == pytest.approx(alone.summary("test").mean)
    assert_views_agree(window)


def test_replicates_stream_into_the_plot_and_leave_the_canvas_alone(gui, monkeypatch):
    workspace, stage = gui.workspace, gui.window.stage
    workspace.set_experiment(LONG)
    workspace.run()
    gui.until(lambda: workspace.result.history.finished >= 2 and stage.left.settled)
    drawn = []
    monkeypatch.setattr(stage.left, "draw", drawn.append)
    subjects = set()
    gui.until(lambda: subjects.add(stage.right.subject.text()) or len(subjects) == 3)
    assert workspace.jobs.busy("run") and not drawn


def test_the_engine_runs_off_the_gui_thread_and_closing_mid_run_is_clean(gui, monkeypatch):

    threads, real = [], Result.is_cheap.fget
    monkeypatch.setattr(
        Result, "is_cheap", property(lambda result: threads.append(threading.get_ident()) or not real(result))
    )
    gui.workspace.set_experiment(LONG)
    gui.until(lambda: gui.workspace.result.experiment == LONG and gui.workspace.result.fit.rounds)
    assert gui.workspace.jobs.busy("run") and threading.get_ident() not in threads
    gui.window.close()
    assert gui.workspace.jobs.idle


def test_bad_input_is_named_beside_its_cause(gui):
    window = gui.window
    gui.choose(window.data.source, "Four points")
    gui.choose(window.evaluation.fields["evaluation.protocol"], "Cross-validation")
    assert "more folds (5) than rows (4)" in window.evaluation.message.text.text()
    assert window.evaluation.message.isVisible() and not window.message.isVisible()
    gui.type_in(window.evaluation.fields["evaluation.folds"], 2)
    assert not window.evaluation.message.isVisible() and gui.workspace.result.plan.size == 2

    gui.workspace.choose_data(DataSource("no such file.csv"))
    gui.settle()
    assert "no such file.csv" in window.data.message.text.text()
    assert window.data.source.currentText() == "Four points"
    assert_views_agree(window)


def test_choosing_classes(gui):
    gui.open(Experiment(DataSource("digits"), boosting=Boosting(3)))
    assert gui.workspace.task.target.n_classes == 10
    classes = gui.window.data.classes

    def tick(side, start):
        classes.menus[side].aboutToShow.emit()
        next(action for action in classes.menus[side].actions() if action.text().startswith(start)).trigger()
        gui.settle()
        return gui.workspace.task.groups

    assert tick(1, "3 ") == (tuple("012456789"), ("3",))
    assert tick(0, "8 ") == (("8",), ("3",))
    assert tick(0, "5 ") == (("5", "8"), ("3",))
    assert [each.text() for each in classes.buttons] == ["−1: 5, 8", "+1: 3"]
    assert len(tick(0, "All 10")) == 10


def test_a_toys_settings_rerun_it(gui):
    gui.type_in(gui.window.data.fields["data.toy.size"], 50)
    assert gui.workspace.result.experiment.data.toy == ToySettings(size=50)
    assert gui.window.stage.left.subject.text() == "all 50 rows"


@pytest.mark.qt_no_exception_capture
def test_an_exception_while_painting_is_a_message_and_no_crash(gui, monkeypatch, qtbot):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions_in(gui.workspace)

    class Faulty(QLabel):
        def paintEvent(self, event):
            1 / 0  # noqa: B018

    gui.window.banners.addWidget(faulty := Faulty("text"))
    qtbot.waitUntil(lambda: "ZeroDivisionError" in gui.window.message.text.text())
    faulty.hide()
    gui.workspace.report(None)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_can_be_copied_and_leaves_the_window_usable(gui, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions_in(gui.workspace)
    with monkeypatch.context() as patch:
        patch.setattr(CurvesView, "draw", lambda self, moment: 1 / 0)
        gui.press("Home")
    message = gui.window.message
    assert "ZeroDivisionError" in message.text.text()
    gui.click(message.copy)
    assert "Traceback" in QGuiApplication.clipboard().text()
    gui.workspace.report(None)
    gui.press("End")
    assert gui.window.stage.right.placeholder is None
    assert_views_agree(gui.window)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")
def test_missing_system_libraries_are_named(cli, monkeypatch):
    monkeypatch.setitem(system_libraries.ALWAYS, "libabsent.so.9", "libabsent9")
    status, _, err = cli()
    assert status == 2 and "apt-get install libabsent9" in err


def test_the_headline_is_whole_on_a_small_screen(gui):
    gui.window.resize(1024, 700)
    gui.open("moons")
    bar = gui.window.cursor_bar
    gui.until(lambda: [each.text() for each in bar.steps] == ["1", "2", "3", "4 Vote"])
    gui.settle()
    assert bar.headline.fontMetrics().horizontalAdvance(bar.headline.text()) <= bar.headline.width()


def test_a_weak_learner_that_is_no_python_file_is_refused(gui, answer, tmp_path):
    before = gui.workspace.experiment
    answer(tmp_path / "stump.m")
    gui.choose(gui.window.boosting.learner, "Your own file…")
    assert gui.workspace.problem.text == "stump.m cannot be a weak learner: choose a Python file (.py)."
    assert gui.workspace.experiment == before


@pytest.mark.parametrize("estimate", ["test", "all_rows", "e632"])
def test_the_legend_gives_the_chosen_estimate_when_it_stands_alone(gui, estimate):
    gui.open(
        Experiment(DataSource("ring"), boosting=Boosting(30), evaluation=Evaluation("bootstrap", repeats=8))
    )
    gui.workspace.set_view(hidden_curves=("bound", "train"), bootstrap_error=estimate)
    gui.settle()
    result, key = gui.workspace.result, gui.window.stage.right.view.legend.keys[0].text
    title, _, value = key.rpartition("  ")
    assert title == f"mean {result.title(estimate)}"
    assert_rounds_to(result.summary(estimate).mean[-1], value.split()[0])
    assert_views_agree(gui.window)
