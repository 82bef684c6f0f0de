"""A problem worked as a student works it: every candidate of every round, in fractions."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

Rows = tuple[tuple[int, ...], ...]  # each point's features, and last its y
Values = tuple[Fraction, ...]  # one for each point


@dataclass(frozen=True)
class Candidate:
    """A stump, and its weighted error or the Σe² that it leaves."""

    feature: int
    threshold: Fraction | None  # None: the constant stump, for which every point is above
    below: Fraction
    above: Fraction
    cost: Fraction

    def is_above(self, row: Sequence[int]) -> bool:
        return self.threshold is None or row[self.feature] > self.threshold

    def vote(self, row: Sequence[int]) -> Fraction:
        return self.above if self.is_above(row) else self.below


@dataclass(frozen=True)
class WorkedRound:
    candidates: Sequence[Candidate]
    best: Candidate
    before: Values  # the weights, or the residuals
    after: Values

    @property
    def is_tied(self) -> bool:
        return sum(each.cost == self.best.cost for each in self.candidates) > 1

    @property
    def odds(self) -> Fraction:
        """AdaBoost's α is half their logarithm."""
        return 1 / self.best.cost - 1


def splits(rows: Rows) -> list[tuple[int, Fraction | None]]:
    """Each feature's thresholds, and last the constant stump's."""
    midpoints = [
        (feature, Fraction(low + high, 2))
        for feature in range(len(rows[0]) - 1)
        for low, high in pairwise(sorted({row[feature] for row in rows}))
    ]
    return [*midpoints, (0, None)]


def adaboost_rounds(rows: Rows) -> Iterator[WorkedRound]:
    """They end before a stump that makes no mistake."""
    weights = (Fraction(1, len(rows)),) * len(rows)
    stumps = [(*split, Fraction(-sign), Fraction(sign)) for split in splits(rows) for sign in (1, -1)]
    mistakes = [[Candidate(*each, Fraction(0)).vote(row) != row[-1] for row in rows] for each in stumps]
    while True:
        errors = [_total(weights, wrong) for wrong in mistakes]
        candidates = [Candidate(*stump, error) for stump, error in zip(stumps, errors, strict=True)]
        epsilon = min(errors)
        if not epsilon:
            return
        place = errors.index(epsilon)
        pairs = zip(weights, mistakes[place], strict=True)
        after = tuple(weight / (2 * (epsilon if wrong else 1 - epsilon)) for weight, wrong in pairs)
        yield WorkedRound(candidates, candidates[place], weights, after)
        weights = after


def vote_odds(rounds: Sequence[WorkedRound], vote: Callable[[Candidate], Fraction]) -> Fraction:
    """exp(2f), which is above 1 where the stumps' votes add up to +1."""
    return math.prod((each.odds ** int(vote(each.best)) for each in rounds), start=Fraction(1))


def mean(values: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(values), max(len(values), 1))


def squares(values: Sequence[Fraction]) -> Fraction:
    return sum((each * each for each in values), Fraction(0))


def gradient_rounds(rows: Rows) -> Iterator[WorkedRound]:
    """With the squared loss, stumps and ν = 1."""
    start = mean([row[-1] for row in rows])
    residuals = tuple(row[-1] - start for row in rows)
    while True:
        candidates = [_least_squares(rows, residuals, *split) for split in splits(rows)]
        best = min(candidates, key=lambda each: each.cost)
        after = tuple(residual - best.vote(row) for residual, row in zip(residuals, rows, strict=True))
        yield WorkedRound(candidates, best, residuals, after)
        residuals = after


def _least_squares(rows: Rows, residuals: Values, feature: int, threshold: Fraction | None) -> Candidate:
    sides: tuple[list[Fraction], list[Fraction]] = [], []
    for residual, row in zip(residuals, rows, strict=True):
        sides[threshold is None or row[feature] > threshold].append(residual)
    below, above = map(mean, sides)
    gain = len(sides[0]) * below**2 + len(sides[1]) * above**2
    return Candidate(feature, threshold, below, above, squares(residuals) - gain)


def _total(weights: Values, chosen: Sequence[bool]) -> Fraction:
    return sum((weight for weight, taken in zip(weights, chosen, strict=True) if taken), Fraction(0))
