"""Stumps as lines across the canvas."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush

from boostgui.widgets.plot import Plot
from core import wording
from core.analysis.plane import drawn_threshold
from core.analysis.vote_map import Extent
from core.data.task import Task
from core.learners.stump import AnyStump, Vote
from core.palette import class_colour

# The anchors of the two votes, at an upright line and at a level one.
_BESIDE, _STACKED = ((1.12, -0.1), (-0.12, -0.1)), ((1.05, -0.12), (1.05, 1.12))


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
        self._plot, self._anchors = plot, _BESIDE
        self.line = plot.line("accent", 3, dashes, pairs=True, z=5)
        self.below, self.above = self._sides = [plot.text() for _ in range(2)]
        for side in self._sides:
            side.setFont(plot.theme.font(1.15, bold=True))
            side.fill = QBrush(plot.theme.colour("paper", 0.85))

    def hide(self) -> None:
        self.line.setData([], [])
        for side in self._sides:
            side.hide()

    def show(self, task: Task, stump: AnyStump | None, axes: tuple[int, int], extent: Extent) -> None:
        x, y = crossing(stump, axes, extent) if stump else ([], [])
        self.line.setData(x, y)
        for side in self._sides:
            side.setVisible(bool(x))
        if stump and x:
            self._anchors = _BESIDE if stump.feature == axes[0] else _STACKED
            for side, vote, anchor in zip(self._sides, stump.votes, self._anchors, strict=False):
                side.setText(
                    wording.shorten(wording.vote(task, vote), 12), self._plot.theme.colour(_colour(vote))
                )
                side.setAnchor(anchor)
                side.setPos(x[1], y[1])

    def keep_inside(self) -> list[QRectF]:
        """Near an edge both votes move inwards, still in their order. Return where they are, in pixels."""
        if not self.below.isVisible():
            return []
        at, frame = self._plot.to_pixels(self.below.pos()), self._plot.box.rect()
        boxes = [side.boundingRect() for side in self._sides]
        for box, (x, y) in zip(boxes, self._anchors, strict=True):
            box.moveTo(at.x() - x * box.width(), at.y() - y * box.height())
        both = boxes[0] | boxes[1]
        across = max(0, 1 - both.left()) + min(0, frame.right() - 1 - both.right())
        down = max(0, 1 - both.top()) + min(0, frame.bottom() - 1 - both.bottom())
        for side, box in zip(self._sides, boxes, strict=True):
            box.translate(across, down)
            side.setAnchor(((at.x() - box.x()) / box.width(), (at.y() - box.y()) / box.height()))
        return boxes


def _colour(vote: Vote) -> str:
    if isinstance(vote, tuple):
        return class_colour(int(np.argmax(vote))) if (np.array(vote) > 0).sum() == 1 else "ink"
    return class_colour(int(vote > 0))
