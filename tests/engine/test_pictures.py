"""What the pictures of trees say, against hand-worked values and the model's own predictions."""

from dataclasses import replace

import numpy as np
import pytest

from core.analysis.geometry.plane import Plane
from core.analysis.geometry.plane_vote import TreeVote, plane_vote
from core.analysis.moment import Moment
from core.analysis.pictures.canvas import canvas_picture
from core.analysis.pictures.curves import curves_picture, own_series
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.terms import equation
from core.data.source import PASTED, DataSource, ToySettings
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.reports.exhibit import Study
from core.reports.exhibits import exhibits_of
from core.rules.parts import CHOICE, REWEIGHTING, VOTE, WEIGHTS
from core.rules.settings import Boosting

SIX = np.arange(1, 7)


def fitted(data, rule="gradient", rounds=4, **options):
    source = DataSource(data, ToySettings(60)) if isinstance(data, str) else data
    return run(Experiment(source, boosting=Boosting(rounds, rule, **options)))


def table(classes, features=2):
    """With missing values; the label is a number where there are no classes."""
    X = np.random.default_rng(0).integers(0, 40, (80, features)) + 0.25
    y = X[:, 0] * X[:, -1] + 0.5
    labels = ["abc"[each] for each in y.argsort().argsort() * classes // 80] if classes else y
    X[::9, 0] = np.nan
    rows = [",".join([*map(str, row), str(label)]) for row, label in zip(X, labels, strict=True)]
    source = DataSource(PASTED, pasted="\n".join([",".join([*"uvw"[:features], "y"]), *rows]))
    return source if classes else replace(source, read=replace(source.read, target="y"))


def panels(result, **view):
    moment = Moment.of(result, ViewState(**view))
    ground = Ground(moment.fit, moment.plane_axes())
    return [each.marks for each in canvas_picture(moment, ground, ground.maps(moment)).panels]


def heights(line):
    return np.interp(SIX, line.x, line.y)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("rule", ["gradient", "forest"])
def test_boxes_give_the_models_own_scores(rule, classes):
    fit = fitted(table(classes), rule).fit
    plane = Plane(fit.task, (0, 1), ((0, 40), (0, 40)))
    vote = plane_vote(fit, plane, 160)
    # Thresholds lie on the cells' edges.
    X = np.column_stack([np.tile(plane.centres(0, 160), 160), plane.centres(1, 160).repeat(160)])
    assert isinstance(vote, TreeVote)
    for t in (2, 4, 0, 3):
        found = vote.after(t)
        cells = found.scores.repeat(found.widths, axis=1).repeat(found.heights, axis=0)
        assert (
            np.abs(cells.reshape(160 * 160, -1) - fit.model(t).scores(X).reshape(160 * 160, -1)).max() < 1e-9
        )


def test_a_split_on_another_feature_is_averaged_over_the_rows():
    fit = fitted(table(0, 3), rounds=1, depth=1).fit
    others = tuple(sorted({0, 1, 2} - {fit.rounds[0].trees[0].feature[0]}))
    assert plane_vote(fit, Plane(fit.task, others)).after(1).scores == pytest.approx(fit.scores(1).mean())


def test_a_round_on_six_points_step_by_step():
    result = fitted("six-points", depth=1, learning_rate=0.5)
    fit, residuals = panels(result, round=1, step=WEIGHTS)
    assert heights(fit["model"]) == pytest.approx(6) and "tree" not in residuals
    assert residuals["class 0"].y.tolist() == [-5, -4, -3, 1, 3, 8]
    tree = np.repeat([-4, 4], 3)
    assert heights(panels(result, round=1, step=CHOICE)[1]["tree"]) == pytest.approx(tree)
    fit, residuals = panels(result, round=1, step=REWEIGHTING)
    assert heights(residuals["step"]) == pytest.approx(tree / 2) and heights(fit["model"]) == pytest.approx(6)
    summed, kept = panels(result, round=1, step=VOTE)
    assert heights(summed["model"]) == pytest.approx(6 + tree / 2)
    assert np.array_equal(summed["model"].x, fit["model"].x), "else the line could not glide"
    assert kept["class 0"].y.tolist() == [-5, -4, -3, 1, 3, 8]
    assert panels(result, round=2, step=WEIGHTS)[1]["class 0"].y.tolist() == [-3, -2, -1, -1, 1, 6]


def test_a_node_lights_its_rows_and_its_box():
    result = fitted("six-points", depth=1)
    for marks in panels(result, round=1, node=2):
        assert marks["lit class 0"].points.tolist() == [3, 4, 5] and marks["node"].x[0] == 3.5
    result = fitted("ring")
    for node, rows in enumerate(result.fit.rounds[3].trees[0].rows):
        (marks,) = panels(result, node=node)
        (left, right), box = marks["node"].x, marks["node"]
        x, y = result.task.problem.X.T
        inside = np.flatnonzero((left < x) & (x < right) & (box.low < y) & (y < box.high))
        assert sorted([*marks["lit class 0"].points, *marks["lit class 1"].points]) == inside.tolist()
        assert len(inside) == rows


def test_a_residual_shows_its_sign_and_size():
    result = fitted(table(0))
    (marks,) = panels(result, round=3, step=CHOICE)
    residuals = result.fit.y - result.fit.scores(2)
    below, above = marks["class 0"], marks["class 1"]
    assert (residuals[below.points] <= 0).all() and (residuals[above.points] > 0).all()
    assert (np.diff(above.size[residuals[above.points].argsort()]) >= 0).all() and np.ptp(above.size) > 3
    assert marks["shading"].ramp


@pytest.mark.parametrize(("rule", "joint"), [("gradient", "+"), ("bagging", ",")])
def test_the_small_pictures_make_up_the_model(rule, joint):
    result = fitted("six-points", rule, 3)
    moment = Moment.of(result, ViewState())
    terms = equation(moment, [1, 2, 3], lambda axes: Ground(moment.fit, axes)).terms
    whole, *parts = (
        np.interp(SIX + 0.1, each.panel.marks["line"].x, each.panel.marks["line"].y) for each in terms
    )
    assert terms[-1].joint == joint and whole == pytest.approx(result.fit.model().scores(SIX[:, None] + 0.1))
    assert whole == pytest.approx(np.mean(parts, 0) if rule == "bagging" else parts[0] + 0.1 * sum(parts[1:]))


@pytest.mark.parametrize(
    ("data", "rule", "third"),
    [
        ("ring", "gradient", ["training loss"]),
        ("wave", "gradient", []),
        ("wave", "forest", ["out-of-bag error"]),
    ],
)
def test_three_curves_at_most_until_the_losses_are_asked_for(data, rule, third):
    result = fitted(data, rule)
    assert [each.style.title for each in own_series(result, ViewState())] == [
        "training error",
        "test error",
        *third,
    ]
    view = ViewState(losses=True)
    errors, losses = curves_picture(result, view, own_series(result, view), {}, rounds=4, shown=4).panels
    assert errors.y.title == result.task.target.error_name
    assert losses.marks["test loss"].y == pytest.approx(result.fit.curve("test_loss"))


@pytest.mark.parametrize("source", ["six-points", table(0), table(3)], ids=["line", "surface", "classes"])
def test_a_report_draws_the_first_trees_and_the_model(source):
    exhibits = exhibits_of(Study(fitted(source, rounds=2), ViewState()), ("each-stump", "vote"))
    titles = [[axes.get_title("left") for axes in each.drawing().axes] for each in exhibits.values()]
    assert [*filter(None, titles[0])] == ["Round 1", "Round 2"] and titles[1][0].endswith("after 2 rounds")
