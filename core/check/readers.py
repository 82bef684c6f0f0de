"""One way of getting labels out of a stump or a model."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.check.parameters import PLAIN, Style
from core.check.parts import Route, at, numbers
from core.check.program import Caller, CallFailed
from core.check.trainers import Fitted, call_with

FIELDS, RESULT = "its fields", "its result"  # the names of readers that call nothing of theirs
LAST = "last"  # as a pick: of the predictions after each round


class NoLabels(CallFailed):
    def __init__(self, name: str, count: int, result: Any) -> None:
        shown = f"shape {result.shape}" if isinstance(result, np.ndarray) else f"{result!r:.60}"
        super().__init__(
            f"{name} must return a label for each of {count:,} examples, but it returned {shown}."
        )


@dataclass(frozen=True, eq=False)
class Reader:
    name: str
    callee: Callable[[Any], Callable[..., Any]] | None  # from the parts; None where the labels are among them
    parameters: tuple[Parameter, ...] = ()
    owner: Route = ()  # of a method
    given: tuple[str | Route | None, ...] = ()  # "X", "y", "rounds", the route to a part, or the default
    style: Style = PLAIN
    by_row: bool = False
    setting: str = ""  # a global that it takes the number of rounds from
    pick: Route = ()  # where the labels are in its result
    as_signs: bool = False  # it gives scores, or 0 and 1
    exact: float = 0.0  # the share of the examples that it got right
    merit: float = 0.0

    @property
    def perfect(self) -> bool:
        return self.exact == 1

    def labels(self, caller: Caller, fitted: Fitted, rows: Floats) -> Floats:
        """Without a callee they are those of the case's mixed rows, or of its own."""
        result = self.result(caller, fitted, rows)
        found = self.picked(result, fitted, rows)
        if found is None:
            raise NoLabels(self.name, len(rows), result)
        if not self.as_signs:
            return found
        return 2 * found - 1 if set(found.tolist()) <= {0, 1} else np.sign(found)

    def result(self, caller: Caller, fitted: Fitted, rows: Floats) -> Any:
        if (callee := self.callee) is None:
            return fitted.parts[0]

        def call(X: Any) -> Any:
            dummies = np.resize([1, -1], len(rows))
            plain = {"X": X, "y": self.style.labels(dummies), "rounds": fitted.rounds, None: Parameter.empty}
            values = [
                at(fitted.parts, each) if isinstance(each, tuple) else plain[each] for each in self.given
            ]
            result = call_with(callee(fitted.parts), self.parameters, values)
            return list(result) if isinstance(result, Iterator) else result

        def by_row() -> list[Any]:
            return [call(row) for row in (rows.tolist() if "lists" in self.style.words else rows.copy())]

        caller.restore(list(fitted.parts[2]))
        with caller.program.having(self.setting, fitted.rounds):
            return caller.call(self.name, by_row if self.by_row else lambda: call(self.style.matrix(rows)))

    def picked(self, result: Any, fitted: Fitted, rows: Floats) -> Floats | None:
        with suppress(LookupError, TypeError):
            found = numbers(result[-1] if self.pick == (LAST,) else at(result, self.pick))
            sizes = (len(rows),) if self.callee else (len(rows), len(fitted.case.y))
            return found if found is not None and len(found) in sizes else None
        return None
