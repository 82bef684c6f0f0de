"""How much a model uses each feature. That is not how much the feature matters."""

from weakref import WeakKeyDictionary

import numpy as np

from core.analysis.round_arrays import arrays_of
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.model.round import Round
from core.model.tree import LEAF
from core.rules.base import Method

_GAINS: WeakKeyDictionary[Fit, list[tuple[Ints, Floats]]] = WeakKeyDictionary()


def use_name(method: Method) -> str:
    """What `feature_shares` are shares of; empty where there are none."""
    if method.uses_stumps:
        return "Σα" if "alpha" in method.quantities() else "Σ max |vote|"
    return "the gain" if method.kind.has_gains else ""


def feature_shares(fit: Fit, t: int) -> Floats:
    """Over the first t rounds. What they leave of 1 is the constant stumps'."""
    features = len(fit.task.dataset.features)
    if fit.method.uses_stumps:
        return arrays_of(fit).shares(t, features)
    known, sums = _GAINS.setdefault(fit, []), np.zeros(features)
    known += map(_gains, fit.rounds[len(known) : t])
    for used, gains in known[:t]:
        sums[used] += gains
    shares: Floats = sums / (sums.sum() or 1)
    return shares


def _gains(round: Round) -> tuple[Ints, Floats]:
    features = np.concatenate([tree.feature for tree in round.trees])
    gains = np.concatenate([tree.gain for tree in round.trees if tree.gain is not None])
    sums = np.asarray(np.bincount(features[features != LEAF], gains[features != LEAF]), np.float64)
    return np.flatnonzero(sums), sums[sums != 0]
