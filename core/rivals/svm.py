"""The soft-margin support vector machine, solved by scikit-learn on a Gram matrix of ours."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.model.sample import Problem, Sample
from core.model.scaling import Scaling
from core.model.target import Target
from core.rivals.base import check_cells
from core.rivals.kernels import Kernel, parse_kernel
from core.rivals.settings import Rivals

MAX_ROWS = 10_000
# Tolerances and their steps. Where the best w is 0, rounding can keep the solver from the first for ever.
ATTEMPTS = ((1e-6, 100_000), (1e-3, 2_000_000))


@dataclass(frozen=True, eq=False)
class KernelSpace:
    """A kernel and the training rows, as the kernel sees them."""

    kernel: Kernel
    scaling: Scaling
    scaled: bool
    rows: Floats

    @classmethod
    def of(cls, sample: Sample, settings: Rivals) -> "KernelSpace":
        X = sample.problem.X[sample.drawn]
        scaling = Scaling.fit(X, sample.counts[sample.drawn])
        rows = scaling.standardised(X) if settings.scaled else scaling.filled(X)
        return cls(parse_kernel(settings.kernel), scaling, settings.scaled, rows)

    def gram(self) -> Floats:
        return self.kernel.gram(self.rows, self.rows)

    def against(self, X: Floats, chosen: Ints) -> Floats:
        """k(x, r) for each row x of X and each chosen training row r; 0 for the others."""
        prepared = self.scaling.standardised(X) if self.scaled else self.scaling.filled(X)
        gram = np.zeros((len(X), len(self.rows)))
        gram[:, chosen] = self.kernel.gram(prepared, self.rows[chosen])
        return gram


@dataclass(frozen=True, eq=False)
class Svm:
    space: KernelSpace
    solver: Any  # None where the sample holds one class
    y: Ints  # of the training rows
    counts: Ints | Floats
    target: Target
    C: float

    @property
    def support_vectors(self) -> int:
        return 0 if self.solver is None else len(self.solver.support_)

    @property
    def converged(self) -> bool:
        return self.solver is None or not self.solver.fit_status_

    def predict(self, X: Floats) -> Floats:
        """f(x) between two classes; among more, the vote of one machine per pair."""
        if self.solver is None:
            return self.target.votes(np.full(len(X), self.y[0]))
        votes = self.target.score_shape
        ask = self.solver.predict if votes else self.solver.decision_function
        blocks = row_blocks(len(X), len(self.y))
        said = np.concatenate([ask(self.space.against(X[rows], self.solver.support_)) for rows in blocks])
        return self.target.votes(said) if votes else said

    def __str__(self) -> str:
        count = f"{self.support_vectors:,} support vector{'s' * (self.support_vectors != 1)}"
        return count if self.converged else f"{count}, not converged"


def check_svm(problem: Problem, settings: Rivals) -> None:
    kernel = parse_kernel(settings.kernel)
    if kernel.broken_rule:
        raise InputError(kernel.broken_rule)
    kernel.check_features(problem.X.shape[1])
    check_gram_size(len(problem.y))
    check_cells(problem.X)


def check_gram_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The Gram matrix of {rows:,} rows is too large: the limit is {MAX_ROWS:,} rows.")


def solve(gram: Floats, y: Ints, counts: Ints | Floats, C: float, tolerance: float, steps: int) -> Any:
    """A row drawn m times has α ≤ mC."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    solver = SVC(C=C, kernel="precomputed", tol=tolerance, max_iter=steps)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Svm.converged tells
        warnings.filterwarnings("ignore", "The number of unique classes")  # said of small samples
        try:
            return solver.fit(gram, y, sample_weight=counts)
        except ValueError as error:
            raise InputError(
                f"The solver failed: scale the features, or use a smaller C. ({error})"
            ) from None


def fit_svm(sample: Sample, settings: Rivals) -> Svm:
    space, y = KernelSpace.of(sample, settings), sample.problem.y[sample.drawn]
    counts = sample.counts[sample.drawn]
    solver = None
    if np.ptp(y):
        gram = space.gram()
        for tolerance, steps in ATTEMPTS:
            solver = solve(gram, y, counts, settings.svm_c, tolerance, steps)
            if not solver.fit_status_:
                break
    return Svm(space, solver, y, counts, sample.problem.target, settings.svm_c)
