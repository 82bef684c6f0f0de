"""A decision tree, as plain data. A stump is its smallest case."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import numpy as np

from core.base.numeric import Floats, Ints

BELOW, ABOVE, MISSING = range(3)
LEAF = -1


def side_of(values: Floats, thresholds: Floats | float) -> Ints:
    """BELOW up to the threshold, ABOVE it, or MISSING."""
    sides: Ints = (values > thresholds) + 2 * np.isnan(values)
    return sides


@dataclass(frozen=True, eq=False)
class Tree:
    """Each array has an entry per node. Node 0 is the root, and parents come before their children."""

    feature: Ints  # LEAF at a leaf
    threshold: Floats  # +∞ parts the known values from the missing
    children: Ints  # (nodes, sides). Missing values follow one of the other two, or have a leaf of their own.
    value: Floats  # (nodes,) or (nodes, scores): the vote for a row that ends here
    rows: Floats | None = None  # the sum of its training rows' counts
    gain: Floats | None = None  # of its split
    # A quicker `leaf_of`, which `core.fast` puts here once it is loaded.
    compiled_leaf_of: ClassVar["Callable[[Tree, Floats], Ints] | None"] = None

    def levels(self, X: Floats) -> Iterator[tuple[Ints, Ints, Ints]]:
        """From the root down: the rows not yet at a leaf, their nodes, and the side that each takes."""
        rows, at = np.arange(len(X)), np.zeros(len(X), np.intp)
        while (inner := self.feature[at] != LEAF).any():
            rows, at = rows[inner], at[inner]
            sides = side_of(X[rows, self.feature[at]], self.threshold[at])
            yield rows, at, sides
            at = self.children[at, sides]

    def leaf_of(self, X: Floats) -> Ints:
        if Tree.compiled_leaf_of:
            return Tree.compiled_leaf_of(self, X)
        leaves = np.zeros(len(X), np.intp)
        for rows, at, sides in self.levels(X):
            leaves[rows] = self.children[at, sides]
        return leaves

    def predict(self, X: Floats) -> Floats:
        return self.value[self.leaf_of(X)]

    @property
    def leaves(self) -> Ints:
        return np.flatnonzero(self.feature == LEAF)

    def below(self, node: int) -> tuple[int, ...]:
        """Its children, each once."""
        return () if self.feature[node] == LEAF else tuple(dict.fromkeys(self.children[node].tolist()))

    def leaves_in_order(self) -> list[int]:
        """From left to right."""
        found, waiting = [], [0]
        while waiting:
            children = self.below(node := waiting.pop())
            found += [node] * (not children)
            waiting += children[::-1]
        return found

    def rows_at(self, node: int, X: Floats) -> Ints:
        """Those that pass through this node."""
        path, rows = [node], np.arange(len(X))
        while path[-1]:
            path.append(int(np.argmax((self.children[: path[-1]] == path[-1]).any(axis=1))))
        for parent, child in pairwise(reversed(path)):
            sides = side_of(X[rows, self.feature[parent]], self.threshold[parent])
            rows = rows[self.children[parent, sides] == child]
        return rows

    @cached_property
    def depth(self) -> int:
        depth, level = 0, np.zeros(1, np.intp)
        while len(inner := level[self.feature[level] != LEAF]):
            depth, level = depth + 1, self.children[inner, :MISSING].ravel()
        return depth

    def __str__(self) -> str:
        size = f"tree of depth {self.depth} with {len(self.leaves):,} leaves"
        return size if self.depth else "tree of one leaf"


@dataclass(frozen=True, eq=False)
class TreePerClass:
    """Each tree gives one class its score."""

    trees: tuple[Tree, ...]

    def predict(self, X: Floats) -> Floats:
        return np.column_stack([tree.predict(X) for tree in self.trees])

    def __str__(self) -> str:
        return f"{len(self.trees)} trees, one for each class"
