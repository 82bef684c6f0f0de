"""What must hold of the window whenever it is at rest."""

import re
from decimal import Decimal

import numpy as np
import pytest

from core.analysis.geometry.plane import FARTHEST
from core.analysis.geometry.vote_map import FINE
from core.analysis.pictures.marks import Line
from core.analysis.words import numbers, phrases
from core.analysis.words.narration import explanation, headline
from core.analysis.words.pseudocode import pseudocode
from core.experiment.view_state import LAYERS
from core.rules.parts import CHOICE


def marks(view, panel=0):
    """Those of a view that is a picture."""
    return view.picture.plots[panel].panel.marks


def lines(view):
    """The curves as they are drawn, by title."""
    return {name: view.plot.drawn[name] for name, mark in marks(view).items() if type(mark) is Line}


def dots_drawn(view, name):
    """Of all the marks whose names start with this word."""
    return sum(len(item.data) for each, item in view.plot.drawn.items() if re.match(rf"{name}\b", each))


def class_shaded_at(canvas, x, y):
    vote = marks(canvas)["shading"].vote
    (left, right), (low, high) = vote.extent
    column = np.searchsorted(np.cumsum(vote.widths), (x - left) / (right - left) * vote.widths.sum())
    line = np.searchsorted(np.cumsum(vote.heights), (y - low) / (high - low) * vote.heights.sum())
    return vote.classes()[line, column]


def assert_views_agree(window):
    workspace = window.workspace
    moment = workspace.moment
    assert not (workspace.problem and workspace.problem.details), workspace.problem.details
    assert not workspace.status.doing
    if moment is None:
        return
    words = (
        (f"Round {moment.cursor:,}", ())
        if window.cursor_bar.is_terse
        else (headline(moment), explanation(moment))
    )
    assert (window.cursor_bar.headline.text(), window.cursor_bar.formula.shown) == words
    assert not window.cursor_bar.formula.as_typed
    assert window.cursor_bar.slider.value() == moment.cursor
    for name, each in window.sliders.sliders.items():
        knob = window.sliders.offered.get(name)
        assert each.words.text() == (knob.option.label(knob.value) if knob else f"round = {moment.cursor:,}")
    for pane in window.stage.shown():
        assert pane.placeholder != "", pane.name
        if pane.placeholder is None:
            assert pane.subject.text().startswith("out of date") == (
                workspace.out_of_date and not pane.of_pinned
            ), pane.name
            _CHECKS.get(pane.name, lambda view, moment: None)(
                pane.view, workspace.moment_beside if pane.of_pinned else moment
            )


def _canvas(canvas, moment):
    fit, drawn = moment.fit, dots_drawn(canvas, "class")
    signed, classes = numbers.emphasis_kind(moment).signed, bool(moment.task.groups)
    layers, turn = LAYERS if moment.view.layers is None else moment.view.layers, canvas.hands.turn.attempt
    most = 10_000 if classes or canvas.ground.is_profile else 1_000
    assert drawn == min(len(fit.train_points), most) * ("points" in layers)
    shaded = bool({"shading", "model"} & marks(canvas).keys())
    assert shaded == ("sum" in layers and (moment.voted > 0 or signed))
    X = moment.task.problem.X
    if drawn == len(fit.train_points) and classes and not signed:
        wrong = turn.wrong.sum() if turn else moment.mistakes.sum() * ("learner" in layers)
        assert dots_drawn(canvas, "mistakes") == wrong
    else:
        assert drawn < len(fit.train_points) or not dots_drawn(canvas, "mistakes")
    if shaded and moment.voted and X.shape[1] == 2 and fit.method.uses_stumps and not np.isnan(X).any():
        x, y = X[:, moment.plane_axes()].clip(-FARTHEST, FARTHEST).T
        predicted = moment.task.target.codes(fit.method.predict(fit.scores(moment.voted)[: len(X)]))
        clear = _clear_of_thresholds(canvas, moment, x, y)
        assert (class_shaded_at(canvas, x[clear], y[clear]) == predicted[clear]).all()


def _clear_of_thresholds(canvas, moment, x, y):
    """The shading is made of cells, so a row in a threshold's own cell may lie on either colour."""
    arrays, clear = moment.arrays, np.ones(len(x), bool)
    for feature, values, span in zip(
        moment.plane_axes(), (x, y), marks(canvas)["shading"].vote.extent, strict=True
    ):
        used = arrays.threshold[: moment.voted][arrays.feature[: moment.voted] == feature]
        cuts, cell = np.sort(used.clip(*span)), (span[1] - span[0]) / FINE
        clear &= (span[0] < values) & (values < span[1])
        clear &= np.searchsorted(cuts, values - cell) == np.searchsorted(cuts, values + cell)
    return clear


def assert_rounds_to(value, text):
    shown = Decimal(text.replace("−", "-").replace(",", ""))
    assert abs(float(shown) - value) < 0.6 * 10.0 ** shown.as_tuple().exponent


def _curves(curves, moment):
    metric, at = moment.result.chosen_metric, moment.curve_cursor
    estimate = moment.result.plan.test_curve(moment.view.bootstrap_error)
    tested = estimate if metric.is_error else metric.test_curve
    in_sight = [each for each in (metric.train_curve, tested) if each not in moment.view.hidden_curves]
    summary = in_sight and moment.result.summary(in_sight[0])
    if summary and 0 < at <= len(summary.mean):
        assert_rounds_to(summary.mean[at - 1], curves.legend.keys[0].text.rpartition("  ")[2].split()[0])


def _rounds(rounds, moment):
    cells = rounds.table.cells
    assert cells.rows == moment.horizon(CHOICE)
    if cells.rows and (stump := moment.fit.rounds[cells.rows - 1].stump):
        assert cells.text(cells.rows - 1, 1) == phrases.stump_subject(moment.task, stump)


def _confusion(confusion, moment):
    if not moment.task.groups:
        shown = confusion.legend.keys[1].text.removeprefix("MSE ")
        assert_rounds_to(moment.fit.values[moment.voted - 1]["train"], shown)
        return
    fit, expected = moment.fit, moment.fit.values[moment.voted - 1]["train"]
    if moment.view.trial_threshold or fit.sample.draws is not None:
        threshold = (
            (moment.view.trial_threshold or fit.method.threshold) if len(moment.task.groups) == 2 else None
        )
        rows, counts = fit.train_points, fit.sample.counts if fit.sample.draws is None else fit.sample.draws
        wrong = fit.method.loss.predict(fit.scores(moment.voted), threshold) != fit.y
        expected = np.average(wrong[rows], weights=counts[rows])
    assert abs(confusion.shown["train"].error - expected) < 1e-9


def _tree(view, moment):
    if not moment.fit.method.classic:
        box = view.drawing.diagram.box
        assert box(0).rows == pytest.approx(
            moment.fit.method.rule.counts(moment.fit.sample, moment.fit.method, moment.t).sum()
        )
        assert len(box(0).children) == 2 or not moment.tree.depth


def _pseudocode(view, moment):
    assert view.listing.lines == pseudocode(moment)


_CHECKS = {
    "pseudocode": _pseudocode,
    "why-stump": _tree,
    "canvas": _canvas,
    "curves": _curves,
    "rounds": _rounds,
    "confusion": _confusion,
}
