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
    # Both are empty until the runs have ended.
    moments: tuple[Moment, ...] = ()  # of the step's own run, and then of its pinned ones
    values: Mapping[Placeholder, Exact | None] = field(default_factory=dict)

    @property
    def pinned(self) -> tuple[Result, ...]:
        return tuple(each.result for each in self.moments[1:])

    def line(self, text: str) -> Line:
        """One of the step's texts."""
        return filled(text, lambda placeholder: self.values.get(placeholder, _TO_COME) or _ABSENT)

    @property
    def lines(self) -> list[Line]:
        return list(map(self.line, self.step.texts))

    @property
    def absent(self) -> list[Placeholder]:
        return [placeholder for placeholder, value in self.values.items() if value is None]


def step_reader(
    step: Step, result: Result | None = None, known: Sequence[Result] = ()
) -> Callable[[], FilledStep]:
    """Call this on the thread that owns the finished results. Any thread may then call the reader.

    It runs what is neither the step's `result` nor `known`.
    """
    cache = ResultCache()
    for each in filter(None, (*known, result)):
        cache.datasets[each.experiment.data] = each.task.dataset
        cache.keep(each)
    return partial(_read, step, result, cache)


def _read(step: Step, result: Result | None, cache: ResultCache) -> FilledStep:
    results = result or cache.result(step.experiment), *map(cache.result, step.pinned)
    moments = [Moment.of(each, step.view) for each in results]
    return FilledStep(step, tuple(moments), values_of(step.placeholders, moments))
