"""The canvas's layers, true boundaries and words, and the audience's attempts."""

import numpy as np
import pytest
from scipy.stats import chi2

from core.analysis.geometry.label_places import overlaps
from core.analysis.geometry.plane import panned, zoomed
from core.analysis.moment import Moment
from core.analysis.pictures.canvas import canvas_picture
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.layers import offered_layers
from core.analysis.pictures.lettering import Surface, lettering
from core.analysis.pictures.marks import Dots, Notes
from core.analysis.placing import best_worth, split_attempt
from core.data.builtin import BUILT_IN
from core.data.load import load
from core.data.source import DataSource, ToySettings
from core.experiment.view_state import ViewState
from core.reports.curve_exhibits import errors
from core.reports.exhibit import Study
from core.reports.plane_exhibits import final_model
from core.rules.parts import CHOICE, REWEIGHTING
from tests.engine.test_pictures import fitted, table

NOISY_RING = DataSource("ring", ToySettings(60, flip=0.1))


def drawn(result, **view):
    moment = Moment.of(result, ViewState(**view))
    ground = Ground.of(moment, moment.plane_axes())
    return canvas_picture(moment, ground, ground.maps(moment))


@pytest.mark.parametrize(
    ("layer", "names"),
    [
        ("points", {"class 0", "class 1", "mistakes", "labels"}),
        ("learner", {"recent", "classifier", "classifier votes"}),
        ("sum", {"shading", "boundary"}),
        ("test", {"test class 0", "test class 1"}),
        ("truth", {"truth"}),
        ("flipped", {"flipped"}),
    ],
)
def test_a_layer_draws_its_own_marks_alone(layer, names):
    assert drawn(fitted(NOISY_RING, "discrete"), layers=(layer,)).panels[0].marks.keys() == names


def test_only_the_layers_that_apply_are_offered():
    def offered(data):
        moment = Moment.of(fitted(data, None), ViewState())
        return list(offered_layers(moment, Ground.of(moment, moment.plane_axes())).values())[1:]

    assert offered("ten-points") == ["Weights", "This round's stump", "The sum so far"]
    assert offered(NOISY_RING)[3:] == ["Test points", "True boundary", "Flipped labels"]
    assert offered(DataSource("wave", ToySettings(40, outliers=0.1)))[4:] == ["True curve", "Outliers"]


def test_the_crosses_are_on_the_flipped_labels():
    crosses = drawn(fitted(NOISY_RING, "discrete"), layers=("flipped",)).panels[0].marks["flipped"]
    rows = load(NOISY_RING).rows
    wrong = ((rows.X**2).sum(axis=1) < 2 / np.pi) != rows.codes
    assert wrong.sum() == 6 and sorted(crosses.x) == sorted(rows.X[wrong, 0])


def test_without_residuals_and_tree_one_feature_has_one_panel():
    result = fitted("wave")
    assert [len(drawn(result, layers=each).panels) for each in (None, ("points", "sum"))] == [2, 1]


@pytest.mark.parametrize(("step", "share", "said"), [(CHOICE, 3 / 22, "this"), (REWEIGHTING, 1 / 2, "next")])
def test_the_canvas_says_whose_weights_the_ringed_points_have(step, share, said):
    picture = drawn(fitted("ten-points", "discrete"), round=3, step=step)
    marks = picture.panels[0].marks
    ringed = set(zip(marks["mistakes"].x, marks["mistakes"].y, strict=True))
    dots = [
        each
        for k in (0, 1)
        for each in zip(*(getattr(marks[f"class {k}"], part) for part in ("x", "y", "size")), strict=True)
    ]
    areas = [size**2 for x, y, size in dots if (x, y) in ringed], [size**2 for *_, size in dots]
    assert sum(areas[0]) / sum(areas[1]) == pytest.approx(share)
    assert f"area: {said} round's weight D{'₃₄'[step - CHOICE]}" in [key.text for key in picture.keys]


