import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QMenu

from boostgui.views import VIEWS, ViewKind
from core.reports.figures import Plate
from tests.extending.scores_view import TEAL, scores_picture


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(VIEWS, "scores", ViewKind("Scores", scores_picture, "Each row's score"))


def test_a_view_is_a_file_and_a_line(gui, answer, tmp_path):
    gui.open("four-points", round=1)
    pane, first = gui.window.stage.left, np.log(3) / 2 * np.array([-1, -1, 1, -1])
    for menu in pane.findChildren(QMenu):
        menu.aboutToShow.emit()
    (offer,) = [
        each for menu in pane.findChildren(QMenu) for each in menu.actions() if each.text() == "Scores"
    ]
    offer.trigger()
    gui.settle()
    upper, lower = pane.view.picture.plots
    assert (pane.subject.text(), upper.drawn["scores"].data["y"]) == ("after round 1", pytest.approx(first))
    assert upper.box.sceneBoundingRect().left() == pytest.approx(lower.box.sceneBoundingRect().left(), abs=1)
    gui.stroke(upper, (2, first[2]))
    assert gui.workspace.view.selection == 2

    answer(tmp_path / "view.png")
    gui.trigger("Save the left view as PNG…")
    with Image.open(tmp_path / "view.png") as picture:
        assert TEAL in {
            f"#{r:02x}{g:02x}{b:02x}" for _, (r, g, b) in picture.convert("RGB").getcolors(1 << 24)
        }
    figure = Plate([scores_picture(gui.workspace.moment)], (4, 3))()
    assert figure.axes[1].lines[0].get_ydata() == pytest.approx(1000 * first)

    answer(tmp_path / "lecture.json")
    gui.press("Ctrl+S")
    gui.open("moons")
    gui.trigger("Open experiment…")
    assert (pane.name, pane.subject.text()) == ("scores", "after round 1")
