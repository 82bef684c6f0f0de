from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from boostgui.views import VIEWS
from boostgui.views.kind import RIVALRY
from core.data.source import PAINTED, DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.rival_view import RivalView
from core.rivals import RIVALS
from core.rivals.network.line import LineTarget
from core.rivals.settings import Rivals
from core.rules.settings import Boosting

OWN_VIEWS = [name for name, kind in VIEWS.items() if kind.group == RIVALRY]
PLUS, MINUS = [(1, 2), (3, 4), (5, 6), (7, 8)], [(2, 1), (4, 3), (6, 5), (8, 7), (3, 6)]
NINE = DataSource(PAINTED, points=(*((*at, 1) for at in PLUS), *((*at, -1) for at in MINUS)))


def experiment(data, *chosen, protocol="all", **settings):
    source = DataSource(data) if isinstance(data, str) else data
    return Experiment(
        source, boosting=Boosting(5), evaluation=Evaluation(protocol, 2), rivals=Rivals(chosen, **settings)
    )


def legend(view):
    return [key.text for key in view.legend.keys]


def test_ticking_a_rival_compares_it_and_follows_the_cursor(gui):
    gui.open(experiment(DataSource("ring", ToySettings(60)), protocol="cv"))
    pane, panel = gui.show("compare"), gui.window.rivals
    assert "Tick" in pane.placeholder
    assert not panel.fields["rivals.kernel"].isVisible()
    for name in ("stump", "svm"):
        panel.ticks[name].click()
    gui.type_in(panel.fields["rivals.kernel"], "rbf(1)")
    gui.workspace.go_to(1)
    gui.settle()
    boosting, stump, svm = pane.view.errors.comparison_rows
    assert boosting.test.mean == pytest.approx(stump.test.mean)
    assert svm.test.mean == gui.workspace.result.rival_levels()["svm"] < stump.test.mean
    assert [each.accessibleName().partition(",")[0] for each in pane.view.gallery.shown][:2] == [
        "Discrete AdaBoost: 1 round",
        "One stump: 1 split",
    ]


def test_a_mistyped_kernel_stays_to_be_mended_and_a_difference_still_shows_its_eigenvalues(gui):
    gui.open(experiment(NINE, "svm"))
    pane, panel = gui.show("kernel"), gui.window.rivals
    field = panel.fields["rivals.kernel"]
    gui.type_in(field, "rbf(1")
    assert "brackets" in panel.message.text.text()
    assert (field.text(), gui.workspace.experiment.rivals.kernel) == ("rbf(1", "linear")
    gui.type_in(field, "rbf(1) - linear")
    assert not panel.message.isVisible()
    assert "difference" in panel.refusal.text()
    assert "λ < 0: 2" in legend(pane.view)
    assert "difference" in gui.show("svm").placeholder
    assert len(gui.workspace.result.fit.rounds) == 5


def test_trees_and_the_svm_are_of_the_model_shown(gui):
    gui.open(experiment(NINE, protocol="loo"))
    drawing = gui.show("trees").view.drawings["linear-tree"]
    assert drawing.accessibleName() == "Linear tree: depth 2, 3 leaves"
    assert drawing.diagram.box(0).lines[0].startswith("x₂ − x₁ > 0.6")
    gui.workspace.set_view(replicate=8)  # without the point that no line can separate
    gui.settle()
    assert drawing.accessibleName() == "Linear tree: depth 1, 2 leaves"
    assert len(gui.show("svm").view.study.dual.alpha) == 8


def test_least_squares_refits_on_request_and_predicts_a_feature(gui):
    gui.open(experiment("bupa", protocol="cv"))
    view = gui.show("least-squares").view
    assert view.facts.text().count("304.004") == 1
    view.refits.click()
    gui.settle()
    assert view.facts.text().count("304.004") == 2
    gui.workspace.set_view(rivals=RivalView())
    gui.choose(view.target, "Predict drinks")
    assert gui.workspace.view.rivals.regress_on == "drinks"
    assert view.study.errors.finished == 2
    assert "Mean squared error" in view.facts.text()


