"""A model at the cursor as a network, checked against its own vote."""

from dataclasses import dataclass

import numpy as np

from core.evaluation.fit import Fit
from core.rivals.network.stumps import stump_network, unit_of
from core.rivals.network.units import Network, missing_features

_CHECKED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Rewritten:
    network: Network
    newest: int | None  # the unit of the last round, unless its stump is constant
    checked_rows: int
    difference: float  # the largest between the network's scores and the vote's, on those rows


def network_at(fit: Fit, t: int) -> Rewritten:
    """The model after t rounds, checked against its own vote on rows spread evenly."""
    X, rounds = fit.task.problem.X, fit.rounds[:t]
    missing = missing_features(X) if fit.task.problem.has_missing else ()
    network, some = stump_network(rounds, X.shape[1], missing), X[:: 1 + (len(X) - 1) // _CHECKED_ROWS]
    vote = sum(round.addition(some) for round in rounds)
    units = list(zip(network.inputs.tolist(), network.weights.tolist(), network.biases.tolist(), strict=True))
    last = rounds[-1].stump
    unit = unit_of(last.feature, last.threshold) if last else None
    newest = units.index(unit) if unit in units else None
    return Rewritten(network, newest, len(some), float(np.abs(network.scores(some) - vote).max()))
