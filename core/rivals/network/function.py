"""A function of x, typed as an expression."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.base.errors import InputError
from core.base.expression import Subexpression, combine, parse
from core.base.numeric import Floats

EXAMPLE = "sin(2*pi*x) + x^2"
_CONSTANTS = {"pi": np.pi, "e": np.e}
_FUNCTIONS: dict[str, np.ufunc] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "atan": np.arctan,
    "tanh": np.tanh,
    "min": np.minimum,
    "max": np.maximum,
}


def parse_function(text: str) -> Callable[[Floats], Floats]:
    term = parse(text, "function of x", EXAMPLE)
    _evaluate(term, np.empty(0))  # finds unknown names now
    return partial(_finite_values, term)


def _finite_values(term: Subexpression, x: Floats) -> Floats:
    values = np.broadcast_to(_evaluate(term, x), x.shape)
    if not (sound := np.abs(values) < 1e100).all():
        raise InputError(f"{term.text} is undefined or too large at x = {x[sound.argmin()]:g}.")
    return values


def _evaluate(term: Subexpression, x: Floats) -> Floats:
    if term.kind == "number":
        return np.array(term.value)
    if term.kind == "name" and term.name in ("x", *_CONSTANTS):
        return x if term.name == "x" else np.array(_CONSTANTS[term.name])
    if function := _FUNCTIONS.get(term.name):
        if len(term.parts) != function.nin:
            raise InputError(f"Write {term.name} as in {term.name}({'x' if function.nin == 1 else 'x, 0'}).")
        with np.errstate(all="ignore"):
            values: Floats = function(*(_evaluate(part, x) for part in term.parts))
        return values
    if term.kind in ("name", "call", "list"):
        known = ", ".join(["x", *_CONSTANTS, *_FUNCTIONS])
        raise InputError(
            f"“{term.name or term.text}” is not known here. Use numbers, + - * / ^ and: {known}."
        )
    return combine(term.kind, (_evaluate(part, x) for part in term.parts))
