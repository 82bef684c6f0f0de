"""The ways in which a function or a class might be made to train: a stump, or the whole ensemble."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter
from itertools import islice, product
from typing import Any

import numpy as np

from core.check.cases import Case
from core.check.parameters import PLAIN, Style, meaning, suits
from core.check.parts import is_students
from core.check.program import Caller, Program

_NEEDED = {"train": ("X", "y", "w"), "adaboost": ("X", "y")}
_GUESSES = {"train": ("X", "y", "w"), "adaboost": ("X", "y", "rounds", "test_X", "test_y")}
_LABELLED = ("table", "pairs")  # the label in the last column; a list of (x, y)
_MOST_ORDERS, _MOST_SETTINGS, _MOST_YIELDED = 24, 4, 10**6


@dataclass(frozen=True, eq=False)
class Fitted:
    """What training left: the value returned, the object if it was a method, and any global lists."""

    parts: tuple[Any, Any, tuple[Any, ...]]
    case: Case
    rounds: int = 1


@dataclass(frozen=True, eq=False)
class Routine:
    """A function; or a class, with the method that is called on a new object."""

    name: str
    target: Callable[..., Any]
    first: tuple[Parameter, ...]  # of the function or the constructor
    method: str = ""
    second: tuple[Parameter, ...] = ()

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return (*self.first, *self.second)

    def names_used(self) -> set[str]:
        members = vars(self.target).values() if isinstance(self.target, type) else [self.target]
        return {name for each in members if inspect.isfunction(each) for name in each.__code__.co_names}


@dataclass(frozen=True, eq=False)
class Trainer:
    routine: Routine
    kinds: tuple[str | None, ...]  # what each parameter gets; None leaves its default
    sure: bool  # the names say so
    style: Style = PLAIN
    setting: str = ""  # the global or attribute that holds the number of rounds
    learner: Callable[[], Any] | None = None

    @property
    def name(self) -> str:
        return self.routine.name

    @property
    def takes_rounds(self) -> bool:
        return "rounds" in self.kinds or bool(self.setting)

    def fit(self, caller: Caller, case: Case, rounds: int = 1) -> Fitted:
        """Test rows, where the code wants them, are the case's `mixed_rows`."""
        routine, split = self.routine, len(self.routine.first)

        def train() -> Fitted:
            values = [self._value(kind, case, rounds) for kind in self.kinds]
            made = call_with(routine.target, routine.first, values[:split])
            if not routine.method:
                made = (
                    list(islice(made, _MOST_YIELDED))
                    if inspect.isgenerator(made) and self.takes_rounds
                    else made
                )
                return Fitted((made, None, tuple(caller.collected())), case, rounds)
            if self.setting and hasattr(made, self.setting):
                setattr(made, self.setting, rounds)
            value = call_with(getattr(made, routine.method), routine.second, values[split:])
            return Fitted((None if value is made else value, made, tuple(caller.collected())), case, rounds)

        caller.start_afresh()
        with caller.program.having(self.setting, rounds):
            fitted: Fitted = caller.call(self.name, train)
        return fitted

    def words(self, rounds: object = "rounds") -> str:
        """The call, as it is made."""
        routine, split = self.routine, len(self.routine.first)
        shown = {"rounds": str(rounds), "rate": "1", "depth": "1", "off": "0"}
        given = [kind and shown.get(kind, kind) for kind in self.kinds]
        call = routine.name.removesuffix(f".{routine.method}") + _arguments(routine.first, given[:split])
        return call + (f".{routine.method}{_arguments(routine.second, given[split:])}" * bool(routine.method))

    def _value(self, kind: str | None, case: Case, rounds: int) -> Any:
        style = self.style
        values: dict[str | None, Callable[[], Any]] = {
            "X": lambda: style.matrix(case.X),
            "y": lambda: style.labels(case.y),
            "w": lambda: (style.weights or style.vector)(case.w),
            "table": lambda: style.matrix(np.column_stack([case.X, np.ravel(style.labels(case.y))])),
            "label_column": lambda: case.X.shape[1],
            "pairs": lambda: list(zip(style.matrix(case.X), style.labels(case.y), strict=False)),
            "test_X": lambda: style.matrix(case.mixed_rows),
            "test_y": lambda: style.labels(case.mixed_labels),
            "rounds": lambda: rounds,
            "rate": lambda: 1.0,
            "depth": lambda: 1,
            "off": lambda: 0,
            "n_rows": lambda: len(case.y),
            "n_features": lambda: case.X.shape[1],
            "learner": self.learner or (lambda: None),
            None: lambda: Parameter.empty,
        }
        return values[kind]()


def parameters_of(function: Callable[..., Any]) -> tuple[Parameter, ...]:
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return ()
    return tuple(each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))


def call_with(function: Callable[..., Any], parameters: Sequence[Parameter], values: Sequence[Any]) -> Any:
    """`Parameter.empty` leaves a default. By position while it can, since a decorator may hide the names."""
    ordered, named, skipped = [], {}, False
    for parameter, value in zip(parameters, values, strict=True):
        if value is Parameter.empty:
            skipped = True
        elif skipped or parameter.kind == Parameter.KEYWORD_ONLY:
            named[parameter.name] = value
        else:
            ordered.append(value)
    return function(*ordered, **named)


