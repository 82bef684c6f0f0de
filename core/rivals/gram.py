"""A Gram matrix to look at, with its eigenvalues. The expression need not be a kernel."""

from dataclasses import dataclass

import numpy as np

from core.base.numeric import TAU, Floats, Ints
from core.model.sample import Sample
from core.rivals.base import check_cells
from core.rivals.settings import Rivals
from core.rivals.svm import KernelSpace

MAX_SHOWN = 500


@dataclass(frozen=True, eq=False)
class Gram:
    matrix: Floats
    y: Ints  # of its rows, which are sorted by class and then by the first feature
    eigenvalues: Floats  # falling; 0 where rounding alone could explain one
    broken_rule: str | None

    @property
    def negative(self) -> int:
        return int((self.eigenvalues < 0).sum())


def gram_of(sample: Sample, settings: Rivals) -> Gram:
    """Of at most MAX_SHOWN rows, spread evenly. A negative eigenvalue there implies one in the whole."""
    check_cells(sample.problem.X)
    space, y = KernelSpace.of(sample, settings), sample.problem.y[sample.drawn]
    shown = np.lexsort((space.rows[:, 0], y))[
        np.linspace(0, len(y) - 1, min(len(y), MAX_SHOWN)).round().astype(int)
    ]
    matrix = space.kernel.gram(space.rows[shown], space.rows[shown])
    # The symmetric part has the same xᵀKx, should M not be symmetric.
    eigenvalues = np.linalg.eigvalsh((matrix + matrix.T) / 2)[::-1].astype(np.float64)
    eigenvalues[np.abs(eigenvalues) <= TAU * np.abs(eigenvalues).max()] = 0
    return Gram(matrix, y[shown], eigenvalues, space.kernel.broken_rule)
