"""Grow a tree by exact search: the readable reference."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.base.numeric import TAU, Floats, Ints
from core.base.portable import draw
from core.learners.base import Options
from core.learners.objectives import Objective
from core.model.sample import feature_chunks
from core.model.stump import midpoints
from core.model.tree import ABOVE, BELOW, LEAF, Tree
from core.process.progress import report


@dataclass(frozen=True)
class Limits:
    """None is no limit."""

    depth: int | None = None
    leaves: int | None = None
    min_leaf: int = 1
    features_per_split: int | None = None

    @classmethod
    def of(cls, options: Options) -> "Limits":
        return cls(options["depth"], options.get("leaves"), options["min_leaf"])

    @property
    def least_count(self) -> float:
        """On each side. With the least `min_leaf`, any row will do, even one that weighs less than 1."""
        return self.min_leaf * (1 - TAU) if self.min_leaf > 1 else 1e-300

    def most_nodes(self, rows: int) -> int:
        by_depth = rows if self.depth is None else 1 << min(self.depth, 62)
        return 2 * max(1, min(rows, by_depth, self.leaves or rows)) - 1


class Split(NamedTuple):
    feature: int
    threshold: float
    missing: int  # the side that missing values take
    gain: float


@dataclass
class _GrowingNode:
    rows: Ints
    depth: int
    objective: Objective
    best: Split | None = None
    below: int | None = None  # once it is split; the node above comes next


def grow(X: Floats, objective: Objective, limits: Limits, seed: int = 1) -> Tree:
    """The leaves' values are 0, for the rule to set. `seed` is a state of `draw`."""
    search = _Search(X, limits, seed)
    nodes: list[_GrowingNode] = []
    waiting: dict[int, Split] = {}  # the leaves that can be split, oldest first

    def add(rows: Ints, depth: int, objective: Objective) -> None:
        node = _GrowingNode(rows, depth, objective.for_node(rows))
        if depth != limits.depth and (best := search.best_split(rows, node.objective)):
            waiting[len(nodes)] = best
        nodes.append(node)

    add(np.flatnonzero(objective.counts), 0, objective)
    margin = nodes[0].objective.margin(nodes[0].rows)
    while waiting and (len(nodes) + 1) // 2 != limits.leaves:
        if limits.leaves:
            enough = max(split.gain for split in waiting.values()) - margin
            number = next(number for number, split in waiting.items() if split.gain >= enough)
        else:  # the order changes nothing, and this one keeps few leaves waiting
            number = next(reversed(waiting))
        node, split = nodes[number], waiting.pop(number)
        values = X[node.rows, split.feature]
        above = np.where(np.isnan(values), split.missing == ABOVE, values > split.threshold)
        node.best, node.below = split, len(nodes)
        add(node.rows[~above], node.depth + 1, node.objective)
        add(node.rows[above], node.depth + 1, node.objective)
        node.rows = node.rows[:0]
    return _as_tree(nodes, objective.counts)


def split_worths(
    values: Floats, columns: Floats, objective: Objective, limits: Limits
) -> tuple[Floats, Floats]:
    """Sort a node's `values`, (features, rows), and give the worth of both sides of a split after each.

    The worths are (features, rows, the side of the missing values), and −∞ where no split is allowed.
    """
    order = np.argsort(values, axis=1, kind="stable")  # missing values last
    values, along = np.take_along_axis(values, order, axis=1), columns.take(order, axis=1)
    lacking = np.isnan(values)
    missing = np.zeros((*along.shape[:2], 1))
    if lacking.any():
        missing, along = np.cumsum((along * lacking)[..., ::-1], axis=2)[..., -1:], along * ~lacking
    # Each side is summed from its own rows: the total less the other side could leave only rounding.
    # Sums that are on no grid are added in the compiled grower's order.
    below, above = np.cumsum(along, axis=2), np.zeros_like(along)
    np.cumsum(along[..., :0:-1], axis=2, out=above[..., -2::-1])
    ends = ~lacking
    ends[:, :-1] &= values[:, :-1] != values[:, 1:]

    def both(below: Floats, above: Floats) -> Floats:
        allowed = ends & (np.minimum(below[0], above[0]) >= limits.least_count)
        return np.where(allowed, objective.worth(below) + objective.worth(above), -np.inf)

    if lacking.any():
        return values, np.stack([both(below + missing, above), both(below, above + missing)], axis=2)
    return values, both(below, above)[..., None]


def thresholds_after(values: Floats) -> Floats:
    """Along sorted values. After the last known one it is +∞, which parts the known from the missing."""
    following = np.append(values[1:], np.nan)
    return np.where(np.isnan(following), np.inf, midpoints(values, following))


class _Search:
    def __init__(self, X: Floats, limits: Limits, seed: int) -> None:
        self._X, self._limits, self._state = X, limits, seed
        self._features = np.arange(X.shape[1])

    def best_split(self, rows: Ints, objective: Objective) -> Split | None:
        columns = objective.columns(rows)
        total = np.cumsum(columns, axis=1)[:, -1]
        if total[0] < 2 * self._limits.least_count or objective.is_pure(rows):
            return None

        def worths(features: Ints) -> tuple[Floats, Floats]:
            report()
            return split_worths(self._X[rows, features[:, None]], columns, objective, self._limits)

        best = np.full(len(self._features), -np.inf)
        drawn, wanted = 0, min(self._limits.features_per_split or len(best), len(best))
        while drawn < len(best) and best.max() == -np.inf:
            features = self._draw(drawn, wanted)
            for chunk in feature_chunks(len(features), columns.size):
                best[features[chunk]] = worths(features[chunk])[1].max(axis=(1, 2))
            drawn, wanted = wanted, wanted + 1
        if best.max() == -np.inf:
            return None

        # Of the ties: the lowest feature, then the lowest threshold, then missing values below.
        margin = objective.margin(rows)
        enough = best.max() - margin
        feature = int(np.argmax(best >= enough))
        (values,), (candidates,) = worths(np.array([feature]))
        position, missing = np.argwhere(candidates >= enough)[0]
        threshold = float(thresholds_after(values)[position])
        if not np.isnan(values[-1]):
            missing = ABOVE if 2 * columns[0, self._X[rows, feature] > threshold].sum() > total[0] else BELOW
            worth = candidates[position, 0]
        else:
            worth = candidates[position, missing]
        gain = float(worth - objective.worth(total))
        return Split(feature, threshold, int(missing), gain) if objective.accepts(gain, margin) else None

    def _draw(self, start: int, end: int) -> Ints:
        if end - start < len(self._features):
            for place in range(start, end):
                self._state = draw(self._features, place, self._state)
        return self._features[start:end]


def _as_tree(nodes: list[_GrowingNode], counts: Floats) -> Tree:
    size, scale = len(nodes), nodes[0].objective.scale
    feature, children = np.full(size, LEAF), np.full((size, 3), LEAF)
    threshold, rows, gain = np.zeros((3, size))
    for number, node in reversed(list(enumerate(nodes))):
        if node.best and node.below:
            feature[number], threshold[number] = node.best.feature, node.best.threshold
            children[number] = node.below, node.below + 1, node.below + node.best.missing
            gain[number] = max(node.best.gain, 0) / scale / scale
            rows[number] = rows[node.below] + rows[node.below + 1]
        else:
            rows[number] = counts[node.rows].sum()
    return Tree(feature, threshold, children, np.zeros(size), rows, gain)
