"""The cases that code is tried on, how many of them slow code gets, and making a failing one smaller."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.base import wording
from core.base.numeric import Floats, random_stream
from core.check.cases import SLACK, Case, is_fair
from core.check.findings import Finding
from core.check.program import Caller
from core.data.points import FOUR_POINTS, TEN_POINTS

ROUNDS = 7
# Seconds in the code: for one case, for a cheap one, and in all before only cheap ones are tried.
_LONGEST, _CHEAP, _AMPLE = 0.5, 0.12, 0.8
_SHRINKING_SECONDS, _SHRINKING_STEPS, _SHRUNK_CASES = 0.25, 400, 3
_TOO_SLOW = (
    "It is too slow for the cases that expose skipped thresholds or features, and clipped weights. "
    "A longer time limit lets them run."
)
# The tests hold that these have no ties in the rounds that are run.
_PROBE_SEEDS, _LONG_SEED, _NOISY_SEED = (39, 142, 229), 35, 52
_PLAIN_SEEDS = {(9, 2): 22, (20, 4): 4, (45, 3): 27}


@dataclass(frozen=True)
class Run:
    case: Case
    rounds: int = 1
    alike_ties: bool = False  # however they are broken, ε and α are the same
    essential: bool = False  # it alone exposes a common mistake, so code is not called right without it


def _points(rows: tuple[tuple[float, float, int], ...]) -> Case:
    table = np.array(rows, np.float64)
    return Case.of(table[:, :2], table[:, 2].astype(np.int64))


TEN = _points(TEN_POINTS.points)
SEPARABLE = _points(((1, 4, -1), (2, 1, -1), (3, 5, -1), (4, 2, 1), (5, 3, 1)))


def drawn(seed: int, rows: int, features: int, values: str, heaviest: int = 1) -> Case:
    """The gaps between values survive float32, which scikit-learn's trees use."""
    random = random_stream(seed)
    ranks = np.column_stack([random.permutation(rows) for _ in range(features)])
    gaps: dict[str, list[float]] = {
        "whole": [1],
        "plain": [1.5, 2.5, 4],
        "uneven": [0.02, 0.02, 0.3, 7, 400],
        "close": [3e-5, 7e-5, 2e-3],
    }
    if values == "repeated":
        X = random.randint(0, 3, (rows, features)).astype(np.float64)
        X[:2] = [[0], [2]]
    else:
        steps = np.cumsum(random.choice(gaps[values], rows))
        start = {"plain": 10, "close": 0.31, "whole": -4}.get(values, -steps[rows // 2] - 0.13)
        X = np.round(steps + start, 6)[ranks].astype(np.float64)
    y = random.choice([-1, 1], rows).astype(np.int64)
    return Case.of(X, y, random.randint(1, heaviest + 1, rows).astype(float))


@cache
def probes() -> tuple[Case, ...]:
    """For finding the roles. Error, Gini and entropy all choose the same stumps on them."""
    return tuple(drawn(seed, 13, 3, "plain") for seed in _PROBE_SEEDS)


def _nearly_separable(mistakes: Sequence[int], rows: int) -> Case:
    """Each feature errs on so many rows of its own, so that ε gets smaller with every round."""
    random, y = random_stream(rows), np.resize(np.array([-1, 1], np.int64), rows)
    X = y[:, None] * np.column_stack([random.permutation(rows) + 1.0 for _ in mistakes])
    for j, (end, count) in enumerate(zip(np.cumsum(mistakes), mistakes, strict=True)):
        X[end - count : end, j] = -y[end - count : end] * (rows + 1 + np.arange(count))
    return Case.of(X.astype(np.float64), y)


def _wide(rows: int, features: int) -> Case:
    """Only the last feature is any good."""
    y = np.resize(np.array([-1, 1], np.int64), rows)
    X = np.arange(rows)[:, None] + np.arange(features) / 4
    X[:, -1] = y * (np.arange(rows) + 1)
    X[0, -1] = rows + 1
    return Case.of(X, y)


def _tall(rows: int, seed: int) -> Case:
    """The best threshold lies between the last two rows."""
    random = random_stream(seed)
    x = random.permutation(rows) * 0.37
    cut = rows // 3 + seed
    for place, rank in ((-1, cut), (-2, cut + 1)):
        other = int(np.argsort(x)[rank])
        x[[place, other]] = x[[other, place]]
    y = np.where(x > x[-1], 1, -1).astype(np.int64)
    y[np.argsort(x)[[0, 2, -1]]] *= -1
    return Case.of(x[:, None].astype(np.float64), y)


@cache
def stump_runs() -> tuple[Run, ...]:
    shapes = [(4, 2), (5, 3), (6, 2), (7, 4), (8, 2), (10, 3)]
    kinds = [
        (*shape, values, 9) for shape in shapes for values in ("whole", "repeated", "uneven", "close") * 3
    ]
    kinds += [(6, 1, "whole", 9), (7, 1, "repeated", 9)]
    kinds += [(rows, 2, values, 999) for rows in (16, 24, 40) for values in ("uneven", "close", "repeated")]
    cases = list(filter(is_fair, (drawn(seed, *kind) for seed, kind in enumerate(kinds))))
    flat = Case.of(np.insert(TEN.X, 1, 2.0, axis=1), TEN.y)
    large = [_wide(6, 300), _tall(70, 0), _tall(270, 2), _tall(1100, 3)]
    # The two best thresholds are neighbours, so a coarser grid misses one.
    essential = [Run(case, essential=True) for case in (_wide(16, 14), _tall(130, 1), _tall(130, 2))]
    return (*map(Run, (*cases, flat, SEPARABLE, *large)), *essential)


@cache
def boosting_runs() -> tuple[Run, ...]:
    plain = [drawn(seed, *shape, "uneven") for shape, seed in _PLAIN_SEEDS.items()]
    return (
        *(Run(case, ROUNDS) for case in (_points(FOUR_POINTS.points), TEN, *probes(), *plain)),
        Run(drawn(_NOISY_SEED, 24, 2, "repeated"), ROUNDS),  # ε comes close to ½
        Run(_nearly_separable([1] * 9, 18), 9, alike_ties=True, essential=True),
        Run(drawn(_LONG_SEED, 14, 3, "plain"), 60),
        Run(_nearly_separable([1, 2, 3, 4], 120), 4),
    )


class Pace:
    """Gives the runs from the smallest up, but none that this code would take long over."""

    def __init__(self, caller: Caller, runs: Iterable[Run]) -> None:
        self._caller, self._runs = caller, sorted(runs, key=lambda run: run.case.work * run.rounds)
        self.tried: list[Case] = []
        self._lacks_essential = False

    def __iter__(self) -> Iterator[Run]:
        start, rates = self._caller.spent, [0.0]
        for run in self._runs:
            before, work = self._caller.spent, run.case.work * run.rounds
            if min(rates[-3:]) * work > self._allowance(run, before - start) and len(self.tried) > 4:
                self._lacks_essential |= run.essential
                continue
            self.tried.append(run.case)
            yield run
            rates.append((self._caller.spent - before) / work)

    def _allowance(self, run: Run, spent: float) -> float:
        if run.essential:
            return self._caller.seconds / 2
        return _LONGEST if spent < _AMPLE else _CHEAP

    def shortfall(self, part: str) -> Iterator[Finding]:
        if self._lacks_essential:
            yield Finding("skipped", part, _TOO_SLOW)

    def words(self) -> str:
        rows, features = np.max([case.X.shape for case in self.tried], axis=0)
        left = len(self._runs) - len(self.tried)
        slow = f" ({left} more would take this code too long)" * bool(left)
        return (
            f"{wording.plural(len(self.tried), 'case')} of up to {rows:,} rows or {features} features{slow}"
        )


Attempt = Callable[[Case], Finding | None]


def smallest(caller: Caller, failures: Sequence[tuple[Case, Finding]], attempt: Attempt) -> Finding:
    """The first failure's kind, on a case that has lost rows and features for as long as it still failed."""
    title, due, steps = failures[0][1].title, caller.spent + _SHRINKING_SECONDS, _SHRINKING_STEPS

    def shrunk(case: Case, finding: Finding) -> tuple[int, Finding]:
        nonlocal steps
        for smaller in _simpler(case):
            if (steps := steps - 1) < 0 or caller.spent > due:
                break
            fair = is_fair(smaller) or len(smaller.y) <= smaller.X.shape[1] < case.X.shape[1]
            if fair and (found := attempt(smaller)) and found.title == title:
                return shrunk(smaller, found)
        return case.X.size, finding

    alike = [failure for failure in failures if failure[1].title == title][:_SHRUNK_CASES]
    return min((shrunk(*failure) for failure in alike), key=lambda each: each[0])[1]


def _simpler(case: Case) -> Iterator[Case]:
    X, y, w = case.X, case.y, case.w
    yield from (Case.of(np.delete(X, cut, axis=1), y, w) for cut in _cuts(X.shape[1]))
    yield from (
        Case.of(np.delete(X, cut, axis=0), np.delete(y, cut), np.delete(w, cut)) for cut in _cuts(len(y))
    )
    if np.ptp(w) > SLACK:
        yield case.unweighted()
    ranks: Floats = np.column_stack([np.unique(column, return_inverse=True)[1] + 1.0 for column in X.T])
    if (ranks != X).any():
        yield Case.of(ranks, y, w)


def _cuts(count: int) -> Iterator[slice]:
    """Halves, then quarters, down to single ones; of the long stretches, only a few."""
    size = count // 2
    while size:
        yield from (
            slice(start, start + size) for start in range(0, count, size)[: 4 if count > 40 else None]
        )
        size //= 2
