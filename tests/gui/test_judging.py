"""How good the model is, in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from boostgui.dialogs.importing import ImportDialog
from core.data.source import DataSource


@pytest.fixture
def project(gui, tmp_path):
    """A file with a rare class, opened as a user does."""
    a, b = np.random.default_rng(0).normal(size=(2, 150)).round(2)
    lines = [
        f"Person {i},{a[i]},{b[i]},{1 + i % 2},{'ill' if a[i] + b[i] > 2 else 'fine'}" for i in range(150)
    ]
    path = tmp_path / "people.csv"
    path.write_text("\n".join(["name,a,b,visits,class", *lines]))
    gui.type_in(gui.window.boosting.fields["boosting.rounds"], 6)
    gui.window.open_path(path)
    gui.settle()
    gui.click(gui.window.findChild(ImportDialog).open_button)
    return gui


def test_a_file_opens_under_cross_validation_and_a_rare_class_gets_a_remedy(project):
    workspace, fields = project.workspace, project.window.evaluation.fields
    assert workspace.result.plan.description == "stratified 5-fold cross-validation"
    view = project.show("curves").view
    assert "misleads" in view.rarity.text.text()
    project.click(view.rarity.remedy)
    assert not view.rarity.isVisible() and fields["metrics"].currentText() == "Balanced error"
    assert (view.plot.panel.y.title, view.plot.panel.marks["guess"].at) == ("balanced error", 0.5)
    project.choose(fields["data.read.weights"], "visits")
    fields["balance"].click()
    project.settle()
    counts, y = workspace.result.fit.sample.counts, workspace.task.problem.y
    assert counts.sum() == pytest.approx(225) and (counts * y).sum() == pytest.approx(0, abs=1e-9)
    workspace.choose_data(DataSource("wave"))
    project.settle()
    assert workspace.problem is None and not fields["balance"].isVisible()


@pytest.mark.parametrize("plot", ["ROC", "Precision–recall", "Calibration", "Errors by class"])
def test_a_dragged_threshold_moves_the_matrix_at_once_and_the_curves_when_used(project, plot):
    workspace, view = project.workspace, project.show("confusion").view
    project.choose(view.kind, plot)
    result, before = workspace.result, view.shown["test"].matrix
    by_probability = plot in ("Calibration", "Errors by class")
    project.stroke(view.picture.plots[0], (0.09, 0.05), (0.01, 0.05) if by_probability else (0.99, 0.3))
    dragged = view.shown["test"]
    assert workspace.result is result and dragged.matrix[:, 1].sum() > before[:, 1].sum()
    project.click(view.adopt)
    assert workspace.result.summary("test").mean[-1] == pytest.approx(dragged.error)
    assert not view.adopt.isVisible()


def test_rows_sort_and_select(project):
    view = project.show("rows").view
    table, header = view.table, view.table.horizontalHeader()
    titles = [table.cells.title(at) for at in range(table.cells.columns)]
    assert titles[-4:] == ["name", "a", "b", "visits"] and table.cells.text(0, titles.index("verdict"))
    for _ in range(2):
        header.sectionClicked.emit(titles.index("a"))
        project.settle()
    place = table.visualRect(table.model().index(0, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    project.settle()
    highest = project.workspace.task.problem.X[:, 0].argmax()
    assert project.workspace.view.selection == highest
    assert table.cells.text(0, titles.index("name")) == f"Person {highest}"


def test_two_runs_get_a_tab_and_a_verdict_once_one_is_pinned(project):
    workspace, tabs = project.workspace, project.window.stage.tabs
    count = tabs.count()
    project.trigger("Pin this run")
    assert tabs.count() == count + 1
    project.type_in(project.window.boosting.fields["boosting.rounds"], 7)
    pane = project.show("two-runs")
    assert pane.view.verdict.text() == "The data cannot tell these two runs apart."
    workspace.set_experiment(replace(workspace.experiment, seed=1))
    project.settle()
    assert "same rows" in pane.placeholder
