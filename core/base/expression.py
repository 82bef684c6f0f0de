"""Typed formulas as trees. Python's parser reads the text; nothing in it is ever run."""

import ast
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats

MAX_LENGTH = 2000
MAX_DEPTH = 100

Kind = Literal["number", "name", "call", "list", "negate", "+", "-", "*", "/", "^"]

_OPERATORS: dict[type, Kind] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_ARITHMETIC: dict[Kind, np.ufunc] = {
    "negate": np.negative,
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
}
_TYPESET = str.maketrans({"−": "-", "×": "*", "·": "*", "π": "pi", "²": "^2", "³": "^3"})


@dataclass(frozen=True)
class Subexpression:
    kind: Kind
    text: str  # as typed, for messages
    parts: tuple["Subexpression", ...] = ()  # operands, arguments or items
    name: str = ""
    value: float = 0.0


def parse(typed: str, what: str, example: str) -> Subexpression:
    """`what` and `example` word the refusals: "kernel", "rbf(0.5)"."""
    if not isinstance(typed, str) or not typed.strip():
        raise InputError(f"Type a {what}, such as {example}.")
    if len(typed) > MAX_LENGTH:
        raise InputError(f"The {what} is too long: the limit is {MAX_LENGTH:,} characters.")
    source = " ".join(typed.translate(_TYPESET).lower().split()).replace("^", "**")
    if stray := re.search(r"[^a-z0-9_ .,+\-*/()\[\]]", source):
        raise InputError(f"A {what} cannot hold {stray[0]!r}. An example: {example}.")
    # Caught here, since Python would read 0x1 as a number and print a warning about 1if.
    if joined := re.search(r"(?<![\w.])(?>[\d.]+(?:e[+-]?\d+)?) ?[a-z_(]|\) ?[\w(]", source):
        raise InputError(f"The {what} lacks an operator at “{joined[0]}”. Write a product with *.")
    if source.count("(") != source.count(")") or source.count("[") != source.count("]"):
        raise InputError(f"The brackets in the {what} do not match.")

    def convert(node: ast.expr, depth: int) -> Subexpression:
        if depth > MAX_DEPTH:
            raise RecursionError
        text = source[node.col_offset : node.end_col_offset].replace("**", "^")

        def each(*nodes: ast.expr) -> tuple[Subexpression, ...]:
            return tuple(convert(part, depth + 1) for part in nodes)

        match node:
            case ast.Constant(int() | float()):
                if math.isinf(float(text)):
                    raise InputError(f"The number {text} is too large.")
                return Subexpression("number", text, value=float(text))
            case ast.Name(name):
                return Subexpression("name", text, name=name)
            case ast.Call(ast.Name(name), arguments, []):
                return Subexpression("call", text, each(*arguments), name)
            case ast.List(items):
                return Subexpression("list", text, each(*items))
            case ast.UnaryOp(ast.UAdd(), operand):
                return convert(operand, depth + 1)
            case ast.UnaryOp(ast.USub(), operand):
                return Subexpression("negate", text, each(operand))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return Subexpression(_OPERATORS[type(operator)], text, each(left, right))
        raise InputError(f"“{text}” cannot be part of a {what}. An example: {example}.")

    try:
        return convert(ast.parse(source, mode="eval").body, 0)
    except SyntaxError:
        raise InputError(f"The {what} is incomplete or mistyped. An example: {example}.") from None
    except (RecursionError, MemoryError):
        raise InputError(f"The {what} nests too deeply: the limit is {MAX_DEPTH} levels.") from None


def combine(kind: Kind, operands: Iterable[Floats]) -> Floats:
    """Apply an operator. An undefined or overflowing result is not finite, and the caller looks for that."""
    with np.errstate(all="ignore"):
        combined: Floats = _ARITHMETIC[kind](*operands)
    return combined
