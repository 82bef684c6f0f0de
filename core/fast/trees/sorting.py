"""A node's best split, by sorting its rows: for small nodes, drawn features and Gini."""

import math
from typing import Any

from core.base import portable
from core.base.numeric import Bools, Ints
from core.fast.jit import inlined, kernel, variable
from core.fast.trees.arrays import NOWHERE, RADIX_BITS, ROW, Binned, Found, Settings, Work
from core.fast.trees.binning import common_rank
from core.fast.trees.walks import no_split, walk, walk_classes, walk_roots
from core.fast.vectors import get, put

_FEW = 20  # keys, which insertion sorts faster
_draw = kernel(portable.draw)


@inlined
def best_by_sorting(
    data: Binned, work: Work, settings: Settings, number: int, total: Any, margin: float, cancelled: Bools
) -> Found:
    node, state, shuffled, worths = work.growing[number], work.state[0], work.shuffled, work.shortlist_worths
    best, drawn, zero, sums = -math.inf, variable(0), total * 0.0, work.class_sums
    enough, feature, count, missing, in_keys = math.inf, variable(0), variable(0), zero, NOWHERE
    while not cancelled[0]:
        if drawn < settings.features or (drawn < len(shuffled) and best == -math.inf):
            if settings.features < len(shuffled):
                state.seed = _draw(shuffled, drawn, state.seed)
            feature = shuffled[drawn]
        elif best == -math.inf:
            break
        else:  # once more, for the first split that ties with the best
            enough, feature = best - margin, len(shuffled)
            for place in range(drawn):
                if worths[place] >= enough:
                    feature = min(feature, shuffled[place])
        if feature != in_keys:
            count, missing = _line_up(data, work, settings, node, feature, total)
            in_keys = feature
        if settings.classes:
            for code in range(settings.classes):
                sums[2, code] = 0
            worth, at, side, below = walk_classes(
                work.keys,
                count,
                work.terms,
                work.r,
                len(data.X),
                sums,
                missing,
                total,
                settings.least_count,
                enough,
            )
        elif settings.roots:
            worth, at, side, below = walk_roots(
                work.keys, count, work.terms, work.above, missing, settings.least_count, enough
            )
        else:
            worth, at, side, below = walk(
                work.keys, count, work.terms, zero, missing, total, settings, best - margin, enough
            )
        if enough < math.inf:
            high = work.keys[at + 1] if at + 1 < count else NOWHERE
            return Found(worth, feature, work.keys[at], high, side, below, missing)
        worths[drawn], best, drawn = worth, max(best, worth), drawn + 1
    return no_split(zero)


@inlined
def _line_up(
    data: Binned, work: Work, settings: Settings, node: Any, feature: int, total: Any
) -> tuple[int, Any]:
    """Sort the keys of the node's known rows. Return how many, and the sums of the missing rows.

    The row past the problem's last stands for all that have the common value.
    """
    keys, ranks, sums, classes = work.keys, data.ranks[feature], work.class_sums, settings.classes
    common = NOWHERE if settings.roots else common_rank(data, feature)
    count, missing = variable(0), total * 0.0
    for at in range(node.start, node.end):
        row = get(work.rows, at, 0)
        put(keys, count, get(ranks, row, 0) << 32 | row)
        count += get(ranks, row, 0) != common
    if not count:
        return 0, missing
    for code in range(classes):
        sums[1, code], sums[3, code] = 0, sums[0, code]
    if count < node.end - node.start:
        rest = total
        for at in range(count):
            row = get(keys, at, 0) & ROW
            rest = rest - get(work.terms, row, total)
            if classes:
                sums[3, int(get(work.r, row, 0))] -= get(work.counts, row, 0)
        put(work.terms, len(data.X), rest)
        keys[count] = common << 32 | len(data.X)
        count += 1
    _sort(keys, count, work.spare, work.tallies)
    while count and keys[count - 1] >> 32 == data.features[feature].distinct:
        count -= 1
        row = keys[count] & ROW
        missing = missing + get(work.terms, row, total)
        if classes:
            sums[1, int(work.r[row])] += work.counts[row]
    return count, missing


@inlined
def _sort(keys: Ints, count: int, spare: Ints, tallies: Any) -> None:
    """By rank."""
    if count <= _FEW:
        for at in range(1, count):
            key = get(keys, at, 0)
            while at and get(keys, at - 1, 0) > key:
                put(keys, at, get(keys, at - 1, 0))
                at -= 1
            put(keys, at, key)
        return
    lowest = highest = get(keys, 0, 0) >> 32
    for at in range(count):
        lowest, highest = min(lowest, get(keys, at, 0) >> 32), max(highest, get(keys, at, 0) >> 32)
    bits = _bit_length(highest - lowest | 1)
    passes = -(-bits // min(RADIX_BITS, _bit_length(count) + 1))
    width, source, target = -(-bits // passes), keys, spare
    for each in range(passes):
        _sort_by_digit(source, target, count, tallies, lowest, each * width, (1 << width) - 1)
        source, target = target, source
    for at in range(count if passes % 2 else 0):
        put(keys, at, get(spare, at, 0))


@kernel
def _sort_by_digit(
    source: Ints, target: Ints, count: int, tallies: Any, lowest: int, shift: int, mask: int
) -> None:
    for digit in range(mask + 1):
        put(tallies, digit, 0)
    for at in range(count):
        digit = (get(source, at, 0) >> 32) - lowest >> shift & mask
        put(tallies, digit, get(tallies, digit, 0) + 1)
    before = 0
    for digit in range(mask + 1):
        tally = get(tallies, digit, 0)
        put(tallies, digit, before)
        before += tally
    for at in range(count):
        key = get(source, at, 0)
        digit = (key >> 32) - lowest >> shift & mask
        place = get(tallies, digit, 0)
        put(target, place, key)
        put(tallies, digit, place + 1)


@kernel
def _bit_length(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits
