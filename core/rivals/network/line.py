"""In one dimension: networks for a step, for an interval's indicator, and for a Lipschitz function."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.base import validate
from core.base.errors import InputError
from core.base.numeric import Bools, Floats
from core.rivals.network.function import parse_function
from core.rivals.network.units import Network

MAX_UNITS = 2000
FARTHEST = 1e6
_POINTS = 8000


@dataclass(frozen=True)
class LineTarget:
    """The step is 1 from `low` on. The interval, and the function's domain, is [low, high)."""

    kind: str = "function"
    low: float = 0.0
    high: float = 1.0
    function: str = "sin(2*pi*x)"
    lipschitz: float = 6.3
    epsilon: float = 0.2

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"There is no target {self.kind!r}. Choose from: {', '.join(KINDS)}.")
        validate.real_number(self.low, "C", -FARTHEST, FARTHEST)
        validate.real_number(self.high, "D", -FARTHEST, FARTHEST)
        validate.real_number(self.lipschitz, "The Lipschitz constant L", 0, FARTHEST)
        validate.real_number(self.epsilon, "The tolerance ε", 0, FARTHEST, exclude="least")
        parse_function(self.function)


@dataclass(frozen=True, eq=False)
class Approximation:
    """A network beside its target, at points that include both sides of every jump."""

    network: Network
    x: Floats
    wanted: Floats  # NaN outside a function's domain
    given: Floats

    @property
    def worst_error(self) -> float:
        return float(np.nanmax(np.abs(self.given - self.wanted)))

    @property
    def steepest(self) -> float:
        """The target's largest measured slope. Its Lipschitz constant is at least this."""
        # Between neighbouring floats a slope is all rounding.
        apart = np.diff(self.x) > 1e-9 * np.abs(self.x).max()
        return float(np.nanmax(np.abs(np.diff(self.wanted)[apart] / np.diff(self.x)[apart]), initial=0))


def approximate(target: LineTarget) -> Approximation:
    return KINDS[target.kind](target)


def _step(target: LineTarget) -> Approximation:
    at = target.low
    return _measured([at], [1], lambda x: x >= at, at - 1, at + 1)


def _interval(target: LineTarget) -> Approximation:
    low, high, room = target.low, target.high, _width(target) / 2
    return _measured([low, high], [1, 0], lambda x: (low <= x) & (x < high), low - room, high + room)


def _function(target: LineTarget) -> Approximation:
    """Within ε/L of a piece's middle, f is within ε of its value there: so pieces 2ε/L wide suffice."""
    low, high, f = target.low, target.high, parse_function(target.function)
    needed = target.lipschitz * _width(target) / (2 * target.epsilon) * (1 - 1e-12)
    if needed > MAX_UNITS - 1:
        raise InputError(
            f"L (D − C) / 2ε is {needed:,.6g}, and the limit is {MAX_UNITS:,} units. Choose a larger ε."
        )
    edges = np.linspace(low, high, max(1, math.ceil(needed)) + 1)

    def wanted(x: Floats) -> Floats:
        values, inside = np.full(len(x), np.nan), (low <= x) & (x < high)
        values[inside] = f(x[inside])
        return values

    room = _width(target) / 16
    return _measured(edges, [*f((edges[:-1] + edges[1:]) / 2), 0], wanted, low - room, high + room)


KINDS = {"step": _step, "interval": _interval, "function": _function}


def _width(target: LineTarget) -> float:
    if not target.high - target.low >= 1e-6:
        raise InputError(
            f"D must exceed C by at least 0.000001, but C is {target.low:g} and D {target.high:g}."
        )
    return target.high - target.low


def _measured(
    edges: Sequence[float] | Floats,
    levels: Sequence[float],
    wanted: Callable[[Floats], Floats | Bools],
    start: float,
    end: float,
) -> Approximation:
    """The network is 0 at first, and takes each level from its edge on: one unit, x − edge ≥ 0, per jump."""
    at = np.array(edges, np.float64)
    network = Network(
        np.zeros(len(at), np.int64), np.ones(len(at)), -at, np.diff([0.0, *levels]), np.zeros(())
    )
    x = np.unique(np.concatenate([np.linspace(start, end, _POINTS), at, np.nextafter(at, -np.inf)]))
    return Approximation(network, x, wanted(x).astype(np.float64), network.scores(x[:, None]))
