"""Points in the plane of two features, over the regions that a vote gives each class."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from core.analysis.geometry.outline import outline
from core.analysis.geometry.plane import Extent, drawn_threshold
from core.analysis.geometry.positions import Positions
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.pictures.marks import (
    Dashes,
    Dots,
    Labels,
    Marks,
    Panel,
    Scale,
    Segments,
    Shading,
    Sides,
    class_dots,
)
from core.analysis.words import phrases
from core.base import wording
from core.base.numeric import Bools, Floats, Ints
from core.base.palette import class_colour
from core.data.task import Task
from core.model.stump import AnyStump, Vote

_CROWD = 1000  # so many points would hide a boundary beneath them


def plane_panel(
    at: Positions,
    titles: Sequence[str],
    classes: Ints,
    *,
    vote: VoteMap | None = None,
    beneath: Marks | None = None,
    weights: Floats | float = 1.0,
    wrong: Bools | None = None,
    ring_opacity: float = 1,
    labels: Sequence[str] = (),
    selection: int | None = None,
) -> Panel:
    """A training point's area is its weight, whose mean is 1. Mistakes are ringed, and test points hollow.

    `classes` has an entry per point; `weights`, `wrong` and `labels` have one per training point drawn.
    """
    x, y, count = at.x[at.train], at.y[at.train], max(2, int(classes.max(initial=0)) + 1)
    usual = usual_size(len(x))
    sizes = np.broadcast_to(np.clip(usual * np.sqrt(weights), 2.5, max(40, 2.2 * usual)), len(x))
    wrong, rings = np.zeros(len(x), bool) if wrong is None else wrong, 1.3 * sizes + 3
    marks = Marks()
    if vote:
        marks["boundary"] = boundary = boundary_of(vote, "ink", 2)
        marks = {"shading": Shading(vote, boundary.smooth), **marks}
    marks |= beneath or {}
    tested = class_dots(at.x[at.test], at.y[at.test], classes[at.test], count, at.test, max(3, 0.62 * usual))
    marks |= {
        f"test {name}": replace(dots, ring=1.3, opacity=0.6) for name, dots in tested.items() if len(dots.x)
    }
    marks |= class_dots(x, y, classes[at.train], count, at.train, sizes)
    marks["mistakes"] = Dots(x[wrong], y[wrong], "ink", rings[wrong], ring=1.3, opacity=ring_opacity)
    if selection is not None:
        size = 1.3 * max(sizes[at.train == selection].sum(), 8) + 12
        marks["selection"] = Dots(at.x[[selection]], at.y[[selection]], "accent", size, ring=3)
    if vote and len(x) > _CROWD:
        marks["boundary"] = marks.pop("boundary")
    marks["labels"] = Labels(x, y, np.where(wrong, rings, sizes), labels)
    up = Scale(titles[1], at.extent[1], names=None if titles[1] else ())
    return Panel(Scale(titles[0], at.extent[0]), up, marks, grid=False)


def usual_size(points: int) -> float:
    return float(np.clip(52 / max(1, points) ** 0.33, 3.5, 26))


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
        votes = stump.votes[:2]
        texts = [wording.shorten(phrases.vote(task, vote), 12) for vote in votes]
        marks[f"{name} votes"] = Sides(x, y, texts, [_colour(vote) for vote in votes])
    return marks


def _colour(vote: Vote) -> str:
    if isinstance(vote, tuple):
        return class_colour(int(np.argmax(vote))) if (np.array(vote) > 0).sum() == 1 else "ink"
    return class_colour(int(vote > 0))
