"""Every curve's value per replicate and round, and their means while a run is still filling them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.base import validate
from core.base.numeric import Floats, Ints
from core.evaluation.measure import LOG_CURVES
from core.evaluation.replicates import Block

# Sums are kept per fixed group of replicates: an update then costs little, and the result does not
# depend on the order in which blocks arrive.
_GROUP = 16


@dataclass(frozen=True)
class Summary:
    """Per round, over the replicates that have a value there."""

    mean: Floats
    sd: Floats | None  # the sample standard deviation; None for one replicate
    count: Ints

    def spread(self, kind: str) -> Floats | None:
        """Half the length of an error bar: "sd", or "se" for the standard error."""
        return self.sd if self.sd is None or kind == "sd" else self.sd / np.sqrt(self.count)


class History:
    def __init__(self, curves: Iterable[str], replicates: int, rounds: int) -> None:
        validate.curve_size(replicates, rounds)
        self.replicates, self.rounds = replicates, rounds
        self.done: Ints = np.zeros(replicates, np.int64)  # rounds filled, per replicate
        self._values = {name: np.empty((replicates, rounds)) for name in curves}
        groups = -(-replicates // _GROUP)
        self._moments = {name: np.zeros((3, groups, rounds)) for name in self._values}
        self._stale: dict[str, set[int]] = {name: set() for name in self._values}
        self._summaries: dict[str, Summary | None] = {}

    def add(self, block: Block) -> None:
        if not block.rounds:
            return
        rows = slice(block.replicates.start, block.replicates.stop)
        for name, stored in self._values.items():
            stored[rows, block.rounds.start : block.rounds.stop] = block.values[name]
            if block.last:
                stored[rows, block.rounds.stop :] = block.values[name][:, -1:]
        self.done[rows] = self.rounds if block.last else block.rounds.stop
        self._touch(block.replicates)

    @property
    def curves(self) -> tuple[str, ...]:
        return tuple(self._values)

    @property
    def finished(self) -> int:
        return int((self.done == self.rounds).sum())

    @property
    def untested(self) -> int:
        """How many replicates have no test row."""
        return int(np.isnan(self._values["test"][self.done > 0, 0]).sum())

    def keep_finished(self) -> None:
        """After a stop, drop half-done replicates, so that every round's mean is over the same ones."""
        if self.finished:
            unfinished = np.flatnonzero((self.done > 0) & (self.done < self.rounds))
            self.done[unfinished] = 0
            self._touch(unfinished.tolist())

    def stored(self, name: str, rows: slice | Ints = slice(None)) -> Floats:
        """(replicates, rounds), NaN where not filled; logarithms for LOG_CURVES."""
        return np.where(np.arange(self.rounds) < self.done[rows, None], self._values[name][rows], np.nan)

    def values(self, name: str, rows: slice | Ints = slice(None)) -> Floats:
        stored = self.stored(name, rows)
        return np.exp(stored) if name in LOG_CURVES else stored

    def summary(self, name: str) -> Summary | None:
        """None where the curve does not exist or has no value yet."""
        if name not in self._summaries:
            self._summaries[name] = self._summarise(name) if name in self._values else None
        return self._summaries[name]

    def log_mean(self, name: str) -> Floats:
        """The logarithm of the mean, exact also where the mean itself has underflowed."""
        summary = self.summary(name)
        if summary is None:
            return np.empty(0)
        with np.errstate(divide="ignore"):
            logs: Floats = np.log(summary.mean)
        tiny = np.flatnonzero(summary.mean < 1e-290)
        if name in LOG_CURVES and len(tiny):
            stored = np.where(tiny < self.done[:, None], self._values[name][:, tiny], -np.inf)
            logs[tiny] = np.logaddexp.reduce(stored, axis=0) - np.log(summary.count[tiny])
        return logs

    def _touch(self, replicates: Iterable[int]) -> None:
        groups = {replicate // _GROUP for replicate in replicates}
        for stale in self._stale.values():
            stale |= groups
        self._summaries.clear()

    def _summarise(self, name: str) -> Summary | None:
        for group in self._stale[name]:
            values = self.values(name, slice(group * _GROUP, (group + 1) * _GROUP))
            count, total = (~np.isnan(values)).sum(axis=0), np.nansum(values, axis=0)
            squares = np.nansum((values - total / np.maximum(count, 1)) ** 2, axis=0)
            self._moments[name][:, group] = count, total, squares
        self._stale[name].clear()
        reached = np.count_nonzero(self._moments[name][0].any(axis=0))
        if not reached:
            return None
        counts, totals, squares = self._moments[name][:, :, :reached]
        count = counts.sum(axis=0)
        mean = totals.sum(axis=0) / count
        between = counts * (totals / np.maximum(counts, 1) - mean) ** 2
        sd = np.sqrt((squares + between).sum(axis=0) / np.maximum(count - 1, 1))
        return Summary(mean, sd if count[0] > 1 else None, count.astype(np.int64))
