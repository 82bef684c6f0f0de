"""What a tree is grown to fit: the numbers that each row brings, and what a side with their sums is worth."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from core.base.grid import COARSEST, grid_for, terms
from core.base.numeric import TAU, Floats, Ints
from core.model.criterion import ROOT_PRODUCT, SQUARES

_LEAST_DIVISOR = 1e-150


@dataclass(frozen=True, eq=False)
class Objective:
    counts: Floats  # summable, and 0 where a row is not drawn

    @property
    def scale(self) -> float:
        """Worths and margins come multiplied by its square."""
        return 1.0

    def for_node(self, rows: Ints) -> Self:
        """The objective for a node, given that of its parent."""
        return self

    def columns(self, rows: Ints) -> Floats:
        """(columns, rows). The first holds the counts."""
        raise NotImplementedError

    def worth(self, sums: Floats) -> Floats:
        """Of sides with these sums of the columns; −∞ where a side is not allowed."""
        raise NotImplementedError

    def margin(self, rows: Ints) -> float:
        """Gains that differ by no more than this are tied."""
        raise NotImplementedError

    def is_pure(self, rows: Ints) -> bool:
        raise NotImplementedError

    def accepts(self, gain: float, margin: float) -> bool:
        """Even a split that gains nothing may lead to one that does, as on XOR."""
        return True


@dataclass(frozen=True, eq=False)
class Squares(Objective):
    """G²/(H + λ), with G = Σr and H = Σh. Without h, which is then 1, it is least squares on r."""

    r: Floats
    h: Floats | None = None
    l2: float = 0.0
    min_hessian: float = 0.0
    needs_gain: bool = False
    # For r and for h: see `core.base.grid`. A node keeps its parent's while they are fine enough.
    grids: tuple[float, float] | None = None
    grid_mass: float = 0.0  # Σ|r| of the node that they were made for
    r_scale: float = 1.0  # a power of two that brings r near 1, where its square cannot underflow

    @property
    def scale(self) -> float:
        return self.r_scale

    @property
    def least_hessian(self) -> float:
        return max(self.min_hessian * (1 - TAU), _LEAST_DIVISOR - self.l2)

    def for_node(self, rows: Ints) -> Self:
        if self.grids and self._mass(rows) >= self.grid_mass * COARSEST:
            return self
        largest, count = np.abs(self.r[rows]).max(), self.counts[rows].sum()
        scale = self.r_scale if self.grids else math.ldexp(1, min(-math.frexp(largest)[1], 1000))
        grids = grid_for(largest * scale * count), grid_for(self._h(rows).max() * count)
        finer = replace(self, grids=grids, r_scale=scale)
        return replace(finer, grid_mass=finer._mass(rows))

    def columns(self, rows: Ints) -> Floats:
        assert self.grids, "for_node comes first"
        counts, (for_r, for_h) = self.counts[rows], self.grids
        r, h = self.r[rows] * self.r_scale, self._h(rows)
        return np.array([counts, terms(r, counts, for_r), terms(h, counts, for_h)])

    def worth(self, sums: Floats) -> Floats:
        _, G, H = sums
        allowed = self.least_hessian <= H
        return np.where(
            allowed, -SQUARES.side_cost(np.array([np.where(allowed, H + self.l2, 1), G])), -np.inf
        )

    def margin(self, rows: Ints) -> float:
        r = self.r[rows] * self.r_scale
        return TAU * float((self.counts[rows] * r * r / (self._h(rows) + self.l2)).sum())

    def is_pure(self, rows: Ints) -> bool:
        steps = self.r[rows] / self._h(rows)
        return bool(np.ptp(steps) <= TAU * np.abs(steps).max())

    def accepts(self, gain: float, margin: float) -> bool:
        return gain > margin or not self.needs_gain

    def _h(self, rows: Ints) -> Floats:
        return np.ones(len(rows)) if self.h is None else self.h[rows]

    def _mass(self, rows: Ints) -> float:
        return float(np.abs(self.columns(rows)[1]).sum())


@dataclass(frozen=True, eq=False)
class Gini(Objective):
    """Least squares on the classes' 0/1 indicators."""

    codes: Ints

    @cached_property
    def n_classes(self) -> int:
        return int(self.codes.max()) + 1

    def columns(self, rows: Ints) -> Floats:
        counts = self.counts[rows]
        return np.vstack([counts, counts * (self.codes[rows] == np.arange(self.n_classes)[:, None])])

    def worth(self, sums: Floats) -> Floats:
        return np.asarray(sum(G * G for G in sums[1:]) / np.where(sums[0] > 0, sums[0], 1))

    def margin(self, rows: Ints) -> float:
        return TAU * float(self.counts[rows].sum())

    def is_pure(self, rows: Ints) -> bool:
        return not np.ptp(self.codes[rows])


@dataclass(frozen=True, eq=False)
class RootProduct(Objective):
    """Real AdaBoost's −√(W₊W₋). The root makes even the least weights count, so they are on no grid."""

    r: Floats  # y times the weight of one copy of the row

    def columns(self, rows: Ints) -> Floats:
        signed = self.counts[rows] * self.r[rows]
        return np.array([self.counts[rows], np.maximum(signed, 0), np.maximum(-signed, 0)])

    def worth(self, sums: Floats) -> Floats:
        return -ROOT_PRODUCT.side_cost(sums[1:])

    def margin(self, rows: Ints) -> float:
        return TAU * float(self.columns(rows)[1:].sum())

    def is_pure(self, rows: Ints) -> bool:
        return not np.ptp(np.sign(self.r[rows]))


@dataclass(frozen=True, eq=False)
class Entropy(Objective):
    """Weight times entropy, in bits. scikit-learn grows such trees; this says why they split as they do."""

    codes: Ints
    weights: Floats

    def columns(self, rows: Ints) -> Floats:
        members = self.codes[rows] == np.arange(self.codes.max() + 1)[:, None]
        return np.vstack([self.counts[rows], self.weights[rows] * members])

    def worth(self, sums: Floats) -> Floats:
        weights = np.maximum(sums[1:], _LEAST_DIVISOR)
        return np.asarray((weights * np.log2(weights / weights.sum(axis=0))).sum(axis=0))
