"""Formulas as vector pictures, through ziamath, for the screen and for paper."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from core.base.errors import InputError

_ONE_AT_A_TIME = threading.Lock()  # ziamath has one font, which reads from one open file


@dataclass(frozen=True)
class Math:
    """A formula among pieces of plain text. Users' text never goes into one."""

    latex: str
    display: bool = False  # on a line of its own

    def __str__(self) -> str:
        dollars = "$$" if self.display else "$"
        return f"{dollars}{self.latex}{dollars}"


Line = tuple[str | Math, ...]


@dataclass(frozen=True)
class SetFormula:
    """Lengths are in ems. The ink is `currentColor`, which is black unless the root is given a `color`."""

    svg: str
    width: float
    height: float  # in all
    depth: float  # the part of the height that is below the baseline


def typeset(formula: Math) -> SetFormula:
    """Raises InputError with the cause. The first call loads a font, so keep it off the GUI thread."""
    outcome = _outcome(formula)
    if isinstance(outcome, str):
        raise InputError(outcome)
    return outcome


@lru_cache(maxsize=1000)
def _outcome(formula: Math) -> SetFormula | str:
    with _ONE_AT_A_TIME:
        from core.base.formulas.drawing import drawn
        from core.base.formulas.mathml import cause_of, mathml_of

        try:
            return SetFormula(*drawn(mathml_of(formula.latex, formula.display)))
        except InputError as error:
            return str(error)
        except RecursionError as error:
            return cause_of(error)
