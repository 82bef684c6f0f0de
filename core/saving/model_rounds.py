"""A model file's rounds. A forest has millions of nodes, so each of a tree's lists is checked as an array."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.learners.logistic import Linear
from core.model.round import Round
from core.model.scaling import Scaling
from core.model.target import Target
from core.model.tree import LEAF, Tree, TreePerClass
from core.saving.codec import from_data

_INFINITE = {"inf": math.inf, "-inf": -math.inf}  # strict JSON has no such numbers
_SIDES = ("below", "above", "missing")
_LARGEST_COEFFICIENT = 1e100


@dataclass(frozen=True)
class _Tree:
    feature: Any
    threshold: Any
    below: Any
    above: Any
    missing: Any
    value: Any
    rows: Any


@dataclass(frozen=True)
class _Linear:
    size: Any
    centre: Any
    spread: Any
    coefficients: Any
    intercepts: Any
    classes: Any


@dataclass(frozen=True)
class _Round:
    scale: float
    trees: tuple[_Tree, ...] = ()
    linear: _Linear | None = None


def round_data(round: Round) -> dict[str, Any]:
    linear = round.hypothesis
    if not isinstance(linear, Linear):
        return {"scale": float(round.scale), "trees": list(map(_tree_data, round.trees))}
    scaling = linear.scaling
    arrays = scaling.size, scaling.centre, scaling.spread, linear.coefficients, linear.intercepts
    codes = linear.labels > 0 if linear.n_classes == 2 else linear.labels
    data = _Linear(*(each.tolist() for each in (*arrays, codes.astype(int))))
    return {"scale": float(round.scale), "linear": vars(data)}


def _tree_data(tree: Tree) -> dict[str, Any]:
    inner = tree.feature != LEAF
    thresholds = _listed(np.where(inner, tree.threshold, 0))
    below, above, missing = np.where(inner, tree.children.T, LEAF).tolist()
    return vars(
        _Tree(
            tree.feature.tolist(),
            [str(each) if math.isinf(each) else each for each in thresholds],
            below,
            above,
            missing,
            _listed(np.where(inner, 0, tree.value.T).T),
            None if tree.rows is None else _listed(tree.rows),
        )
    )


def _listed(values: Floats) -> list[Any]:
    """With 3 for 3.0, which makes a forest a fifth smaller."""
    cells, whole = values.astype(object), (values == np.trunc(values)) & (np.abs(values) < 1e15)
    cells[whole] = values[whole].astype(np.int64).astype(object)
    return list(cells.tolist())


def read_round(data: object, where: str, target: Target, features: int) -> Round:
    round, shape = from_data(_Round, data, where=where), target.score_shape
    if round.linear and not round.trees and target.n_classes:
        return Round(_linear(round.linear, f"{where}.linear", target, features), scale=round.scale)
    if round.linear or len(round.trees) not in (1, *shape):
        raise InputError(f"{where} must have one tree, a tree for each class, or a linear classifier.")
    trees = tuple(
        _tree(each, f"{where}.trees[{at}]", shape if len(round.trees) == 1 else (), features)
        for at, each in enumerate(round.trees)
    )
    return Round(trees[0] if len(trees) == 1 else TreePerClass(trees), scale=round.scale)


def _tree(data: _Tree, where: str, shape: tuple[int, ...], features: int) -> Tree:
    nodes = _length(data.feature, f"{where}.feature")
    feature = _places(data.feature, f"{where}.feature", nodes, LEAF, features)
    children = np.column_stack(
        [_places(getattr(data, side), f"{where}.{side}", nodes, LEAF, nodes) for side in _SIDES]
    )
    inner = np.flatnonzero(feature != LEAF)
    below, above, missing = children[inner].T
    reached = np.concatenate([below, above, missing[(missing != below) & (missing != above)]])
    if not np.array_equal(np.sort(reached), np.arange(1, nodes)) or (inner >= children[inner].T).any():
        raise InputError(f"{where} is no tree: each node but the first must have one parent, before it.")
    rows = None if data.rows is None else _numbers(data.rows, f"{where}.rows", (nodes,))
    if rows is not None and not (
        rows[0] > 0 and (rows >= 0).all() and (rows[inner] >= rows[children[inner]].T / (1 + 1e-6)).all()
    ):
        raise InputError(f"{where}.rows must be counts, none of them above its parent's.")
    value = _numbers(data.value, f"{where}.value", (nodes, *shape))
    return Tree(feature, _thresholds(data.threshold, f"{where}.threshold", nodes), children, value, rows)


def _thresholds(data: Any, where: str, nodes: int) -> Floats:
    _length(data, where)
    infinite = {
        at: _INFINITE[each] for at, each in enumerate(data) if type(each) is str and each in _INFINITE
    }
    thresholds = _numbers([0 if at in infinite else each for at, each in enumerate(data)], where, (nodes,))
    thresholds[list(infinite)] = list(infinite.values())
    return thresholds


def _linear(data: _Linear, where: str, target: Target, features: int) -> Linear:
    count = _length(data.classes, f"{where}.classes")
    codes = _places(data.classes, f"{where}.classes", count, 0, target.n_classes)
    size, centre, spread = (
        _numbers(getattr(data, name), f"{where}.{name}", (features,)) for name in ("size", "centre", "spread")
    )
    coefficients = _numbers(data.coefficients, f"{where}.coefficients", (features, count))
    intercepts = _numbers(data.intercepts, f"{where}.intercepts", (count,))
    if min(size.min(), spread.min()) <= 0 or np.abs(coefficients).max() > _LARGEST_COEFFICIENT:
        raise InputError(f"{where} has a size, a spread or a coefficient that no fit gives.")
    scaling = Scaling(size, centre, spread)
    return Linear(scaling, coefficients, intercepts, target.labels(codes), target.n_classes)


def _length(data: object, where: str) -> int:
    if not isinstance(data, list) or not data:
        raise InputError(f"{where} must be a list of one or more numbers.")
    return len(data)


def _numbers(data: Any, where: str, shape: tuple[int, ...]) -> Floats:
    lines = data if len(shape) > 1 and isinstance(data, list) else [data]
    try:
        if all(isinstance(line, list) and set(map(type, line)) <= {int, float} for line in lines):
            numbers = np.array(data, np.float64)
            if numbers.shape == shape and np.isfinite(numbers).all():
                return numbers
    except (ValueError, OverflowError):
        pass
    raise InputError(f"{where} must be a list of {' lists of '.join(map(str, shape))} finite numbers.")


def _places(data: object, where: str, count: int, least: int, end: int) -> Ints:
    numbers = _numbers(data, where, (count,))
    if numbers.min() < least or numbers.max() >= end or (numbers != np.trunc(numbers)).any():
        raise InputError(f"{where} must hold whole numbers from {least} to {end - 1:,}.")
    return numbers.astype(np.intp)
