"""Try every threshold along sorted rows, with the arithmetic of `core.learners.objectives`.

A walk returns the best worth, or stops at the first that is `enough`. Then it also returns that split: its
place among the keys, the side of the missing values, and the sums below it.
"""

import math
from typing import Any

from core.base.numeric import Floats, Ints
from core.fast.jit import inlined, kernel, variable
from core.fast.trees.arrays import COUNT, FALLING, HESSIAN, RISING, ROW, Found, Settings
from core.fast.vectors import get, part, put
from core.model.criterion import LIFT
from core.model.tree import ABOVE, BELOW

# Far more than rounding can take from a worth, when `may_reach` works it out without dividing.
_SLACK = 1 - 1e-13


@kernel
def no_split(zero: Any) -> Found:
    none = variable(0)
    return Found(-math.inf, none, none, none, none, zero, zero)


@kernel
def side_worth(sums: Any, l2: float) -> Any:
    G = part(sums, RISING) + part(sums, FALLING)
    return G * (G / (part(sums, HESSIAN) + l2))


@inlined
def _worth(below: Any, total: Any, settings: Settings) -> Any:
    above = total - below
    least = min(below, above)
    if part(least, COUNT) < settings.least_count or part(least, HESSIAN) < settings.least_hessian:
        return -math.inf
    return side_worth(below, settings.l2) + side_worth(above, settings.l2)


@inlined
def split_worth(below: Any, missing: Any, total: Any, settings: Settings, enough: float) -> tuple[Any, int]:
    """Missing values go below if that is better, or enough."""
    worth = _worth(below, total, settings)
    if part(missing, COUNT) > 0:
        other = _worth(below + missing, total, settings)
        if other >= min(worth, enough):
            return other, BELOW
    return worth, ABOVE


@kernel
def may_reach(G: Any, H: Any, total: Any, l2: float, floor: float) -> Any:
    """Whether a side below with these sums, numbers or vectors of them, makes a split worth `floor`."""
    G_above = G - (part(total, RISING) + part(total, FALLING))
    H_below, H_above = H + l2, (H - part(total, HESSIAN)) * -1.0 + l2
    return G * G * H_above + G_above * G_above * H_below >= H_below * (max(floor, 0.0) * _SLACK) * H_above


@kernel
def _ends_value(keys: Ints, at: int, count: int) -> bool:
    return bool(at + 1 == count or get(keys, at + 1, 0) >> 32 != get(keys, at, 0) >> 32)


@inlined
def walk(
    keys: Ints,
    count: int,
    terms: Floats,
    below: Any,
    missing: Any,
    total: Any,
    settings: Settings,
    floor: float,
    enough: float,
) -> tuple[float, int, int, Any]:
    """From the sums `below`, along `count` keys. Worths under `floor` may be passed over."""
    best, lacking, l2 = -math.inf, part(missing, COUNT) > 0, settings.l2
    for at in range(count):
        key = get(keys, at, 0)
        below = below + get(terms, key & ROW, total)
        G = part(below, RISING) + part(below, FALLING)
        if (lacking or may_reach(G, part(below, HESSIAN), total, l2, floor)) and _ends_value(keys, at, count):
            worth, side = split_worth(below, missing, total, settings, enough)
            if worth >= enough:
                return worth, at, side, below
            best, floor = max(best, worth), max(floor, worth)
    return best, 0, 0, below


@inlined
def class_worth(sums: Floats, below: float, total: float, with_missing: float, least_count: float) -> float:
    """`sums` is `Work.class_sums`; `below` and `total` are counts, and `with_missing` is 0 or 1."""
    if min(below, total - below) < least_count:
        return -math.inf
    squares = squares_above = 0.0
    for code in range(sums.shape[1]):
        G = sums[2, code] + with_missing * sums[1, code]
        squares, squares_above = squares + G * G, squares_above + (sums[0, code] - G) * (sums[0, code] - G)
    return squares / below + squares_above / (total - below)


@inlined
def walk_classes(
    keys: Ints,
    count: int,
    terms: Floats,
    codes: Floats,
    common_row: int,
    sums: Floats,
    missing: Any,
    total: Any,
    least_count: float,
    enough: float,
) -> tuple[float, int, int, Any]:
    """Gini, along all of a node's known rows."""
    best, below, lacking, whole = -math.inf, total * 0.0, part(missing, COUNT), part(total, COUNT)
    so_far = sums[2]
    for at in range(count):
        key = get(keys, at, 0)
        term = get(terms, key & ROW, total)
        below = below + term
        if key & ROW == common_row:
            for code in range(len(so_far)):
                so_far[code] += sums[3, code]
        else:
            so_far[int(get(codes, key & ROW, 0))] += part(term, COUNT)
        if _ends_value(keys, at, count):
            worth, side = class_worth(sums, part(below, COUNT), whole, 0.0, least_count), ABOVE
            if lacking > 0:
                other = class_worth(sums, part(below, COUNT) + lacking, whole, 1.0, least_count)
                if other >= min(worth, enough):
                    worth, side = other, BELOW
            if worth >= enough:
                return worth, at, side, below
            best = max(best, worth)
    return best, 0, 0, below


@kernel
def root_worth(sums: Any) -> float:
    return -(math.sqrt((part(sums, RISING) * LIFT) * abs(part(sums, FALLING) * LIFT)) * (1 / LIFT))


@kernel
def _roots_worth(below: Any, above: Any, least_count: float) -> float:
    return (
        -math.inf if part(min(below, above), COUNT) < least_count else root_worth(below) + root_worth(above)
    )


@kernel
def walk_roots(
    keys: Ints, count: int, terms: Floats, after: Floats, missing: Any, least_count: float, enough: float
) -> tuple[float, int, int, Any]:
    """Real AdaBoost's criterion, along all of a node's known rows. `after` is scratch."""
    best, below, above = -math.inf, missing * 0.0, missing * 0.0
    for at in range(count - 1, -1, -1):
        put(after, at, above)
        above = above + get(terms, get(keys, at, 0) & ROW, missing)
    for at in range(count):
        below = below + get(terms, get(keys, at, 0) & ROW, missing)
        if _ends_value(keys, at, count):
            above = get(after, at, missing)
            worth, side = _roots_worth(below, above + missing, least_count), ABOVE
            if part(missing, COUNT) > 0:
                other = _roots_worth(below + missing, above, least_count)
                if other >= min(worth, enough):
                    worth, side = other, BELOW
            if worth >= enough:
                return worth, at, side, below
            best = max(best, worth)
    return best, 0, 0, below
