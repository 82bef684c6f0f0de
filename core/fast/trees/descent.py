"""Whole rounds of gradient and Newton boosting, with the arithmetic of `core.model.gradient_losses`.

On a small table a tree takes less time than a few calls of numpy.
"""

from typing import Any

from core.base import portable
from core.base.numeric import LANES, TAU, Bools, Ints
from core.base.portable import LARGEST_EXPONENT
from core.fast.arrays import Records
from core.fast.jit import kernel
from core.fast.trees.arrays import LOG, NOWHERE, OWN, SQUARED, TESTED, Binned, Descent, Settings, Work
from core.fast.trees.grids import newton_step
from core.fast.trees.growth import grow, send_down
from core.fast.vectors import (
    get,
    lane_sum,
    load,
    magnitude,
    power_of_two,
    put,
    spread,
    store,
    where,
)
from core.model.target import LARGEST_ERROR
from core.model.tree import ABOVE, BELOW, LEAF

_exp_parts, _log1p = kernel(portable.exp_parts), kernel(portable.log1p)


def descend(
    data: Binned,
    work: Work,
    settings: Settings,
    run: Descent,
    nodes: Records,
    rounds: Records,
    cancelled: Bools,
) -> int:
    """Fill `rounds`, and `nodes` with tree after tree, until either is full. Return how many rounds that was.

    With no room for rounds, only grow a tree on `work.r`, and return its size. An entry of its own for that
    would compile the grower twice.
    """
    used, own = 0, len(data.X)
    if len(rounds):
        _differentiate(work, run, rounds[0])
    for t in range(max(len(rounds), 1)):
        tree = nodes[used:]
        if len(tree) < len(work.growing):
            return t
        for row in range(own if len(run.draws) else 0):
            work.counts[row] = run.draws[t, row]
        size = grow(data, work, settings, tree, cancelled)
        if not len(rounds):
            return size
        if cancelled[0]:
            return t
        if run.least_gain:
            size = _prune(tree, size, run.least_gain, work.growing, work.waiting, work.node_of[:own])
        for number in range(size):
            if tree[number].feature == LEAF:
                step = newton_step(work, work.growing[number], run.loss != SQUARED, settings.l2)
                tree[number].value = run.learning_rate * step
        for row in range(own, own + len(run.test_X)):
            work.node_of[row] = NOWHERE
        send_down(run.test_X, tree, work.node_of[own:], work.rows_above)
        for row in range(own + len(run.test_X)):
            put(run.sums, row, get(run.sums, row, 0) + tree[get(work.node_of, row, 0)].value)
        _differentiate(work, run, rounds[t])
        used += size
        rounds[t].end = used
    return len(rounds)


@kernel
def _prune(tree: Records, size: int, least_gain: float, growing: Records, heirs: Ints, node_of: Ints) -> int:
    """`core.learners.pruning.pruned`, in place. Return the new size."""
    for number in range(size - 1, -1, -1):
        node = tree[number]
        if node.feature != LEAF and node.gain < least_gain:
            below, above = tree[node.children[BELOW]], tree[node.children[ABOVE]]
            if below.feature == LEAF and above.feature == LEAF:
                node.feature, node.threshold, node.gain = LEAF, 0.0, 0.0
    heirs[0], kept = NOWHERE, 0
    for number in range(size):
        node = tree[number]
        if heirs[number] == NOWHERE:  # it stays
            heirs[number], tree[kept], growing[kept] = kept, node, growing[number]
            kept += 1
        if node.children[BELOW] != LEAF:
            heir = heirs[number] if node.feature == LEAF else NOWHERE
            heirs[node.children[BELOW]] = heirs[node.children[ABOVE]] = heir
    for number in range(kept):
        node = tree[number]
        for side in range(3):
            node.children[side] = LEAF if node.feature == LEAF else heirs[node.children[side]]
    for row in range(len(node_of)):
        node_of[row] = heirs[node_of[row]]
    return kept


@kernel
def _exp(x: Any) -> Any:
    series, k = _exp_parts(min(max(x, -LARGEST_EXPONENT), LARGEST_EXPONENT))
    return series * power_of_two(k)


@kernel
def _differentiate(work: Work, run: Descent, sums: Any) -> None:
    """Set r and h from the scores, and sum the errors and the losses."""
    train = test = all_rows = train_loss = test_loss = zero = spread(0.0)
    for start in range(0, len(run.y), LANES):
        y, score = load(run.y, start), load(run.sums, start) + run.start
        error = where(where(score > TAU, y, zero - y) < 0.0, 1.0, 0.0)
        if run.loss == SQUARED:
            r = y - score
            error = min(r * r, LARGEST_ERROR * LARGEST_ERROR)
            loss = error * 0.5
        elif run.loss == LOG:
            small = _exp(zero - magnitude(score))
            likelier, other = spread(1.0) / (small + 1.0), small / (small + 1.0)
            r, loss = y * where(y * score > 0.0, other, likelier), _log1p(small) - min(y * score, 0.0)
            store(work.h, start, likelier * other)
        else:
            loss = _exp(zero - y * score)
            r = y * loss
            store(work.h, start, loss)
        store(work.r, start, r)
        counts, roles = load(run.counts, start), load(run.roles, start)
        train, train_loss = train + counts * error, train_loss + counts * loss
        tested = (roles & TESTED) > 0
        test, test_loss = test + where(tested, error, 0.0), test_loss + where(tested, loss, 0.0)
        all_rows = all_rows + where((roles & OWN) > 0, error, 0.0)
    sums.train, sums.test, sums.all_rows = lane_sum(train), lane_sum(test), lane_sum(all_rows)
    sums.train_loss, sums.test_loss = lane_sum(train_loss), lane_sum(test_loss)
