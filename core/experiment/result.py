"""An experiment's result: the model fitted on all rows, and the curves over its replicates."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.data.dataset import Dataset
from core.data.load import load
from core.data.task import Task, choose_task
from core.evaluation.comparison import Comparison
from core.evaluation.e632 import e632_summary
from core.evaluation.fit import Fit
from core.evaluation.history import History, Summary
from core.evaluation.measure import Measured, curve_names
from core.evaluation.protocols import make_plan
from core.evaluation.replicates import Block, block_of, replicate_blocks
from core.evaluation.standing import TEST_SET_UNUSED, RivalEvent
from core.experiment import Experiment
from core.model.sample import Sample
from core.rivals import RIVALS
from core.rules.choice import choose_method, named_rule

Event = list[Measured] | Block | RivalEvent  # an empty list is a heartbeat


def task_of(experiment: Experiment, dataset: Dataset) -> Task:
    if dataset.target is not None:
        raise InputError(f"Boosting needs classes, but {dataset.target} was read as a number to predict.")
    rule = named_rule(experiment.boosting)
    many = rule is not None and rule.many_classes
    return choose_task(dataset, experiment.positive, experiment.negative, all_classes=many)


class Result:
    """Starts empty; `compute` yields the events that `add` fills it with, on another thread if need be."""

    def __init__(self, experiment: Experiment, task: Task) -> None:
        self.experiment, self.task = experiment, task
        self.protocol = experiment.evaluation.protocol
        self.method = choose_method(experiment, task)
        self.plan = make_plan(experiment.evaluation, task.problem.y, experiment.seed)
        self.history = History(curve_names(self.method), self.plan.size, self.method.rounds)
        name = f"all {len(task.problem.y):,} rows"
        self.fit = Fit(task, self.method, Sample.whole(task.problem), name, tested=self.protocol == "all")
        self.comparison = Comparison(experiment, task.problem, self.fit.test, self.plan.size)

    def compute(self) -> Iterator[Event]:
        yield from self.fit.compute()
        if self.protocol != "all":
            yield from replicate_blocks(self.task.problem, self.plan, replace(self.method, placed={}))
        with closing(self.comparison.compute()) as events:
            yield from (event or [] for event in events)

    def add(self, event: Event) -> None:
        if isinstance(event, RivalEvent):
            self.comparison.add(event)
            return
        if isinstance(event, Block):
            self.history.add(event)
            return
        if event and self.protocol == "all":
            self.history.add(block_of(0, len(self.fit.rounds), event))
        self.fit.add(event)

    def fill(self) -> Iterator[None]:
        """Compute and add on this thread, step by step. A refused rival is an error here."""
        self.comparison.require_all()
        for event in self.compute():
            self.add(event)
            self.comparison.require_all()
            yield

    def replicate_fit(self, replicate: int) -> Fit:
        """An empty model for one replicate. Replicates are refitted when asked for, not stored."""
        sample = Sample(self.task.problem, self.plan.counts(replicate))
        return Fit(self.task, self.method, sample, self.plan.name(replicate))

    @property
    def complete(self) -> bool:
        return self.history.finished == self.plan.size and not self.comparison.waiting

    @property
    def doing(self) -> str:
        """The step under way, for a progress bar."""
        waiting = self.comparison.waiting if self.history.finished == self.plan.size else []
        return RIVALS[waiting[0]].title if waiting else "Boosting"

    @property
    def progress(self) -> float:
        own = 0 if self.protocol == "all" else self.method.rounds if self.fit.stop else len(self.fit.rounds)
        fits = self.plan.size + (self.protocol != "all")
        boosted = (own + int(self.history.done.sum())) / (fits * self.method.rounds)
        return (boosted + self.comparison.progress) / 2 if self.experiment.rivals.chosen else boosted

    def rival_levels(self, curve: str = "test") -> dict[str, float]:
        """Each rival's mean test error so far, by its name in RIVALS."""
        estimates = {name: each.estimate(curve) for name, each in self.comparison.standings.items()}
        return {name: estimate.mean for name, estimate in estimates.items() if estimate}

    @property
    def curves(self) -> tuple[str, ...]:
        """The curves that are worth reporting under this protocol."""
        usual = tuple(name for name in self.history.curves if name != "all_rows")
        return (*usual, "all_rows", "e632") if self.protocol == "bootstrap" else usual

    def summary(self, curve: str) -> Summary | None:
        if curve != "e632":
            return self.history.summary(curve)
        out_of_bag = self.history.summary("test")
        if out_of_bag is None or self.protocol != "bootstrap":
            return None
        held = np.minimum(np.arange(len(out_of_bag.mean)), len(self.fit.rounds) - 1)
        return e632_summary(self.fit.curve("train")[held], out_of_bag)

    @property
    def subject(self) -> str:
        """Whose numbers the curves show."""
        size, unit, finished = self.plan.size, self.plan.unit, self.history.finished
        if size == 1:
            return self.fit.name if self.protocol == "all" else f"one {unit}"
        return (
            f"mean of {size:,} {unit}s" if finished == size else f"mean of {finished:,} of {size:,} {unit}s"
        )

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.task.test is not None and self.protocol != "all":
            notes.append(TEST_SET_UNUSED)
        untested = self.history.untested if self.protocol != "all" else 0
        if untested:
            notes.append(
                f"Left out of the test mean, having no test row: {untested:,} of {self.plan.size:,}."
            )
        return notes + self.comparison.notes


def run(experiment: Experiment, dataset: Dataset | None = None) -> Result:
    result = Result(experiment, task_of(experiment, dataset or load(experiment.data)))
    for _ in result.fill():
        pass
    return result
