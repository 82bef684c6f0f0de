"""The settings that a slider can move, each with the values that it stops at."""

from dataclasses import dataclass, replace

from core.base.options import Option, Value
from core.base.records import with_value
from core.base.wording import shorten
from core.data.builtin import BUILT_IN
from core.data.task import Task
from core.data.toys import NumberToy
from core.experiment import Experiment
from core.rules.forest import FEATURES_PER_SPLIT
from core.rules.settings import all_options

ROUND = "round"  # the cursor, which is no part of the experiment
_OF_DATA = {"size": "rows", "noise": "noise", "flip": "flipped", "outliers": "outliers", "seed": "data seed"}

_FEW = (*range(11), 12, 15, 20)
_MANY = (1, 2, 3, 5, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)
_SHARES = (0, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
_AMOUNTS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 30, 50, 100)


@dataclass(frozen=True)
class Knob:
    option: Option
    path: str  # in Experiment
    value: Value
    stops: tuple[Value, ...]  # the value is one of them

    def turned(self, experiment: Experiment, value: Value) -> Experiment:
        # Stumps were placed by hand among other points.
        placed = () if self.path.startswith("data.") else experiment.placed
        turned: Experiment = with_value(experiment, self.path, value)
        return replace(turned, placed=placed)


def knobs(experiment: Experiment, task: Task) -> dict[str, Knob]:
    """Those that have an effect, by name."""
    boosting, values = experiment.boosting, experiment.boosting.values(task.target)
    rounds = Option("rounds", "Rounds", "The number of rounds", None, int)
    found = [_knob(rounds, "boosting", boosting.rounds, _MANY)]
    for name, option in boosting.applicable(task.target).items():
        if name == FEATURES_PER_SPLIT.name:
            option = replace(option, most=len(task.dataset.features))
        found.append(_knob(option, "boosting", values[name], _stops(option)))
    if toy := experiment.data.name in BUILT_IN and BUILT_IN[experiment.data.name].toy:
        # Noise on a number is on that number's scale, and noise on features on theirs.
        most_noise = max(1, 5 * round(toy.noise)) if isinstance(toy, NumberToy) else 0.5
        stops = {
            "size": (*_MANY[4:], 2000),
            "noise": _evenly(most_noise),
            "flip": _evenly(0.5),
            "outliers": _evenly(0.25),
            "seed": tuple(range(21)),
        }
        for name in toy.settings:
            value, option = getattr(experiment.data.toy, name), Option(name, _OF_DATA[name], "", None)
            found.append(
                _knob(option, "data.toy", getattr(toy, name) if value is None else value, stops[name])
            )
    return {each.option.name: each for each in found}


def why_no_slider(name: str, offered: dict[str, Knob]) -> str:
    """Empty for a setting of another rule or other data, whose slider is only hidden until it applies."""
    if name in all_options() or name in _OF_DATA:
        return ""
    return f"There is no slider {shorten(name)!r}. This run has: {', '.join([ROUND, *offered])}."


def _knob(option: Option, group: str, value: Value, stops: tuple[Value, ...]) -> Knob:
    if value not in stops:
        stops = tuple(sorted((*stops, value), key=lambda each: (each is None, each)))
    return Knob(option, f"{group}.{option.name}", value, stops)


def _stops(option: Option) -> tuple[Value, ...]:
    if option.kind is str:
        return option.choices
    whole = _FEW if option.name == "depth" else sorted({*_FEW, *_MANY[:11]})
    ladder = whole if option.kind is int else _SHARES if option.most <= 1 else _AMOUNTS
    refused = [getattr(option, end) for end in option.exclude.split()]
    stops = [
        option.kind(each) for each in ladder if option.least <= each <= option.most and each not in refused
    ]
    return (*stops, None) if option.none else tuple(stops)


def _evenly(most: float) -> tuple[float, ...]:
    steps = 20 if most >= 1 else round(100 * most)
    return tuple(round(most * step / steps, 6) for step in range(steps + 1))
