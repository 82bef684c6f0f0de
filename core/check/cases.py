"""The small problems that code is tried on, and making a failing one smaller."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints, random_stream
from core.base.remedies import via
from core.base.table import ValueTable
from core.check.findings import Finding, precise
from core.data.points import FOUR_POINTS, TEN_POINTS
from core.data.task import Task
from core.learners.search import SIGNS, StumpSearch
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES
from core.rules.choice import method_for
from core.rules.settings import Boosting

# Stumps whose errors are this close are equally good. Wider than τ: the weights are someone else's sums.
SLACK = 1e-7
ROUNDS = 6
_SHRUNK_CASES = 4


@dataclass(frozen=True, eq=False)
class Case:
    problem: Problem
    w: Floats  # sums to 1

    @classmethod
    def of(cls, X: Floats, y: Ints, w: Floats | None = None) -> "Case":
        return cls(Problem(X, y), np.full(len(y), 1 / len(y)) if w is None else w / w.sum())

    @property
    def X(self) -> Floats:
        return self.problem.X

    @property
    def y(self) -> Ints:
        return self.problem.y

    @cached_property
    def search(self) -> StumpSearch:
        return StumpSearch(Sample.whole(self.problem), self.w)

    @cached_property
    def least_split_error(self) -> float:
        """The best that code without a constant stump can do; NaN if no feature can be split."""
        return float(np.fmin.reduce(self.search.feature_errors))

    def best_split(self) -> str:
        profile = self.search.profile(int(np.nanargmin(self.search.feature_errors)))
        at, side = np.unravel_index(profile.errors.argmin(), profile.errors.shape)
        return f"x{profile.feature + 1} > {precise(profile.thresholds[at])} → {'+−'[SIGNS[side] < 0]}1"

    def error(self, labels: Floats) -> float:
        return float(self.w[labels != self.y].sum())

    def is_solved_by(self, labels: Floats) -> bool:
        return not self.error(labels) > self.least_split_error + SLACK

    def unweighted(self) -> "Case":
        return replace(self, w=np.full(len(self.y), 1 / len(self.y)))

    def table(self, columns: Mapping[str, Floats]) -> str:
        features = [f"x{j + 1}" for j in range(self.X.shape[1])]
        cells = np.column_stack([self.X, self.y, *columns.values()])
        return ValueTable([*features, "y", *columns], [list(map(precise, row)) for row in cells]).aligned()

    def script(self, in_columns: bool, calls: str, *, weighted: bool = True) -> str:
        weights = ", ".join(map(_fraction, self.w))
        lines = [f"X = np.array({self.X.tolist()}){'.T' * in_columns}", f"y = np.array({self.y.tolist()})"]
        return "\n".join([*lines, *[f"w = np.array([{weights}])"] * weighted, calls])

    @cached_property
    def new_rows(self) -> Floats:
        """Rows around the case's own that fall on no likely threshold."""
        low, high = self.X.min(axis=0) - 1, self.X.max(axis=0) + 1
        rows: Floats = random_stream(1).uniform(low, high, (len(self.y) + 9, len(low)))
        return rows


@cache
def _fraction(weight: float) -> str:
    return str(Fraction(weight).limit_denominator(1000))


def points(rows: tuple[tuple[float, float, int], ...]) -> Case:
    table = np.array(rows, np.float64)
    return Case.of(table[:, :2], table[:, 2].astype(np.int64))


TEN = points(TEN_POINTS.points)
SEPARABLE = points(((1, 4, -1), (2, 1, -1), (3, 5, -1), (4, 2, 1), (5, 3, 1)))


def two_class_problem(task: Task) -> Problem:
    if task.target != TWO_CLASSES:
        raise InputError(
            f"Code is checked on two classes, but {task.dataset.label} has {task.target.n_classes}: "
            f"{task.dataset.class_list()}. Choose which are +1 {via('positive')} and −1 {via('negative')}."
        )
    return task.problem


