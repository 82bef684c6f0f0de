"""Where text goes on a plot, so that it hides nothing. A box is its least and its greatest corner."""

import numpy as np

from core.base.numeric import Floats

NO_BOXES = np.zeros((0, 2, 2))
# In order of preference; y runs down.
_SIDES = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0), *((x, y) for x in (0.4, -0.4, 0.9, -0.9) for y in (1, -1))]
)
_PASSES = 3
_WORSE = 3  # to lie on a point than on a line or a label
_SLIDES = 24


def boxes_around(centres: Floats, halves: Floats) -> Floats:
    return np.stack([centres - halves, centres + halves], axis=-2)


def label_boxes(points: Floats, sizes: Floats, taken: Floats, frame: Floats) -> Floats:
    """A label takes the freest side of its point, given the others. `frame` is the plot's size."""
    radii, halves = np.ptp(points, axis=1)[:, None] / 2, sizes[:, None] / 2
    reach = radii + halves + (2, 0)
    choices = boxes_around(points.mean(axis=1)[:, None] + _SIDES * reach, halves)
    choices += _inwards(choices[..., :1, :], choices[..., 1:, :], frame)
    covered = overlaps(choices, np.concatenate([points, taken]))
    fixed = covered @ np.array([_WORSE] * len(points) + [1] * len(taken))
    placed = np.zeros((len(points), 2, 2))
    for index in [*range(len(points))] * _PASSES:
        placed[index] = 0
        placed[index] = choices[index, _cheapest(fixed[index] + overlaps(choices[index], placed).sum(axis=1))]
    return placed


def badge_boxes(ends: Floats, sizes: Floats, gap: float, taken: Floats, frame: Floats) -> Floats:
    """The two votes flank their line, as near to its last end as they cover nothing."""
    upright = ends[0, 0] == ends[1, 0]
    flanks = np.array([(-1, 0), (1, 0)] if upright else [(0, 1), (0, -1)])
    along = np.linspace(ends[1], ends[0], _SLIDES)[:, None]
    choices = boxes_around(along + flanks * (sizes / 2 + gap), sizes / 2)
    # Near an edge both move inwards, still in their order.
    low, high = choices.min(axis=(1, 2), keepdims=True), choices.max(axis=(1, 2), keepdims=True)
    choices += _inwards(low, high, frame)
    chosen: Floats = choices[_cheapest(overlaps(choices, taken).sum(axis=(1, 2)))]
    return chosen


def _inwards(low: Floats, high: Floats, frame: Floats) -> Floats:
    """The move that brings these corners inside the plot."""
    return np.maximum(0, 2 - low) + np.minimum(0, frame - 2 - high)


def _cheapest(costs: Floats) -> int:
    """The first that is within a pixel of the best."""
    return int(np.argmax(costs < costs.min() + 1))


def overlaps(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with each other one."""
    width, height = (
        np.minimum(boxes[..., 1, axis, None], others[:, 1, axis])
        - np.maximum(boxes[..., 0, axis, None], others[:, 0, axis])
        for axis in range(2)
    )
    areas: Floats = np.maximum(width, 0) * np.maximum(height, 0)
    return areas
