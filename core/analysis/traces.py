"""A result's curves, ready to plot."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base import wording
from core.base.numeric import Floats, Ints
from core.evaluation.metrics import Metric
from core.evaluation.scoring import metric_curves
from core.experiment.result import Result
from core.experiment.view_state import ViewState
from core.model.target import TWO_CLASSES
from core.rules.base import Method

MILESTONES = [factor * 10**power for power in range(7) for factor in (1, 3)]  # of the rounds
_BINS = 400


@dataclass(frozen=True, eq=False)
class Trace:
    """An entry per round."""

    mean: Floats
    log10: Floats  # exact also where the mean has underflowed
    half: Floats | None = None  # of an error bar

    @classmethod
    def of(cls, mean: Floats, half: Floats | None = None) -> "Trace":
        with np.errstate(divide="ignore", invalid="ignore"):
            return cls(mean, np.log10(mean), half)

    @property
    def top(self) -> float:
        tops = self.mean if self.half is None else self.mean + self.half
        return float(tops.max(initial=0, where=np.isfinite(tops)))

    @property
    def bottom(self) -> float:
        bottoms = self.mean if self.half is None else self.mean - self.half
        return float(bottoms.min(initial=np.inf, where=np.isfinite(bottoms)))

    @property
    def lowest_log(self) -> float:
        return float(self.log10.min(initial=np.inf, where=np.isfinite(self.log10)))

    @cached_property
    def longest_text(self) -> str:
        """The least value above 0 needs the most digits."""
        logs = np.where(np.isfinite(self.log10), self.log10, np.inf)
        return self.text(int(logs.argmin()) + 1) if len(logs) else ""

    def text(self, round: int) -> str:
        if not 0 < round <= len(self.mean):
            return "–"
        value = self.mean[round - 1]
        if not value >= 0:
            return wording.number(value) + (
                "" if self.half is None else f" ± {wording.number(self.half[round - 1])}"
            )
        mean = (
            f"{value:,.{_decimals(value)}f}"
            if 5e-4 <= value < 1e9
            else wording.from_log(self.log10[round - 1] * math.log(10))
        )
        if self.half is None:
            return mean
        half = self.half[round - 1]
        return f"{mean} ± {wording.number(half) if 'e' in mean else f'{half:,.{_decimals(value)}f}'}"


def _decimals(value: float) -> int:
    return 3 if value < 100 else 1


def result_traces(result: Result, view: ViewState, metric: Metric | None = None) -> dict[str, Trace]:
    """The curves that this view shows, by name. A metric takes the place of the errors."""
    tested = result.plan.test_curve(view.bootstrap_error)
    traces, hidden = {}, () if view.losses else losses_apart(result.method)
    names = [name for name in result.history.curves if name not in metric_curves(result.method)]
    if metric and not metric.is_error:
        losses = [key for key, curve in result.method.curves.items() if curve.loss and view.losses]
        names = [metric.train_curve, metric.test_curve, *losses]
    for name in names:
        if name == "all_rows" or (name == "edge_bound" and not view.edge_bound) or name in hidden:
            continue
        name = tested if name == "test" else name
        if summary := result.summary(name):
            half = summary.spread(view.spread) if name != "edge_bound" else None
            if name in result.history.logarithmic:
                traces[name] = Trace(summary.mean, result.history.log_mean(name) / math.log(10), half)
            else:
                traces[name] = Trace.of(summary.mean, half)
    return traces


def losses_apart(method: Method) -> list[str]:
    """The losses that would crowd the errors, or are not of their size."""
    losses = {key: curve for key, curve in method.curves.items() if curve.loss}
    tested = [key for key, curve in losses.items() if curve.on_test_rows]
    return list(losses) if tested and (method.target != TWO_CLASSES or method.rule.averages) else tested


def thinned(values: Floats, logarithmic: bool = False) -> Ints:
    """Few enough places to draw quickly, with the lowest and the highest of every stretch among them."""
    if len(values) <= 2 * _BINS:
        return np.arange(len(values))
    edges = (np.geomspace if logarithmic else np.linspace)(1, len(values), _BINS).astype(np.int64)
    starts = np.unique(edges[:-1]) - 1
    stretch = np.searchsorted(starts, np.arange(len(values)), side="right") - 1
    kept = [np.array([0, len(values) - 1])]
    for extreme in (np.fmin, np.fmax):
        places = np.flatnonzero(values == extreme.reduceat(values, starts)[stretch])
        kept.append(places[np.diff(stretch[places], prepend=-1) > 0])
    return np.unique(np.concatenate(kept))
