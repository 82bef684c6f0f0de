"""Only the views that apply are offered."""

from PySide6.QtWidgets import QMenu

from boostgui.views.kind import GROUPS
from core.data.source import DataSource
from core.experiment import Experiment
from core.rules.settings import Boosting


def tabs(gui):
    bar = gui.window.stage.tabs
    return [bar.tabText(index) for index in range(bar.count())]


def test_the_choice_is_grouped_by_the_users_question(gui):
    (menu, *_) = [each for each in gui.window.stage.left.findChildren(QMenu) if each.toolTipsVisible()]
    menu.aboutToShow.emit()
    assert tuple(each.text() for each in menu.actions() if each.isSeparator()) == GROUPS
    assert "Images" not in [each.text() for each in menu.actions()]


def test_a_view_that_does_not_apply_has_a_stand_in_and_comes_back(gui):
    gui.open("four-points", tab="why-alpha")
    usual, data = tabs(gui), DataSource("four-points")
    gui.workspace.set_experiment(Experiment(data, boosting=Boosting(3, "real")))
    gui.settle()
    assert set(usual) - set(tabs(gui)) == {"Why this stump", "Why this α"}
    assert tabs(gui)[gui.window.stage.tabs.currentIndex()] == gui.window.stage.bottom.title.text() == "Rounds"
    gui.workspace.set_experiment(Experiment(data))
    gui.settle()
    assert (tabs(gui), gui.window.stage.bottom.name) == (usual, "why-alpha")
