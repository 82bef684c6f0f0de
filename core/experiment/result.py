"""An experiment's result: the model fitted on all rows, and the curves over its replicates."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.base.errors import InputError
from core.base.palette import CurveStyle
from core.base.remedies import via
from core.data.dataset import Dataset
from core.data.load import load
from core.data.task import Task, choose_task
from core.evaluation.comparison import Comparison, RivalEvent
from core.evaluation.fit import Fit
from core.evaluation.guessing import guess_score, rarity_warning
from core.evaluation.history import History, Summary
from core.evaluation.importance import Importance, Shuffled
from core.evaluation.metrics import Metric, chosen_metrics
from core.evaluation.protocols import Plan, make_plan
from core.evaluation.replicates import replicate_blocks
from core.evaluation.scoring import metric_curves
from core.evaluation.sweep import BestCell, Sweep, SweepEvent, run_of
from core.experiment import Experiment
from core.learners import own_file
from core.model.sample import Sample
from core.model.target import TWO_CLASSES
from core.process import progress
from core.rivals import RIVALS
from core.rules.base import Method
from core.rules.choice import method_for, why_unsuited
from core.rules.settings import Boosting, rules_for
from core.rules.stream import Block, Measured

Event = list[Measured] | Block | RivalEvent | SweepEvent | Shuffled
_CHEAP_SECONDS = 2.0
_DIVERGED = 3  # times the first round's loss


def task_of(experiment: Experiment, dataset: Dataset) -> Task:
    rule = experiment.boosting.named_rule
    every = experiment.all_classes or (rule is not None and rule.takes_all_classes)
    return choose_task(dataset, experiment.positive, experiment.negative, all_classes=every)


def method_of(experiment: Experiment, task: Task) -> Method:
    boosting, target, dataset = experiment.boosting, task.target, task.dataset
    if reason := why_unsuited(boosting.rule(target), target):
        if not task.groups:
            raise InputError(f"{reason}, but {dataset.label} was read as a number to predict.")
        raise InputError(
            f"{reason}, but {dataset.label} has {target.n_classes}: {dataset.class_list()}. Choose which "
            f"are +1 {via('positive')} and −1 {via('negative')}, or a rule for many classes "
            f"{via('algorithm', rules_for(target)[0].name)}."
        )
    own = (
        own_file.picked_learner(name, experiment.seed) if own_file.is_file(name := boosting.learner) else None
    )
    method = method_for(boosting, target, own, experiment.seed)
    placed = {each.round: each.stump for each in experiment.placed}
    if placed and not method.classic:
        raise InputError("A stump can be placed by hand only in discrete AdaBoost with stumps.")
    if any(not 0 <= stump.feature < len(dataset.features) for stump in placed.values()):
        raise InputError("A stump placed by hand uses a feature that this data does not have.")
    method.rule.check(method, task.problem)
    if experiment.threshold not in (None, 0.5) and target != TWO_CLASSES:
        raise InputError(f"A threshold is for two classes, but {dataset.label} gives {target.kind}.")
    if experiment.balance and not target.n_classes:
        raise InputError(f"Only classes can be balanced, but {dataset.label} gives {target.kind}.")
    return replace(
        method,
        placed=placed,
        isolated=own is not None,
        metrics=tuple(each.name for each in chosen_metrics(experiment.metrics, target) if not each.is_error),
        threshold=None if experiment.threshold == 0.5 else experiment.threshold,
        balance=experiment.balance,
    )


def comparison_of(experiment: Experiment, task: Task) -> Comparison:
    plan = make_plan(experiment.evaluation, task.problem, experiment.seed)
    metric = chosen_metrics(experiment.metrics, task.target)[0]
    return Comparison(experiment.rivals, task.problem, task.test, plan, metric, experiment.balance)


def plan_notes(task: Task, plan: Plan) -> list[str]:
    unused = "The separate test set is not used: this protocol draws from the training rows alone."
    return [unused] * (task.test is not None and plan.resamples)


class Result:
    """Starts empty; `compute` yields the events that `add` fills it with, on another thread if need be."""

    def __init__(self, experiment: Experiment, task: Task) -> None:
        self.experiment, self.task = experiment, task
        self.method = method_of(experiment, task)
        self.metrics = chosen_metrics(experiment.metrics, task.target)
        self.chosen_metric = self.metrics[0]  # its held-out curve is `summary(chosen_metric.test_curve)`
        self._guesses: dict[Metric, float] = {}
        self.comparison = comparison_of(experiment, task)
        self.plan = self.comparison.plan
        self.history = History.of(self.method, self.plan.size)
        name = f"all {len(task.problem.y):,} rows"
        self.fit = Fit(task, self.method, Sample.whole(task.problem), name, tested=not self.plan.resamples)
        self.sweep = self._sweep() if experiment.tuning else None
        self.importance = self.importance_after(self.method.rounds) if experiment.importance else None

    def _sweep(self) -> Sweep:
        experiment, task = self.experiment, self.task

        def method(boosting: Boosting) -> Method:
            return method_of(replace(experiment, boosting=boosting, placed=()), task)

        sweep = Sweep(experiment.tuning, experiment.boosting, method, task, self.plan, self.chosen_metric)
        if not experiment.placed:
            sweep.share(run_of(self.method), self.history)
        return sweep

    def importance_after(self, rounds: int) -> Importance:
        """Still to be computed."""
        return Importance(self.task, self.plan, replace(self.method, rounds=rounds), self.chosen_metric)

    def reuse(self, earlier: "Result") -> None:
        """Before `compute`. Adopting a cell of a sweep, or adding one, then repeats none of the others."""
        evaluation = self.experiment.evaluation
        same = self.task is earlier.task and evaluation == earlier.experiment.evaluation
        if (
            self.sweep
            and earlier.sweep
            and same
            and not (evaluation.counts_file or earlier.experiment.placed)
        ):
            self.sweep.reuse(earlier.sweep)

    @property
    def choice(self) -> BestCell | None:
        """The settings and the round that a finished sweep chose."""
        return self.sweep.best if self.sweep and self.sweep.swept else None

    def compute(self) -> Iterator[Event]:
        yield from self.fit.compute()
        if self.plan.resamples:
            yield from replicate_blocks(self.task.problem, self.plan, replace(self.method, placed={}))
        for part in (self.comparison, self.sweep, self.importance):
            yield from part.compute() if part else ()

    def add(self, event: Event) -> None:
        if isinstance(event, RivalEvent):
            self.comparison.add(event)
        elif isinstance(event, SweepEvent):
            assert self.sweep
            self.sweep.add(event)
        elif isinstance(event, Shuffled):
            assert self.importance
            self.importance.add(event)
        elif isinstance(event, Block):
            self.history.add(event)
        else:
            if not self.plan.resamples:
                self.history.add(Block.of(0, len(self.fit.rounds), event))
            self.fit.add(event)
            if self.fit.stop and "e632" in self.plan.test_curves:
                self.history.apparent = self.fit.curve("train")

    def fill(self) -> "Result":
        """Compute and add on this thread. A refused rival is an error here."""
        self.comparison.require_all()
        for event in self.compute():
            self.add(event)
            self.comparison.require_all()
            progress.report(self.doing, self.progress)
        return self

    def replicate_fit(self, replicate: int) -> Fit:
        """An empty model for one replicate. Replicates are refitted when asked for, not stored."""
        return Fit(
            self.task, self.method, self.plan.sample(self.task.problem, replicate), self.plan.name(replicate)
        )

    @property
    def is_cheap(self) -> bool:
        """Whether it may run unasked."""
        seconds = self.method.rule.seconds(self.method, self.task.problem, self.plan.fits)
        seconds += 2 * seconds * bool(self.importance) + (self.sweep.seconds if self.sweep else 0)
        return seconds + self.comparison.seconds <= _CHEAP_SECONDS

    @property
    def complete(self) -> bool:
        further = all(part.complete for part in (self.sweep, self.importance) if part)
        return self.history.finished == self.plan.size and not self.comparison.waiting and further

    @property
    def doing(self) -> str:
        """The step under way, for a progress bar."""
        if self.history.finished < self.plan.size:
            return "Boosting"
        if waiting := self.comparison.waiting:
            return RIVALS[waiting[0]].title
        if self.sweep and not self.sweep.complete:
            return "Nested cross-validation" if self.sweep.swept else "Trying settings"
        return "Shuffling columns" if self.importance else "Boosting"

    @property
    def progress(self) -> float:
        own = self.plan.resamples * (self.method.rounds if self.fit.stop else len(self.fit.rounds))
        boosted = (own + int(self.history.done.sum())) / (self.plan.fits * self.method.rounds)
        share = (boosted + self.comparison.progress) / 2 if self.experiment.rivals.chosen else boosted
        done, fits = self.sweep.fits if self.sweep else (0, 0)
        if self.importance:  # shuffling costs about as much as fitting
            done, fits = done + 2 * self.importance.done, fits + 2 * self.plan.size
        return (share * self.plan.fits + done) / (self.plan.fits + fits)

    def rival_levels(self, curve: str = "test") -> dict[str, float]:
        """Each rival's mean test error so far, by its name in RIVALS."""
        estimates = {name: each.history.estimate(curve) for name, each in self.comparison.results.items()}
        return {name: estimate.mean for name, estimate in estimates.items() if estimate}

    @property
    def curves(self) -> tuple[str, ...]:
        """The curves that are worth reporting under this protocol."""
        own = *metric_curves(self.method), *self.method.curves
        return tuple(dict.fromkeys(("train", "test", *own, *self.plan.test_curves)))

    def guess(self, metric: Metric) -> float:
        """What the majority class, or the mean, would score."""
        if metric not in self._guesses:
            self._guesses[metric] = guess_score(metric, self.task, self.plan)
        return self._guesses[metric]

    def style(self, curve: str) -> CurveStyle:
        metric, side = metric_curves(self.method).get(curve, (None, curve))
        style = self.method.style(side)
        title = style.title.replace(self.task.target.error_name, metric.title) if metric else style.title
        if self.fit.sample.draws is not None:
            title = title.replace("training", "weighted training")
        return replace(style, title=title.replace("test", self.plan.test_word))

    def title(self, curve: str) -> str:
        return self.style(curve).title

    def summary(self, curve: str) -> Summary | None:
        return self.history.summary(curve)

    @property
    def subject(self) -> str:
        """Whose numbers the curves show."""
        size, unit, finished = self.plan.size, self.plan.unit, self.history.finished
        if size == 1:
            return f"one {unit}" if self.plan.resamples else self.fit.name
        return (
            f"mean of {size:,} {unit}s" if finished == size else f"mean of {finished:,} of {size:,} {unit}s"
        )

    @property
    def notes(self) -> list[str]:
        notes = plan_notes(self.task, self.plan)
        if untested := self.plan.resamples and self.history.untested:
            notes.append(
                f"Left out of the test mean, having no test row: {untested:,} of {self.plan.size:,}."
            )
        for metric in self.metrics if self.plan.resamples and self.complete else ():
            if lost := int(np.isnan(self.history.at(metric.test_curve, 1)).sum()) - untested:
                notes.append(
                    f"Left out of the {self.title(metric.test_curve)}, since their test rows are all alike: "
                    f"{lost:,} of {self.plan.size:,} {self.plan.unit}s."
                )
        if self.comparison.results and self.fit.sample.draws is not None:
            notes.append("The rivals are trained without weights.")
        if self.comparison.results and self.comparison.metric != self.chosen_metric:
            notes.append(
                f"The rivals give no {self.chosen_metric.title}, so they are compared by their error."
            )
        if self.diverged:
            notes.append(
                "The training loss has risen far above where it began: the steps overshoot. "
                "A smaller learning rate helps."
            )
        return notes + self.comparison.notes + (self.sweep.notes if self.sweep else [])

    @property
    def diverged(self) -> bool:
        """Whether gradient descent has left its valley, as Newton leaves do where the curvature vanishes."""
        loss = None if self.method.rule.averages else self.summary("train_loss")
        return bool(loss and loss.mean[-1] > _DIVERGED * loss.mean[0] > 0)

    @cached_property
    def rarity_warning(self) -> str:
        return rarity_warning(self.task, self.chosen_metric)


def run(experiment: Experiment, dataset: Dataset | None = None) -> Result:
    return Result(experiment, task_of(experiment, dataset or load(experiment.data))).fill()
