"""What a rule minimises, and so what its scores mean."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.base.numeric import Floats
from core.model.target import Labels, Target


@dataclass(frozen=True)
class Loss:
    """Each row's loss, and the link from scores to probabilities. This one stands for no stated loss."""

    target: Target
    name: ClassVar[str | None] = None  # in JSON
    title: ClassVar[str] = "error"
    log_odds_factor: ClassVar[float] = 1.0  # the log-odds are this times the score

    def of(self, y: Labels, scores: Floats) -> Floats:
        """Per row."""
        return self.target.errors(y, scores)

    def probabilities(self, scores: Floats) -> Floats:
        """(rows, classes)."""
        logs = self.log_odds_factor * self.target.class_scores(scores)
        odds = np.exp(logs - logs.max(axis=1, keepdims=True))
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def predict(self, scores: Floats, threshold: float | None = None) -> Labels:
        """A threshold is for two classes: +1 where its probability is above that."""
        if threshold is None or threshold == 0.5:
            return self.target.predict(scores)
        return self.target.predict(scores - self.score_at(threshold))

    def score_at(self, probability: float) -> float:
        """Of two classes: the score that gives +1 this probability."""
        return float(np.log(probability / (1 - probability))) / self.log_odds_factor


class Exponential(Loss):
    """Its minimiser is half the log-odds."""

    name, title, log_odds_factor = "exponential", "exponential loss", 2.0

    def of(self, y: Labels, scores: Floats) -> Floats:
        return np.exp(np.minimum(-self.target.lead(y, scores), 600))
