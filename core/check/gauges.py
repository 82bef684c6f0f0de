"""The numbers that someone's model holds, such as α or an error curve, known by their values."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from core.base.numeric import Floats
from core.check.parts import RoundList, Route, at, numbers, walk
from core.check.replay import allowances
from core.check.trace import ReferenceRun, traced
from core.check.trainers import Fitted
from core.check.trials import ROUNDS

ALPHA = "α"
_ROUNDING = 1e-3
_SHOWN_TO = {1: 0.0051, 100: 0.51, None: 1e-6}  # an error as a share, in per cent, and as a count

# The right value in each round, and how far from it right code may be.
Quantity = Callable[[ReferenceRun], tuple[Floats, Floats]]


def _of_alpha(form: Callable[[Floats], Floats]) -> Quantity:
    def quantity(trace: ReferenceRun) -> tuple[Floats, Floats]:
        moved = form(trace.alpha + np.array(list(allowances(trace.epsilon))) / 2)
        return form(trace.alpha), np.abs(moved - form(trace.alpha)) + _ROUNDING

    return quantity


def _of_error(tested: bool, accuracy: bool, unit: int | None) -> Quantity:
    def quantity(trace: ReferenceRun) -> tuple[Floats, Floats]:
        y = trace.case.mixed_labels if tested else trace.case.y
        votes, scale = trace.votes()[:, -len(y) :], unit or len(y)
        unsure = np.isnan(votes).mean(axis=1) / 2
        error = (votes == -y).mean(axis=1) + unsure
        return scale * (1 - error if accuracy else error), scale * unsure + _SHOWN_TO[unit]

    return quantity


_QUANTITIES: list[tuple[str, Quantity]] = [
    (ALPHA, _of_alpha(lambda a: a)),
    (ALPHA, _of_alpha(lambda a: 2 * a)),
    ("a form of α", _of_alpha(lambda a: np.exp(-2 * a))),
    ("a form of α", _of_alpha(np.exp)),
    ("a form of α", _of_alpha(lambda a: 2 * a / np.log(2))),
    ("a form of α", _of_alpha(lambda a: 2 * a / np.log(10))),
    ("a form of α", _of_alpha(lambda a: a / a.sum())),
    ("ε", _of_alpha(lambda a: 1 / (1 + np.exp(2 * a)))),
    *(
        (
            f"the {'test' if tested else 'training'} {'accuracy' if accuracy else 'error'}",
            _of_error(tested, accuracy, unit),
        )
        for tested in (False, True)
        for accuracy in (False, True)
        for unit in (1, 100, None)
    ),
]


@dataclass(frozen=True, eq=False)
class Gauge:
    series: RoundList | None  # None for one number, of the last round
    route: Route  # in a round's record, or else in the parts
    name: str = ALPHA
    quantity: Quantity = _QUANTITIES[0][1]
    skips: int = 0  # a curve may start before the first round, and an array leave its place 0 empty
    perfect: bool = False
    starts_right: bool = False  # in round 1, on some probe
    merit: float = 0.0

    @property
    def is_named_alpha(self) -> bool:
        steps = (*(self.series.route if self.series else ()), *self.route)
        return any(re.search("alpha|say", str(step).lower()) for step in steps)

    @property
    def of_votes(self) -> bool:
        return self.name.startswith("the ")

    @property
    def on_test(self) -> bool:
        return "test" in self.name

    def read(self, fitted: Fitted) -> Floats:
        """Up to the first round that has no such number."""
        found: list[float] = []
        with suppress(LookupError, TypeError, AttributeError):
            for record in self.series.records(fitted.parts) if self.series else [fitted.parts]:
                value = numbers(at(record, self.route))
                if value is None or value.size != 1:
                    break
                found.append(value[0])
        return np.array(found[self.skips :])

    def compared(self, given: Floats, trace: ReferenceRun) -> tuple[Floats, Floats, Floats]:
        """For the rounds that both have: their numbers, the right ones, and 1 where they agree."""
        right, room = (each if self.series else each[-1:] for each in self.quantity(trace))
        count = min(len(given), len(right))
        given, right = given[:count], right[:count]
        # A stump that is worse than chance may be kept, with a negative α.
        return given, right, 1.0 * (np.abs(np.abs(given) - np.abs(right)) <= room[:count])


def gauges_of(fits: Sequence[Fitted], lists: Sequence[RoundList], takes_rounds: bool) -> list[Gauge]:
    """For each number in the model, the quantity that it is most like. The likeliest come first."""
    found = []
    for place in _places(fits[0], lists, takes_rounds):
        readings = [place.read(each) for each in fits]
        if len(readings[0]):
            kinds = [replace(place, name=name, quantity=quantity) for name, quantity in _QUANTITIES]
            kinds = [each for each in kinds if each.series or each.of_votes]
            if len(readings[0]) == ROUNDS + 1:
                kinds += [replace(each, skips=1) for each in kinds if each.of_votes or not readings[0][0]]
            scored = [_scored(each, fits, readings, takes_rounds) for each in kinds]
            found.append(max(scored, key=lambda each: each.merit))
    return sorted(found, key=lambda each: -each.merit)


def _places(fitted: Fitted, lists: Sequence[RoundList], takes_rounds: bool) -> Iterator[Gauge]:
    for series in lists:
        for record in series.records(fitted.parts)[:1] if not series.keys else ():
            yield from (Gauge(series, route) for route, value in walk(record, 2) if _is_number(value))
    returned = walk(fitted.parts[:1], 2, into_lists=False) if takes_rounds else ()
    yield from (Gauge(None, route) for route, value in returned if route and np.isscalar(value))


def _is_number(value: object) -> bool:
    found = numbers(value)
    return found is not None and found.size == 1


def _scored(gauge: Gauge, fits: Sequence[Fitted], readings: Sequence[Floats], takes_rounds: bool) -> Gauge:
    shares, starts, whole = [], [], True
    for fitted, reading in zip(fits, readings, strict=True):
        given = reading[gauge.skips :]
        agree = gauge.compared(given, traced(fitted.case, fitted.rounds))[2]
        shares.append(agree.mean() if len(agree) else 0.0)
        if fitted.rounds == (ROUNDS if gauge.series else 1):
            starts.append(bool(agree[:1].any()))
        whole &= len(given) == fitted.rounds if gauge.series and takes_rounds else len(given) > 0
    merit = float(np.mean(shares) + sum(starts) / max(len(starts), 1) / 2)
    if merit < 0.2:  # chance
        merit = 0.2 * (gauge.name == ALPHA)
    return replace(gauge, perfect=whole and min(shares) == 1, starts_right=sum(starts) > 1, merit=merit)
