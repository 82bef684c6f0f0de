"""`split_costs.best_split`, compiled. On a shortlist of features it repeats that arithmetic exactly."""

import numpy as np

from core.base.numeric import TAU, Bools, Floats, Ints
from core.fast.arrays import ROW, SortedData, SplitSearch
from core.fast.bins import AHEAD
from core.fast.costs import class_cost, heaviest, pair_cost, takes_pairs
from core.fast.jit import inlined, kernel
from core.fast.shortlist import estimate
from core.fast.twins import HAMMING
from core.fast.vectors import prefetch


def search_on(
    criterion: int, layout: SortedData, drawn: Bools, columns: Floats, search: SplitSearch, quota: int
) -> bool:
    """Go on for about `quota` features, so that the caller can be cancelled. Return whether that was all."""
    state, least = search.state[0], search.least
    quota -= estimate(criterion, layout, columns, search, quota)
    if state.estimated < len(least):
        return False
    while state.settled < len(least):
        feature = state.settled
        if least[feature] > state.best + state.slack:
            least[feature] = search.constant[feature] = np.inf
        elif quota:
            _scan(criterion, layout, feature, drawn, columns, search)
            quota -= 1
        else:
            return False
        state.settled += 1

    limit = min(_least(least, len(least)), _least(search.constant, len(least))) + TAU
    feature = _first_within(least, limit)
    splits = least[feature] <= limit < np.inf
    if not splits:
        feature = _first_within(search.constant, limit)
    if feature != state.feature:
        _scan(criterion, layout, feature, drawn, columns, search)
        quota -= 1
    if quota <= 0:
        return False
    _record(layout, columns, search, _first_within(search.costs, limit) if splits else -1)
    return True


@kernel
def _record(layout: SortedData, columns: Floats, search: SplitSearch, at: int) -> None:
    """The split after this position of the feature scanned last, or its constant stump for −1."""
    state, order = search.state[0], search.order
    state.threshold = -np.inf
    if at >= 0:
        below, above = layout.X[order[at], state.feature], layout.X[order[at + 1], state.feature]
        middle = below / 2 + above / 2
        state.threshold = middle if middle < above else below
    for position in range(len(order)):
        _ask_for(columns, order, position + AHEAD)
        side, row = np.uint32(int(position > at) + int(position >= state.known)), np.uint32(order[position])
        for k in range(columns.shape[1]):
            search.sides[side, k] += columns[row, k]


@kernel
def _scan(
    criterion: int, layout: SortedData, feature: int, drawn: Bools, columns: Floats, search: SplitSearch
) -> None:
    """Fill in the cost of a split after each known position, their least, and the constant stump's cost."""
    known, constant = _sort(layout, feature, drawn, search), np.inf
    given = criterion, search.order, search.no_split, known, columns, search.costs, search.scratch
    if known:
        constant = _scan_pairs(*given) if takes_pairs(criterion) else _scan_classes(*given)
    search.least[feature], search.constant[feature] = _least(search.costs, known), constant
    search.state[0].feature, search.state[0].known = feature, known


@kernel
def _sort(layout: SortedData, feature: int, drawn: Bools, search: SplitSearch) -> int:
    """Fill in one line of `Sample.sorted`, and return how many of its positions hold a value."""
    entries, order, no_split = layout.entries[feature], search.order, search.no_split
    count, known, larger = 0, 0, False
    for position in range(len(drawn)):
        row, has_value = entries[position] & ROW, position < layout.marks[feature].known
        if drawn[row]:
            if count:
                no_split[count - 1] = not (larger and has_value)
            order[count], no_split[count] = row, True
            count, known, larger = count + 1, known + has_value, False
        larger |= entries[position] < 0
    return known


@inlined
def _ask_for(columns: Floats, order: Ints, position: int) -> None:
    if 0 <= position < len(order):
        prefetch(columns, order[position] * columns.shape[1], 0)
        prefetch(columns, (order[position] + 1) * columns.shape[1] - 1, 0)


@kernel
def _least(costs: Floats, count: int) -> float:
    least = np.inf
    for at in range(count):
        least = min(least, costs[at])
    return least


@kernel
def _first_within(costs: Floats, limit: float) -> int:
    for at in range(len(costs)):
        if costs[at] <= limit:
            return at
    return 0


@kernel
def _scan_pairs(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, scratch: Floats
) -> float:
    first = second = 0.0
    for row in order[known:]:
        first += columns[row, 0]
        second += columns[row, 1]
    missing = pair_cost(criterion, first, second)
    below_first, below_second, above_first, above_second = scratch[0], scratch[1], scratch[2], scratch[3]
    first = second = last_first = last_second = 0.0
    for step in range(known):
        up, down = np.uint64(step), np.uint64(known - 1 - step)  # unsigned, so no test for a negative index
        _ask_for(columns, order, step + AHEAD)
        _ask_for(columns, order, known - step - AHEAD)
        low, high = np.uint32(order[up]), np.uint32(order[down])
        first += columns[low, 0]
        second += columns[low, 1]
        below_first[up], below_second[up] = first, second
        above_first[down], above_second[down] = last_first, last_second
        last_first += columns[high, 0]
        last_second += columns[high, 1]
    # A loop of its own, which compiles to vector instructions.
    for at in range(known):
        below = pair_cost(criterion, below_first[at], below_second[at])
        above = pair_cost(criterion, above_first[at], above_second[at])
        costs[at] = np.inf if no_split[at] else below + above + missing
    return pair_cost(criterion, first, second) + missing


@kernel
def _scan_classes(
    criterion: int, order: Ints, no_split: Bools, known: int, columns: Floats, costs: Floats, sums: Floats
) -> float:
    """`sums` has a line for the side above each position, then one for the missing rows and one for below."""
    classes, lacking, below = columns.shape[1], known, known + 1
    for k in range(classes):
        sums[known - 1, k] = sums[lacking, k] = sums[below, k] = 0
    for row in order[known:]:
        for k in range(classes):
            sums[lacking, k] += columns[row, k]
    for at in range(known - 1, 0, -1):
        _ask_for(columns, order, at - AHEAD)
        for k in range(classes):
            sums[at - 1, k] = sums[at, k] + columns[order[at], k]
    missing = class_cost(criterion, sums, lacking)
    for at in range(known):
        _ask_for(columns, order, at + AHEAD)
        for k in range(classes):
            sums[below, k] += columns[order[at], k]
        costs[at] = np.inf
        if no_split[at]:
            continue
        if criterion == HAMMING:
            for k in range(classes):
                sums[at, k] -= sums[below, k]
            costs[at] = class_cost(criterion, sums, at) + missing
        else:
            low, high = class_cost(criterion, sums, below), class_cost(criterion, sums, at)
            if heaviest(sums, below, -low) != heaviest(sums, at, -high):
                costs[at] = low + high + missing
    return class_cost(criterion, sums, below) + missing
