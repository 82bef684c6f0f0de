"""What the SVM's theory says of a fit: multipliers, slacks, the margin, and the two objectives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.numeric import Bools, Floats, Ints
from core.model.target import TWO_CLASSES, Target
from core.rivals.base import Facts
from core.rivals.svm import Svm, solve

APPROACH_CUTS = 24


@dataclass(frozen=True, eq=False)
class Dual:
    """Each array has an entry per training row. A row drawn m times stands for m copies of itself."""

    y: Ints
    alpha: Floats
    ceiling: Floats  # C times the row's count
    offset: float  # b
    scores: Floats  # f(x) = Σ αᵢ yᵢ k(xᵢ, x) + b

    @property
    def bound(self) -> Bools:
        """α = C: inside the margin, or on it."""
        return self.alpha >= self.ceiling

    @property
    def free(self) -> Bools:
        """0 < α < C: exactly on the margin."""
        return (self.alpha > 0) & ~self.bound

    @property
    def slacks(self) -> Floats:
        return np.maximum(1 - self.y * self.scores, 0)

    @property
    def balance(self) -> float:
        """Σ α y, which the dual constrains to 0."""
        return float(self.alpha @ self.y)

    @property
    def squared_norm(self) -> float:
        return max(float((self.alpha * self.y) @ (self.scores - self.offset)), 0.0)

    @property
    def margin(self) -> float:
        """1/‖w‖: from the boundary to f = ±1, in the kernel's own space."""
        return float(self.squared_norm**-0.5) if self.squared_norm else np.inf

    @property
    def primal(self) -> float:
        return self.squared_norm / 2 + float(self.ceiling @ self.slacks)

    @property
    def dual(self) -> float:
        return float(self.alpha.sum()) - self.squared_norm / 2


def why_no_dual(target: Target, y: Ints) -> str | None:
    if target != TWO_CLASSES:
        return "Among more than two classes the SVM is a vote of one machine per pair, with no single margin."
    return "These training rows hold one class only, so there is no margin." if not np.ptp(y) else None


def dual_of(svm: Svm, gram: Floats, solver: Any = None) -> Dual:
    """Of the fitted SVM, or of another `solver` on its rows."""
    solved = svm.solver if solver is None else solver
    signed, offset = np.zeros(len(svm.y)), float(solved.intercept_[0])
    signed[solved.support_] = solved.dual_coef_[0]
    return Dual(svm.y, np.abs(signed), svm.C * svm.counts.astype(np.float64), offset, gram @ signed + offset)


def approach(svm: Svm, gram: Floats) -> Iterator[tuple[int, float, float]]:
    """Steps, primal and dual, with the solver cut short ever later. The optimum lies between them."""
    last = max(1, int(svm.solver.n_iter_[0]))
    for steps in np.unique(np.geomspace(1, last, APPROACH_CUTS).round().astype(int)).tolist():
        cut = dual_of(
            svm, gram, solve(gram, svm.y, svm.counts, svm.C, svm.solver.tol, steps) if steps < last else None
        )
        yield steps, cut.primal, cut.dual


def svm_facts(svm: Svm) -> Facts:
    dual = None if why_no_dual(svm.target, svm.y) else dual_of(svm, svm.space.gram())
    return {
        "support_vectors": svm.support_vectors,
        "bound_support_vectors": int(dual.bound.sum()) if dual else None,
        "margin": dual.margin if dual and dual.squared_norm else None,
        "sum_alpha_y": dual.balance if dual else None,
        "primal": dual.primal if dual else None,
        "dual": dual.dual if dual else None,
        "converged": svm.converged,
    }
