"""What is said of trees, losses and residuals, against values worked by hand."""

import numpy as np
import pytest

from core.analysis.diagrams import round_diagram
from core.analysis.held_out import out_of_bag
from core.analysis.losses import loss_curves, places
from core.analysis.misses import Misses
from core.analysis.moment import Moment
from core.analysis.round_tree import round_tree
from core.analysis.split_choice import gain_curves
from core.analysis.use import feature_shares
from core.analysis.weights import votes_on
from core.analysis.words import narration, numbers
from core.base.typeset import Math, typeset
from core.data.source import DataSource, ToySettings
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.learners.grower import Limits
from core.lessons.quantities import QUANTITIES, values_of
from core.lessons.text import Placeholder
from core.reports.rounds import round_columns
from core.rules.settings import Boosting

BY_HAND = {"depth": 1, "learning_rate": 1}
RUNS = [
    ("wave", "gradient", {"loss": "huber"}),
    ("wave", "gradient", {"loss": "absolute", "subsample": 0.5}),
    ("wave", "bagging", {"depth": 2}),
    ("moons", "gradient", {"loss": "exponential"}),
    ("house-votes", "newton", {"gamma": 1}),
    ("moons", "bagging", {"min_leaf": 5, "depth": 2}),
    ("digits", "gradient", {"depth": 1}),
    ("digits", "newton", {"depth": 1}),
    *(("moons", rule, {"learner": "tree"}) for rule in ("discrete", "real", "gentle", "logit")),
]


def at(data, algorithm, options, **view):
    source = DataSource(data, ToySettings(60), train_rows=100 if data == "digits" else None)
    result = run(Experiment(source, boosting=Boosting(3, algorithm, **options)))
    return Moment.of(result, ViewState(**view))


def latex(line):
    return " ".join(each.latex for each in line if isinstance(each, Math))


def column(moment, key):
    (found,) = [each for each in round_columns(moment.fit) if each.key == key]
    return [found.written(moment, index) for index in range(3)]


def test_six_points_in_fractions():
    moment = at("six-points", "gradient", BY_HAND, exact=True, round=2)
    assert column(moment, "first_split") == ["x > 3.5", "x > 5.5", "x > 3.5"]
    assert column(moment, "leaf_values") == ["−4, 4", "−4/5, 4", "4/5, −4/5"]
    assert column(moment, "squares") == ["28", "44/5", "124/25"]
    assert column(moment, "gain") == ["96", "96/5", "96/25"]
    assert numbers.number(moment, "squares", 0).text == "124"
    residuals = [numbers.emphasis(moment, 2, row).text for row in range(6)]
    assert residuals == ["−1/5", "4/5", "9/5", "−11/5", "−1/5", "0"]
    assert narration.headline(moment) == "Round 2:  x > 5.5 → 4, else −4/5"
    assert r"28 \to 44/5" in latex(narration.explanation(moment))


def test_newton_shows_g_h_and_lambda():
    moment = at("six-points", "newton", BY_HAND, exact=True, round=1)
    assert r"\dfrac{-12}{3 + 1} = -3" in latex(narration.node(moment, 1))
    assert r"- \dfrac{0^2}{6 + 1} = 72" in latex(narration.node(moment, 0))
    assert column(moment, "squares")[0] == "34"


@pytest.mark.parametrize("algorithm", ["gradient", "newton"])
def test_fractions_are_the_runs_own_numbers(algorithm):
    moment = at("six-points", algorithm, {"depth": 2, "subsample": 0.7}, exact=True)
    for t in (1, 2):
        top, _, bottom = moment.exact.number("train", t, moment.notation).text.partition("/")
        assert int(top) / int(bottom or 1) == pytest.approx(moment.fit.values[t - 1]["train"])


@pytest.mark.parametrize(("gamma", "pruned"), [(0, []), (5, ["1.5"]), (100, ["96", "1.5", "24"])])
def test_what_gamma_pruned_is_drawn(gamma, pruned):
    diagram = round_diagram(at("six-points", "newton", {"depth": 2, "l2": 0, "gamma": gamma}, round=1))
    boxes = [diagram.box(0)]
    for box in boxes:
        boxes += map(diagram.box, box.children)
    assert [box.lines[1] for box in boxes if box.pruned_at is not None] == [f"gain {g} < γ" for g in pruned]


