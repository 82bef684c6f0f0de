"""A step's texts with the numbers of its runs filled in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from core.analysis.exact import Exact
from core.analysis.moment import Moment
from core.data.load import load
from core.evaluation.result import Result, task_of
from core.lessons.lesson import Step
from core.lessons.quantities import values_of
from core.lessons.text import Blank, filled
from core.typeset import Line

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


def read_step(step: Step, result: Result, known: Iterable[Result] = ()) -> Iterator[Reading | float | None]:
    """From its experiment's finished run. The Reading comes last, after any pinned run not yet known."""
    results = {each.experiment: each for each in (*known, result)}
    for experiment in step.pinned:
        if experiment not in results:
            same_data = experiment.data == step.experiment.data
            dataset = result.task.dataset if same_data else load(experiment.data)
            results[experiment] = Result(experiment, task_of(experiment, dataset))
            yield from results[experiment].fill()
    pinned = tuple(results[experiment] for experiment in step.pinned)
    moments = [Moment.of(each, step.view) for each in (result, *pinned)] if step.blanks else []
    yield Reading(step, pinned, (yield from values_of(step.blanks, moments)))
