"""What the canvas shows of a moment: the points, this round's hypothesis, and the model behind them."""

import numpy as np

from core.analysis.credit import asks_if_missing, simplified
from core.analysis.geometry.positions import FEW_POINTS
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground, Maps, rate_within
from core.analysis.pictures.marks import Key, Marks, Notes, Picture, Segments, class_keys
from core.analysis.pictures.plane import (
    axis_titles,
    boundary_of,
    crossings,
    node_marks,
    number_keys,
    plane_panel,
    signs_of,
    stump_marks,
)
from core.analysis.pictures.points import point_marks
from core.analysis.pictures.profile import profile_picture
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import SIGNS
from core.model.tree import LEAF
from core.rules.parts import CHOICE, REWEIGHTING, VOTE

_RECENT = 5
_MANY = 50
_FEW_LEAVES, _MOST_SPLITS = 16, 150
_CONSTANT, _ON_MISSING, _ELSEWHERE = " is constant", " asks what is missing", " is on another feature"


def canvas_picture(moment: Moment, ground: Ground, maps: Maps) -> Picture:
    if ground.is_profile:
        return profile_picture(moment, ground, maps)
    fit, at, drawn = moment.fit, ground.at, len(ground.at.train)
    judged = not (ground.signed or ground.of_number)  # the hypothesis classifies, and so makes mistakes
    if ground.of_number:
        kinds = signs_of(fit.y - fit.scores(moment.reweighted if ground.signed else moment.voted))
    else:
        kinds = fit.task.target.codes(fit.y)
    points = point_marks(
        at,
        kinds,
        SIGNS * ground.of_number,
        weights=_areas(moment, ground),
        wrong=moment.mistakes[at.train] if judged else None,
        # Once the round is over, hundreds of rings would hide the vote.
        ring_opacity=min(0.3, 6 / drawn**0.5) if moment.step == VOTE and drawn > _MANY else 1,
        lit=ground.lit(moment),
        labels=_labels(moment, at.train.tolist()) if drawn <= FEW_POINTS else (),
        selection=moment.selection,
    )
    marks, key = _stumps(moment, ground) if fit.method.uses_stumps else _hypothesis(moment, ground, maps)
    marks = node_marks(moment, ground) | marks
    panel = plane_panel(at, axis_titles(fit.task, ground.axes, 40), points, maps.model, ground.ramp, marks)
    keys = [*(number_keys(ground) if ground.of_number else class_keys(fit.task)), key]
    keys += [Key("its mistakes", "ink", marker="o", hollow=True)] * judged
    keys += [Key("vote" if judged else "boundary", "ink")] * (not ground.of_number)
    keys += [Key("test", "faint", marker="s", hollow=True)] * bool(len(at.test))
    noun, rounds = numbers.emphasis_kind(moment).noun, (moment.reweighted, fit.method.rounds)
    area, longest = (f"area: {noun} {numbers.emphasis_name(moment, t)}" for t in rounds)
    keys += [Key(area, longest=longest), *map(Key, at.notes)]
    keys += [Key(f"shaded: other features {ground.vote.other_features}")] * (not ground.is_whole)
    return Picture(fit.name, [panel], keys)


def _areas(moment: Moment, ground: Ground) -> Floats:
    fit, drawn = moment.fit, ground.at.train
    if not ground.signed:
        return moment.weights[drawn] * len(fit.train_points)
    areas: Floats = np.abs(fit.emphasis(moment.reweighted)[drawn]) / (
        np.abs(ground.first_emphasis).mean() or 1
    )
    return 1.5 * areas


def _labels(moment: Moment, points: list[int]) -> list[str]:
    t = moment.reweighted
    emphasis = numbers.emphases(moment, t)
    return [f"{numbers.point_name(moment, each)}: {emphasis(each).text}" for each in points]


def _named(moment: Moment, said: str, longest: str, width: float) -> Key:
    method = moment.fit.method
    name, last = (method.rule.symbol + wording.subscript(t) for t in (moment.t, method.rounds))
    return Key(
        (name if moment.round else method.rule.symbol) + said, "accent", width=width, longest=last + longest
    )


def _stumps(moment: Moment, ground: Ground) -> tuple[Marks, Key]:
    task, stump, axes, extent = moment.task, moment.stump, ground.axes, ground.at.extent
    earlier = moment.fit.rounds[max(0, moment.t - 1 - _RECENT) : max(0, moment.t - 1)]
    recent = crossings((simplified(task, each.stump) for each in earlier if each.stump), axes, extent)
    marks: Marks = {"recent": Segments(*recent, "accent", 1, opacity=0.45)}
    marks |= stump_marks("classifier", task, stump, axes, extent)
    said = ""
    if stump and "classifier votes" not in marks:
        unsplit = _ON_MISSING if asks_if_missing(task, stump) else _CONSTANT
        said = unsplit if stump.threshold == -np.inf else _ELSEWHERE
    unsplit = (_ON_MISSING if task.problem.has_missing else _CONSTANT) * bool(
        np.isinf(moment.arrays.threshold).any()
    )
    return marks, _named(moment, said, unsplit if ground.is_whole else _ELSEWHERE, 3)


def _hypothesis(moment: Moment, ground: Ground, maps: Maps) -> tuple[Marks, Key]:
    """A tree by its boxes, and anything else by its boundary."""
    boxes, tree, task, first = ground.boxes(moment), moment.tree, moment.task, moment.fit.rounds[:1]
    marks: Marks = {"classifier": boundary_of(maps.own, "accent", 3)} if maps.own else {}
    if not (first and first[0].trees):
        return marks, _named(moment, "", "", 3)
    said = f" for {phrases.class_label(task, moment.tree_number)}" if first[0].trees[1:] else ""
    said += "" if ground.is_whole else ", on these features"
    if boxes and tree:
        few = len(tree.leaves) <= _FEW_LEAVES
        # Past splits on other features, boxes lie on top of each other.
        x, y = boxes.splits(ground.axes, _MOST_SPLITS if ground.is_whole else _FEW_LEAVES - 1)
        marks["classifier"] = Segments(x, y, "accent", 2.4 if few else 1, opacity=1 if few else 0.7)
        if few and ground.is_whole and moment.step in (CHOICE, REWEIGHTING):
            leaves = np.flatnonzero(
                (boxes.feature == LEAF) & (boxes.share * np.ptp(boxes.bounds, axis=2).min(axis=1) > 0)
            )
            leaves = leaves[np.argsort(-np.ptp(boxes.bounds[leaves], axis=2).prod(axis=1), kind="stable")]
            votes = tree.value[leaves] / (rate_within(moment.fit, moment.t) if moment.step == CHOICE else 1)
            x, y = boxes.bounds[leaves].mean(axis=2).T
            marks["leaves"] = Notes(x, y, [_vote(moment, each) for each in votes])
    return marks, _named(moment, said, said, 2.4)


def _vote(moment: Moment, value: Floats) -> str:
    if value.ndim:
        return phrases.class_label(moment.task, int(value.argmax()))
    return "+" * bool(value > 0) + wording.rounded(float(value))
