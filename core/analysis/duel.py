"""Two runs, compared replicate by replicate."""

from dataclasses import dataclass

import numpy as np

from core.analysis.words.differences import difference_labels
from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.evaluation.metrics import Metric, metrics_for
from core.evaluation.paired import CONFIDENCE, Interval, corrected_interval
from core.experiment.result import Result

_SAMPLED_REPLICATES = 20


@dataclass(frozen=True, eq=False)
class Duel:
    """Differences are the first run's held-out score less the second's."""

    names: tuple[str, str]
    metric: Metric
    rounds: tuple[int, int]
    unit: str
    replicates: Ints  # those that gave both a score
    differences: Floats
    interval: Interval

    @property
    def winner(self) -> int | None:
        if not self.interval.excludes_zero:
            return None
        return int((self.interval.mean > 0) != self.metric.higher_is_better)

    @property
    def verdict(self) -> str:
        if self.winner is None:
            return "The data cannot tell these two runs apart."
        return f"The better run: {self.names[self.winner]}."

    @property
    def subtraction(self) -> str:
        return f"({self.names[0]}) − ({self.names[1]})"

    @property
    def numbers(self) -> str:
        mean, low, high = (wording.number(each, 4) for each in vars(self.interval).values())
        return f"{mean}, {CONFIDENCE:.0%} interval {low} to {high}"

    @property
    def text(self) -> str:
        return (
            f"{self.verdict} Held-out {self.metric.title}, {self.subtraction}: "
            f"{self.numbers}, over {wording.plural(len(self.replicates), self.unit)}, allowing for their "
            "overlap (Nadeau and Bengio 2003)."
        )


def require_replicates(result: Result) -> None:
    if result.plan.size < 2:
        raise InputError("Comparing two runs needs several replicates, as cross-validation gives.")


def duel(first: Result, second: Result, round: int | None = None) -> Duel:
    """After this round, or each run's last. By the first run's chosen metric, if the second measured it."""
    plan, rows = first.plan, len(first.task.problem.y)
    require_replicates(first)
    sampled = np.unique(np.linspace(0, plan.size - 1, _SAMPLED_REPLICATES).astype(int)).tolist()
    if not (
        plan.size == second.plan.size
        and np.array_equal(first.task.problem.y, second.task.problem.y)
        and all(np.array_equal(plan.counts(each), second.plan.counts(each)) for each in sampled)
    ):
        raise InputError("Two runs can be compared only on the same rows, classes, protocol and seed.")
    offered = (*first.metrics, metrics_for(first.task.target)[0])
    metric = next(each for each in offered if each.test_curve in second.history.curves)
    one, other = (min(round or each.method.rounds, each.method.rounds) for each in (first, second))
    differences = first.history.at(metric.test_curve, one) - second.history.at(metric.test_curve, other)
    scored = np.flatnonzero(np.isfinite(differences))
    if len(scored) < 2:
        raise InputError(f"Fewer than two {plan.unit}s have a held-out {metric.title} in both runs.")
    tested = float(np.mean([np.count_nonzero(plan.counts(each) == 0) for each in sampled])) or 1
    step = 1 / tested if metric.is_error and metric.is_share and tested > 1 else 0
    interval = corrected_interval(differences[scored], tested / (rows - tested), step)
    name, other_name = difference_labels([first, second])
    return Duel((name, other_name), metric, (one, other), plan.unit, scored, differences[scored], interval)
