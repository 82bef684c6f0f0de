"""What the canvas shows of a moment: the points, this round's hypothesis, and the model behind them."""

import numpy as np

from core.analysis.credit import asks_if_missing, simplified
from core.analysis.geometry.positions import FEW_POINTS
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground, Maps, rate_within
from core.analysis.pictures.layers import chosen_layers, spoilt_keys, truth_layer
from core.analysis.pictures.marks import Key, Marks, Notes, Picture, Segments, class_keys
from core.analysis.pictures.plane import (
    attempt_marks,
    axis_titles,
    boundary_of,
    crossings,
    node_marks,
    number_keys,
    plane_panel,
    signed,
    signs_of,
    stump_marks,
)
from core.analysis.pictures.points import layered, point_marks
from core.analysis.pictures.profile import profile_picture
from core.analysis.placing import Attempt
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


def canvas_picture(moment: Moment, ground: Ground, maps: Maps, attempt: Attempt | None = None) -> Picture:
    """An `attempt` is the audience's stump, whose mistakes are then the ones ringed."""
    if ground.is_profile:
        return profile_picture(moment, ground, maps, attempt)
    fit, at, drawn = moment.fit, ground.at, len(ground.at.train)
    layers = chosen_layers(moment.view, ground)
    weighed = {"points", "weights"} <= layers
    # The hypothesis classifies, and so makes mistakes.
    judged = not (ground.signed or ground.of_number)
    wrong = attempt.wrong if attempt else moment.mistakes if judged and "learner" in layers else None
    if ground.of_number:
        kinds = signs_of(fit.y - fit.scores(moment.reweighted if ground.signed else moment.voted))
    else:
        kinds = fit.task.target.codes(fit.y)
    points = point_marks(
        at,
        kinds,
        SIGNS * ground.of_number,
        weights=_areas(moment, ground) if weighed else 1.0,
        wrong=None if wrong is None else wrong[at.train],
        # Once the round is over, hundreds of rings would hide the vote.
        ring_opacity=min(0.3, 6 / drawn**0.5) if moment.step == VOTE and drawn > _MANY and not attempt else 1,
        lit=ground.lit(moment),
        crossed=ground.spoilt,
        labels=_labels(moment, at.train.tolist(), weighed) if drawn <= FEW_POINTS else (),
        selection=moment.selection,
    )
    marks, truth_keys = truth_layer(ground, layers)
    keys = [*(number_keys(ground) if ground.of_number else class_keys(fit.task))]
    keys = [key for key in keys if ("sum" in layers if key.ramp else layers & {"points", "test"})]
    keys += [Key("test", "faint", marker="s", hollow=True)] * bool(len(at.test) and "test" in layers)
    keys += [Key("vote" if judged else "boundary", "ink")] * ("sum" in layers and not ground.of_number)
    keys += [*truth_keys, *spoilt_keys(ground, layers)]
    if "learner" in layers:
        own, key = _stumps(moment, ground) if fit.method.uses_stumps else _hypothesis(moment, ground, maps)
        marks, keys = marks | node_marks(moment, ground) | own, [*keys, key]
    marks |= attempt_marks(fit.task, attempt, ground.axes, at.extent)
    if wrong is not None and "points" in layers:
        keys.append(Key("your mistakes" if attempt else "its mistakes", "ink", marker="o", hollow=True))
    keys += [*[_area_key(moment)] * weighed, *map(Key, at.notes)]
    keys += [Key(f"shaded: other features {ground.vote.other_features}")] * (
        "sum" in layers and not ground.is_whole
    )
    titles, model = axis_titles(fit.task, ground.axes, 40), maps.model if "sum" in layers else None
    panel = plane_panel(at, titles, layered(points, layers), model, ground.ramp, marks, equal=ground.equal)
    return Picture(fit.name, [panel], keys)


def _area_key(moment: Moment) -> Key:
    """Only under this round's weights do the ringed points add up to its error."""

    def said(rounds: int, whose: str) -> str:
        return f"area: {whose} round's {noun} {numbers.emphasis_name(moment, rounds)}"

    noun = numbers.emphasis_kind(moment).noun
    whose = "this" if moment.reweighted < moment.t else "next"
    return Key(said(moment.reweighted, whose), longest=said(moment.fit.method.rounds, "next"))


def _areas(moment: Moment, ground: Ground) -> Floats:
    fit, drawn = moment.fit, ground.at.train
    if not ground.signed:
        return moment.weights[drawn] * len(fit.train_points)
    areas: Floats = np.abs(fit.emphasis(moment.reweighted)[drawn]) / (
        np.abs(ground.first_emphasis).mean() or 1
    )
    return 1.5 * areas


def _labels(moment: Moment, points: list[int], weighed: bool) -> list[str]:
    emphasis = numbers.emphases(moment, moment.reweighted)
    return [numbers.point_name(moment, each) + f": {emphasis(each).text}" * weighed for each in points]


def _named(moment: Moment, said: str, longest: str, width: float) -> Key:
    name, last = (moment.symbol + wording.subscript(t) for t in (moment.t, moment.fit.method.rounds))
    return Key(
        (name if moment.round else moment.symbol) + said, "accent", width=width, longest=last + longest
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
            marks["leaves"] = Notes(
                x, y, [_vote(moment, each) for each in votes], reach=np.ptp(boxes.bounds[leaves], axis=2) / 2
            )
    return marks, _named(moment, said, said, 2.4)


def _vote(moment: Moment, value: Floats) -> str:
    if value.ndim:
        return phrases.class_label(moment.task, int(value.argmax()))
    return signed(float(value))
