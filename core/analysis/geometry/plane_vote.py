"""A model over a plane after any round, found in the quickest way that its rounds allow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.analysis.credit import simplified
from core.analysis.geometry.boxes import boxes_of
from core.analysis.geometry.plane import GRID, Plane
from core.analysis.geometry.vote_map import FINE, VoteMap, stump_vote
from core.analysis.round_arrays import arrays_of
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.evaluation.isolated import record
from core.model.round import Round
from core.model.tree import LEAF
from core.process import progress

_CHECKPOINT_CELLS = 8_000_000
_NEAR_SCORES = 24  # of a grid's cell, to add up without a worker
_FEW_NODES, _NODES_AT_ONCE = 60_000, 100_000


class PlaneVote:
    other_features = "averaged out"

    def __init__(self, fit: Fit, plane: Plane, cells: int = FINE) -> None:
        self.fit, self.plane, self._cells = fit, plane, cells

    def after(self, t: int) -> VoteMap:
        sums, method = self._summed(t), self.fit.method
        cut = method.loss.score_at(method.threshold) if method.threshold else 0
        return replace(sums, scores=self.fit.combination.scores(sums.scores, t), cut=cut)

    def of_round(self, t: int) -> VoteMap:
        """The votes of round t's hypothesis alone."""
        raise NotImplementedError

    def is_slow(self, t: int) -> bool:
        return False

    def _summed(self, t: int) -> VoteMap:
        raise NotImplementedError


