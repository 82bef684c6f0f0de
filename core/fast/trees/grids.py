"""Round a node's rows to a grid, as `core.learners.objectives.Squares.for_node` does."""

import math
from typing import Any

from core.base import grid
from core.base.grid import COARSEST
from core.fast.jit import inlined, kernel
from core.fast.trees.arrays import FALLING, HESSIAN, RISING, Settings, Work
from core.fast.vectors import get, magnitude, part, put, quad

_terms = kernel(grid.terms)


@kernel
def _grid_for(bound: float) -> float:
    return math.ldexp(3.0, math.frexp(bound)[1])


@kernel
def too_coarse(node: Any, total: Any) -> bool:
    return bool(part(total, RISING) - part(total, FALLING) < node.grid_mass * COARSEST)


@inlined
def _extent(work: Work, node: Any, curved: bool) -> tuple[float, float, float]:
    """A node's largest |r| and h, and its count."""
    largest = other = count = quad(0.0, 0.0, 0.0, 0.0)
    for at in range(node.start, node.end):
        row = get(work.rows, at, 0)
        values = quad(
            get(work.r, row, 0), get(work.h, row, 0) if curved else 1.0, get(work.counts, row, 0), 0.0
        )
        largest, other, count = other, max(largest, magnitude(values)), count + values
    largest = max(largest, other)
    return part(largest, 0), part(largest, 1), part(count, 2)


@kernel
def lay_grid(work: Work, settings: Settings, node: Any, is_root: bool) -> Any:
    """Round the node's rows to a grid made for it. Return their sums."""
    state, curved, l2 = work.state[0], settings.curved, settings.l2
    largest, largest_h, count = _extent(work, node, curved)
    if is_root:
        state.lightest = math.inf
        state.scale = (
            1.0 if settings.classes or settings.roots else math.ldexp(1.0, min(-math.frexp(largest)[1], 1000))
        )
    scale, for_r = state.scale, _grid_for(largest * state.scale * count)
    grids, total, squares = (
        quad(for_r, for_r, _grid_for(largest_h * count), 0.0),
        quad(0.0, 0.0, 0.0, 0.0),
        0.0,
    )
    if settings.roots:
        grids = grids * 0.0
    floors, ceilings = quad(0.0, -math.inf, 0.0, 0.0), quad(math.inf, 0.0, math.inf, math.inf)
    least = ceilings
    for at in range(node.start, node.end):
        row = get(work.rows, at, 0)
        r, times = get(work.r, row, 0) * scale, get(work.counts, row, 0)
        h = get(work.h, row, 0) if curved else 1.0
        term = min(max(_terms(quad(r, r, h, 1.0), times, grids), floors), ceilings)
        square = times * r * r / (h + l2) if curved or l2 else times * r * r
        put(work.terms, row, term)
        put(work.squares, row, square)
        total, least, squares = total + term, min(least, term), squares + square
    state.lightest = min(state.lightest, part(least, HESSIAN))
    node.squares, node.grid_mass = squares, part(total, RISING) - part(total, FALLING)
    if settings.roots:  # its children's sums cannot be had by subtraction, so they are added anew
        node.squares, node.grid_mass = node.grid_mass, math.inf
    return total


@inlined
def newton_step(work: Work, leaf: Any, curved: bool, l2: float) -> Any:
    """G/(H + λ), on the leaf's own grid."""
    largest, largest_h, count = _extent(work, leaf, curved)
    grids, sums = (
        quad(_grid_for(largest * count), _grid_for(largest_h * count), 0.0, 0.0),
        quad(0.0, 0.0, 0.0, 0.0),
    )
    for at in range(leaf.start, leaf.end):
        row = get(work.rows, at, 0)
        values = quad(get(work.r, row, 0), get(work.h, row, 0) if curved else 1.0, 0.0, 0.0)
        sums = sums + _terms(values, get(work.counts, row, 0), grids)
    return part(sums, 0) / (part(sums, 1) + l2) if part(sums, 1) + l2 > 0 else 0.0
