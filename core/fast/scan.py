"""Find, in fixed point, the features that could hold the best stump.

A stump's edge is E = Σ D·y·h, so its error is (1 − E)/2. The scan rounds each D·y to a whole number of
units of 2⁻³⁰ and then adds exactly, so with n drawn rows every E is off by at most n/2 units, and the
difference of two by at most n. The float search may pick a stump whose E is up to 4τ below the best (τ for a
tie and τ for the vote on missing values, doubled from error to edge), which is under one unit; its own
rounding, below n·2⁻⁴⁹, is under n/2¹⁶ + 1 units. So a feature whose best edge here is more than `slack`
below the best of all cannot be chosen, nor hold the least error.

The scan also tries cuts with no drawn row on one side. They vote as a constant stump does, which is a
candidate anyway, so they never raise the best edge. Edges stay below 2³⁰ + n/2, within int32.
"""

from typing import Any

import numpy as np
from numba import extending

from core.fast.arrays import ROW, Batch, Layout
from core.fast.jit import OPTIONS, kernel
from core.fast.vectors import load, spread, store, transpose, truncated, where
from core.numeric import LANES, Bools, Floats, Ints

_UNITS = float(2**30)


@kernel
def slack(drawn: int) -> int:
    return drawn + (drawn >> 16) + 2


@kernel
def scan(layout: Layout, batch: Batch, cancelled: Bools) -> None:
    """Fill `batch.edges`."""
    table, lanes, rows = batch.table, len(batch.weights), len(layout.y)
    lead = spread(np.int32(0))
    if lanes == 1:
        for start in range(0, rows, LANES):
            store(table, start, _fixed(batch.weights, start))
        total = 0
        for row in range(rows):
            total += table[row, 0]
        for feature in range(len(layout.entries)):
            if cancelled[0]:
                return
            batch.edges[feature, 0] = _best_edge(layout, feature, table, total, 0)
        return
    for start in range(0, rows, LANES):
        for lane in range(lanes):
            store(table, (start + lane) * LANES, _fixed(batch.weights, lane * rows + start))
        transpose(table, start * LANES)
        for row in range(start, start + LANES):
            lead = lead + load(table, row * LANES)
    for feature in range(len(layout.entries)):
        if cancelled[0]:
            return
        store(batch.edges, feature * LANES, _best_edge(layout, feature, table, lead, spread(np.int32(0))))


@kernel
def _fixed(weights: Floats, start: int) -> Any:
    units = load(weights, start) * _UNITS
    return truncated(units + where(units < 0.0, -0.5, 0.5))


@kernel
def _best_edge(layout: Layout, feature: int, table: Ints, lead: Any, zero: Any) -> Any:
    """For one replicate or a vector of them. The most common value is skipped: its sum is what is left."""
    entries, marks = layout.entries[feature], layout.marks[feature]
    _, low, high = _walk(entries[: marks.common_start], table, zero)
    upper, upper_low, upper_high = _walk(entries[marks.common_end : marks.known], table, zero)
    missing, _, _ = _walk(entries[marks.known : len(layout.X)], table, zero)
    known = lead - missing
    low, high = min(low, known - upper + upper_low), max(high, known - upper + upper_high)
    return max(known - low - low, high + high - known) + max(missing, zero - missing)


@kernel
def _walk(entries: Ints, table: Ints, zero: Any) -> tuple[Any, Any, Any]:
    """The sum of these rows, and the least and greatest running sum at the start or at a split."""
    running = low = high = zero
    for position in range(len(entries)):
        entry = entries[position]
        running = running + _weights_of(table, entry & ROW, zero)
        # Between equal values this is 0, which changes nothing. A branch would be mispredicted.
        at_split = running & (entry >> 31)
        low, high = min(low, at_split), max(high, at_split)
    return running, low, high


def _weights_of(table: Ints, row: int, zero: Any) -> Any:
    """A row's weight, as one number or one per lane, whichever `zero` is."""


@extending.overload(_weights_of, jit_options=OPTIONS, strict=False)
def _choose_weights_of(table: Any, row: Any, zero: Any) -> Any:
    if hasattr(zero, "dtype"):
        return lambda table, row, zero: load(table, row * LANES)
    return lambda table, row, zero: table.flat[row]
