"""Every combination of settings on the same replicates, and the nested estimate of choosing among them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import TAU, Floats
from core.base.options import Value
from core.data.task import Task
from core.evaluation.history import Estimate, History
from core.evaluation.metrics import Metric
from core.evaluation.protocols import Plan, make_plan, require_test_rows
from core.evaluation.replicates import replicate_blocks, sample_batches
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning, with_settings
from core.model.sample import Problem, Sample
from core.rules.base import Method
from core.rules.settings import Boosting
from core.rules.stream import Block

INNER_FOLDS = 5
_MOST_VALUES = 20_000_000  # of one curve, over all runs, replicates and rounds


@dataclass(frozen=True, eq=False)
class Cell:
    settings: Mapping[str, Value]  # those that vary
    boosting: Boosting
    run: Hashable  # cells share one where they differ only in rounds, or in settings without effect


@dataclass(frozen=True, eq=False)
class BestCell:
    cell: Cell
    round: int
    value: float  # of the metric, on the rows that chose it

    @property
    def boosting(self) -> Boosting:
        """It ends at the chosen round."""
        return replace(self.cell.boosting, rounds=self.round)


@dataclass(frozen=True)
class RunBlock:
    run: Hashable
    block: Block


@dataclass(frozen=True)
class InnerChoice:
    """One more run is done inside a replicate. After the last, `choice` is the cell's place and the round."""

    replicate: int
    choice: tuple[int, int] | None = None


SweepEvent = RunBlock | InnerChoice


