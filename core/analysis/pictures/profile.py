"""A model along its one feature: the points and the fit, above what this round's tree is grown on."""

from dataclasses import replace

import numpy as np

from core.analysis.geometry.plane import padded_range
from core.analysis.geometry.positions import FEW_POINTS
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground, Maps, rate_within
from core.analysis.pictures.layers import chosen_layers, spoilt_keys, truth_layer
from core.analysis.pictures.marks import (
    Band,
    Guide,
    Key,
    Line,
    Marks,
    Panel,
    Picture,
    Scale,
    Segments,
    class_keys,
)
from core.analysis.pictures.plane import attempt_marks, axis_titles, node_marks, stacked
from core.analysis.pictures.points import layered, point_marks
from core.analysis.placing import Attempt
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import RISE
from core.rules.parts import CHOICE, VOTE, WEIGHTS

PLAIN = (("faint", "o"),)
_YOURS = (2, 1)
_CROWD = 50  # along one feature, more points would hide the model
_FEW_STEPS = 100
_MOST_STEMS = 500


def profile_picture(moment: Moment, ground: Ground, maps: Maps, attempt: Attempt | None) -> Picture:
    fit, kind, layers = moment.fit, numbers.emphasis_kind(moment), chosen_layers(moment.view, ground)
    upper, keys = fit_panel(moment, ground, maps)
    if attempt:
        layers |= {"weights"}
    if not layers & {"weights", "learner"}:
        return Picture(fit.name, [upper], keys)
    if "learner" in layers:
        keys.append(Key("tree " * bool(fit.rounds and fit.rounds[0].trees) + moment.symbol, "accent"))
        if ground.signed and (rate := fit.method.options.get("learning_rate", 1)) != 1:
            keys.append(Key(f"{rate:g} · {moment.symbol} joins F", RISE))
    lower = (_residual_panel if ground.signed else _draw_panel)(moment, ground, maps, upper, layers)
    if attempt:
        lower = _with_attempt(lower, ground, attempt)
        keys.append(Key("your leaves", "accent", _YOURS))
    if "weights" in layers:
        said = f"beneath: {kind.noun}s" if ground.signed else f"area: {kind.noun}"
        text, longest = (
            f"{said} {numbers.emphasis_name(moment, t)}" for t in (_before(moment), fit.method.rounds)
        )
        keys.append(Key(text, longest=longest))
    return Picture(fit.name, [upper, lower], keys)


def fit_panel(moment: Moment, ground: Ground, maps: Maps) -> tuple[Panel, list[Key]]:
    fit, task, at, layers = moment.fit, moment.task, ground.at, chosen_layers(moment.view, ground)
    beneath, keys = node_marks(moment, ground, everywhere=True), [] if ground.of_number else class_keys(task)
    stems = ground.signed and moment.step == WEIGHTS and {"points", "weights", "sum"} <= layers
    if stems and len(at.train) <= _MOST_STEMS:
        fitted = prediction(ground, fit.scores(moment.voted)[at.train])
        ends = np.column_stack([fitted, at.y[at.train]]).ravel()
        beneath["stems"] = Segments(at.x[at.train].repeat(2), ends, "faint", 1, opacity=0.6)
    points = point_marks(
        at,
        task.target.codes(fit.y),
        PLAIN * ground.of_number,
        small=True,
        lit=ground.lit(moment),
        crossed=ground.spoilt,
        selection=moment.selection,
    )
    lines, truth_keys = truth_layer(ground, layers)
    if maps.model and "sum" in layers:
        # Breaking wherever this round does, the line can move from the old model to the new.
        x, y = stairs(maps.model, maps.before, maps.own)
        if maps.before and moment.step == VOTE and ground.signed and "learner" in layers:
            old = prediction(ground, stairs(maps.before, maps.own)[1])
            beneath = {"added": Band(x, old, prediction(ground, y), RISE, 0.5), **beneath}
        lines["model"] = step_line(x, prediction(ground, y), "ink", 2.2)
    marks = beneath | stacked(at, lines, layered(points, layers), _CROWD)
    keys += [Key("model F" if ground.of_number else "F as a chance", "ink")] * ("sum" in layers) + truth_keys
    keys += [Key("test", "faint", marker="o", hollow=True)] * ("test class 0" in marks)
    keys += [*spoilt_keys(ground, layers), *map(Key, at.notes)]
    title = wording.shorten(task.dataset.target or f"chance of {phrases.class_label(task, 1)}", 22)
    across = Scale(axis_titles(task, ground.axes, 40)[0], at.extent[0])
    return Panel(across, Scale(title, at.extent[1]), marks), keys


