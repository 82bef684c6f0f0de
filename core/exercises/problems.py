"""Drawing problems at random until one is fit to set: no ties, three or four rounds, and small fractions."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from random import Random

from core.exercises.working import Rows, WorkedRound, adaboost_rounds, gradient_rounds, squares, vote_odds
from core.process.progress import report

FEWEST_ROUNDS, MOST_ROUNDS = 3, 4
WEIGHT_DENOMINATOR, RESIDUAL_DENOMINATOR = 100, 4  # the largest that a round's values have in common
SIDE = 6  # of AdaBoost's grid
HIGHEST_Y = 20
_NEIGHBOURS = 5
_GAIN_DENOMINATOR = 60
_CLEAR_ODDS = Fraction(11, 10)  # so |f| > 0.047, and α to two decimals gives the right sign

Draw = Callable[[int], int]  # a whole number from 1 to this


@dataclass(frozen=True)
class Exercise:
    rows: Rows
    rounds: Sequence[WorkedRound]
    essence: Hashable  # equal for problems of which one is a copy of the other in disguise
    query: tuple[int, ...] = ()  # a new point to classify
    goal: int = 0  # the Σe² to get below


def different(attempt: Callable[[Draw], Exercise | None], seed: int) -> Iterator[Exercise]:
    """Endless, so that more problems begin with the same ones."""
    # Only `random` itself is sure to give the same numbers in every version of Python.
    chance, seen = Random(seed).random, set[Hashable]()
    # Few runs of ε are free of ties, and neighbours should not get the same one.
    recent = deque[list[Fraction]](maxlen=_NEIGHBOURS)
    while True:
        report()
        exercise = attempt(lambda most: 1 + int(most * chance()))
        if exercise is None or exercise.essence in seen:
            continue
        if (costs := [each.best.cost for each in exercise.rounds]) not in recent:
            seen.add(exercise.essence)
            recent.append(costs)
            yield exercise


def adaboost_attempt(draw: Draw) -> Exercise | None:
    places = sorted({(draw(SIDE), draw(SIDE)) for _ in range(6 + draw(4))})
    rows: Rows = tuple((*place, 2 * draw(2) - 3) for place in places)
    if len(rows) < 6 or abs(sum(row[-1] for row in rows)) > 2:
        return None
    rounds: list[WorkedRound] = []
    for each in islice(adaboost_rounds(rows), MOST_ROUNDS):
        if each.is_tied or each.best.threshold is None or denominator(each.before) > WEIGHT_DENOMINATOR:
            return None
        rounds.append(each)
        if not _votes_are_clear(rounds):
            return None
        if all((odds_at(rounds, row) > 1) == (row[-1] > 0) for row in rows):
            # Of values that the data has, so that it matters not where in its gap a threshold lies.
            free = sorted(set(product(*_values(rows))) - set(places))
            query = free[draw(len(free)) - 1]
            return Exercise(rows, rounds, _pattern(rows), query) if len(rounds) >= FEWEST_ROUNDS else None
    return None


def odds_at(rounds: Sequence[WorkedRound], row: Sequence[int]) -> Fraction:
    return vote_odds(rounds, lambda stump: stump.vote(row))


def _votes_are_clear(rounds: Sequence[WorkedRound]) -> bool:
    """However the stumps vote."""
    every = (math.prod(each) for each in product(*((each.odds, 1 / each.odds) for each in rounds)))
    return not any(1 <= odds < _CLEAR_ODDS for odds in every)


def _values(rows: Rows) -> list[list[int]]:
    return [sorted(set(column)) for column in list(zip(*rows, strict=True))[:-1]]


def _pattern(rows: Rows) -> Hashable:
    """Stumps see only the order of the values, and neither a mirror nor a swap of the classes."""
    across, up = _values(rows)
    return min(
        tuple(sorted((*(xs.index(x), ys.index(y))[::turn], sign * label) for x, y, label in rows))
        for xs, ys, turn, sign in product((across, across[::-1]), (up, up[::-1]), (1, -1), (1, -1))
    )


def gradient_attempt(draw: Draw) -> Exercise | None:
    y, length = [draw(HIGHEST_Y) for _ in range(4 + draw(2))], FEWEST_ROUNDS - 1 + draw(2)
    if sum(y) % len(y):
        return None
    rows: Rows = tuple(enumerate(y, 1))
    rounds: list[WorkedRound] = []
    for each in islice(gradient_rounds(rows), length):
        longest = max((squares(each.before) - other.cost).denominator for other in each.candidates)
        if each.is_tied or denominator(each.after) > RESIDUAL_DENOMINATOR or longest > _GAIN_DENOMINATOR:
            return None
        if not all(min(y) <= own - left <= max(y) for own, left in zip(y, each.after, strict=True)):
            return None  # the fit would leave the plot
        rounds.append(each)
    before, after = squares(rounds[-1].before), squares(rounds[-1].after)
    goal = math.floor((before + after) / 2)
    if not after < goal < before or 4 * after > squares(rounds[0].before):
        return None
    # Shifting y, or a mirror, leaves the arithmetic as it is.
    start = rounds[0].before
    essence = min(tuple(sign * each for each in start[::turn]) for sign, turn in product((1, -1), repeat=2))
    return Exercise(rows, rounds, essence, goal=goal)


def denominator(values: Sequence[Fraction]) -> int:
    return math.lcm(*(each.denominator for each in values))
