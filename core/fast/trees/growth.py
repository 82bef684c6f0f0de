"""`core.learners.grower.grow`, compiled: the same nodes, in the same order."""

import math
from typing import Any

import numpy as np

from core.base.numeric import TAU, Bools, Floats
from core.fast.arrays import Records
from core.fast.jit import inlined, kernel, variable
from core.fast.trees.arrays import COUNT, NOWHERE, ROW, Binned, Settings, Work
from core.fast.trees.grids import lay_grid, too_coarse
from core.fast.trees.histograms import add_up, best_by_bins, subtract
from core.fast.trees.sorting import best_by_sorting
from core.fast.trees.walks import root_worth, side_worth
from core.fast.vectors import get, part, put, quad
from core.model.tree import ABOVE, BELOW, LEAF, MISSING


@kernel
def grow(data: Binned, work: Work, settings: Settings, nodes: Records, cancelled: Bools) -> int:
    """Fill `nodes` and `work.node_of`, for the problem's rows. Return the number of nodes."""
    state, growing, waiting, like = work.state[0], work.growing, work.waiting, quad(0.0, 0.0, 0.0, 0.0)
    state.waiting, state.vacant, drawn = 0, len(work.vacant), 0
    for index in range(len(work.vacant)):
        work.vacant[index] = index
    for feature in range(len(work.shuffled)):
        work.shuffled[feature] = feature
    for row in range(len(data.X)):
        put(work.rows, drawn, row)
        put(work.node_of, row, 0 if get(work.counts, row, 0) > 0 else NOWHERE)
        drawn += get(work.counts, row, 0) > 0
    root = growing[0]
    root.start, root.end, root.depth, root.histogram, root.grid_mass = 0, drawn, 0, NOWHERE, math.inf
    put(work.sums, 0, like)

    size, searched, margin = variable(1), variable(0), 0.0
    while not cancelled[0]:
        for number in range(searched, size):
            _search(data, work, settings, number, (size + 1) // 2 == settings.leaves, cancelled)
            leaf = nodes[number]
            leaf.feature = leaf.children[BELOW] = leaf.children[ABOVE] = leaf.children[MISSING] = LEAF
            leaf.threshold, leaf.value, leaf.gain = 0.0, 0.0, 0.0
            leaf.rows = part(get(work.sums, 2 * number, like), COUNT)
        if size == 1:
            margin = TAU * root.squares
        if not state.waiting or (size + 1) // 2 == settings.leaves or cancelled[0]:
            break
        state.waiting -= 1
        place = state.waiting if settings.leaves == NOWHERE else _best_place(work, margin)
        number = waiting[place]
        for later in range(place, state.waiting):
            waiting[later] = waiting[later + 1]
        _split(data, work, nodes[number], number, size)
        if (size + 3) // 2 != settings.leaves and growing[size].depth != settings.depth:
            _hand_down(data, work, settings, growing[number], size, cancelled)
        _release(work, growing[number])
        searched, size = size, size + 2
        state.budget -= (growing[number].end - growing[number].start) * settings.features
        if state.budget < 0:
            cancelled[0] = True
    if drawn < len(data.X) and not cancelled[0]:
        send_down(data.X, nodes, work.node_of, work.rows_above)
    return int(size)


@kernel
def send_down(X: Floats, nodes: Records, node_of: Any, moving: Any) -> None:
    """Find the leaf of each row that is NOWHERE. All step together, so that none waits for the memory."""
    count = 0
    for row in range(len(X)):
        put(moving, count, row)
        count += get(node_of, row, 0) == NOWHERE
        put(node_of, row, max(get(node_of, row, 0), 0))
    while count and nodes[0].feature != LEAF:
        left, count = count, 0
        for at in range(left):
            row = get(moving, at, 0)
            node = nodes[np.uint32(node_of[row])]
            value = X[row, np.uint32(node.feature)]
            number = np.uint32(node.children[np.uint32((value > node.threshold) + 2 * math.isnan(value))])
            node_of[row] = number
            put(moving, count, row)
            count += nodes[number].feature != LEAF


@inlined
def _best_place(work: Work, margin: float) -> int:
    most, place = -math.inf, 0
    for each in range(work.state[0].waiting + 1):
        most = max(most, work.growing[work.waiting[each]].gain)
    while work.growing[work.waiting[place]].gain < most - margin:
        place += 1
    return place


@inlined
def _search(data: Binned, work: Work, settings: Settings, number: int, full: bool, cancelled: Bools) -> None:
    """If the node can be split, record how and add it to those waiting."""
    node, state = work.growing[number], work.state[0]
    total = get(work.sums, 2 * number, quad(0.0, 0.0, 0.0, 0.0))
    closed = full or node.depth == settings.depth
    if (number == 0 or not closed) and too_coarse(node, total):
        _release(work, node)
        total = lay_grid(work, settings, node, number == 0)
        put(work.sums, 2 * number, total)
    if closed or part(total, COUNT) < 2 * settings.least_count or _is_pure(work, settings, node):
        _release(work, node)
        return

    own = 0.0
    if settings.classes:
        sums = work.class_sums[0]
        for code in range(settings.classes):
            sums[code] = 0
        for at in range(node.start, node.end):
            sums[int(work.r[work.rows[at]])] += work.counts[work.rows[at]]
        for code in range(settings.classes):
            own += sums[code] * sums[code]
        own /= part(total, COUNT)
        node.squares = part(total, COUNT)
    else:
        own = root_worth(total) if settings.roots else side_worth(total, settings.l2)
    margin = TAU * node.squares
    if _wants_bins(data, settings, node):
        if node.histogram == NOWHERE:
            _add_up(data, work, node, total, cancelled)
        found = best_by_bins(data, work, settings, number, total, margin, cancelled)
    else:
        _release(work, node)
        found = best_by_sorting(data, work, settings, number, total, margin, cancelled)

    worth, node.feature, low, high, node.missing, below, missing = found
    node.gain = worth - own
    splits = worth > -math.inf and (node.gain > margin or not settings.needs_gain)
    if splits:
        node.cut, node.threshold = low >> 32, _threshold(data, node.feature, low, high)
        if part(missing, COUNT) == 0:
            node.missing = ABOVE if 2 * part(below, COUNT) < part(total, COUNT) else BELOW
        put(work.sums, 2 * number + 1, below + missing if node.missing == BELOW else below)
        work.waiting[state.waiting] = number
        state.waiting += 1
    if not splits or not state.vacant:  # the next split needs one
        _release(work, node)


@inlined
def _wants_bins(data: Binned, settings: Settings, node: Any) -> bool:
    features = len(data.features)
    large = (node.end - node.start) * features > len(data.bins)
    return bool(large and settings.features == features and not settings.classes and not settings.roots)


@inlined
def _is_pure(work: Work, settings: Settings, node: Any) -> bool:
    lowest, highest = math.inf, -math.inf
    for at in range(node.start, node.end):
        row = work.rows[at]
        step = work.r[row] / work.h[row] if settings.curved else work.r[row]
        step = math.copysign(1.0, step) if settings.roots else step
        lowest, highest = min(lowest, step), max(highest, step)
        # Further rows widen the range by as much as they add to the largest size, so this is final.
        if highest - lowest > TAU * max(highest, -lowest):
            return False
    return True


@inlined
def _split(data: Binned, work: Work, split: Any, number: int, first: int) -> None:
    """Make the children `first` and `first + 1`."""
    node, rows, spare, like = work.growing[number], work.rows, work.rows_above, quad(0.0, 0.0, 0.0, 0.0)
    ranks, lowest, node_of = data.ranks[node.feature], node.cut + 1, work.node_of
    # The ranks above are the `span` from the lowest. Those before it wrap around to large distances.
    span = data.features[node.feature].distinct - lowest + (node.missing == ABOVE)
    above = 0
    for at in range(node.start, node.end):
        row = get(rows, at, 0)
        rises = bool(np.uint64(get(ranks, row, 0) - lowest) < np.uint64(span))
        put(rows, at - above, row)
        put(spare, above, row)
        put(node_of, row, first + rises)
        above += rises
    middle = node.end - above
    for at in range(above):
        put(rows, middle + at, get(spare, at, 0))

    split.feature, split.threshold = node.feature, node.threshold
    split.children[BELOW], split.children[ABOVE], split.children[MISSING] = (
        first,
        first + 1,
        first + node.missing,
    )
    split.gain = max(node.gain, 0.0) / work.state[0].scale / work.state[0].scale
    below = get(work.sums, 2 * number + 1, like)
    put(work.sums, 2 * first, below)
    put(work.sums, 2 * first + 2, get(work.sums, 2 * number, like) - below)
    for side in range(2):
        child = work.growing[first + side]
        child.start, child.end = (middle, node.end) if side else (node.start, middle)
        child.depth, child.histogram, child.grid_mass = node.depth + 1, NOWHERE, node.grid_mass


@inlined
def _threshold(data: Binned, feature: int, low_key: int, high_key: int) -> Any:
    if high_key == NOWHERE:
        return math.inf
    low, high = _value(data, feature, low_key & ROW), _value(data, feature, high_key & ROW)
    return low / 2 + high / 2 if low / 2 + high / 2 < high else low


@inlined
def _value(data: Binned, feature: int, row: int) -> Any:
    if row == len(data.X):
        return data.X[data.order[feature, data.bins[data.features[feature].common].start], feature]
    return data.X[row, feature]


@inlined
def _hand_down(
    data: Binned, work: Work, settings: Settings, parent: Any, first: int, cancelled: Bools
) -> None:
    """Add up the smaller child. The larger one's sums are what that leaves of its parent's."""
    growing, like = work.growing, quad(0.0, 0.0, 0.0, 0.0)
    side = int(growing[first].end - parent.start > parent.end - growing[first].end)
    smaller, larger = growing[first + side], growing[first + 1 - side]
    smaller.squares = _squares(work, smaller)
    larger.squares = parent.squares - smaller.squares
    if larger.squares < parent.squares / 16:
        larger.squares = _squares(work, larger)
    if parent.histogram != NOWHERE and _wants_bins(data, settings, larger):
        _add_up(data, work, smaller, get(work.sums, 2 * (first + side), like), cancelled)
        larger.histogram, parent.histogram = parent.histogram, NOWHERE
        subtract(work.histograms[larger.histogram], work.histograms[smaller.histogram])


@inlined
def _squares(work: Work, node: Any) -> float:
    total = other = 0.0
    for at in range(node.start, node.end):
        total, other = other, total + work.squares[get(work.rows, at, 0)]
    return total + other


@inlined
def _add_up(data: Binned, work: Work, node: Any, total: Any, cancelled: Bools) -> None:
    work.state[0].vacant -= 1
    node.histogram = work.vacant[work.state[0].vacant]
    add_up(data, work, node, total, cancelled)


@inlined
def _release(work: Work, node: Any) -> None:
    if node.histogram != NOWHERE:
        work.vacant[work.state[0].vacant], node.histogram = node.histogram, NOWHERE
        work.state[0].vacant += 1
