"""Boosted stumps, rewritten as a network with the same scores."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats
from core.model.round import Round
from core.rivals.network.units import Network

Unit = tuple[int, float, float]  # its input, that input's weight, and its bias


def unit_of(feature: int, threshold: float) -> Unit:
    """A stump asks x > θ and a unit asks ≥, so the unit fires on the other side: θ − x ≥ 0."""
    return feature, -1.0, threshold


def stump_network(rounds: Sequence[Round], features: int, may_be_missing: Iterable[int]) -> Network:
    """Stumps with the same split share a unit. A feature that may be missing gets one for its flag."""
    flagged, bias = frozenset(may_be_missing), np.zeros(())
    outputs: dict[Unit, Floats] = {}
    for round in rounds:
        if (stump := round.stump) is None:
            raise InputError("Only boosted stumps make a network with one hidden layer. Choose the stump.")
        below, above, missing = round.scale * np.array(stump.votes, np.float64)
        bias = bias + above
        changes = (
            {unit_of(stump.feature, stump.threshold): below - above} if stump.threshold > -np.inf else {}
        )
        if stump.feature in flagged:
            # A missing value enters as 0, so this unit makes up the difference from the vote at 0.
            changes[features + stump.feature, 1.0, -1.0] = missing - (above if stump.threshold < 0 else below)
        for unit, change in changes.items():
            if change.any():
                outputs[unit] = outputs.get(unit, 0) + change
    units = sorted(outputs)
    inputs, weights, biases = np.array(units).reshape(-1, 3).T
    output_weights = np.array([outputs[unit] for unit in units]).reshape(len(units), *bias.shape)
    return Network(
        inputs.astype(np.int64), weights, biases, output_weights, np.asarray(bias), features, flagged
    )
