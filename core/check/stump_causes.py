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
_MANY_ROWS = 40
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
    drift: float = 0.0  # the share by which their weights may differ from the case's

    @property
    def error(self) -> float:
        return self.case.error(self.labels)

    @cached_property
    def right(self) -> bool:
        return not self.error * (1 - min(self.drift, 0.1)) > self.case.least_split_error + SLACK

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
        for at in np.flatnonzero(scores <= scores.min() * (1 + self.drift) + SLACK):
            above = self.case.X[:, splits.feature[at]] > splits.value[at]
            if np.ptp(self.labels[above]) == 0 and np.ptp(self.labels[~above]) == 0:
                majorities = splits.below[at].min() + splits.above[at].min()
                if min(abs(self.error - majorities), abs(self.error - splits.errors[at].min())) <= SLACK:
                    return True
        return False

    def is_a_trees_choice(self) -> bool:
        """Right, or what scikit-learn's tree of depth 1 gives."""
        return self.right or any(map(self.is_purest, IMPURITIES.values()))

    def is_off_at_threshold(self) -> bool:
        """Whether it would be a best stump if one value next to its threshold changed sides."""
        for column in self.case.X.T:
            sides = [column[self.labels == label] for label in (-1, 1)]
            for value in {end(side) for side in sides if len(side) for end in (np.min, np.max)}:
                mended = np.where(column == value, -self.labels, self.labels)
                if self.case.is_solved_by(mended) and is_stump(column[:, None], mended):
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


IMPURITIES = {"Gini impurity": _gini, "entropy": _entropy}


def is_stump(X: Floats, labels: Floats) -> bool:
    plus, minus = X[labels > 0], X[labels < 0]
    if not (len(plus) and len(minus)):
        return True
    return bool(((plus.min(axis=0) > minus.max(axis=0)) | (minus.min(axis=0) > plus.max(axis=0))).any())


def _among(allowed: Callable[[Answer], Bools]) -> Callable[[Answer], bool]:
    return lambda answer: answer.is_best_of(answer.splits.errors[allowed(answer)])


def _is_coarse(case: Case) -> bool:
    return bool((np.round(case.X) == case.X).all() and np.ptp(case.X, axis=0).max() < 10)


def _causes(answers: Sequence[Answer]) -> Iterator[tuple[str, Callable[[Answer], bool]]]:
    yield (
        "every example gets the same label. The two sides of the threshold must get opposite ones, and the "
        "search must keep the threshold that it finds.",
        lambda a: len(answers) > 5 and np.ptp(a.labels) == 0,
    )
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
    for name, impurity in IMPURITIES.items():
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
        "The last feature is never tried": lambda a: a.splits.feature < max(a.case.X.shape[1] - 1, 1),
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
    for which, row in (("first", 0), ("last", -1)):
        yield (
            f"a row skipped. The {which} example does not count in the error.",
            partial(_is_best_without, row),
        )
    right = [answer.case.X.shape for answer in answers if answer.right]
    rows, features = np.max(right, axis=0) if right else (0, 0)
    if features > 2:
        yield (
            f"features skipped. It is right with up to {features} features but never chooses the last of "
            "more; look at the bound of the loop over the features.",
            lambda a: a.right or a.case.X.shape[1] > features,
        )
    first_wrong = min((len(answer.labels) for answer in answers if not answer.right), default=0)
    if first_wrong > _MANY_ROWS:  # a larger case may then be right by luck
        rows = max((each[0] for each in right if each[0] < first_wrong), default=rows)
    if sum(5 < each[0] <= rows for each in right) > 5:
        yield (
            f"rows or thresholds skipped. It is right with up to {rows:,} rows but not always with more: it "
            "looks at only some of the rows, or tries only so many thresholds.",
            lambda a: a.right or len(a.labels) > rows,
        )
    if any(_is_coarse(answer.case) for answer in answers):
        yield (
            "thresholds on a grid, or rounded. It is right on small whole numbers but misses splits between "
            "values that lie close together; take the thresholds from the sorted values themselves.",
            lambda a: a.right or not _is_coarse(a.case),
        )
    yield (
        "the threshold is off by one value. The search and the prediction put the examples on the threshold "
        "on different sides (< against ≤, perhaps for one sign only), or a neighbouring threshold is kept.",
        lambda a: a.right or a.is_off_at_threshold(),
    )
    yield (
        "the search keeps its last try instead of its best: the least error so far is never updated.",
        lambda a: len(answers) > 5 and is_stump(a.case.X[:, -1:], a.labels),
    )
    yield (
        "the sign is sometimes wrong. The threshold is a best one, but the other side should get +1.",
        lambda a: a.right or a.case.is_solved_by(-a.labels),
    )


def _is_best_without(row: int, answer: Answer) -> bool:
    w = answer.case.w.copy()
    w[row] = 0
    lighter = Case.of(answer.case.X, answer.case.y, w)
    return bool(lighter.error(answer.labels) <= Splits(lighter).errors.min() + SLACK)


def stump_cause(answers: Sequence[Answer]) -> str:
    """Empty if no usual mistake fits."""
    if any(answer.case.problem.has_missing for answer in answers):
        return ""
    wrong_first = sorted(answers, key=lambda answer: answer.right)
    return next((cause for cause, fits in _causes(answers) if all(map(fits, wrong_first))), "")