def _residual_panel(moment: Moment, ground: Ground, maps: Maps, upper: Panel, layers: set[str]) -> Panel:
    fit, at, t = moment.fit, ground.at, moment.t
    residuals, lines = fit.emphasis(_before(moment)), Marks()
    few, selection = len(at.train) <= FEW_POINTS, moment.selection
    points = point_marks(
        replace(at, y=residuals, test=at.test[:0]),
        fit.task.target.codes(fit.y),
        PLAIN * ground.of_number,
        small=True,
        lit=ground.lit(moment),
        crossed=ground.spoilt if "flipped" in layers else None,
        labels=[_written(moment, row, residuals[row]) for row in at.train.tolist()] if few else (),
        selection=selection if selection in at.train else None,
    )
    # Leaves need not be of the residuals' size: under the absolute loss, those are ±1.
    reached = [ground.first_emphasis, residuals[at.train]]
    for each in {1, max(1, t)} if fit.rounds else ():
        reached += [tree.value / rate_within(fit, each) for tree in fit.rounds[each - 1].trees]
    if maps.own and "learner" in layers:
        x, own = stairs(maps.own)
        whole, added = own / rate_within(fit, t), own * fit.rounds[t - 1].scale
        if not np.array_equal(whole, added):
            # At first it lies beneath the tree, from where it is seen to shrink.
            lines["step"] = step_line(x, whole if moment.step == CHOICE else added, RISE, 2.2)
        lines["tree"] = step_line(x, whole, "accent", 2.6)
    marks = node_marks(moment, ground, everywhere=True) | {"zero": Guide(0, "faint", 1, upright=False)}
    marks |= stacked(at, lines, points if "weights" in layers else {}, _CROWD)
    kind, span = numbers.emphasis_kind(moment), padded_range(np.concatenate(reached))
    if few:
        span = padded_range(np.array(span))  # room for the labels
    return Panel(upper.x, Scale(f"{kind.noun} {kind.symbol}", span), marks)


def _draw_panel(moment: Moment, ground: Ground, maps: Maps, upper: Panel, layers: set[str]) -> Panel:
    """Where a round is grown on the numbers themselves, some of which count more than others."""
    at, marks = ground.at, node_marks(moment, ground, everywhere=True)
    counts, lit = moment.fit.emphasis(_before(moment))[at.train], ground.lit(moment)
    points = point_marks(
        replace(at, train=at.train[counts > 0], test=at.test[:0]),
        np.zeros(len(at.x), np.int64),
        PLAIN,
        weights=counts[counts > 0] / (counts.mean() or 1),
        small=True,
        lit=None if lit is None else lit[counts > 0],
    )
    lines: Marks = (
        {"tree": step_line(*stairs(maps.own), "accent", 2.6)} if maps.own and "learner" in layers else {}
    )
    marks |= stacked(at, lines, points if "weights" in layers else {}, _CROWD)
    return Panel(upper.x, replace(upper.y, title="this draw"), marks)


def _with_attempt(panel: Panel, ground: Ground, attempt: Attempt) -> Panel:
    """The audience's split, and a level line at the value of each of its leaves."""
    (left, right), stump = panel.x.span, attempt.stump
    leaves = Line(
        np.array([left, stump.threshold, np.nan, stump.threshold, right]),
        np.array(stump.votes[:2])[[0, 0, 0, 1, 1]],
        "accent",
        3,
        _YOURS,
    )
    split = attempt_marks(ground.fit.task, attempt, ground.axes, (panel.x.span, panel.y.span))
    return replace(panel, marks={**split, "your leaves": leaves, **panel.marks})


def _written(moment: Moment, row: int, residual: float) -> str:
    exact = moment.exact and moment.exact.emphasis(_before(moment), row, moment.notation)
    return exact.text if exact else wording.rounded(residual)


def _before(moment: Moment) -> int:
    """The tree stays beside what it was grown on until the next round begins."""
    return max(0, moment.t - 1)


def prediction(ground: Ground, scores: Floats) -> Floats:
    return scores if ground.of_number else ground.fit.method.loss.probabilities(scores)[:, 1]


def step_line(x: Floats, y: Floats, colour: str, width: float) -> Line:
    """Thin, where many steps would merge."""
    return Line(x, y, colour, width if len(x) <= 2 * _FEW_STEPS else 1.4, smooth=False)


def stairs(vote: VoteMap, *others: VoteMap | None) -> tuple[Floats, Floats]:
    """The corners of a vote along one feature, with one more wherever another vote has a step."""
    ends = np.unique(np.concatenate([each.widths.cumsum() for each in (vote, *others) if each]))
    x = np.interp(np.append(0, ends), (0, ends[-1]), vote.extent[0])
    return x.repeat(2)[1:-1], vote.scores[0].repeat(vote.widths)[ends - 1].repeat(2)
