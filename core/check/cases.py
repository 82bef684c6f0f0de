"""A problem that code is tried on."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Floats, Ints, random_stream
from core.base.remedies import via
from core.base.table import ValueTable
from core.check.findings import precise
from core.check.parameters import Style
from core.data.task import Task
from core.learners.search import SIGNS, StumpSearch
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES

# Stumps whose errors are this close are equally good. Wider than τ: the weights are someone else's sums.
SLACK = 1e-7
SHOWN_CELLS = 100
_NEW_ROWS = 41
# The other arguments that a call may name.
_DERIVED = {
    "table": "np.column_stack([X, y])",
    "label_column": "X.shape[1]",
    "pairs": "list(zip(X, y))",
    "test_X": "X",
    "test_y": "y",
    "n_rows": "len(y)",
    "n_features": "X.size // len(y)",
}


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
        if self.X.size > SHOWN_CELLS:
            return f"The case has {len(self.y):,} rows and {wording.plural(self.X.shape[1], 'feature')}."
        features = [f"x{j + 1}" for j in range(self.X.shape[1])]
        cells = np.column_stack([self.X, self.y, *columns.values()])
        return ValueTable([*features, "y", *columns], [list(map(precise, row)) for row in cells]).aligned()

    def script(self, style: Style, calls: str, *, weighted: bool = True) -> str:
        if self.X.size > SHOWN_CELLS:
            return ""
        y = (self.y + 1) // 2 if style.binary else self.y
        weights = ", ".join(map(_fraction, self.w))
        lines = [f"X = np.array({self.X.tolist()}){'.T' * style.in_columns}", f"y = np.array({y.tolist()})"]
        lines += [f"w = np.array([{weights}])"] * weighted
        derived = {name: value for name, value in _DERIVED.items() if re.search(rf"[(, =]{name}[,)]", calls)}
        lines += [f"{name} = {value}" for name, value in derived.items()]
        framed = ["table" if "table" in derived else "X"] * style.is_frame
        return "\n".join([*lines, *(f"{name} = pd.DataFrame({name})" for name in framed), calls])

    @cached_property
    def mixed_rows(self) -> Floats:
        """New rows, then the case's own. All values are the data's, so any threshold in a gap will do."""
        picks = random_stream(1).randint(0, len(self.y), (_NEW_ROWS, self.X.shape[1]))
        return np.concatenate([np.take_along_axis(self.X, picks, axis=0), self.X])

    @cached_property
    def mixed_labels(self) -> Ints:
        return np.concatenate([random_stream(2).choice([-1, 1], _NEW_ROWS), self.y])

    @property
    def work(self) -> int:
        """Of a search that counts the mistakes of each threshold anew."""
        return len(self.y) * self.X.size


@cache
def _fraction(weight: float) -> str:
    return str(Fraction(weight).limit_denominator(10**6))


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
