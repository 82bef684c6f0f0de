"""Points in the plane of two features, over a model's regions or its surface."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.analysis.geometry.outline import outline
from core.analysis.geometry.plane import Extent, drawn_threshold
from core.analysis.geometry.positions import Positions
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.marks import (
    Band,
    Dashes,
    Key,
    Marks,
    Panel,
    Ramp,
    Scale,
    Segments,
    Shading,
    Sides,
)
from core.analysis.placing import Attempt
from core.analysis.words import phrases
from core.base import wording
from core.base.numeric import Floats, Ints
from core.base.palette import SIGNS, class_colour
from core.data.task import Task
from core.model.stump import AnyStump, Vote

_CROWD = 1000  # so many points would hide the lines beneath them


def plane_panel(
    at: Positions,
    titles: Sequence[str],
    points: Marks,
    vote: VoteMap | None = None,
    ramp: Ramp | None = None,
    strokes: Marks | None = None,
    *,
    equal: bool = False,
) -> Panel:
    """With a `ramp`, the vote is a number."""
    ground, lines = Marks(), dict(strokes or {})
    if vote and ramp:
        ground["shading"] = Shading(vote, ramp=ramp)
    elif vote:
        boundary = boundary_of(vote, "ink", 2)
        ground["shading"], lines = Shading(vote, boundary.smooth), {"boundary": boundary, **lines}
    marks = ground | stacked(at, lines, points)
    up = Scale(titles[1], at.extent[1], names=None if titles[1] else ())
    return Panel(Scale(titles[0], at.extent[0]), up, marks, grid=False, equal=equal)


def stacked(at: Positions, lines: Marks, points: Marks, crowd: int = _CROWD) -> Marks:
    """Points lie on top of lines, unless they are a crowd."""
    return points | lines if len(at.train) > crowd else lines | points


def node_marks(moment: Moment, ground: Ground, *, everywhere: bool = False) -> Marks:
    """The box of the node that is pointed at. `everywhere` is at any height."""
    if moment.node is None or not (boxes := ground.boxes(moment)) or not boxes.share[moment.node]:
        return {}
    (left, right), (low, high) = boxes.bounds[moment.node]
    if everywhere:
        return {"node": Band([left, right], -np.inf, np.inf, "accent", 0.16)}
    x, y = np.array([left, right, right, left, left]), np.array([low, low, high, high, low])
    edge = Segments(x.repeat(2)[1:-1], y.repeat(2)[1:-1], "accent", 4)
    return {"node": Band([left, right], low, high, "accent", 0.2), "node's edge": edge}


def signs_of(residuals: Floats) -> Ints:
    """Places in SIGNS."""
    return (residuals > 0).astype(np.int64)


def number_keys(ground: Ground) -> list[Key]:
    assert ground.ramp
    signs = (
        Key(f"y {side} F", colour, marker=marker)
        for side, (colour, marker) in zip(("below", "above"), SIGNS, strict=True)
    )
    return [ramp_key("F", ground.ramp), *signs]


def ramp_key(name: str, ramp: Ramp) -> Key:
    digits = 2 + max(0, int(np.log10(np.abs(ramp.span).max() / np.ptp(ramp.span) * 10)))
    low, high = (wording.rounded(each, digits) for each in ramp.span)
    return Key(f"{name}, from {low} to {high}", "ink", ramp=ramp)


def axis_titles(task: Task, axes: tuple[int, int], letters: int) -> tuple[str, str]:
    """With a single feature, the vertical axis has no meaning."""
    x, y = (wording.short_feature(task.dataset.features[feature], letters) for feature in axes)
    return x, "" if axes[0] == axes[1] else y


def boundary_of(vote: VoteMap, colour: str, width: float) -> Segments:
    x, y, slanted = outline(vote, vote.classes())
    return Segments(x, y, colour, width, smooth=slanted)


def crossings(stumps: Iterable[AnyStump], axes: tuple[int, int], extent: Extent) -> tuple[Floats, Floats]:
    """The ends of the lines of those that cross this plane."""
    x: list[float] = []
    y: list[float] = []
    for stump in stumps:
        if stump.feature in axes and np.isfinite(stump.threshold):
            at, upright = [float(drawn_threshold(stump.threshold))] * 2, stump.feature == axes[0]
            x += at if upright else extent[0]
            y += extent[1] if upright else at
    return np.array(x), np.array(y)


def stump_marks(
    name: str, task: Task, stump: AnyStump | None, axes: tuple[int, int], extent: Extent, dashes: Dashes = ()
) -> Marks:
    """Its line, with each side's vote written beside it."""
    x, y = crossings([stump] if stump else [], axes, extent)
    marks: Marks = {name: Segments(x, y, "accent", 3, dashes)}
    if stump and len(x):
        texts, colours = zip(*(_badge(task, vote) for vote in stump.votes[:2]), strict=True)
        marks[f"{name} votes"] = Sides(x, y, texts, colours)
    return marks


def attempt_marks(task: Task, attempt: Attempt | None, axes: tuple[int, int], extent: Extent) -> Marks:
    return stump_marks("yours", task, attempt.stump, axes, extent, (2, 1)) if attempt else {}


def signed(value: float) -> str:
    return "–" if np.isnan(value) else "+" * (value > 0) + wording.rounded(value)


def _badge(task: Task, vote: Vote) -> tuple[str, str]:
    """Its text and its colour."""
    text = wording.shorten(phrases.vote(task, vote), 12)
    if isinstance(vote, tuple):
        return text, class_colour(int(np.argmax(vote))) if (np.array(vote) > 0).sum() == 1 else "ink"
    return (text, class_colour(int(vote > 0))) if task.groups else (signed(vote), "accent")
