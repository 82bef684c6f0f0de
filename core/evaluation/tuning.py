"""Which settings a sweep tries, and how they are read and written as text."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

from core.base import validate
from core.base.errors import InputError
from core.base.options import Option, Value
from core.learners import LEARNERS
from core.model.target import Target
from core.rules import RULES
from core.rules.settings import Boosting, all_options, rules_for

MAX_CELLS = 1000
_USUAL_VALUES: dict[str, tuple[Value, ...]] = {
    "rounds": (25, 100, 400),
    "depth": (1, 2, 3, 5),
    "learning_rate": (0.03, 0.1, 0.3, 1.0),
    "leaves": (2, 4, 8, 16),
    "min_leaf": (1, 5, 20),
    "subsample": (0.5, 0.75, 1.0),
    "features_per_split": (1, 2, 4),
}


def variable_options() -> dict[str, Option]:
    """All that can be varied, by name."""
    own = (
        Option("algorithm", "Rule", "The rule", None, str, choices=tuple(RULES)),
        Option("learner", "Weak learner", "The weak learner", None, str, choices=tuple(LEARNERS)),
        Option("rounds", "Rounds", "The number of rounds", None, int, 1, validate.MAX_ROUNDS),
    )
    return {each.name: each for each in own} | all_options()


def _named(name: str) -> Option:
    if name not in (known := variable_options()):
        names = ", ".join(each.replace("_", "-") for each in known)
        raise InputError(f"There is no setting {name!r:.40} to vary. Choose from: {names}.")
    return known[name]


@dataclass(frozen=True)
class Varied:
    name: str
    values: tuple[Value, ...]

    def __post_init__(self) -> None:
        values = tuple(dict.fromkeys(map(self.option.checked, self.values)))
        if not values:
            raise InputError(f"{self.option.about} is to be varied, but has no values to try.")
        object.__setattr__(self, "values", values)

    @classmethod
    def parsed(cls, name: str, values: str) -> "Varied":
        """As in ("learning-rate", "0.1, 0.3")."""
        option = _named(name.strip().replace("-", "_"))
        return cls(
            option.name, tuple(_value(option, each.strip()) for each in values.split(",") if each.strip())
        )

    @classmethod
    def proposed(cls, name: str, boosting: Boosting, target: Target) -> "Varied":
        """Values to start from."""
        if name == "algorithm":
            return cls(
                name, tuple(each.name for each in rules_for(target) if each.for_target(target) is each)
            )
        if name == "learner":
            return cls(name, boosting.rule(target).learners or tuple(LEARNERS))
        option = boosting.applicable(target).get(name) or _named(name)
        around = (min(max(each, option.least), option.most) for each in (0, 1, 10))
        return cls(name, option.choices or _USUAL_VALUES.get(name) or tuple(map(option.kind, around)))

    @property
    def option(self) -> Option:
        return _named(self.name)

    def text(self, separator: str = ",") -> str:
        """The values, as `parsed` reads them."""
        return separator.join(
            "none" if each is None else str(each).removesuffix(".0") for each in self.values
        )


def _value(option: Option, text: str) -> Value:
    if text.lower() == "none":
        return None
    try:
        return option.kind(text)
    except ValueError:
        return text  # which the option then refuses, in its own words


@dataclass(frozen=True)
class Tuning:
    vary: tuple[Varied, ...] = ()
    nested: bool = False  # also choose inside each replicate, which gives an honest estimate

    def __post_init__(self) -> None:
        names = [each.name for each in self.vary]
        if twice := next((each for each in self.vary if names.count(each.name) > 1), None):
            raise InputError(f"{twice.option.about} is varied twice. Give all its values in one list.")
        if (cells := math.prod(len(each.values) for each in self.vary)) > MAX_CELLS:
            raise InputError(f"These values make {cells:,} combinations. The most is {MAX_CELLS:,}.")

    def __bool__(self) -> bool:
        return bool(self.vary or self.nested)

    def combinations(self) -> Iterator[dict[str, Value]]:
        """The last setting changes fastest."""
        for values in product(*(each.values for each in self.vary)):
            yield {each.name: value for each, value in zip(self.vary, values, strict=True)}


def with_settings(boosting: Boosting, settings: Mapping[str, Value], target: Target) -> Boosting:
    """Where the rule is varied, one that cannot take the weak learner uses its own."""
    changed = replace(boosting, **settings)  # type: ignore[arg-type]
    learners = changed.rule(target).learners
    foreign = "algorithm" in settings and learners is not None and changed.learner not in learners
    return replace(changed, learner=None) if foreign else changed
