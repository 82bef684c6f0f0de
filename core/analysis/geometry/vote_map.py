"""The vote over a plane of two features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.analysis.geometry.plane import Extent, drawn_threshold
from core.analysis.round_arrays import RoundArrays
from core.base.numeric import Floats, Ints
from core.model.target import target_of

FINE = 600  # a threshold is then drawn within a pixel of its place


@dataclass(frozen=True, eq=False)
class VoteMap:
    """Scores on a grid whose columns and rows may each span several equal cells."""

    scores: Floats  # (rows, columns) or (rows, columns, classes), from the bottom left
    widths: Ints
    heights: Ints
    extent: Extent
    cut: float = 0  # of two classes: the score above which +1 is predicted

    @classmethod
    def of_grid(cls, scores: Floats, extent: Extent) -> "VoteMap":
        """From a score per row of a square grid, x fastest."""
        side = round(len(scores) ** 0.5)
        ones = np.ones(side, np.int64)
        return cls(scores.reshape(side, side, *scores.shape[1:]), ones, ones, extent)

    def classes(self) -> Ints:
        """Each cell's class, from 0."""
        return self._classes

    @cached_property
    def _classes(self) -> Ints:
        scores = self.scores.reshape(-1, *self.scores.shape[2:])
        target = target_of(scores)
        return target.codes(target.predict(scores - self.cut)).reshape(self.scores.shape[:2])

    def lead(self) -> Floats:
        """By how much that class wins."""
        if self.scores.ndim == 2:
            return np.abs(self.scores - self.cut)
        best = np.partition(self.scores, -2, axis=2)
        return best[..., -1] - best[..., -2]

    def edges(self) -> tuple[Floats, Floats]:
        """Of the columns, and of the rows."""
        x, y = (
            low + (high - low) * np.append(0, np.cumsum(cells)) / cells.sum()
            for (low, high), cells in zip(self.extent, (self.widths, self.heights), strict=True)
        )
        return x, y

    def boundary(self, classes: Ints) -> tuple[Floats, Floats]:
        """The x and y of segments, two points each, between cells of different classes."""
        x, y = self.edges()
        up_at, up_ends = _runs((classes[:, 1:] != classes[:, :-1]).T)
        across_at, across_ends = _runs(classes[1:] != classes[:-1])
        return np.append(x[up_at + 1], x[across_ends]), np.append(y[up_ends], y[across_at + 1])


def _runs(differs: np.ndarray) -> tuple[Ints, Ints]:
    """The line and the position of each start and end of a run of True."""
    line, position = np.nonzero(np.diff(differs, axis=1, prepend=False, append=False))
    return line, position


def stump_vote(
    arrays: RoundArrays, rounds: range, axes: tuple[int, int], extent: Extent, cells: int = FINE
) -> VoteMap:
    """A function of x plus a function of y. A stump on neither feature adds its mean over the rows."""
    across, widths = _along(arrays, rounds, axes[0], extent[0], cells)
    up, heights = _along(arrays, range(0) if axes[0] == axes[1] else rounds, axes[1], extent[1], cells)
    others = rounds.start + np.flatnonzero(~np.isin(arrays.feature[rounds.start : rounds.stop], axes))
    return VoteMap(up[:, None] + (across + arrays.mean_addition(others))[None, :], widths, heights, extent)


def _along(
    arrays: RoundArrays, rounds: range, feature: int, span: tuple[float, float], cells: int
) -> tuple[Floats, Ints]:
    own = rounds.start + np.flatnonzero(arrays.feature[rounds.start : rounds.stop] == feature)
    below, above = arrays.sides[own, 0], arrays.sides[own, 1]
    share = (np.clip(drawn_threshold(arrays.threshold[own]), *span) - span[0]) / (span[1] - span[0])
    edge = np.rint(share * cells).astype(np.int64)
    jumps = np.zeros((cells + 1, *below.shape[1:]))
    np.add.at(jumps, edge, above - below)
    starts = np.flatnonzero(np.bincount(np.append(edge, 0), minlength=cells + 1)[:cells])
    return below.sum(axis=0) + np.cumsum(jumps, axis=0)[starts], np.diff(starts, append=cells)
