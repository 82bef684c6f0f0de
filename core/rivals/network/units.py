"""The network itself. Each hidden unit listens to one input, as a stump does."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.base import validate
from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import Floats, Ints


def missing_features(X: Floats) -> list[int]:
    features: list[int] = np.flatnonzero(np.isnan(X).any(axis=0)).tolist()
    return features


@dataclass(frozen=True, eq=False)
class Network:
    """Unit j gives 1 where biases[j] + weights[j] · (its input) ≥ 0, else 0. The output unit is linear.

    The inputs are the features, with 0 for a missing value, and then for each feature a flag: 1 if missing.
    """

    inputs: Ints  # per unit
    weights: Floats
    biases: Floats
    output_weights: Floats  # per unit, or per unit and class
    output_bias: Floats
    features: int = 1
    may_be_missing: frozenset[int] = frozenset()

    @property
    def units(self) -> int:
        return len(self.inputs)

    def _hidden(self, X: Floats) -> Floats:
        """(rows, units)"""
        given = np.hstack([np.nan_to_num(X), np.isnan(X)])[:, self.inputs]
        with np.errstate(over="ignore"):  # the sign survives
            fired: Floats = 1.0 * (self.biases + self.weights * given >= 0)
        return fired

    def scores(self, rows: ArrayLike) -> Floats:
        X = validate.matrix(rows, may_be_empty=True)
        if X.shape[1] != self.features:
            raise InputError(f"The network has {self.features} inputs, but X has {X.shape[1]} columns.")
        if unforeseen := set(missing_features(X)) - self.may_be_missing:
            raise InputError(f"The network was built for rows that all have feature {min(unforeseen) + 1}.")
        scores = np.empty((len(X), *self.output_bias.shape))
        for block in row_blocks(len(X), self.units + X.shape[1]):
            scores[block] = self.output_bias + self._hidden(X[block]) @ self.output_weights
        return scores
