"""Stumps as lines across the canvas."""

from collections.abc import Iterable

import numpy as np

from boostgui.views.canvas.labels import Label
from boostgui.widgets.plot import Plot
from core.analysis.geometry.label_places import NO_BOXES, badge_boxes
from core.analysis.geometry.plane import Extent, drawn_threshold
from core.analysis.words import phrases
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import class_colour
from core.data.task import Task
from core.model.stump import AnyStump, Vote


def crossing(stump: AnyStump, axes: tuple[int, int], extent: Extent) -> tuple[list[float], list[float]]:
    """The ends of the stump's line; none if it does not cross this plane."""
    if stump.feature not in axes or not np.isfinite(stump.threshold):
        return [], []
    at = [float(drawn_threshold(stump.threshold))] * 2
    return (at, list(extent[1])) if stump.feature == axes[0] else (list(extent[0]), at)


def crossings(
    stumps: Iterable[AnyStump], axes: tuple[int, int], extent: Extent
) -> tuple[list[float], list[float]]:
    ends = [crossing(stump, axes, extent) for stump in stumps]
    return [x for xs, _ in ends for x in xs], [y for _, ys in ends for y in ys]


class MarkedStump:
    """One stump's line, with each side's vote written beside it."""

    def __init__(self, plot: Plot, dashes: tuple[float, ...] = ()) -> None:
        self._plot = plot
        self.line = plot.line("accent", 3, dashes, pairs=True, z=5)
        self.below, self.above = self._sides = [Label(plot, 3) for _ in range(2)]
        for side in self._sides:
            side.setFont(plot.theme.font(1.15, bold=True))
        self.hide()

    def hide(self) -> None:
        self.line.setData([], [])
        for side in self._sides:
            side.hide()

    def show(self, task: Task, stump: AnyStump | None, axes: tuple[int, int], extent: Extent) -> None:
        x, y = crossing(stump, axes, extent) if stump else ([], [])
        self.line.setData(x, y, antialias=False)
        for side in self._sides:
            side.setVisible(bool(x))
        if stump and x:
            for side, vote in zip(self._sides, stump.votes, strict=False):
                side.write(wording.shorten(phrases.vote(task, vote), 12))
                side.setDefaultTextColor(self._plot.theme.colour(_colour(vote)))

    def place_votes(self, taken: Floats) -> Floats:
        """Inside the canvas, and clear of these boxes. Return the votes' own."""
        if not self.below.isVisible():
            return NO_BOXES
        plot, sizes = self._plot, np.array([side.size() for side in self._sides])
        ends = plot.to_pixels(*self.line.getData())
        boxes = badge_boxes(ends, sizes, plot.theme.px(3), taken, np.array(plot.box.size().toTuple()))
        for side, box in zip(self._sides, boxes, strict=True):
            side.place(box[0], backed=True)
        return boxes


def _colour(vote: Vote) -> str:
    if isinstance(vote, tuple):
        return class_colour(int(np.argmax(vote))) if (np.array(vote) > 0).sum() == 1 else "ink"
    return class_colour(int(vote > 0))
