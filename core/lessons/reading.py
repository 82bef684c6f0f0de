"""A step's texts with the numbers of its runs filled in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from core.analysis.moment import Moment
from core.base.exact import Exact
from core.base.typeset import Line
from core.experiment.result import Result
from core.lessons.lesson import Step
from core.lessons.quantities import values_of
from core.lessons.text import Blank, filled
from core.reports.chapter import Sources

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
    sources = Sources(datasets={step.experiment.data: result.task.dataset})
    for each in (*known, result):
        sources.keep(each)
    return partial(_read, step, result, sources)


def _read(step: Step, result: Result, sources: Sources) -> Reading:
    pinned = tuple(map(sources.result, step.pinned))
    moments = [Moment.of(each, step.view) for each in (result, *pinned) if step.blanks]
    return Reading(step, pinned, values_of(step.blanks, moments))
