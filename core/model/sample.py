"""The rows that a weak learner sees, with each feature sorted once for every round and replicate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import WEIGHT_FLOOR, Bools, Floats, Ints, ordered_sum
from core.model.target import TWO_CLASSES, Labels, Target

_CHUNK_CELLS = 1 << 18


def feature_chunks(features: int, rows: int) -> Iterator[slice]:
    """Group features so that scratch arrays stay in the cache, however large the data."""
    return row_blocks(features, rows, _CHUNK_CELLS)


def rising(columns: Floats) -> Ints:
    """The order that sorts each line, with missing values last."""
    return np.argsort(columns, axis=1)


@dataclass(frozen=True, eq=False)
class Problem:
    """Rows to learn from."""

    X: Floats
    y: Labels
    target: Target = TWO_CLASSES
    weights: Floats | None = None  # how much each row counts in training, where they differ

    @cached_property
    def order(self) -> Ints:
        """(features, rows): the rows by rising value, missing values last."""
        order = np.empty(self.X.shape[::-1], np.int32)
        for chunk in feature_chunks(len(order), len(self.X)):
            order[chunk] = rising(self.columns(chunk))
        return order

    def columns(self, features: slice) -> Floats:
        return np.ascontiguousarray(self.X[:, features].T)

    @cached_property
    def has_missing(self) -> bool:
        return bool(np.isnan(self.X).any())


@dataclass(frozen=True)
class SortedRows:
    """A sample's rows along each feature."""

    order: Ints  # (features, drawn rows)
    no_split: Bools  # same shape: no threshold fits between this position and the next
    known: Ints  # (features,): how many positions hold a value


@dataclass(frozen=True, eq=False)
class Sample:
    """One replicate. Its weights keep a place for every row of the problem, 0 where it is not drawn."""

    problem: Problem
    counts: Ints | Floats
    replicate: int | None = None  # from 0; None for all rows. With the seed, it fixes a rule's random draws.
    draws: Ints | Floats | None = None  # where the counts are weighted: as they were before

    @classmethod
    def whole(cls, problem: Problem) -> "Sample":
        return cls(problem, np.ones(len(problem.y), np.int32))

    @cached_property
    def drawn(self) -> Bools:
        return self.counts > 0

    @cached_property
    def held_out(self) -> Bools:
        """The rows that test it. A training row of weight 0 is not among them."""
        return ~self.drawn if self.draws is None else self.draws <= 0

    def weighted(self, *, balance: bool) -> "Sample":
        """By the problem's weights. Balancing then gives each class in this sample the same total."""
        problem = self.problem
        if self.draws is not None or (problem.weights is None and not balance):
            return self
        counts = self.counts.astype(np.float64) * (1.0 if problem.weights is None else problem.weights)
        if not counts.any():
            raise InputError("Every training row of a replicate has weight 0.")
        if balance:
            codes = problem.target.codes(problem.y)
            totals = np.bincount(codes, counts)
            counts = counts * (totals.sum() / np.count_nonzero(totals) / np.where(totals, totals, 1))[codes]
        return replace(self, counts=counts, draws=self.counts)

    @cached_property
    def sorted(self) -> SortedRows:
        X, order = self.problem.X, self.problem.order
        if not self.drawn.all():
            order = order[self.drawn[order]].reshape(len(order), -1)
        no_split = np.ones(order.shape, bool)
        known = np.empty(len(order), np.int64)
        for chunk in feature_chunks(*order.shape):
            values = np.take_along_axis(X[:, chunk].T, order[chunk], axis=1)
            no_split[chunk, :-1] = ~(values[:, :-1] < values[:, 1:])
            known[chunk] = (~np.isnan(values)).sum(axis=1)
        return SortedRows(order, no_split, known)

    def equal_weights(self) -> Floats:
        """Every draw weighs the same."""
        return self.normalised(self.counts.astype(np.float64))

    def normalised(self, weights: Floats) -> Floats:
        return self.floored(weights / ordered_sum(weights))

    def floored(self, weights: Floats) -> Floats:
        """Never let a drawn row reach 0."""
        raised: Floats = np.maximum(weights, self._floor)
        return raised

    @cached_property
    def _floor(self) -> Floats:
        return WEIGHT_FLOOR * self.drawn.astype(np.float64)
