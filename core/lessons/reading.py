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
from core.lessons.text import Placeholder, filled
from core.reports.chapter import ResultCache

_TO_COME, _ABSENT = Exact("…", r"\ldots"), Exact("?", "?")


@dataclass(frozen=True)
class FilledStep:
    step: Step
    pinned: tuple[Result, ...] = ()
    # Empty until the runs have ended.
    values: Mapping[Placeholder, Exact | None] = field(default_factory=dict)

    @property
    def lines(self) -> list[Line]:
        """The text, the question and the answer."""
        return [
            filled(text, lambda placeholder: self.values.get(placeholder, _TO_COME) or _ABSENT)
            for text in self.step.texts
        ]

    @property
    def absent(self) -> list[Placeholder]:
        return [placeholder for placeholder, value in self.values.items() if value is None]


def step_reader(step: Step, result: Result, known: Sequence[Result] = ()) -> Callable[[], FilledStep]:
    """Call this on the thread that owns the finished results. Any thread may then call the reader."""
    cache = ResultCache(datasets={step.experiment.data: result.task.dataset})
    for each in (*known, result):
        cache.keep(each)
    return partial(_read, step, result, cache)


def _read(step: Step, result: Result, cache: ResultCache) -> FilledStep:
    pinned = tuple(map(cache.result, step.pinned))
    moments = [Moment.of(each, step.view) for each in (result, *pinned) if step.placeholders]
    return FilledStep(step, pinned, values_of(step.placeholders, moments))
