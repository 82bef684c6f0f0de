"""The plane of two features that the canvas shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.analysis.geometry.sampling import some_of
from core.base.numeric import Floats
from core.data.task import Task

Extent = tuple[tuple[float, float], tuple[float, float]]

GRID = 128
# Drawing takes differences and products of coordinates, so they are kept well inside the floats.
FARTHEST = 1e150
MAX_GRID_FEATURES = 500
_SLIVER, _LEAST_SHAPE = 0.1, 0.5
_MOST_ZOOM = 100


def drawn_threshold(threshold: ArrayLike) -> Floats:
    """Points beyond FARTHEST are drawn there, so a threshold that parts them from the rest lies nearer."""
    return np.where(np.isinf(threshold), threshold, np.clip(threshold, -0.9 * FARTHEST, 0.9 * FARTHEST))


def padded_range(values: Floats) -> tuple[float, float]:
    known = values[~np.isnan(values)]
    low, high = (
        np.clip([known.min(), known.max()], -FARTHEST, FARTHEST).tolist() if len(known) else (0.0, 0.0)
    )
    margin = 0.08 * (high - low) if high - low > max(1e-150, 1e-12 * abs(high)) else max(1.0, 0.1 * abs(high))
    return low - margin, high + margin


def is_sliver(extent: Extent) -> bool:
    """Under equal axes, its points would then lie on a line."""
    short, long = sorted(high - low for low, high in extent)
    return short < _SLIVER * long


def widened(extent: Extent) -> Extent:
    """So that under equal axes it leaves room for words."""
    least = _LEAST_SHAPE * max(high - low for low, high in extent)
    x, y = (
        (low, high)
        if high - low >= least * (1 - 1e-9)
        else ((low + high - least) / 2, (low + high + least) / 2)
        for low, high in extent
    )
    return x, y


def zoomed(shown: Extent, whole: Extent, about: tuple[float, float], factor: float) -> Extent | None:
    """Larger by this factor, with one place staying where it is. None once all is in sight."""
    share = max(np.ptp(shown, axis=1) / np.ptp(whole, axis=1))
    factor = min(factor, max(1, share * _MOST_ZOOM))
    x, y = (
        (at + (low - at) / factor, at + (high - at) / factor)
        for at, (low, high) in zip(about, shown, strict=True)
    )
    if min(np.ptp((x, y), axis=1) / np.abs((x, y)).max(axis=1)) < 1e-11 and factor > 1:
        x, y = shown  # floats could no longer tell its pixels apart
    return None if share / factor > 1 - 1e-9 else panned((x, y), whole, (0, 0))


def panned(shown: Extent, whole: Extent, by: tuple[float, float]) -> Extent:
    """No further than the edge of the whole."""
    moves = (
        min(max(move, least - low), most - high)
        for move, (low, high), (least, most) in zip(by, shown, whole, strict=True)
    )
    x, y = ((float(low + move), float(high + move)) for move, (low, high) in zip(moves, shown, strict=True))
    return x, y


@dataclass(frozen=True, eq=False)
class Plane:
    """With a single feature, both axes name it and the vertical one carries no meaning."""

    task: Task
    axes: tuple[int, int]
    frame: Extent | None = None  # the part shown, if it is not just that around the training rows

    @cached_property
    def extent(self) -> Extent:
        if self.frame:
            return self.frame
        X = self.task.problem.X
        vertical = (-1.0, 1.0) if self.axes[0] == self.axes[1] else padded_range(X[:, self.axes[1]])
        return padded_range(X[:, self.axes[0]]), vertical

    def centres(self, axis: int, cells: int = GRID) -> Floats:
        edges = np.linspace(*self.extent[axis], cells + 1)
        return (edges[:-1] + edges[1:]) / 2

    @cached_property
    def grid(self) -> Floats | None:
        """GRID² rows, x fastest, with the other features at their medians. None if there are too many."""
        X = self.task.problem.X
        if X.shape[1] > MAX_GRID_FEATURES:
            return None
        some = X[some_of(np.arange(len(X)), 4000)]
        medians = np.nanmedian(np.where(np.isnan(some).all(axis=0), 0, some), axis=0)
        grid = np.tile(medians, (GRID * GRID, 1))
        grid[:, self.axes[1]] = np.repeat(self.centres(1), GRID)
        grid[:, self.axes[0]] = np.tile(self.centres(0), GRID)
        return grid
