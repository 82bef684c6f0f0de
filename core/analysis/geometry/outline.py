"""The line between a vote's classes, without the stairs of the grid that it was found on."""

from typing import NamedTuple

import numpy as np

from core.analysis.geometry.vote_map import VoteMap
from core.base.numeric import TAU, Bools, Floats, Ints


class Contour(NamedTuple):
    """Segments, two points each."""

    x: Floats
    y: Floats
    slanted: bool


def outline(vote: VoteMap, classes: Ints) -> Contour:
    x, y = vote.boundary(classes)
    if not _climbs_cell_by_cell(vote, x, y):
        return Contour(x, y, False)
    if vote.scores.ndim == 2 and 2 * np.count_nonzero(np.diff(vote.scores)) > vote.scores.size:
        # Scores that change from cell to cell say where between two cells they cross the cut.
        lines = level_lines(vote.scores, vote.cut + TAU)
    else:
        # Each class against the lower ones only, so that no stretch is drawn twice.
        last = int(classes.max())
        sides = [np.ma.masked_array(classes == k, classes > k) for k in range(1, last)] + [classes == last]
        lines = [_straightened(line, 1 / len(classes)) for side in sides for line in level_lines(side, 0.5)]
    ends = np.concatenate([np.zeros((0, 2)), *(line.repeat(2, axis=0)[1:-1] for line in lines)])
    x, y = (low + (high - low) * shares for (low, high), shares in zip(vote.extent, ends.T, strict=True))
    return Contour(x, y, True)


def _climbs_cell_by_cell(vote: VoteMap, x: Floats, y: Floats) -> bool:
    """As a slanted line does on a grid, while the boundary of stumps or trees runs in long stretches."""
    if not len(x) or vote.widths.max() > 1 or vote.heights.max() > 1:
        return False
    ends = np.column_stack([x, y]) / np.ptp(vote.extent, axis=1) * len(vote.widths)
    cells = np.abs(ends[1::2] - ends[::2]).sum(axis=1)
    return bool(3 * (cells < 1.5).sum() >= len(cells))


def level_lines(values: Floats | Bools, level: float) -> list[Floats]:
    """Where values on a square grid cross a level, from 0 to 1 along both axes."""
    from contourpy import LineType, contour_generator

    centres = (np.arange(len(values)) + 0.5) / len(values)
    lines = contour_generator(centres, centres, values, line_type=LineType.Separate).lines(level)
    return [np.asarray(line, np.float64) for line in lines]


def _straightened(line: Floats, slack: float) -> Floats:
    """Douglas and Peucker: a stretch keeps its farthest point, unless all lie within `slack` of its chord."""
    points, kept, due = line @ (1, 1j), [0], [len(line) - 1]
    while due:
        stretch = points[kept[-1] : due[-1] + 1] - points[kept[-1]]
        chord = stretch[-1]
        distances = np.abs((stretch / chord).imag * chord if chord else stretch)
        if distances.max() > slack:
            due.append(kept[-1] + int(distances.argmax()))
        else:
            kept.append(due.pop())
    return line[kept]