def test_gain_against_threshold():
    grown = round_tree(at("six-points", "gradient", {"depth": 2}).fit, 1)
    assert [grown.sums(node) for node in range(3)] == [(0, 6), (-12, 3), (12, 3)]
    assert grown.rows(2).tolist() == [3, 4, 5]
    assert gain_curves(grown, Limits(), 2, 1, None)[0].gains[:2] == pytest.approx([13.5, 24])
    (curve,) = gain_curves(grown, Limits(), 0, 2, None)
    assert curve.edges[:6] == pytest.approx([1, 2, 3, 4, 5, 6])
    assert curve.gains[:5] == pytest.approx([30, 60.75, 96, 90.75, 76.8])


@pytest.mark.parametrize("case", RUNS, ids=str)
def test_each_split_is_the_peak_of_its_curves_and_each_line_can_be_set(case):
    moment = at(*case, round=2, tree=1)
    grown, limits = round_tree(moment.fit, 2, moment.tree_number), Limits.of(moment.fit.method.options)
    for node in filter(grown.tree.below, range(len(grown.tree.feature))):
        own, *others = gain_curves(grown, limits, node, 3, None)
        assert own.best == pytest.approx(grown.gain(node), abs=1e-9)
        assert all(each.best <= own.best + 1e-9 for each in others)
        costs = [grown.cost(each) for each in (node, *grown.tree.below(node))]
        assert case[1] == "newton" or costs[0] - sum(costs[1:]) == pytest.approx(own.best, abs=1e-7)
    lines = [
        narration.node(moment, 0),
        narration.node(moment, int(grown.tree.leaves[0])),
        narration.loss(moment),
    ]
    for round, step in [(0, 3), *((2, step) for step in range(4))]:
        lines.append(narration.explanation(Moment.of(moment.result, ViewState(round, step))))
    for piece in {piece for line in lines for piece in line if isinstance(piece, Math)}:
        assert "<path" in typeset(piece).svg


@pytest.mark.parametrize("case", [RUNS[index] for index in (0, 2, 4, 5, 6)], ids=str)
def test_a_lesson_may_ask_for_any_number(case):
    moment = at(*case)
    names = [name for name in QUANTITIES if not name.startswith(("line", "least-squares.refit_"))]
    blanks = [Placeholder(name, (("row", 1),) * ("row" in QUANTITIES[name].options)) for name in names]
    values = {blank.name: value for blank, value in values_of(blanks, [moment]).items()}
    assert values["train"] and values["loss"] and values["weight"] and values["alpha"] is None


@pytest.mark.parametrize("case", [("wave", "gradient", {}), *RUNS[3:5], RUNS[6]], ids=str)
def test_the_rows_lie_on_the_loss_and_pull_by_their_residuals(case):
    fit = at(*case).fit
    own, x = loss_curves(fit)[0], places(fit, 3)
    assert own.at(x).mean() == pytest.approx(fit.values[2]["train_loss"])
    residuals = np.abs(fit.emphasis(3)) if fit.task.groups else fit.emphasis(3)
    assert own.pull(x, 1e-6) == pytest.approx(residuals, abs=1e-7)


def test_huber_is_drawn_with_the_last_delta():
    fit = at(*RUNS[0]).fit
    own, delta = loss_curves(fit)[0], fit.rounds[-1].numbers["delta"]
    assert "last δ" in own.title and own.pull(np.array([99.0]), 1e-6) == pytest.approx(delta)


@pytest.mark.parametrize("data", ["diabetes", "digits"])
def test_a_forest_shows_this_rounds_draw_and_judges_out_of_bag(data):
    moment = at(data, "forest", {}, round=2)
    fit = moment.fit
    counts, leaves = fit.emphasis(moment.reweighted), moment.tree.leaves
    assert (
        np.bincount(moment.tree.leaf_of(fit.task.problem.X), counts)[leaves] == moment.tree.rows[leaves]
    ).all()
    rows, scores = out_of_bag(fit, 3)
    assert fit.task.target.errors(fit.y[rows], scores).mean() == pytest.approx(fit.values[2]["oob"])
    final = fit.task.target.lead(fit.y, fit.scores(3)) if fit.task.groups else fit.scores(3)
    assert votes_on(moment, 5, 3).sum() == pytest.approx(final[5])


def test_shares_of_the_gain_and_misses_agree_with_scikit_learn():
    from sklearn.ensemble import GradientBoostingRegressor

    fit = at("diabetes", "gradient", {"depth": 2}).fit
    X, y = fit.task.problem.X, fit.task.problem.y
    peer = GradientBoostingRegressor(n_estimators=3, max_depth=2).fit(X, y)
    assert feature_shares(fit, 3) == pytest.approx(peer.feature_importances_)
    assert Misses.of(y, fit.scores(3)).r_squared == pytest.approx(peer.score(X, y))