def methods_of(kind: type) -> Iterator[tuple[str, tuple[Parameter, ...]]]:
    """Those that its author wrote, with their parameters after self."""
    theirs = [each for each in kind.__mro__ if is_students(each.__module__)]
    for name in dict.fromkeys(name for each in theirs for name in vars(each)):
        member = getattr(kind, name, None)
        if inspect.isroutine(member):
            unbound = inspect.isfunction(inspect.getattr_static(kind, name))
            yield name, parameters_of(member)[unbound:]


def routines(program: Program) -> Iterator[Routine]:
    for name, target in program.names.items():
        whole = Routine(name, target, parameters_of(target))
        yield whole
        for method, parameters in methods_of(target) if isinstance(target, type) else ():
            if not method.startswith("__"):
                yield replace(whole, name=f"{name}.{method}", method=method, second=parameters)


def trainers(program: Program, routine: Routine, role: str, order: Sequence[str] = ()) -> Iterator[Trainer]:
    """Those that follow the names come first. `order` is the user's word on the last parameters."""
    parameters, seen = routine.parameters, set()
    called = len(routine.first) if routine.method else 0  # where the parameters of the last call start
    meanings = [meaning(each.name) for each in parameters]
    meanings[called : called + len(order)] = order[: len(parameters) - called]
    # Without a parameter for the labels, they may come with each example.
    labelled = [[kind if each == "X" else each for each in meanings] for kind in _LABELLED]
    if "y" in meanings:  # it may only name their column
        named: dict[str | None, str] = {"X": "table", "y": "label_column"}
        labelled = [[named.get(each, each) for each in meanings]] * program.mentions("pandas")
    joined = labelled if suits(routine.name, role) > 0 else []
    # `t` may be the targets and `D` the data, so the names are also distrusted.
    for said in (
        meanings,
        *joined,
        [None if len(each.name) < 3 else meaning(each.name) for each in parameters],
    ):
        options = [_options(each, kind, role) for each, kind in zip(parameters, said, strict=True)]
        fitting = (kinds for kinds in islice(product(*options), 5000) if _is_whole(kinds, called, role))
        for kinds in islice(fitting, _MOST_ORDERS):
            if kinds not in seen:
                seen.add(kinds)
                told = said if "label_column" in kinds else meanings
                sure = all(kind in (None, known) for kind, known in zip(kinds, told, strict=True))
                yield from _completed(program, Trainer(routine, kinds, sure), role)


def _options(parameter: Parameter, kind: str | None, role: str) -> Sequence[str | None]:
    required = parameter.default is Parameter.empty
    if kind is None:
        return _GUESSES[role] if required else (None, *_GUESSES[role][2:3])
    if kind == "other" or (role == "train" and kind in ("test_X", "test_y", "learner")):
        return () if required else (None,)
    if kind == "learner" and parameter.default is None:
        return (None, kind)
    if kind == "rounds" and re.search("round|estimator|iter|^[TMB]$", parameter.name):
        return (kind,) if role == "adaboost" or required else (None,)
    optional = (*_GUESSES[role], "rate", "depth")
    return (kind,) if required else (kind, None) if kind in optional else (None,)


def _is_whole(kinds: Sequence[str | None], called: int, role: str) -> bool:
    """The constructor and the method may each take the same thing."""
    calls = [[kind for kind in part if kind] for part in (kinds[:called], kinds[called:])]
    if any(len(set(each)) < len(each) for each in calls) or ("test_y" in kinds and "test_X" not in kinds):
        return False
    if any(kind in kinds for kind in _LABELLED):
        kinds = (*kinds, "X", "y") if {"X", "y"}.isdisjoint(kinds) else ()
    return all(kind in kinds for kind in _NEEDED[role]) and not (role == "train" and "rounds" in calls[1])


def _completed(program: Program, trainer: Trainer, role: str) -> Iterator[Trainer]:
    learners = _learners(program, trainer.routine) if "learner" in trainer.kinds else [None]
    settings = (
        settings_of(program, trainer.routine) if role == "adaboost" and not trainer.takes_rounds else []
    )
    for setting, learner in product([*settings, ""], learners):
        yield replace(trainer, setting=setting, learner=learner)


def settings_of(program: Program, routine: Routine) -> list[str]:
    """Globals and attributes that may hold the number of rounds."""
    used = sorted(routine.names_used())
    numbers = [name for name in used if any(type(each.get(name)) is int for each in program.namespaces)]
    assigned = [name for name in used if meaning(name) == "rounds" and program.mentions(rf"\b{name} *= *\w")]
    names = sorted(dict.fromkeys([*numbers, *assigned]), key=lambda name: meaning(name) != "rounds")
    return names[:_MOST_SETTINGS]


def _learners(program: Program, booster: Routine) -> Sequence[Callable[[], Any]]:
    def same(value: Any) -> Callable[[], Any]:
        return lambda: value

    theirs = [each for name, each in program.names.items() if suits(name, "train") > 0]
    theirs = [each for each in theirs if each is not booster.target][:3]
    found: list[Callable[[], Any]] = [
        *map(same, theirs),
        *(each for each in theirs if isinstance(each, type)),
    ]
    return [*found, _library_stump] if program.mentions("DecisionTreeClassifier") else found


def _library_stump() -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=1)


def _arguments(parameters: Sequence[Parameter], given: Sequence[str | None]) -> str:
    def shown(*ordered: str, **named: str) -> str:
        return f"({', '.join([*ordered, *(f'{name}={value}' for name, value in named.items())])})"

    return str(call_with(shown, parameters, [each or Parameter.empty for each in given]))
