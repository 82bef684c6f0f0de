"""What every rival is made of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from core.base.errors import InputError
from core.base.numeric import Floats
from core.model.round import Hypothesis
from core.model.sample import Problem, Sample
from core.model.target import CLASSES, Kinds
from core.process.child import in_child
from core.rivals.settings import Rivals

Item = TypeVar("Item")
Facts = Mapping[str, float | None]  # by their names in JSON

MAX_CELLS = 50_000_000
_QUICK_ROWS, _QUICK_CELLS = 500, 25_000


def check_cells(X: Floats) -> None:
    if X.size > MAX_CELLS:
        raise InputError(
            f"{len(X):,} rows × {X.shape[1]:,} features is too large: the limit for their product is "
            f"{MAX_CELLS:,}. Use fewer rows."
        )


@dataclass(frozen=True)
class Rival:
    title: str
    colour: str
    about: str
    fit: Callable[[Sample, Rivals], Hypothesis]
    seconds: Callable[[int, int], float]  # a rough guess for one fit, from rows and features
    settings: tuple[str, ...] = ()  # the fields of Rivals that apply to it
    # Raises at once where the fit could not succeed, or would be too large.
    check: Callable[[Problem, Rivals], None] = lambda problem, _: check_cells(problem.X)
    facts: Callable[[Any], Facts] = lambda _: {}  # of its model
    targets: Kinds = CLASSES


def call_stoppably(X: Floats, function: Callable[..., Item], *arguments: Any) -> Item:
    (outcome,) = stoppable(X, lambda: [function(*arguments)])
    return outcome


def stoppable(X: Floats, work: Callable[..., Iterable[Item]], *arguments: Any) -> Iterator[Item]:
    """A solver cannot poll for Stop, so it runs in a child, unless it ends sooner than a child starts."""
    if len(X) <= _QUICK_ROWS and X.size <= _QUICK_CELLS:
        yield from work(*arguments)
    else:
        yield from in_child(work, *arguments)
