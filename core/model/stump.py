"""The decision stump, as plain data."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.base.numeric import Floats
from core.model.tree import LEAF, Tree, side_of

Vote = float | tuple[float, ...]


class Votes(NamedTuple):
    """What each side of a split says: a number, or one per class."""

    below: Vote
    above: Vote
    missing: Vote


def cast_votes(values: Floats, threshold: float, votes: Votes) -> Floats:
    cast: Floats = np.array(votes, np.float64).take(side_of(values, threshold), axis=0)
    return cast


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halving first cannot overflow; between neighbouring floats the sum may round up to `above`."""
    middle = below / 2 + above / 2
    return np.where(middle < above, middle, below)


@dataclass(frozen=True)
class Stump:
    """Votes `sign` where x[feature] > threshold, else −`sign`; a missing value gets `missing`.

    The constant stump has threshold −∞.
    """

    feature: int
    threshold: float
    sign: int
    missing: int

    @property
    def votes(self) -> Votes:
        return Votes(-self.sign, self.sign, self.missing)

    def predict(self, X: Floats) -> Floats:
        return cast_votes(X[:, self.feature], self.threshold, self.votes)

    def flipped(self) -> "Stump":
        return replace(self, sign=-self.sign, missing=-self.missing)


@dataclass(frozen=True)
class VotingStump:
    """A stump with a real vote on each side, or one per class."""

    feature: int
    threshold: float
    votes: Votes

    def predict(self, X: Floats) -> Floats:
        return cast_votes(X[:, self.feature], self.threshold, self.votes)


AnyStump = Stump | VotingStump


def tree_of(stump: AnyStump) -> Tree:
    """A root, and a leaf for each of its three sides."""
    votes = np.array(stump.votes, np.float64)
    return Tree(
        np.array([stump.feature, LEAF, LEAF, LEAF]),
        np.array([stump.threshold, 0, 0, 0]),
        np.array([[1, 2, 3], *[[LEAF] * 3] * 3]),
        np.concatenate([np.zeros_like(votes[:1]), votes]),
    )
