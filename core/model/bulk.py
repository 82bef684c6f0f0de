"""The sum of many trees' additions for many rows, in blocks that stay in the processor's cache."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.base.blocks import row_blocks
from core.base.numeric import Floats
from core.model.round import Round
from core.model.tree import LEAF, Tree
from core.process.progress import report

LEAST_ROWS = 4096  # with fewer, numpy's calls cost more than their work
_MOST_NODES = 128
_BLOCK_ROWS, _BLOCK_CELLS = 1 << 15, 1 << 22


def is_small(tree: Tree) -> bool:
    return len(tree.feature) <= _MOST_NODES


def summed(rounds: Sequence[Round], X: Floats, shape: tuple[int, ...]) -> Floats:
    """To the last bit what adding round after round gives. Every round must have trees."""
    trees = [
        (tree, round.scale * tree.value, score if len(round.trees) > 1 else slice(None))
        for round in rounds
        for score, tree in enumerate(round.trees)
    ]
    sums = np.zeros((len(X), *shape))
    for block in row_blocks(len(X), max(X.shape[1], _BLOCK_CELLS // _BLOCK_ROWS), _BLOCK_CELLS):
        rows, total = X[block], sums[block]
        columns = _Columns(rows)
        for tree, additions, score in trees:
            report()
            leaves = _leaves(tree, columns) if is_small(tree) else tree.leaf_of(rows)
            total[..., score] += additions.take(leaves, 0, mode="clip")
    return sums


class _Columns(dict[int, tuple[Floats, NDArray[np.uint8] | None]]):
    """By feature: its values side by side, and 1 where they are missing, if any is."""

    def __init__(self, rows: Floats) -> None:
        self.rows = rows

    def __missing__(self, feature: int) -> tuple[Floats, NDArray[np.uint8] | None]:
        values = np.ascontiguousarray(self.rows[:, feature])
        missing = np.isnan(values)
        self[feature] = values, missing.view(np.uint8) if missing.any() else None
        return self[feature]


def _leaves(tree: Tree, columns: _Columns) -> NDArray[np.uint8]:
    """Each split is tried on all rows, from the leaves up: bytes that wrap round choose without a branch."""
    ends: list[NDArray[np.uint8]] = list(np.arange(len(tree.feature), dtype=np.uint8)[:, None])
    for node in np.flatnonzero(tree.feature != LEAF)[::-1].tolist():
        values, missing = columns[int(tree.feature[node])]
        below, above, apart = (ends[child] for child in tree.children[node].tolist())
        ends[node] = below + (values > tree.threshold[node]).view(np.uint8) * (above - below)
        if missing is not None and apart is not below:
            ends[node] += missing * (apart - below)
    return ends[0]
