"""The part of a plane that each node of a tree holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.analysis.geometry.plane import Extent, drawn_threshold
from core.base.numeric import Floats, Ints
from core.model.tree import ABOVE, BELOW, LEAF, MISSING, Tree


class Boxes(NamedTuple):
    """An entry per node, tree after tree."""

    bounds: Floats  # (nodes, axes, ends)
    # Of the rows at a place in the box, the share that gets here past the splits on other features.
    share: Floats
    feature: Ints
    below: Ints  # the child

    def splits(self, axes: tuple[int, int], most: int) -> tuple[Floats, Floats]:
        """The x and y of the ends of the strokes that part the largest boxes."""
        inner = np.flatnonzero(np.isin(self.feature, axes) & (self.share > 0))
        sizes = self.share[inner] * np.ptp(self.bounds[inner], axis=2).prod(axis=1)
        inner = inner[np.argsort(-sizes, kind="stable")[:most]]
        ends, axis, each = self.bounds[inner], (self.feature[inner] != axes[0]) * 1, np.arange(len(inner))
        at, (low, high) = self.bounds[self.below[inner], axis, 1], ends[each, axis].T
        ends[each, axis] = at[:, None]
        ends = ends[(low < at) & (at < high)]
        return ends[:, 0].ravel(), ends[:, 1].ravel()


def boxes_of(trees: Sequence[Tree], axes: tuple[int, int], extent: Extent) -> Boxes:
    """All trees descend together, level by level."""
    sizes = [len(tree.feature) for tree in trees]
    level = np.cumsum([0, *sizes[:-1]])
    feature = np.concatenate([tree.feature for tree in trees])
    threshold = drawn_threshold(np.concatenate([tree.threshold for tree in trees]))
    children = np.concatenate([tree.children for tree in trees]) + level.repeat(sizes)[:, None]
    rows = np.concatenate([np.ones(len(each.feature)) if each.rows is None else each.rows for each in trees])
    bounds, share = np.tile(extent, (len(feature), 1, 1)).astype(np.float64), np.ones(len(feature))
    while len(inner := level[feature[level] != LEAF]):
        sides = children[inner]
        apart = (sides[:, MISSING] != sides[:, BELOW]) & (sides[:, MISSING] != sides[:, ABOVE])
        parents = np.concatenate([inner, inner, inner[apart]])
        level = np.concatenate([sides[:, BELOW], sides[:, ABOVE], sides[apart, MISSING]])
        on_plane = (feature[parents] == axes[0]) | (feature[parents] == axes[1])
        known = np.arange(len(level)) < 2 * len(inner)
        share[level] = share[parents] * np.where(on_plane, known, rows[level] / rows[parents])
        bounds[level] = bounds[parents]
        for axis, each in enumerate(dict.fromkeys(axes)):
            cut = inner[feature[inner] == each]
            at = np.clip(threshold[cut], *bounds[cut, axis].T)
            bounds[children[cut, BELOW], axis, 1] = bounds[children[cut, ABOVE], axis, 0] = at
    return Boxes(bounds, share, feature, children[:, BELOW])
