"""A step's texts with the numbers of its runs filled in."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.analysis.moment import Moment, shown_replicate
from core.base.exact import Exact
from core.base.typeset import Line
from core.data.load import load
from core.experiment import Experiment
from core.experiment.result import Result, task_of
from core.experiment.view_state import ViewState
from core.lessons.lesson import Step
from core.lessons.quantities import values_of
from core.lessons.text import Blank, filled

_TO_COME, _ABSENT = Exact("…", r"\ldots"), Exact("?", "?")


@dataclass(frozen=True)
class Reading:
    step: Step
    pinned: tuple[Result, ...] = ()
    values: Mapping[Blank, Exact | None] = field(default_factory=dict)  # empty until the runs have ended

    @property
    def lines(self) -> list[Line]:
        """The text, the question and the answer."""
        return [
            filled(text, lambda blank: self.values.get(blank, _TO_COME) or _ABSENT)
            for text in self.step.texts
        ]

    @property
    def absent(self) -> list[Blank]:
        return [blank for blank, value in self.values.items() if value is None]


def read_step(step: Step, result: Result, known: Sequence[Result] = ()) -> Iterator[Reading | float | None]:
    """From its experiment's finished run. The Reading comes last, after any pinned run not yet known.

    Call it on the thread that owns the results. Any thread may then iterate.
    """
    for each in (result, *known):
        for curve in each.history.curves:
            each.summary(curve)  # made when first asked for, which two threads must not do at once
    return _read(step, result, {each.experiment: each for each in (*known, result)})


def _read(step: Step, result: Result, results: dict[Experiment, Result]) -> Iterator[Reading | float | None]:
    for experiment in step.pinned:
        if experiment not in results:
            same_data = experiment.data == step.experiment.data
            dataset = result.task.dataset if same_data else load(experiment.data)
            results[experiment] = Result(experiment, task_of(experiment, dataset)).fill()
    pinned = tuple(results[experiment] for experiment in step.pinned)
    moments = []
    for each in (result, *pinned) if step.blanks else ():
        moments.append((yield from _moment(each, step.view)))
    yield Reading(step, pinned, (yield from values_of(step.blanks, moments)))


def _moment(result: Result, view: ViewState) -> Generator[None, None, Moment]:
    """As `Moment.of`, but a replicate's refit can be stopped."""
    if (replicate := shown_replicate(result, view)) is None:
        return Moment(result, result.fit, view)
    fit = result.replicate_fit(replicate)
    for batch in fit.compute():
        fit.add(batch)
        yield
    return Moment(result, fit, view)