class Sweep:
    """Starts empty; `compute` yields the events that `add` fills it with, on another thread if need be."""

    def __init__(
        self,
        tuning: Tuning,
        boosting: Boosting,
        method_of: Callable[[Boosting], Method],
        task: Task,
        plan: Plan,
        metric: Metric,
    ) -> None:
        require_test_rows(plan, task.test, "Choosing settings")
        self.tuning, self.task, self.plan, self.metric = tuning, task, plan, metric
        combinations = list(tuning.combinations())
        boostings = [with_settings(boosting, each, task.target) for each in combinations]
        rounds = max(each.rounds for each in boostings)
        methods = [method_of(replace(each, rounds=rounds)) for each in boostings]
        self.cells = list(map(Cell, combinations, boostings, map(run_of, methods)))
        self.methods = {run_of(method): method for method in methods}
        if len(self.methods) * plan.size * rounds > _MOST_VALUES:
            raise InputError(
                "This sweep's curves need too much memory. Use fewer values, rounds or replicates."
            )
        self.histories = {run: History.of(method, plan.size) for run, method in self.methods.items()}
        self._due = list(self.methods)
        self._inner_due, self._inner_done = plan.size * len(self.methods) * tuning.nested, 0
        self._inner: dict[int, tuple[int, int]] = {}  # by replicate

    def share(self, run: Hashable, history: History) -> None:
        """Before `compute`: these curves, on the same replicates, come from elsewhere."""
        if run in self._due:
            self._due.remove(run)
            self.histories[run] = history

    def reuse(self, earlier: "Sweep") -> None:
        """Take what a sweep on the same replicates has finished. A user's file may have changed since."""
        done = [run for run in self.methods if earlier.has_finished(run) and not self.methods[run].isolated]
        self._due = [run for run in self._due if run not in done]
        self.histories |= {run: earlier.histories[run] for run in done}
        now, before = (
            [(each.run, each.boosting.rounds) for each in sweep.cells] for sweep in (self, earlier)
        )
        same = now == before and len(done) == len(self.methods) and self.metric is earlier.metric
        if same and self.tuning.nested and earlier.tuning.nested and earlier.complete:
            self._inner, self._inner_due = earlier._inner, 0

    def compute(self) -> Iterator[SweepEvent]:
        problem, seed = self.task.problem, self.methods[self.cells[0].run].seed
        for run in self._due:
            for block in self._blocks(self.methods[run]):
                yield RunBlock(run, block)
        for replicate in range(self.plan.size if self._inner_due else 0):
            rows, plan = _inner_plan(self.plan.sample(problem, replicate), seed)
            histories = {run: History.of(method, plan.size) for run, method in self.methods.items()}
            for done, (run, method) in enumerate(self.methods.items()):
                if done:
                    yield InnerChoice(replicate)
                for block in replicate_blocks(rows, plan, method):
                    histories[run].add(block)
            best = self._best_of([self._best_round(cell, histories[cell.run]) for cell in self.cells])
            if best is None:
                raise InputError(
                    f"The training rows of {self.plan.name(replicate)} are too few to give an inner "
                    f"{self.metric.title}. Use another metric, or no nested cross-validation."
                )
            yield InnerChoice(replicate, (self.cells.index(best.cell), best.round))

    def add(self, event: SweepEvent) -> None:
        if isinstance(event, RunBlock):
            self.histories[event.run].add(event.block)
            return
        self._inner_done += 1
        if event.choice:
            self._inner[event.replicate] = event.choice

    def has_finished(self, run: Hashable) -> bool:
        return run in self.histories and self.histories[run].finished == self.plan.size

    @property
    def swept(self) -> bool:
        return all(map(self.has_finished, self.methods))

    @property
    def complete(self) -> bool:
        return self._inner_done == self._inner_due and self.swept

    @property
    def fits(self) -> tuple[float, int]:
        """How many of its own models are done, and how many there are."""
        done = sum(self.histories[run].done.sum() / self.histories[run].rounds for run in self._due)
        total = len(self._due) * self.plan.size + INNER_FOLDS * self._inner_due
        return float(done) + INNER_FOLDS * self._inner_done, total

    @property
    def seconds(self) -> float:
        inner = INNER_FOLDS * self.plan.size * bool(self._inner_due)
        return sum(
            method.rule.seconds(method, self.task.problem, fits)
            for run, method in self.methods.items()
            if (fits := self.plan.size * (run in self._due) + inner)
        )

    def curve(self, cell: Cell) -> Floats:
        """The metric's held-out mean in each round so far."""
        return self._curve(cell, self.histories[cell.run])

    def best_round(self, cell: Cell) -> BestCell | None:
        """None until all its replicates are done, or where they cannot give the metric."""
        return self._best_round(cell, self.histories[cell.run]) if self.has_finished(cell.run) else None

    @property
    def best(self) -> BestCell | None:
        """So far. Its value is optimistic, since the same rows chose it and measured it."""
        return self._best_of(list(map(self.best_round, self.cells)))

    @property
    def nested_choices(self) -> list[BestCell]:
        """Once complete: what each replicate chose on its training rows, valued on its test rows."""
        choices = []
        for replicate, (place, round) in sorted(self._inner.items()) if self.complete else ():
            cell, own = self.cells[place], slice(replicate, replicate + 1)
            values = self.histories[cell.run].values(self.metric.test_curve, own)
            choices.append(BestCell(cell, round, float(values[0, round - 1])))
        return choices

    @property
    def nested(self) -> Estimate | None:
        values = np.array([each.value for each in self.nested_choices if not np.isnan(each.value)])
        if not len(values):
            return None
        return Estimate(
            float(values.mean()), float(values.std(ddof=1)) if len(values) > 1 else None, len(values)
        )

    @property
    def notes(self) -> list[str]:
        effective = {"algorithm", "learner", "rounds"}.union(
            *(each.options for each in self.methods.values())
        )
        return [
            f"{each.option.about} is varied, but has no effect on this rule and weak learner."
            for each in self.tuning.vary
            if each.name not in effective
        ]

    def _blocks(self, method: Method) -> Iterator[Block]:
        if self.plan.resamples:
            yield from replicate_blocks(self.task.problem, self.plan, method)
            return
        done = 0
        for batch in sample_batches(Sample.whole(self.task.problem), method, self.task.test):
            yield Block.of(0, done, batch)
            done += len(batch)

    def _curve(self, cell: Cell, history: History) -> Floats:
        summary = history.summary(self.metric.test_curve)
        return np.empty(0) if summary is None else summary.mean[: cell.boosting.rounds]

    def _best_round(self, cell: Cell, history: History) -> BestCell | None:
        at = self._first_best(curve := self._curve(cell, history))
        return None if at is None else BestCell(cell, at + 1, float(curve[at]))

    def _best_of(self, choices: Sequence[BestCell | None]) -> BestCell | None:
        at = self._first_best(np.array([each.value if each else np.nan for each in choices]))
        return None if at is None else choices[at]

    def _first_best(self, values: Floats) -> int | None:
        if np.isnan(values).all():
            return None
        costs = -values if self.metric.higher_is_better else values
        least = np.nanmin(costs)
        return int(np.argmax(costs <= least + TAU * abs(least)))


def run_of(method: Method) -> Hashable:
    """Equal for methods that give the same curves."""
    fitting = method.rule.name, method.learner_name, tuple(method.options.items()), method.rounds, method.seed
    return fitting, method.metrics, method.threshold, method.balance


def _inner_plan(sample: Sample, seed: int) -> tuple[Problem, Plan]:
    """The replicate's training rows alone, and folds of them. A row's copies stay in one fold."""
    problem, drawn = sample.problem, sample.drawn
    if drawn.sum() < INNER_FOLDS:
        raise InputError(
            f"Nested cross-validation needs at least {INNER_FOLDS} training rows in a replicate."
        )
    weights = None if problem.weights is None else problem.weights[drawn]
    rows, counts = (
        replace(problem, X=problem.X[drawn], y=problem.y[drawn], weights=weights),
        sample.counts[drawn],
    )
    folds = make_plan(Evaluation("cv", INNER_FOLDS), rows, seed)
    return rows, replace(folds, counts=lambda fold: (folds.counts(fold) * counts).astype(np.int32))
