"""A fitted model. It holds no training row."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.numeric import Floats
from core.model import bulk
from core.model.encoder import Encoder
from core.model.loss import Loss
from core.model.round import Round
from core.model.target import Labels, Target
from core.process import progress


@dataclass(frozen=True, eq=False)
class Combination:
    """How the rounds' additions make a score."""

    start: Floats  # the score before the first round
    averages: bool = False  # else they are summed

    def scores(self, sums: Floats, rounds: int) -> Floats:
        """From each row's sum of so many additions."""
        combined = sums / rounds if self.averages and rounds else sums
        return combined + self.start if self.start.any() else combined


@dataclass(frozen=True, eq=False)
class Model:
    """X holds the encoder's features."""

    encoder: Encoder
    loss: Loss
    combination: Combination
    rounds: Sequence[Round]

    @property
    def target(self) -> Target:
        return self.loss.target

    def staged_scores(self, X: Floats) -> Iterator[Floats]:
        """After each round."""
        sums = self.target.zero_scores(len(X))
        for t, round in enumerate(self.rounds, 1):
            progress.report()
            sums = sums + round.addition(X)
            yield self.combination.scores(sums, t)

    def scores(self, X: Floats) -> Floats:
        if len(X) >= bulk.LEAST_ROWS and all(round.trees for round in self.rounds):
            sums = bulk.summed(self.rounds, X, self.target.score_shape)
            return self.combination.scores(sums, len(self.rounds))
        last = deque(self.staged_scores(X), 1)
        return last[0] if last else np.add(self.target.zero_scores(len(X)), self.combination.start)

    def predict(self, X: Floats) -> Labels:
        return self.target.predict(self.scores(X))

    def probabilities(self, X: Floats) -> Floats:
        return self.loss.probabilities(self.scores(X))
