"""Gradient boosting and forests in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest

from boostgui.actions.presenting import Presenter
from core.base.palette import LOSS_COLOUR
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.rules.settings import Boosting
from tests.gui.test_offer import tabs

SIX = DataSource("six-points")


def place(drawing, node):
    drawing.grab()
    return drawing.boxes[node].center().toPoint()


def test_a_number_gets_its_own_views_and_residuals_change_when_the_tree_is_added(gui):
    gui.open(Experiment(SIX, boosting=Boosting(3, depth=1, learning_rate=1)), tab="margins", round=1, step=2)
    assert tabs(gui) == [
        "Rounds",
        "Residuals",
        "This round's tree",
        "Losses",
        "Predicted, true",
        "Features",
        "The sum",
    ]
    assert gui.window.stage.bottom.name == "confusion"
    gui.workspace.set_view(hide_future=True)
    table = gui.show("weights").view.table
    assert (table.cells.columns, table.cells.text(0, 0)) == (1, "−5")
    gui.press("Right")
    assert [table.cells.text(row, 1) for row in range(6)] == ["−1", "0", "1", "−3", "−1", "4"]


def test_pointing_at_a_node_shows_why_it_split(gui):
    gui.open(
        Experiment(SIX, boosting=Boosting(2, "newton", depth=2, l2=0, gamma=5)), tab="why-stump", round=1
    )
    view = gui.window.stage.bottom.view
    QTest.mouseMove(view.drawing, place(view.drawing, 2))
    gui.settle()
    marks = view.pictures[0].plots[0].panel.marks
    assert gui.workspace.view.node == 2 and (*marks["taken"].x, *marks["taken"].y) == pytest.approx((5.5, 24))
    (pruned,) = [node for node in view.drawing.boxes if view.drawing.diagram.box(node).pruned_at]
    QTest.mouseMove(view.drawing, place(view.drawing, pruned))
    gui.settle()
    assert gui.workspace.view.node == 1 and r"\dfrac{-12}{3 + 0} = -4" in view.formula.accessibleName()
    gui.press("Shift+Right")
    assert gui.workspace.view.node is None


def test_a_deep_tree_opens_where_it_is_clicked(gui):
    gui.open(Experiment(DataSource("diabetes"), boosting=Boosting(1, "forest")), tab="why-stump")
    drawing = gui.window.stage.bottom.view.drawing
    place(drawing, 0)
    box = drawing.diagram.box
    folded = next(node for node in drawing.boxes if set(box(node).children) - drawing.boxes.keys())
    QTest.mouseClick(drawing, Qt.MouseButton.LeftButton, pos=place(drawing, folded))
    gui.settle()
    assert place(drawing, folded).y() < place(drawing, box(folded).children[0]).y() and 0 not in drawing.boxes
    QTest.mouseClick(drawing, Qt.MouseButton.LeftButton, pos=QPoint(10, 8))
    gui.settle()
    assert place(drawing, 0) and gui.workspace.view.node is None


def test_predictions_are_judged_on_the_rows_that_each_fold_held_out(gui):
    gui.open(Experiment(SIX, boosting=Boosting(3), evaluation=Evaluation("loo")), tab="confusion")
    pane, error = gui.window.stage.bottom, gui.workspace.result.summary("test").mean[-1]
    assert pane.subject.text().startswith("held out: pooled from 6 folds")
    assert [key.text for key in pane.view.second.legend.keys[:2]] == ["held out", f"MSE {error:.3f}"]


def test_the_tree_copies_as_a_light_picture_from_a_dark_window(gui):
    gui.window.findChild(Presenter).set_appearance("dark")
    gui.open(Experiment(DataSource("digits"), boosting=Boosting(1, "forest", depth=2)), tab="why-stump")
    gui.press("Ctrl+3")
    picture = QGuiApplication.clipboard().image()
    QGuiApplication.clipboard().clear()
    pixels = np.unique(np.frombuffer(picture.constBits(), np.uint32)).tolist()
    colours = {QColor(each).name() for each in pixels}
    assert LOSS_COLOUR in colours and gui.workspace.theme.colour("ink").name() not in colours
