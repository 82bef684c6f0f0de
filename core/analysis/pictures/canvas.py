"""What the canvas shows of a moment: the points, this round's weak classifier, and the vote behind them."""

import numpy as np

from core.analysis.credit import asks_if_missing, simplified
from core.analysis.geometry.positions import FEW_POINTS, Positions
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, Marks, Picture, Segments, class_keys
from core.analysis.pictures.plane import axis_titles, boundary_of, crossings, plane_panel, stump_marks
from core.analysis.words import numbers
from core.base import wording
from core.rules.parts import VOTE

_RECENT = 5
_MANY = 50
_CONSTANT, _ON_MISSING, _ELSEWHERE = " is constant", " asks what is missing", " is on another feature"


def canvas_picture(
    moment: Moment, at: Positions, axes: tuple[int, int], vote: VoteMap | None, own: VoteMap | None
) -> Picture:
    """`own` is this round's classifier on the grid, where that is no stump."""
    fit, task, drawn = moment.fit, moment.task, len(at.train)
    earlier = fit.rounds[max(0, moment.t - 1 - _RECENT) : max(0, moment.t - 1)]
    recent = crossings((simplified(task, each.stump) for each in earlier if each.stump), axes, at.extent)
    marks: Marks = {"recent": Segments(*recent, "accent", 1, opacity=0.45)}
    marks |= stump_marks("classifier", task, moment.stump, axes, at.extent)
    if own:
        marks["classifier"] = boundary_of(own, "accent", 3)
    panel = plane_panel(
        at,
        axis_titles(task, axes, 40),
        task.target.codes(fit.y),
        vote=vote,
        beneath=marks,
        weights=moment.weights[at.train] * len(fit.train_points),
        wrong=moment.mistakes[at.train],
        # Once the round is over, hundreds of rings would hide the vote.
        ring_opacity=min(0.3, 6 / drawn**0.5) if moment.step == VOTE and drawn > _MANY else 1,
        labels=_labels(moment, at.train.tolist()) if drawn <= FEW_POINTS else (),
        selection=moment.selection,
    )
    return Picture(fit.name, [panel], _keys(moment, at, axes))


def _labels(moment: Moment, points: list[int]) -> list[str]:
    t = moment.reweighted
    logs = numbers.log_emphasis(moment, t)
    return [
        f"{numbers.point_name(moment, each)}: {numbers.emphasis(moment, t, each, logs).text}"
        for each in points
    ]


def _keys(moment: Moment, at: Positions, axes: tuple[int, int]) -> list[Key]:
    keys, stumps = class_keys(moment.task), moment.fit.method.uses_stumps
    stump, last = moment.stump, moment.fit.method.rounds
    sliced = len(moment.task.dataset.features) > len(set(axes))
    name = f"h{wording.subscript(moment.t)}" if moment.round else "h"
    if stump and not len(crossings([stump], axes, at.extent)[0]):
        unsplit = _ON_MISSING if asks_if_missing(moment.task, stump) else _CONSTANT
        name += unsplit if stump.threshold == -np.inf else _ELSEWHERE
    unsplit = _ON_MISSING if moment.task.problem.has_missing else _CONSTANT
    suffix = _ELSEWHERE if sliced and stumps else unsplit * bool(np.isinf(moment.arrays.threshold).any())
    keys += [
        Key(name, "accent", width=3, longest=f"h{wording.subscript(last)}{suffix}"),
        Key("its mistakes", "ink", marker="o", hollow=True),
        Key("vote", "ink"),
    ]
    if len(at.test):
        keys.append(Key("test", "faint", marker="s", hollow=True))
    area, longest = (f"area: weight {numbers.emphasis_name(moment, t)}" for t in (moment.reweighted, last))
    keys += [Key(area, longest=longest), *map(Key, at.notes)]
    if sliced:
        which = "other features averaged out" if stumps else "other features at their medians"
        keys.append(Key(f"shaded: {which}"))
    return keys