def plane_vote(fit: Fit, plane: Plane, cells: int = FINE) -> PlaneVote:
    """Ask again once the fit has its first round."""
    if fit.method.uses_stumps:
        return StumpVote(fit, plane, cells)
    whole = len(fit.task.dataset.features) == len(set(plane.axes))
    if not fit.rounds or any(whole or tree.rows is not None for tree in fit.rounds[0].trees):
        return TreeVote(fit, plane, min(cells, FINE // 2) if fit.task.target.score_shape else cells)
    return GridVote(fit, plane)


class StumpVote(PlaneVote):
    def of_round(self, t: int) -> VoteMap:
        arrays, stump = arrays_of(self.fit), self.fit.rounds[t - 1].stump
        assert stump
        sides = np.broadcast_to(simplified(self.fit.task, stump).votes, arrays.sides.shape)
        return stump_vote(
            replace(arrays, sides=sides), range(t - 1, t), self.plane.axes, self.plane.extent, self._cells
        )

    def _summed(self, t: int) -> VoteMap:
        return stump_vote(arrays_of(self.fit), range(t), self.plane.axes, self.plane.extent, self._cells)


class _Leaves(NamedTuple):
    round: Ints
    cells: Ints  # (leaves, axes, ends)
    value: Floats


class TreeVote(PlaneVote):
    """Each leaf adds its value to a box. That is four corners, which two running sums fill in."""

    _known: tuple[int, _Leaves] | None = None  # of so many rounds

    def of_round(self, t: int) -> VoteMap:
        return self._filled(self._leaves([replace(self.fit.rounds[t - 1], scale=1)], 0))

    def is_slow(self, t: int) -> bool:
        return t * self._nodes_per_round() * self.fit.task.target.zero_scores(1).size > _FEW_NODES

    def _summed(self, t: int) -> VoteMap:
        nothing = np.zeros((0, 2, 2), np.int16)
        done, leaves = self._known or (
            0,
            _Leaves(nothing[:, 0, 0], nothing, self.fit.task.target.zero_scores(0)),
        )
        if done < t:
            step, parts = max(1, _NODES_AT_ONCE // self._nodes_per_round()), [leaves]
            for first in range(done, t, step):
                progress.report()
                parts.append(self._leaves(self.fit.rounds[first : min(t, first + step)], first))
            leaves = _Leaves(*map(np.concatenate, zip(*parts, strict=True)))
            self._known = t, leaves
        end = np.searchsorted(leaves.round, t)
        return self._filled(_Leaves(leaves.round[:end], leaves.cells[:end], leaves.value[:end]))

    def _nodes_per_round(self) -> int:
        return sum(len(tree.feature) for round in self.fit.rounds[:1] for tree in round.trees)

    def _leaves(self, rounds: Sequence[Round], first: int) -> _Leaves:
        """Those that reach into the plane."""
        trees = [(t, k, tree) for t, each in enumerate(rounds) for k, tree in enumerate(each.trees)]
        boxes = boxes_of([tree for *_, tree in trees], self.plane.axes, self.plane.extent)
        extent = np.array(self.plane.extent)
        shares = (boxes.bounds - extent[:, :1]) / np.ptp(extent, axis=1, keepdims=True)
        cells = np.rint(shares * self._cells).astype(np.int16)
        kept = (boxes.feature == LEAF) & (boxes.share > 0) & (cells[..., 0] < cells[..., 1]).all(axis=1)
        round, column = np.repeat([each[:2] for each in trees], [len(each[2].feature) for each in trees], 0)[
            kept
        ].T
        factor = boxes.share[kept] * np.array([each.scale for each in rounds])[round]
        value = (np.concatenate([tree.value for *_, tree in trees])[kept].T * factor).T
        if len(trees) > len(rounds):
            value = value[:, None] * self.fit.task.target.votes(column)
        return _Leaves(first + round, cells[kept], value)

    def _filled(self, leaves: _Leaves) -> VoteMap:
        # Cells between which no leaf ends are one.
        used = np.zeros((2, self._cells + 1), bool)
        used[:, [0, -1]] = used[[[0], [1]], leaves.cells] = True
        x, y = (used[axis].cumsum()[leaves.cells[:, axis]] - 1 for axis in range(2))
        columns, rows = used.sum(axis=1)
        corners, scores = (y[:, :, None] * columns + x[:, None, :]).ravel(), []
        for value in leaves.value.T if leaves.value.ndim > 1 else [leaves.value]:
            jumps = np.bincount(corners, np.outer(value, (1, -1, -1, 1)).ravel(), rows * columns)
            scores.append(jumps.reshape(rows, columns).cumsum(axis=0).cumsum(axis=1)[:-1, :-1])
        widths, heights = (np.diff(np.flatnonzero(each)) for each in used)
        return VoteMap(np.dstack(scores) if scores[1:] else scores[0], widths, heights, self.plane.extent)


class GridVote(PlaneVote):
    """From any weak learner's predictions on a grid, with checkpoints so that no round is far away."""

    other_features = "at their medians"

    def __init__(self, fit: Fit, plane: Plane) -> None:
        super().__init__(fit, plane)
        if plane.grid is None:
            raise InputError("There are too many features to draw this weak learner in a plane.")
        self._grid, self._sums = plane.grid, {0: fit.task.target.zero_scores(GRID * GRID)}
        self._stride = max(4, fit.method.rounds * self._sums[0].size // _CHECKPOINT_CELLS + 1)

    def of_round(self, t: int) -> VoteMap:
        record(self.fit.rounds[:], self._grid)
        return VoteMap.of_grid(self.fit.rounds[t - 1].hypothesis.predict(self._grid), self.plane.extent)

    def is_slow(self, t: int) -> bool:
        classes = max(2, self.fit.task.target.n_classes)
        return self.fit.method.isolated or (t - self._start(t)) * classes > _NEAR_SCORES

    def _summed(self, t: int) -> VoteMap:
        start = self._start(t)
        sums = self._sums[start]
        record(self.fit.rounds[:], self._grid)
        for done, round in enumerate(self.fit.rounds[start:t], start + 1):
            sums = sums + round.addition(self._grid)
            if done % self._stride == 0:
                self._sums[done] = sums
            progress.report()
        return VoteMap.of_grid(sums, self.plane.extent)

    def _start(self, t: int) -> int:
        return min(t - t % self._stride, (len(self._sums) - 1) * self._stride)
