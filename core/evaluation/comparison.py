"""The chosen rivals, fitted on all rows and on the same replicates as boosting."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial

from core.base.errors import InputError
from core.base.numeric import Floats, Ints, predict
from core.evaluation.protocols import make_plan
from core.evaluation.standing import Errors, RivalEvent, Standing, fit_events
from core.experiment import Experiment
from core.model.sample import Problem, Sample
from core.rivals import RIVALS, named_rival
from core.rivals.base import Rival, RivalModel, stoppable
from core.rivals.settings import Rivals


class Comparison:
    """Starts empty, like a Result. A rival that is refused leaves the others to run."""

    def __init__(
        self, experiment: Experiment, problem: Problem, test: Problem | None, replicates: int
    ) -> None:
        self._experiment, self._problem, self._test, self._replicates = experiment, problem, test, replicates
        self.standings = {name: Standing() for name in experiment.rivals.chosen}
        self.refusals: dict[str, str] = {}
        for name in list(self.standings):
            rival = named_rival(name)
            try:
                rival.check(problem, experiment.rivals)
            except InputError as refusal:
                self.add(RivalEvent(name, refusal))

    def compute(self) -> Generator[RivalEvent | None, None, None]:
        if names := list(self.standings):
            yield from stoppable(
                self._problem.X, _compete, names, self._experiment, self._problem, self._test
            )

    def add(self, event: RivalEvent) -> None:
        if isinstance(event.news, InputError):
            self.refusals[event.name] = f"{RIVALS[event.name].title}: {event.news}"
            del self.standings[event.name]
        else:
            self.standings[event.name].add(event)

    def require_all(self) -> None:
        """For scripts, which must not take a result with a rival missing for the whole."""
        if self.refusals:
            raise InputError(" ".join(self.refusals.values()))

    @property
    def seconds(self) -> float:
        """A rough guess at the time that `compute` takes."""
        fits = 1 if self._experiment.evaluation.protocol == "all" else 1 + self._replicates
        return fits * sum(RIVALS[name].seconds(*self._problem.X.shape) for name in self.standings)

    @property
    def waiting(self) -> list[str]:
        """The rivals with work left, the current one first."""
        return [name for name, each in self.standings.items() if len(each.replicates) < self._replicates]

    @property
    def progress(self) -> float:
        shares = [standing.progress(self._replicates) for standing in self.standings.values()]
        return sum(shares) / len(shares) if shares else 1.0

    @property
    def notes(self) -> list[str]:
        return [
            f"{RIVALS[name].title}: {note}" for name, each in self.standings.items() for note in each.notes
        ]


def fit_and_test(
    rival: Rival, settings: Rivals, problem: Problem, test: Problem | None, counts: Ints
) -> tuple[RivalModel, Errors]:
    model = rival.fit(Sample(problem, counts), settings)
    errors = Errors.of(_mistakes(model, problem), counts, _mistakes(model, test) if test else None)
    return model, replace(errors, converged=getattr(model, "converged", True))


def _mistakes(model: RivalModel, problem: Problem) -> Floats:
    mistakes: Floats = 1.0 * (predict(model.scores(problem.X)) != problem.y)
    return mistakes


def _compete(
    names: list[str], experiment: Experiment, problem: Problem, test: Problem | None
) -> Iterator[RivalEvent]:
    plan = make_plan(experiment.evaluation, problem.y, experiment.seed)
    for name in names:
        fit = partial(fit_and_test, RIVALS[name], experiment.rivals, problem, test)
        try:
            yield from fit_events(name, fit, RIVALS[name].facts, plan, experiment.evaluation.protocol)
        except InputError as refusal:
            yield RivalEvent(name, refusal)