def missing_value_variants(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """The problem as it looks to each usual way of treating missing values, with words for that way."""
    yield "", problem
    for side, end in (("below", np.fmin), ("above", np.fmax)) if problem.has_missing else ():
        filled = np.where(np.isnan(problem.X), end.reduce(problem.X, axis=0), problem.X)
        yield f", with missing values {side} every threshold", Problem(filled, problem.y)


def is_fair(case: Case) -> bool:
    """Leave out what the textbook leaves open, and shapes that hide whether examples are rows or columns."""
    rows, features = case.X.shape
    return rows > features and len(set(case.y)) == 2 and case.least_split_error < 0.49


def is_fair_to_boost(case: Case) -> bool:
    if not is_fair(case):
        return False
    rounds = list(method_for(Boosting(ROUNDS), TWO_CLASSES).boost(Sample.whole(case.problem)))
    return len(rounds) == ROUNDS and all(each.scale > 0.01 for each in rounds)


def _drawn(seed: int, rows: int, features: int, values: str) -> Case:
    random = random_stream(seed)
    if values == "repeated":
        X = random.randint(0, 3, (rows, features)).astype(np.float64)
        X[:2] = [[0], [2]]
    else:
        X = np.column_stack([random.permutation(rows) - 3.0 for _ in range(features)])
    if values == "uneven":
        X = np.round(np.cumsum(random.choice([0.02, 0.3, 7, 400], rows, p=[0.4, 0.3, 0.2, 0.1])) - 5, 2)[
            X.astype(int) + 3
        ]
    return Case.of(
        X, random.choice([-1, 1], rows).astype(np.int64), random.randint(1, 10, rows).astype(float)
    )


@cache
def stump_cases() -> tuple[Case, ...]:
    """Smallest first. The last few have a feature that cannot be split, or a single feature."""
    shapes = [(4, 2), (5, 3), (6, 2), (7, 4), (8, 2), (9, 3), (10, 3)]
    kinds = [(*shape, values) for shape in shapes for values in ("distinct", "repeated", "uneven") * 6]
    kinds += [(30, 6, "uneven"), (6, 1, "distinct"), (7, 1, "repeated")]
    cases = [_drawn(seed, *kind) for seed, kind in enumerate(kinds)]
    flat = Case.of(np.insert(TEN.X, 1, 2.0, axis=1), TEN.y)
    return (*filter(is_fair, cases), flat)


@cache
def boosting_cases() -> tuple[Case, ...]:
    kinds = [(8, 2, "distinct"), (9, 3, "repeated"), (12, 3, "uneven"), (20, 4, "uneven")] * 3
    drawn = [_drawn(seed, *kind).unweighted() for seed, kind in enumerate(kinds)]
    return (points(FOUR_POINTS.points), TEN, *filter(is_fair_to_boost, drawn))


Attempt = Callable[[Case], Finding | None]


def smallest(
    failures: Sequence[tuple[Case, Finding]], attempt: Attempt, fair: Callable[[Case], bool]
) -> Finding:
    """The first failure's kind, on a case from which no row or feature can be taken without losing it."""
    first = failures[0][1]

    def shrunk(case: Case, finding: Finding) -> tuple[int, Finding]:
        for smaller in filter(fair, _simpler(case)):
            if (found := attempt(smaller)) and found.title == finding.title:
                return shrunk(smaller, found)
        return case.X.size, finding

    alike = [failure for failure in failures if failure[1].title == first.title][:_SHRUNK_CASES]
    return min((shrunk(*failure) for failure in alike), key=lambda each: each[0])[1]


def _simpler(case: Case) -> Iterator[Case]:
    X, y, w = case.X, case.y, case.w
    if X.shape[1] > 1:
        yield from (Case.of(np.delete(X, j, axis=1), y, w) for j in range(X.shape[1]))
    yield from (Case.of(np.delete(X, i, axis=0), np.delete(y, i), np.delete(w, i)) for i in range(len(y)))
    if np.ptp(w) > SLACK:
        yield case.unweighted()
    ranks = np.column_stack([np.unique(column, return_inverse=True)[1] + 1.0 for column in X.T])
    if (ranks != X).any():
        yield Case.of(ranks, y, w)
