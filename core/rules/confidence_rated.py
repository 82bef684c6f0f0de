"""What the rules with real-valued votes share: they have no ε or α."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from core.base.numeric import TAU, Floats
from core.model.sample import Sample
from core.model.stump import Votes, VotingStump
from core.rules.base import Round


def silenced(h: VotingStump) -> VotingStump | None:
    """The stump that a stalled round records, or None where some vote still counts."""
    return replace(h, votes=Votes(0.0, 0.0, 0.0)) if np.abs(h.votes).max() <= TAU else None


def exponential_rounds(sample: Sample, stump_for: Callable[[Floats], VotingStump]) -> Iterator[Round]:
    """Keep the weights proportional to exp(−y f)."""
    X, y = sample.problem.X, sample.problem.y
    D = sample.equal_weights()
    log_bound = 0.0
    while True:
        h = stump_for(D)
        if silent := silenced(h):
            yield Round(silent, z=1.0, log_bound=log_bound, stop="stalled")
            return
        D = D * np.exp(-y * h.predict(X))
        Z = float(D.sum())
        D = sample.normalised(D)
        log_bound += math.log(Z)
        yield Round(h, z=Z, log_bound=log_bound)
