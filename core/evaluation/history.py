"""Every curve's value per replicate and round, and their means while a run is still filling them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from core.base import validate
from core.base.numeric import Floats, Ints
from core.evaluation.scoring import metric_curves
from core.rules.base import Method
from core.rules.stream import ERRORS, Block

# Sums are kept per fixed group of replicates: an update then costs little, and the result does not
# depend on the order in which blocks arrive.
_GROUP = 16
_OUT_OF_BAG_SHARE = 0.632


@dataclass(frozen=True)
class Estimate:
    """A Summary at one round."""

    mean: float
    sd: float | None
    count: int

    def spread(self, kind: str) -> float | None:
        return self.sd if self.sd is None or kind == "sd" else self.sd / self.count**0.5


@dataclass(frozen=True)
class Summary:
    """Per round, over the replicates that have a value there."""

    mean: Floats
    sd: Floats | None  # the sample standard deviation; None for one replicate
    count: Ints

    def spread(self, kind: str) -> Floats | None:
        """Half the length of an error bar: "sd", or "se" for the standard error."""
        return self.sd if self.sd is None or kind == "sd" else self.sd / np.sqrt(self.count)

    def at(self, round: int) -> Estimate:
        sd = None if self.sd is None else float(self.sd[round - 1])
        return Estimate(float(self.mean[round - 1]), sd, int(self.count[round - 1]))


class History:
    """The `logarithmic` curves underflow in long runs, so they travel and are stored as logarithms."""

    def __init__(
        self, curves: Iterable[str], replicates: int, rounds: int, logarithmic: Collection[str] = ()
    ) -> None:
        validate.curve_size(replicates, rounds)
        self.replicates, self.rounds, self.logarithmic = replicates, rounds, logarithmic
        self.apparent: Floats | None = None  # for the .632 error: the training error of the model on all rows
        self.done: Ints = np.zeros(replicates, np.int64)  # rounds filled, per replicate
        self._values = {name: np.empty((replicates, rounds)) for name in curves}
        groups = -(-replicates // _GROUP)
        self._moments = {name: np.zeros((3, groups, rounds)) for name in self._values}
        self._stale: dict[str, set[int]] = {name: set() for name in self._values}
        self._summaries: dict[str, Summary | None] = {}

    @classmethod
    def of(cls, method: Method, replicates: int) -> "History":
        logarithmic = [key for key, curve in method.curves.items() if curve.logarithmic]
        return cls((*ERRORS, *method.curves, *metric_curves(method)), replicates, method.rounds, logarithmic)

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
        """(replicates, rounds), NaN where not filled, as it is stored."""
        return np.where(np.arange(self.rounds) < self.done[rows, None], self._values[name][rows], np.nan)

    def values(self, name: str, rows: slice | Ints = slice(None)) -> Floats:
        stored = self.stored(name, rows)
        return np.exp(stored) if name in self.logarithmic else stored

    def at(self, name: str, round: int) -> Floats:
        """Each replicate's value as it is stored, or NaN where it has not got so far."""
        return np.where(round <= self.done, self._values[name][:, round - 1], np.nan)

    def summary(self, name: str) -> Summary | None:
        """None where the curve does not exist or has no value yet."""
        if name == "e632":
            return self._e632()
        if name not in self._summaries:
            self._summaries[name] = self._summarise(name) if name in self._values else None
        return self._summaries[name]

    def estimate(self, name: str, round: int = 1) -> Estimate | None:
        summary = self.summary(name)
        return summary.at(round) if summary and 1 <= round <= len(summary.mean) else None

    def log_mean(self, name: str) -> Floats:
        """The logarithm of the mean, exact also where the mean itself has underflowed."""
        summary = self.summary(name)
        if summary is None:
            return np.empty(0)
        with np.errstate(divide="ignore"):
            logs: Floats = np.log(summary.mean)
        tiny = np.flatnonzero(summary.mean < 1e-290)
        if name in self.logarithmic and len(tiny):
            stored = np.where(tiny < self.done[:, None], self._values[name][:, tiny], -np.inf)
            logs[tiny] = np.logaddexp.reduce(stored, axis=0) - np.log(summary.count[tiny])
        return logs

    def _e632(self) -> Summary | None:
        out_of_bag, share = self.summary("test"), _OUT_OF_BAG_SHARE
        if out_of_bag is None or self.apparent is None:
            return None
        held = self.apparent[np.minimum(np.arange(len(out_of_bag.mean)), len(self.apparent) - 1)]
        sd = None if out_of_bag.sd is None else share * out_of_bag.sd
        return Summary((1 - share) * held + share * out_of_bag.mean, sd, out_of_bag.count)

    def _touch(self, replicates: Iterable[int]) -> None:
        groups = {replicate // _GROUP for replicate in replicates}
        for stale in self._stale.values():
            stale |= groups
        self._summaries.clear()

    def _summarise(self, name: str) -> Summary | None:
        for group in self._stale[name]:
            values = self.values(name, slice(group * _GROUP, (group + 1) * _GROUP))
            count, total = (~np.isnan(values)).sum(axis=0), np.nansum(values, axis=0)
            self._moments[name][:, group] = count, total, _length(values - total / np.maximum(count, 1))
        self._stale[name].clear()
        filled = np.flatnonzero(self._moments[name][0].any(axis=0))
        if not len(filled):
            return None
        counts, totals, within = self._moments[name][:, :, : filled[-1] + 1]
        count = counts.sum(axis=0)
        mean = totals.sum(axis=0) / np.where(count > 0, count, np.nan)
        between = np.sqrt(counts) * (totals / np.maximum(counts, 1) - mean)
        sd = _length(np.concatenate([within, between])) / np.sqrt(np.maximum(count - 1, 1))
        return Summary(mean, sd if count.max() > 1 else None, count.astype(np.int64))


def _length(deviations: Floats) -> Floats:
    """The root of each column's sum of squares. Squared errors may be too large to square again."""
    size = np.fmax.reduce(np.abs(deviations), axis=0, initial=1.0)
    length: Floats = size * np.sqrt(np.nansum((deviations / size) ** 2, axis=0))
    return length
