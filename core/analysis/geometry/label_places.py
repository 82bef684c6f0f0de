"""Where text goes on a plot, so that it hides nothing. A box is its least and its greatest corner."""

import numpy as np

from core.base.numeric import Floats

NO_BOXES = np.zeros((0, 2, 2))
# In order of preference; y runs down.
_SIDES = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0), *((x, y) for x in (0.4, -0.4, 0.9, -0.9) for y in (1, -1))]
    + [(x, y) for y in (0.25, -0.25, 0.5, -0.5) for x in (1, -1)]
)
TYPE_SIZES = (1, 0.85, 0.7)  # words shrink before they cover anything
_SHRINKING = 0.3  # its cost, as a share of the label's area
_PASSES = 3
_WORSE = 4  # to lie on a point or a word than on a line
_SLIDES, _NUDGES = 24, 15


def boxes_around(centres: Floats, halves: Floats) -> Floats:
    return np.stack([centres - halves, centres + halves], axis=-2)


def label_boxes(points: Floats, sizes: Floats, taken: Floats, strokes: Floats, frame: Floats) -> Floats:
    """A label takes the freest side of its point, given the others, and shrinks where none is free.

    `frame` is the box that words stay in.
    """
    sides, scales = np.tile(_SIDES, (len(TYPE_SIZES), 1)), np.repeat(TYPE_SIZES, len(_SIDES))
    radii, halves = np.ptp(points, axis=1)[:, None] / 2, sizes[:, None] * scales[:, None] / 2
    choices = boxes_around(points.mean(axis=1)[:, None] + sides * (radii + halves + (2, 0)), halves)
    choices += _inwards(choices[..., :1, :], choices[..., 1:, :], frame)
    fixed = _WORSE * overlaps(choices, np.concatenate([points, taken])).sum(axis=2)
    fixed += overlaps(choices, strokes).sum(axis=2) + _SHRINKING * np.outer(sizes.prod(axis=1), 1 - scales)
    placed = np.zeros((len(points), 2, 2))
    for index in [*range(len(points))] * _PASSES:
        placed[index] = 0
        costs = fixed[index] + _WORSE * overlaps(choices[index], placed).sum(axis=1)
        placed[index] = choices[index, _cheapest(costs)]
    return placed


def badge_boxes(ends: Floats, sizes: Floats, gap: float, taken: Floats, frame: Floats) -> Floats:
    """The two votes flank their line, past its last end or as near to that as they cover nothing."""
    upright = ends[0, 0] == ends[1, 0]
    flanks = np.array([(-1, 0), (1, 0)] if upright else [(0, 1), (0, -1)])
    beyond = (0, -sizes[:, 1].max() / 2) if upright else (sizes[:, 0].max() / 2 + gap, 0)
    along = np.linspace(ends[1] + beyond, ends[0], _SLIDES)[:, None]
    choices = boxes_around(along + flanks * (sizes / 2 + gap), sizes / 2)
    # Near an edge both move inwards, still in their order.
    low, high = choices.min(axis=(1, 2), keepdims=True), choices.max(axis=(1, 2), keepdims=True)
    choices += _inwards(low, high, frame)
    chosen: Floats = choices[_cheapest(overlaps(choices, taken).sum(axis=(1, 2)))]
    return chosen


def note_box(centre: Floats, size: Floats, reach: Floats, taken: Floats, frame: Floats) -> Floats | None:
    """The free place nearest to the centre of a region that goes so far each way, if there is one."""
    steps = np.linspace(-1, 1, _NUDGES)
    moves = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) * np.maximum(0, reach - size / 2 - 3)
    moves = np.unique(moves, axis=0)
    choices = boxes_around(centre + moves[np.argsort(np.hypot(*moves.T), kind="stable")], size / 2)
    choices += _inwards(choices[:, :1], choices[:, 1:], frame)
    near = taken[overlaps(np.array([choices.min(axis=(0, 1)), choices.max(axis=(0, 1))]), taken) > 0]
    return next(iter(choices[~overlaps(choices, near).any(axis=1)]), None)


def _inwards(low: Floats, high: Floats, frame: Floats) -> Floats:
    """The move that brings these corners inside the frame."""
    move: Floats = np.maximum(0, frame[0] - low) + np.minimum(0, frame[1] - high)
    return move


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
