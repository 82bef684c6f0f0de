"""Where a model's points are drawn in the plane of two features."""

from dataclasses import dataclass, replace

import numpy as np

from core.analysis.geometry.plane import FARTHEST, Extent, Plane, padded_range
from core.analysis.geometry.sampling import some_of
from core.base.numeric import Floats, Ints, random_stream
from core.evaluation.fit import Fit

MOST_TRAINING_POINTS = 10_000
MOST_TEST_POINTS = 2_000
FEW_POINTS = 12  # these are drawn large and with labels, which need room
_FAR = 5
_JITTER = 0.3
_MOST_LEVELS = 30


@dataclass(frozen=True, eq=False)
class Positions:
    """`x` and `y` have a place for every point of the model; `train` and `test` say which are drawn."""

    x: Floats
    y: Floats
    extent: Extent
    train: Ints
    test: Ints
    notes: tuple[str, ...]


def positions(fit: Fit, plane: Plane, most: int = MOST_TRAINING_POINTS) -> Positions:
    random, notes = random_stream(0), []
    train = some_of(fit.train_points, most, random)
    test = some_of(fit.test_points, min(MOST_TEST_POINTS, max(200, len(train))), random)
    if len(train) < len(fit.train_points):
        notes.append(f"{len(train):,} of the rows drawn")
    coordinates, extent = [], list(plane.extent)
    for axis, feature in enumerate(plane.axes):
        values = fit.column(feature).clip(-FARTHEST, FARTHEST)
        if axis and feature == plane.axes[0]:
            coordinates.append(random.uniform(-0.8, 0.8, len(values)) * (len(values) > FEW_POINTS))
            continue
        if feature in fit.task.dataset.indicators or _piles_up(values):
            values = values + random.uniform(-_JITTER, _JITTER, len(values))
            extent[axis] = extent[axis][0] - _JITTER, extent[axis][1] + _JITTER
            notes.append("jittered")
        low, high = extent[axis]
        if len(values) <= FEW_POINTS:
            low, high = extent[axis] = low - 0.08 * (high - low), high + 0.08 * (high - low)
        if (missing := np.isnan(values)).any():
            values = np.where(missing, low - 0.03 * (high - low), values)
            extent[axis] = low - 0.06 * (high - low), high
            notes.append("missing values along the edge")
        # A test point may lie far outside the training rows' range.
        coordinates.append(np.clip(values, 2 * low - high, 2 * high - low))
    x, y = coordinates
    return Positions(x, y, (extent[0], extent[1]), train, test, tuple(dict.fromkeys(notes)))


def without_far_points(at: Positions) -> Positions:
    """Where the farthest hundredth would squeeze all the others into a line."""
    spans = []
    for values, span in zip((at.x, at.y), at.extent, strict=True):
        low, high = np.percentile(values[at.train], (0.5, 99.5))
        spans.append(padded_range(np.array([low, high])) if 0 < _FAR * (high - low) < np.ptp(span) else span)
    x, y = spans
    return at if (x, y) == at.extent else replace(at, extent=(x, y), notes=(*at.notes, "far points cut off"))


def _piles_up(values: Floats) -> bool:
    """Many rows on a few whole numbers. No threshold lies within the jitter's reach of a training row."""
    known = values[~np.isnan(values)]
    return len(known) > 100 and bool((known == known.round()).all()) and float(np.ptp(known)) <= _MOST_LEVELS
