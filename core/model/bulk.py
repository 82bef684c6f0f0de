"""The sum of many trees' additions for many rows, in blocks that stay in the processor's cache."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from core.base.blocks import row_blocks
from core.base.numeric import Floats
from core.model.round import Round
from core.model.tree import LEAF, Tree
from core.process.progress import report

LEAST_ROWS = 4096  # with fewer, numpy's calls cost more than their work
_SMALL_NODES = 128  # up to about so many, trying every split beats walking down, even in compiled code
_BLOCK_ROWS, _BLOCK_CELLS = 1 << 15, 1 << 22


def plain_seconds(tree: Tree) -> float:
    """Roughly, for a row, where compiled code would be quicker; else 0."""
    return 0 if len(tree.feature) <= _SMALL_NODES else 5e-7


def summed(rounds: Sequence[Round], X: Floats, shape: tuple[int, ...]) -> Floats:
    """To the last bit what adding round after round gives. Every round must have trees."""
    trees = [
        (
            _prepared(tree),
            round.scale * tree.value,
            score if len(round.trees) > 1 else slice(None),
        )
        for round in rounds
        for score, tree in enumerate(round.trees)
    ]
    sums = np.zeros((len(X), *shape))
    for block in row_blocks(len(X), max(X.shape[1], _BLOCK_CELLS // _BLOCK_ROWS), _BLOCK_CELLS):
        rows, total = X[block], sums[block]
        columns = _Columns(rows)
        # Used again, since fresh memory for each tree would cost more than the tree.
        places, added = np.empty(len(rows), np.intp), {1: np.empty(len(rows)), 2: np.empty_like(total)}
        for tree, additions, score in trees:
            report()
            if isinstance(tree, _SmallTree):
                places[:] = tree.places(columns)
                own = additions[tree.leaves].take(places, 0, added[additions.ndim], "clip")
            else:
                own = additions.take(tree.leaf_of(rows), 0, added[additions.ndim], "clip")
            total[..., score] += own
    return sums


_Column = tuple[Floats, NDArray[np.uint8] | None]


class _Columns(dict[int, _Column]):
    """By feature: its values side by side, and 1 where they are missing, if any is."""

    def __init__(self, rows: Floats) -> None:
        self._rows = rows

    def __missing__(self, feature: int) -> _Column:
        values = np.ascontiguousarray(self._rows[:, feature])
        missing = np.isnan(values)
        self[feature] = values, missing.view(np.uint8) if missing.any() else None
        return self[feature]


class _SmallTree:
    """Each split is tried on all rows, from the leaves up, in bytes and without a branch.

    Leaves are numbered from below to above, so a row's is the larger of the one below and, if it goes above,
    the one above.
    """

    def __init__(self, tree: Tree) -> None:
        self.leaves: list[int] = []
        self._features, self._thresholds = tree.feature.tolist(), tree.threshold.tolist()
        self._children, coming = tree.children.tolist(), [0]
        while coming:
            if self._features[node := coming.pop()] == LEAF:
                self.leaves.append(node)
            else:
                coming += reversed(dict.fromkeys(self._children[node]))
        self._places = {node: np.uint8(place) for place, node in enumerate(self.leaves)}

    def places(self, columns: _Columns, node: int = 0) -> Any:
        """Each row's among `leaves`, from this node down; one for all where the node is a leaf."""
        if node in self._places:
            return self._places[node]
        values, missing = columns[self._features[node]]
        below, above, apart = self._children[node]
        places = (values > self._thresholds[node]).view(np.uint8)
        if missing is not None and apart == above:
            places |= missing
        if below in self._places:  # numpy's maximum is slow with a single number
            if above not in self._places:
                places *= self.places(columns, above) - self._places[below]
            places += self._places[below]
        else:
            places *= self.places(columns, above)
            np.maximum(places, self.places(columns, below), out=places)
        if missing is not None and apart not in (below, above):
            np.maximum(places, missing * self.places(columns, apart), out=places)
        return places


_SMALL_TREES: WeakKeyDictionary[Tree, _SmallTree] = WeakKeyDictionary()  # a long file comes in many calls


def _prepared(tree: Tree) -> _SmallTree | Tree:
    if len(tree.feature) > _SMALL_NODES:
        return tree
    if tree not in _SMALL_TREES:
        _SMALL_TREES[tree] = _SmallTree(tree)
    return _SMALL_TREES[tree]
