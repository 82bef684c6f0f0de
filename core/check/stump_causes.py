"""Why a stump is not the best one. A cause is named only if it accounts for every answer, right or wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.base.numeric import Bools, Floats
from core.check.cases import SLACK, Case
from core.check.findings import precise

NO_CONSTANT = (
    "It does not always try the constant stump, which gives every example the same label and sometimes has "
    "less error than any split. Many courses leave it out."
)
TIES = (
    "a split between equal values. Rows that share a value always fall on the same side of a threshold, "
    "so after sorting, skip each position whose next value is the same."
)


class Splits:
    """Every threshold of a case, with the weight of each class on each side."""

    def __init__(self, case: Case) -> None:
        features, values, below = [], [], []
        for j, column in enumerate(case.X.T):
            distinct, place = np.unique(column, return_inverse=True)
            sums = [np.bincount(place, case.w * (case.y == label)).cumsum() for label in (-1, 1)]
            features += [j] * (len(distinct) - 1)
            values.append(distinct[:-1])
            below.append(np.column_stack(sums)[:-1])
        self.feature, self.value = np.array(features), np.concatenate(values)
        self.totals = np.array([case.w[case.y == label].sum() for label in (-1, 1)])
        self.below = np.concatenate(below)  # (splits, classes)
        self.above = np.maximum(self.totals - self.below, 0)
        self.errors = self.below[:, ::-1] + self.above  # for the signs +1 and −1
        self.first = np.diff(self.feature, prepend=-1) != 0
        self.last = np.diff(self.feature, append=-1) != 0


@dataclass(frozen=True, eq=False)
class Answer:
    """The labels that someone's stump gives a case's rows."""

    case: Case
    labels: Floats

    @property
    def error(self) -> float:
        return self.case.error(self.labels)

    @cached_property
    def right(self) -> bool:
        return self.case.is_solved_by(self.labels)

    @property
    def misses_constant(self) -> bool:
        return self.error > self.case.search.least_error + SLACK

    def values(self) -> tuple[tuple[str, str], ...]:
        best = f"ε = {precise(round(self.case.least_split_error, 12))}, as for {self.case.best_split()}"
        return ("yours", f"ε = {precise(self.error)}"), ("expected", best)

    @cached_property
    def splits(self) -> Splits:
        return Splits(self.case)

    def is_best_of(self, errors: Floats) -> bool:
        """Among these splits, with or without constant stumps."""
        best = errors.min(initial=1)
        constant = np.ptp(self.labels) == 0
        return bool(abs(self.error - best) <= SLACK or (constant and self.error <= best))

    def is_best_with_sign(self, side: int) -> bool:
        return self.is_best_of(self.splits.errors[:, side])

    def is_purest(self, impurity: Callable[[Floats], Floats]) -> bool:
        splits = self.splits
        scores = impurity(splits.below) + impurity(splits.above)
        for at in np.flatnonzero(scores <= scores.min() + SLACK):
            above = self.case.X[:, splits.feature[at]] > splits.value[at]
            if np.ptp(self.labels[above]) == 0 and np.ptp(self.labels[~above]) == 0:
                majorities = splits.below[at].min() + splits.above[at].min()
                if min(abs(self.error - majorities), abs(self.error - splits.errors[at].min())) <= SLACK:
                    return True
        return False

    def is_tempted_by_tie(self) -> bool:
        """Whether parting the equal values next to its threshold would seem as good as the best stump."""
        case, mistakes = self.case, self.case.w * (self.labels != self.case.y)
        for column in case.X.T:
            sides = [column[self.labels == label] for label in (-1, 1)]
            for value in {end(side) for side in sides if len(side) for end in (np.min, np.max)}:
                others = column != value
                splits_here = len(set(self.labels[others] * np.sign(column[others] - value))) <= 1
                seems_best = mistakes[others].sum() <= case.least_split_error + SLACK
                if others.sum() < len(column) - 1 and splits_here and seems_best:
                    return True
        return False


def _gini(weights: Floats) -> Floats:
    scores: Floats = weights.prod(axis=1) / np.maximum(weights.sum(axis=1), 1e-300)
    return scores


def _entropy(weights: Floats) -> Floats:
    floored = np.maximum(weights, 1e-300)
    scores: Floats = -(weights * np.log(floored / floored.sum(axis=1, keepdims=True))).sum(axis=1)
    return scores


def _among(allowed: Callable[[Answer], Bools]) -> Callable[[Answer], bool]:
    return lambda answer: answer.is_best_of(answer.splits.errors[allowed(answer)])


def _is_coarse(case: Case) -> bool:
    return bool((np.round(case.X) == case.X).all() and np.ptp(case.X, axis=0).max() < 10)


def _causes(answers: Sequence[Answer]) -> Iterator[tuple[str, Callable[[Answer], bool]]]:
    yield (
        "weights ignored. The stump is the best one for equal weights; add up the weights of the mistakes "
        "instead of counting them.",
        lambda a: a.case.unweighted().is_solved_by(a.labels),
    )
    yield (
        "the sign is reversed. This is the worst stump, and its opposite the best: train and classify may "
        "disagree about which side gets +1, or the search keeps the largest error.",
        lambda a: a.case.is_solved_by(-a.labels),
    )
    for name, impurity in (("Gini impurity", _gini), ("entropy", _entropy)):
        yield (
            f"{name} in place of error. The split is the purest, as a decision tree would choose it; "
            "AdaBoost needs the one with the least weighted error.",
            partial(Answer.is_purest, impurity=impurity),
        )
    for side, where in enumerate(("above", "below")):
        yield (
            f"one sign only. The stump always gives +1 {where} its threshold; try the opposite sign too.",
            partial(Answer.is_best_with_sign, side=side),
        )
    searched: dict[str, Callable[[Answer], Bools]] = {
        "The last feature is never tried": lambda a: a.splits.feature < a.case.X.shape[1] - 1,
        "The first feature is never tried": lambda a: a.splits.feature > 0,
        "Only the first feature is tried": lambda a: a.splits.feature == 0,
        "Only the last feature counts": lambda a: a.splits.feature == a.case.X.shape[1] - 1,
        "Only the first two features are tried": lambda a: a.splits.feature < 2,
    }
    for text, allowed in searched.items():
        yield f"a feature skipped. {text}; look at the loop over the features.", _among(allowed)
    ends: dict[str, Callable[[Answer], Bools]] = {
        "two smallest": lambda a: ~a.splits.first,
        "two largest": lambda a: ~a.splits.last,
    }
    for text, allowed in ends.items():
        yield f"a threshold skipped: the one between a feature's {text} values.", _among(allowed)
    yield TIES, lambda a: a.right or a.is_tempted_by_tie()
    if any(_is_coarse(answer.case) for answer in answers):
        yield (
            "thresholds on a grid, or rounded. It is right on small whole numbers but misses splits between "
            "values that lie close together; take the thresholds from the sorted values themselves.",
            lambda a: a.right or not _is_coarse(a.case),
        )


def stump_cause(answers: Sequence[Answer]) -> str:
    """Empty if no usual mistake fits."""
    if any(answer.case.problem.has_missing for answer in answers):
        return ""
    wrong_first = sorted(answers, key=lambda answer: answer.right)
    return next((cause for cause, fits in _causes(answers) if all(map(fits, wrong_first))), "")
