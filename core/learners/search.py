"""The exact search for the stump with the least weighted error: the readable reference.

With the signed weights w·y summed along a sorted feature, the error of sign +1 at a threshold is the
weight of the −1 rows plus the sum so far, and that of sign −1 is the weight of the +1 rows minus it.
"""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import TAU, Floats, Ints, summable
from core.model.sample import Sample, feature_chunks
from core.model.stump import Stump, midpoints

SIGNS = (1, -1)  # in the order that breaks ties


@dataclass(frozen=True)
class SplitProfile:
    """Every stump with a finite threshold on one feature."""

    feature: int
    thresholds: Floats
    errors: Floats  # (thresholds, SIGNS)
    missing_lead: float

    def stump(self, position: int, sign: int) -> Stump:
        return Stump(
            self.feature, float(self.thresholds[position]), sign, _majority(self.missing_lead, -sign)
        )


class StumpSearch:
    """The errors of all stumps under weights that sum to 1."""

    def __init__(self, sample: Sample, weights: Floats) -> None:
        self._X, self._rows = sample.problem.X, sample.sorted
        self._signed = summable(weights) * sample.problem.y
        self._lead = float(self._signed.sum())  # weight of the +1 rows minus that of the −1 rows
        features = len(self._rows.order)
        self._missing_lead = np.zeros(features)
        lowest, highest = np.empty(features), np.empty(features)
        for chunk in feature_chunks(*self._rows.order.shape):
            sums = self._running_sums(chunk)
            self._missing_lead[chunk] = _sum_after(sums, self._rows.known[chunk])
            np.putmask(sums, self._rows.no_split[chunk], np.nan)
            lowest[chunk], highest[chunk] = np.fmin.reduce(sums, axis=1), np.fmax.reduce(sums, axis=1)
        self._split_base, self._constant_errors = self._base_errors()
        # NaN for a feature that cannot be split.
        self.feature_errors: Floats = np.fmin(
            self._split_base[:, 0] + lowest, self._split_base[:, 1] - highest
        )

    @property
    def least_error(self) -> float:
        return float(np.fmin.reduce(np.append(self.feature_errors, self._constant_errors)))

    def best(self) -> Stump:
        if not self._rows.known.any():
            majority = _majority(self._lead, 1)
            return Stump(0, -np.inf, majority, majority)
        return self.ties(1)[0]

    def ties(self, most: int) -> list[Stump]:
        """The first stumps within τ of the least error, in the order that breaks ties."""
        limit = self.least_error + TAU
        found: list[Stump] = []
        for feature in np.flatnonzero(self.feature_errors <= limit)[:most]:
            profile = self.profile(int(feature))
            found += [
                profile.stump(at, SIGNS[side]) for at, side in np.argwhere(profile.errors <= limit)[:most]
            ]
        if len(found) < most:
            for feature, side in np.argwhere(self._constant_errors <= limit)[:1]:
                missing = _majority(self._missing_lead[feature], SIGNS[side])
                found.append(Stump(int(feature), -np.inf, SIGNS[side], missing))
        return found[:most]

    def profile(self, feature: int) -> SplitProfile:
        order = self._rows.order[feature]
        splits = np.flatnonzero(~self._rows.no_split[feature])
        sums = self._running_sums(slice(feature, feature + 1))[0, splits]
        thresholds = midpoints(self._X[order[splits], feature], self._X[order[splits + 1], feature])
        errors = self._split_base[feature] + sums[:, None] * SIGNS
        return SplitProfile(feature, thresholds, errors, float(self._missing_lead[feature]))

    def _running_sums(self, features: slice) -> Floats:
        signed = self._signed.take(self._rows.order[features])
        return np.cumsum(signed, axis=1, out=signed)

    def _base_errors(self) -> tuple[Floats, Floats]:
        """Per feature and sign, the errors with no row below the threshold: of a split, of a constant."""
        against = np.array([(1 - self._lead) / 2, (1 + self._lead) / 2])
        # What changes if the missing rows get the vote −sign instead of sign.
        change = self._missing_lead[:, None] * SIGNS
        tied = np.abs(change) <= TAU
        split = against + np.where(tied, change, np.minimum(change, 0))
        constant = against + np.where(tied, 0, np.minimum(change, 0))
        constant[self._rows.known == 0] = np.nan
        return split, constant


def best_stump(sample: Sample, weights: Floats) -> Stump:
    return StumpSearch(sample, weights).best()


def _sum_after(sums: Floats, known: Ints) -> Floats:
    before = np.where(known > 0, sums[np.arange(len(sums)), known - 1], 0)
    after: Floats = sums[:, -1] - before
    return after


def _majority(lead: float, when_tied: int) -> int:
    return when_tied if abs(lead) <= TAU else 1 if lead > 0 else -1
