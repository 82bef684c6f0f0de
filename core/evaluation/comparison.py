"""The chosen rivals, fitted on all rows and on the same replicates as boosting."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core.base.errors import InputError
from core.evaluation.history import History
from core.evaluation.metrics import Metric, metrics_for
from core.evaluation.protocols import Plan
from core.evaluation.replicates import replicate_blocks, sample_batches
from core.model.sample import Problem, Sample
from core.process import progress
from core.rivals import RIVALS, named_rival
from core.rivals.base import Facts, Rival, stoppable
from core.rivals.method import rival_method
from core.rivals.settings import Rivals
from core.rules.base import Method
from core.rules.stream import Block


@dataclass(frozen=True)
class Described:
    """The model on all rows."""

    description: str
    facts: Facts
    train_error: float


@dataclass(frozen=True)
class RivalEvent:
    name: str
    news: Described | Block | InputError


@dataclass
class RivalResult:
    """What is known of one rival so far. Its history has a single round."""

    history: History
    description: str = ""
    facts: Facts = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        notes, done = [], self.history.finished
        if refitted := self.facts.get("refitted_rows"):
            notes.append(
                f"the leave-one-out formula fails at leverage 1. Rows refitted instead: {refitted:,}."
            )
        if unsolved := int(np.nansum(self.history.values("unsolved"))):
            notes.append(
                f"the solver reached its step limit in {unsolved:,} of {done:,} fits. "
                "A smaller C or scaled features help."
            )
        return notes


class Comparison:
    """Starts empty, like a Result. A rival that is refused leaves the others to run."""

    def __init__(
        self,
        settings: Rivals,
        problem: Problem,
        test: Problem | None,
        plan: Plan,
        metric: Metric | None = None,
        balance: bool = False,
    ) -> None:
        self._problem, self.plan = problem, plan
        self.metric = metric if metric and not metric.needs_scores else metrics_for(problem.target)[0]
        measured = (self.metric.name,) * (not self.metric.is_error)
        self._method_of = partial(
            rival_method, settings=settings, target=problem.target, metrics=measured, balance=balance
        )
        self._test = None if plan.resamples else test
        self.results: dict[str, RivalResult] = {}
        self.refusals: dict[str, str] = {}
        for name in settings.chosen:
            rival = named_rival(name)
            self.results[name] = RivalResult(History.of(self._method_of(rival), plan.size))
            try:
                if not isinstance(problem.target, rival.targets):
                    raise InputError("It cannot predict a number. Least squares can.")
                rival.check(problem, settings)
            except InputError as refusal:
                self.add(RivalEvent(name, refusal))

    def curves(self, test: str = "test") -> tuple[str, str]:
        """The training and the test curve to compare by. `test` says which error, if it is an error."""
        return self.metric.train_curve, test if self.metric.is_error else self.metric.test_curve

    def compute(self) -> Iterator[RivalEvent]:
        if names := list(self.results):
            given = self._method_of, self._problem, self._test, self.plan
            yield from stoppable(self._problem.X, _compete, names, *given)

    def add(self, event: RivalEvent) -> None:
        result = self.results[event.name]
        match event.news:
            case InputError() as refusal:
                self.refusals[event.name] = f"{RIVALS[event.name].title}: {refusal}"
                del self.results[event.name]
            case Described(description, facts, train_error):
                result.description, result.facts = description, facts
                result.history.apparent = np.array([train_error])
            case Block() as block:
                result.history.add(block)

    def fill(self) -> "Comparison":
        """Compute and add on this thread. A refused rival is an error here."""
        self.require_all()
        for event in self.compute():
            self.add(event)
            self.require_all()
            progress.report(RIVALS[event.name].title, self.progress)
        return self

    def require_all(self) -> None:
        if self.refusals:
            raise InputError(" ".join(self.refusals.values()))

    @property
    def seconds(self) -> float:
        """A rough guess at the time that `compute` takes."""
        return self.plan.fits * sum(RIVALS[name].seconds(*self._problem.X.shape) for name in self.results)

    @property
    def waiting(self) -> list[str]:
        """The rivals with work left, the current one first."""
        return [name for name, each in self.results.items() if each.history.finished < self.plan.size]

    @property
    def progress(self) -> float:
        done = [bool(each.description) + each.history.finished for each in self.results.values()]
        return sum(done) / len(done) / (1 + self.plan.size) if done else 1.0

    @property
    def notes(self) -> list[str]:
        return [f"{RIVALS[name].title}: {note}" for name, each in self.results.items() for note in each.notes]


def _compete(
    names: list[str], method_of: Callable[[Rival], Method], problem: Problem, test: Problem | None, plan: Plan
) -> Iterator[RivalEvent]:
    for name in names:
        method = method_of(RIVALS[name])
        try:
            ((whole,),) = sample_batches(Sample.whole(problem), method, test)
            model, block = whole.round.hypothesis, Block.of(0, 0, [whole])
            yield RivalEvent(name, Described(str(model), RIVALS[name].facts(model), whole.values["train"]))
            del whole, model  # it may be as large as the data
            for each in replicate_blocks(problem, plan, method) if plan.resamples else [block]:
                yield RivalEvent(name, each)
        except InputError as refusal:
            yield RivalEvent(name, refusal)
