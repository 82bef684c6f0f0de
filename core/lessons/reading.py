"""A step's texts with the numbers of its runs filled in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from core.analysis.moment import Moment
from core.base.exact import Exact
from core.base.typeset import Line
from core.data.load import load
from core.experiment import Experiment
from core.experiment.result import Result, task_of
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


def step_reader(step: Step, result: Result, known: Sequence[Result] = ()) -> Callable[[], Reading]:
    """Call this on the thread that owns the finished results. Any thread may then call the reader."""
    for each in (result, *known):
        for curve in each.history.curves:
            each.summary(curve)  # made when first asked for, which two threads must not do at once
    return partial(_read, step, result, {each.experiment: each for each in (*known, result)})


def _read(step: Step, result: Result, results: dict[Experiment, Result]) -> Reading:
    for experiment in step.pinned:
        if experiment not in results:
            same_data = experiment.data == step.experiment.data
            dataset = result.task.dataset if same_data else load(experiment.data)
            results[experiment] = Result(experiment, task_of(experiment, dataset)).fill()
    pinned = tuple(results[experiment] for experiment in step.pinned)
    moments = [Moment.of(each, step.view) for each in (result, *pinned) if step.blanks]
    return Reading(step, pinned, values_of(step.blanks, moments))