@pytest.mark.parametrize("name", ["blobs", "diagonal", "ring", "xor", "checkerboard", "moons", "spirals"])
def test_a_true_boundary_lies_between_two_points_exactly_where_their_classes_differ(name):
    data = load(DataSource(name, ToySettings(200, noise=0)))
    line, points = data.boundary() @ (1, 1j), data.rows.X @ (1, 1j)
    # Neighbours, so that no path goes round the end of a spiral.
    one, other = np.nonzero(np.abs(points[:, None] - points) < 0.6)
    a, b, c, d = points[one, None], points[other, None], line[:-1], line[1:]

    def parts(start, end, first, second):
        return ((first - start) * np.conj(end - start)).imag * (
            (second - start) * np.conj(end - start)
        ).imag < 0

    odd = (parts(a, b, c, d) & parts(c, d, a, b)).sum(axis=1) % 2 == 1
    differ = data.rows.codes[one] != data.rows.codes[other]
    # Gaussian clouds overlap, so there the best line still errs.
    assert differ.any() and (odd != differ).mean() <= (0.02 if name == "blobs" else 0)


def test_on_nested_spheres_both_classes_are_as_likely_along_the_line():
    squares = (load(DataSource("nested-spheres", ToySettings(2))).boundary() ** 2).sum(axis=1)
    assert chi2.sf(9.34 - squares, 8) == pytest.approx(0.5, abs=1e-3)


def test_nested_spheres_reach_the_errors_that_their_description_gives():
    source = DataSource("nested-spheres")
    discrete, real = (fitted(source, rule, 400).fit.values[-1]["test"] for rule in ("discrete", "real"))
    assert real < 0.058 < discrete
    assert f"({discrete:.1%} here); Real AdaBoost does ({real:.1%})" in BUILT_IN[source.name].description


def test_the_boundary_turns_with_the_axes():
    result = fitted("moons", "discrete")
    usual, turned = (drawn(result, axes=axes).panels[0].marks["truth"] for axes in ((0, 1), (1, 0)))
    assert (usual.x == turned.y).all() and (usual.y == turned.x).all() and (usual.x != usual.y).any()


def test_a_zoom_keeps_its_place_stays_within_the_whole_and_ends():
    whole = ((0, 8), (0, 4))
    near = zoomed(whole, whole, (2, 4), 2)
    assert near == ((1, 5), (2, 4)) and panned(near, whole, (9, -1)) == ((4, 8), (1, 3))
    assert zoomed(near, whole, (1, 2), 0.5) is None
    assert np.ptp(zoomed(near, whole, (1, 2), 1e9), axis=1) == pytest.approx([0.08, 0.04])


def test_a_badge_moves_off_a_point_within_its_region_or_is_left_out():
    surface = Surface(lambda x, y: np.column_stack([x, y]), lambda *_: (30, 10), np.array([200, 200]), 1)
    at = np.array([100.0])

    def words(reach):
        return lettering(
            [Dots(at, at, "ink", 20), Notes(at, at, ["+1"], reach=np.full((1, 2), reach))], surface
        )

    (word,) = words(40)
    assert (
        not overlaps(word.box, np.array([[(90, 90), (110, 110)]])).any() and np.abs(word.box - 100).max() < 40
    )
    assert not words(12)


def test_on_paper_a_ring_is_round_and_a_legend_covers_nothing():
    study = Study(fitted("ring", "discrete"), ViewState())
    plane, curves = (each(study).drawing() for each in (final_model, errors))
    across, up = np.diff(plane.axes[0].transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)
    (legend,) = [*curves.legends, *filter(None, [curves.axes[0].get_legend()])]
    assert not legend.get_window_extent().overlaps(curves.axes[0].bbox)


def test_a_split_by_hand_has_the_means_and_the_gain_worked_by_hand():
    fit = fitted("six-points").fit
    attempt = split_attempt(fit, 1, 0, 2.5)
    assert (*attempt.stump.votes[:2], attempt.worth, best_worth(fit, 1)) == (-4.5, 2.25, 60.75, 96)
    assert split_attempt(fit, 1, 0, 9).worth is None
    assert split_attempt(fitted("six-points", min_leaf=3).fit, 1, 0, 2.5).worth is None
    assert best_worth(fitted("six-points", "newton", gamma=999).fit, 1) == pytest.approx(72)


@pytest.mark.parametrize(("rule", "options"), [("gradient", {"subsample": 0.6}), ("newton", {"l2": 3})])
def test_the_trees_own_split_by_hand_gains_as_much_as_the_best(rule, options):
    fit = fitted(table(0), rule, 6, depth=1, learning_rate=1, **options).fit
    for t, round in enumerate(fit.rounds, 1):
        (tree,) = round.trees
        attempt = split_attempt(fit, t, int(tree.feature[0]), float(tree.threshold[0]))
        assert attempt.worth == pytest.approx(best_worth(fit, t))
        assert attempt.stump.votes[:2] == pytest.approx(tree.value[list(tree.below(0))])