def test_the_network_follows_the_cursor_and_the_notation(gui):
    gui.open("ten-points", round=1)
    pane = gui.show("network")
    assert np.abs(pane.view.drawing.network.output_weights) == pytest.approx([np.log(7 / 3)])
    gui.workspace.set_view(notation="hastie")
    gui.settle()
    assert np.abs(pane.view.drawing.network.output_weights) == pytest.approx([2 * np.log(7 / 3)])
    gui.open(replace(experiment("ten-points"), boosting=Boosting(2, learner="tree")))
    assert gui.show("network").name == "sum"


def test_the_threshold_network_is_typed_and_its_problems_leave_the_fields_in_sight(gui):
    view = gui.show("threshold-network").view
    gui.type_in(view.fields["function"], "log(x)")
    assert "at x = 0" in view.warning.text()
    assert view.fields["function"].isVisible() and not view.plot.isVisible()
    gui.type_in(view.fields["function"], "10*x")
    assert "L is too small" in view.warning.text()
    gui.type_in(view.fields["lipschitz"], 10)
    assert not view.warning.isVisible()
    assert legend(view)[1:] == ["network of 26 units", "worst error 0.2000"]
    gui.choose(view.fields["kind"], "Step")
    assert gui.workspace.view.rivals.line == LineTarget("step", function="10*x", lipschitz=10)


def test_the_threshold_networks_fields_do_not_overlap_in_a_narrow_pane(gui):
    gui.window.resize(1024, 768)
    gui.open("four-points", panes=("threshold-network", "curves"))
    view = gui.window.stage.left.view
    boxes = [field.geometry() for field in view.fields.values()]
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert view.fields["function"].width() > 120


def test_a_log_axis_reaches_down_to_a_rivals_error(gui):
    slanted = experiment(DataSource("moons", ToySettings(60)), "svm", kernel="rbf(1)", svm_c=100)
    gui.open(replace(slanted, boosting=Boosting(1)), log_errors=True)
    level = gui.workspace.result.rival_levels()["svm"]
    assert 0 < level < 0.08
    assert gui.window.stage.right.view.plot.box.viewRange()[1][0] < np.log10(level)


def test_a_slow_fit_shows_progress_and_stops(gui):
    gui.open(experiment(DataSource("ring", ToySettings(3000)), svm_c=1e6))
    gui.workspace.set_view(enlarged="svm")
    pane = gui.window.stage.left
    gui.until(lambda: pane.name == "svm" and pane.view.waiting.isVisible())
    gui.click(pane.view.stop)
    assert (pane.view.stop.text(), pane.view.study) == ("Start again", None)


@pytest.mark.parametrize(
    ("table", "excused"),
    [
        ("x,y\n1,a\n2,b\n3,a\n,b\n", []),
        ("u,v,y\n1,1,a\n1,1,b\n1,1,a\n1,1,b\n", []),
        ("<b>u,v,y\n1e200,,a\n-1e200,red,b\n0,blue,a\n3,red,b\n", ["least-squares"]),
        ("u,v,y\n1,5,a\n2,3,b\n3,9,c\n4,1,a\n", ["svm"]),
    ],
    ids=["one feature", "identical rows", "huge and missing", "three classes"],
)
def test_every_view_draws_awkward_data_or_says_why_not(gui, tmp_path, table, excused):
    (tmp_path / "data.csv").write_text(table, encoding="utf-8")
    gui.open(experiment(str(tmp_path / "data.csv"), *RIVALS, protocol="cv"))
    assert gui.workspace.problem is None
    excuses = {}
    for name in OWN_VIEWS:
        pane = gui.show(name)
        pane.grab()
        excuses[name] = pane.placeholder if pane.name == name else "not offered"
    assert [name for name, placeholder in excuses.items() if placeholder is not None] == excused
