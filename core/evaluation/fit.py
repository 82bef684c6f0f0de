"""A model beside the rows that it is fitted on. It grows round by round, and can be asked about any round."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from core.base.numeric import Floats, Ints
from core.data.task import Task
from core.evaluation.replicates import sample_batches
from core.model.counting import with_rows
from core.model.model import Combination, Model
from core.model.round import Round, Stop
from core.model.sample import Sample
from core.model.target import Labels
from core.process.progress import report
from core.rules.base import Method
from core.rules.measure import additions
from core.rules.stream import Measured

_CHECKPOINT_CELLS = 4_000_000


class Fit:
    """Weights and residuals are not stored: they follow from the scores, which are kept at a few checkpoints.

    Its *points* are the task's rows, followed by the separate test set if this model is tested on it.
    """

    def __init__(
        self, task: Task, method: Method, sample: Sample, name: str, *, tested: bool = False
    ) -> None:
        self.task, self.method, self.sample, self.name = task, method, method.weighted(sample), name
        self.test = task.test if tested else None
        self.rounds: list[Round] = []
        self.values: list[dict[str, float]] = []  # per round, by curve
        start = task.target.zero_scores(len(self.y))
        self._checkpoints = {0: start}
        self._stride = max(4, -(-method.rounds // max(1, _CHECKPOINT_CELLS // start.size)))
        self._recent = (0, start)

    def compute(self) -> Iterator[list[Measured]]:
        """The batches to `add`. It changes nothing here, so another thread may run it."""
        return sample_batches(self.sample, self.method, self.test, self._stride)

    def add(self, batch: Iterable[Measured]) -> None:
        for step in batch:
            self.rounds.append(step.round)
            self.values.append(step.values)
            if step.sums is not None:
                self._checkpoints[len(self.rounds)] = step.sums

    def complete(self) -> "Fit":
        for batch in self.compute():
            self.add(batch)
            report()
        return self

    @property
    def stop(self) -> Stop | None:
        """None while rounds are still to come."""
        if self.rounds and self.rounds[-1].stop:
            return self.rounds[-1].stop
        return "completed" if len(self.rounds) == self.method.rounds else None

    @cached_property
    def combination(self) -> Combination:
        return self.method.combination(self.sample)

    def model(self, t: int | None = None) -> Model:
        """After t rounds; by default, all so far."""
        return Model(self.task.dataset.encoder, self.method.loss, self.combination, self.rounds[:t])

    def counted_model(self, t: int | None = None) -> Model:
        """With `rows` in every tree and stump, for saving and explaining."""
        return with_rows(self.model(t), self.task.problem.X, self.sample.counts)

    @cached_property
    def y(self) -> Labels:
        own = self.task.problem.y
        return own if self.test is None else np.concatenate([own, self.test.y])

    @cached_property
    def train_points(self) -> Ints:
        return np.flatnonzero(self.sample.drawn)

    @cached_property
    def test_points(self) -> Ints:
        if self.test is None:
            return np.flatnonzero(self.sample.held_out)
        return np.arange(len(self.task.problem.y), len(self.y))

    def column(self, feature: int) -> Floats:
        """A feature's value at every point."""
        own = self.task.problem.X[:, feature]
        return own if self.test is None else np.concatenate([own, self.test.X[:, feature]])

    def row(self, point: int) -> Floats:
        """Every feature's value at a point."""
        own = self.task.problem.X
        return np.asarray(
            own[point] if self.test is None or point < len(own) else self.test.X[point - len(own)]
        )

    def scores(self, t: int) -> Floats:
        """f at every point, after t rounds."""
        start = t - t % self._stride
        recent = self._recent
        start, sums = recent if start <= recent[0] <= t else (start, self._checkpoints[start])
        for round in self.rounds[start:t]:
            sums = sums + additions(round, self.task.problem, self.test)
        self._recent = (t, sums)
        return self.combination.scores(sums, t)

    def emphasis(self, t: int) -> Floats:
        """For each of the task's rows, after t rounds: its weight Dₜ₊₁, its residual or its count."""
        return self.method.rule.emphasis(*self._state(t))

    def log_emphasis(self, t: int) -> Floats:
        return self.method.rule.log_emphasis(*self._state(t))

    def log_weights(self, t: int) -> Floats:
        """The logarithm of each row's share of all the emphasis; −∞ where it has none."""
        logs = self.log_emphasis(t)
        if (most := logs.max()) == -np.inf:
            return logs
        shares: Floats = logs - most - np.log(np.exp(logs - most).sum())
        return shares

    def weights(self, t: int) -> Floats:
        return self.sample.floored(np.exp(self.log_weights(t)))

    def _state(self, t: int) -> tuple[Sample, Method, Floats, int]:
        # A perfect round's α only stands in for ∞, and leaves the weights as they were.
        t -= bool(t and self.rounds[t - 1].stop == "perfect")
        return self.sample, self.method, self.scores(t)[: len(self.sample.counts)], t

    def curve(self, name: str) -> Floats:
        return np.array([values[name] for values in self.values])

    def mean_at_start(self, curve: str) -> float:
        """The training error or a training loss, before the first round."""
        loss = self.method.curves[curve].loss if curve in self.method.curves else None
        rows = self.train_points
        losses = (loss or self.method.errors)(self.y[rows], self.scores(0)[rows])
        return float(np.average(losses, weights=self.sample.counts[rows]))
