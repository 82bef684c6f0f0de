"""Importance: how much worse the held-out rows are predicted once a column is shuffled among them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.data.task import Task
from core.evaluation.metrics import METRICS, Metric
from core.evaluation.protocols import Plan, require_test_rows
from core.evaluation.replicates import needs_child, rounds_of
from core.model.encoder import Encoder
from core.model.round import Round
from core.model.sample import Problem, Sample
from core.model.tree import LEAF
from core.process import child, progress
from core.rules.base import Method

SHUFFLES = 5
_MOST_CELLS = 4_000_000  # smaller shuffles are scored together


@dataclass(frozen=True, eq=False)
class Shuffled:
    """One replicate's rises of the metric, as (shuffles, columns); NaN where its rows give none."""

    rises: Floats


class Importance:
    """Of the method's last round. A rise is for the worse, whichever way the metric runs."""

    def __init__(self, task: Task, plan: Plan, method: Method, metric: Metric) -> None:
        require_test_rows(plan, task.test, "Importance")
        if plan.resamples and plan.size == len(task.problem.y) and (plan.counts(0) == 0).sum() == 1:
            raise InputError(
                "Importance shuffles a column among the test rows, and leaving one out gives only one. "
                "Use cross-validation with fewer folds."
            )
        self.task, self.plan, self.method, self.metric = task, plan, replace(method, placed={}), metric
        self.columns = task.dataset.encoder.columns
        self._rises: list[Floats] = []

    def compute(self) -> Iterator[Shuffled]:
        task, method = self.task, self.method
        arguments = task.problem, task.test, task.dataset.encoder, self.plan, method, self.metric.name
        isolated = needs_child(task.problem, method)
        return child.in_child(_replicates, *arguments) if isolated else _replicates(*arguments)

    def add(self, event: Shuffled) -> None:
        self._rises.append(event.rises)

    def fill(self) -> "Importance":
        for event in self.compute():
            self.add(event)
            progress.report("Shuffling columns", self.done / self.plan.size)
        return self

    @property
    def done(self) -> int:
        return len(self._rises)

    @property
    def complete(self) -> bool:
        return self.done == self.plan.size

    @property
    def rises(self) -> Floats:
        """(every shuffle of every replicate that gives the metric, columns)."""
        rises = np.concatenate([np.empty((0, len(self.columns))), *self._rises])
        return np.asarray(rises[~np.isnan(rises).any(axis=1)])

    def ranked(self) -> list[tuple[str, float, float]]:
        """Each column with its mean rise and their SD, the largest first. Empty where none was measured."""
        if not len(rises := self.rises):
            return []
        size = max(1.0, float(np.abs(rises).max()))  # squared errors may be too large to square again
        means, sds = rises.mean(axis=0).tolist(), (size * (rises / size).std(axis=0, ddof=1)).tolist()
        return sorted(zip(self.columns, means, sds, strict=True), key=lambda each: -each[1])


def _replicates(
    problem: Problem, test: Problem | None, encoder: Encoder, plan: Plan, method: Method, metric: str
) -> Iterator[Shuffled]:
    for replicate in range(plan.size):
        sample = method.weighted(plan.sample(problem, replicate))
        rows = sample.held_out
        held = test if test and not plan.resamples else Problem(problem.X[rows], problem.y[rows])
        yield Shuffled(_rises(sample, held, np.array(encoder.sources), method, METRICS[metric]))


def _rises(sample: Sample, held: Problem, sources: Ints, method: Method, metric: Metric) -> Floats:
    rises = np.full((SHUFFLES, sources[-1] + 1), np.nan)
    if len(held.y) < 2:
        return rises
    rounds, combination = rounds_of(sample, method), method.combination(sample)

    def cost(sums: Floats) -> float:
        value = metric.of(method.loss, held.y, combination.scores(sums, len(rounds)), None, method.threshold)
        return -value if metric.higher_is_better else value

    unshuffled = cost(sums := _sums(rounds, held.X, method))
    random = method.random(sample, 0)  # no round draws from it
    copies = np.tile(held.X, (SHUFFLES if SHUFFLES * held.X.size < _MOST_CELLS else 1, 1))
    for column, users in enumerate(_users(rounds, sources)):
        orders = np.array([random.permutation(len(held.y)) for _ in range(SHUFFLES)])
        changes = _changes(users, copies, np.flatnonzero(sources == column), orders, method)
        rises[:, column] = (
            [cost(sums + change) - unshuffled for change in changes] if users else 0 * unshuffled
        )
    return rises


def _users(rounds: list[Round], sources: Ints) -> list[list[Round]]:
    """Per column, the rounds that may look at it."""
    users: list[list[Round]] = [[] for _ in range(sources[-1] + 1)]
    for round in rounds:
        features = [tree.feature[tree.feature != LEAF] for tree in round.trees]
        for column in np.unique(sources[np.concatenate(features)] if features else sources).tolist():
            users[column].append(round)
    return users


def _changes(
    rounds: list[Round], copies: Floats, features: Ints, orders: Ints, method: Method
) -> Iterator[Floats]:
    """Of the rounds' sums, for each order of these features' values. The rows' `copies` are its scratch."""
    size, own = orders.shape[1], copies[:, features]
    before = _sums(rounds, copies[:size], method)
    for together in orders.reshape(-1, len(copies)):
        copies[:, features] = own[together]
        yield from _sums(rounds, copies, method).reshape(-1, *before.shape) - before
    copies[:, features] = own


def _sums(rounds: list[Round], X: Floats, method: Method) -> Floats:
    sums = method.target.zero_scores(len(X))
    for round in rounds:
        progress.report()
        sums += round.addition(X)
    return sums
