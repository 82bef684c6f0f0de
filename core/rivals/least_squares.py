"""Least squares, and its leave-one-out score from a single fit."""

from dataclasses import dataclass

import numpy as np

from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.model.sample import Sample
from core.model.scaling import Scaling
from core.process.progress import report
from core.rivals.base import Facts, check_cells
from core.rivals.settings import Rivals

LEVERAGE_GAP = 1e-8  # closer to 1 than this, a leverage makes the formula fail
MAX_FIT_WORK = 10**11
MAX_REFIT_WORK = 10**12
_LARGEST = 1e100


@dataclass(frozen=True, eq=False)
class System:
    """The equations A β ≈ Y: the drawn rows, each times the root of its count."""

    A: Floats
    Y: Floats  # (rows, outputs)

    def solve(self) -> tuple[Floats, Floats]:
        """The β of least norm, and an orthonormal basis U of A's columns, so that H = U Uᵀ."""
        # Columns of equal length, so that a feature's unit has no say in the numerical rank.
        lengths = np.abs(self.A).max(axis=0, initial=0)
        lengths[lengths == 0] = 1
        U, singular, Vt = np.linalg.svd(self.A / lengths, full_matrices=False)
        kept = singular > singular.max(initial=0) * max(self.A.shape) * np.finfo(np.float64).eps
        U, V = U[:, kept], Vt[kept].T
        wanted = U.T @ self.Y / singular[kept, None]
        with np.errstate(over="ignore", invalid="ignore"):
            beta = V @ wanted / lengths[:, None] if len(V) == V.shape[1] else _shortest(V, lengths, wanted)
        if not (np.abs(beta) < _LARGEST**2).all():
            raise InputError("A feature is too close to 0 for least squares. Multiply it by a constant.")
        return beta, U

    def refit_residual(self, row: int) -> Floats:
        """The row's residual under a fit to the other rows."""
        beta, _ = System(np.delete(self.A, row, axis=0), np.delete(self.Y, row, axis=0)).solve()
        residual: Floats = self.Y[row] - self.A[row] @ beta
        return residual

    def check_refits(self, refits: int) -> None:
        most = int(MAX_REFIT_WORK // _work(self.A))
        if refits > most:
            raise InputError(
                f"That takes {refits:,} refits, and the limit for data of this size is {most:,}."
            )


def _shortest(V: Floats, lengths: Floats, wanted: Floats) -> Floats:
    """The shortest β with Vᵀ (lengths · β) = wanted. Sorted rows and pivoting keep small features exact."""
    from scipy.linalg import qr, solve_triangular

    beta, order = np.zeros((len(V), wanted.shape[1])), np.argsort(-lengths, kind="stable")
    if len(wanted):
        Q, R, pivots = qr((lengths[:, None] * V)[order], mode="economic", pivoting=True)
        beta[order] = Q @ solve_triangular(R, wanted[pivots], trans="T") if R.diagonal().all() else np.inf
    return beta


def _work(X: Floats) -> int:
    return int(X.size * min(X.shape))


@dataclass(frozen=True, eq=False)
class LeastSquares:
    scaling: Scaling
    intercept: bool
    beta: Floats  # (the intercept and then the features, outputs)
    system: System
    rank: int
    leverage: Floats  # Hᵢᵢ, per drawn row
    residuals: Floats  # of the system's equations

    def predict(self, X: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            fitted = np.nan_to_num(_design(self.scaling.filled(X), self.intercept) @ self.beta)
        return fitted[:, 0] if fitted.shape[1] == 1 else fitted

    def __str__(self) -> str:
        return "linear" if self.intercept else "no intercept"


def _design(X: Floats, intercept: bool) -> Floats:
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def check_least_squares(*tables: Floats) -> None:
    X = tables[0]
    check_cells(X)
    if _work(X) > MAX_FIT_WORK:
        raise InputError(
            f"{len(X):,} rows × {X.shape[1]:,} features is too large: the limit for rows × features × the "
            f"smaller of the two is {MAX_FIT_WORK:,}."
        )
    if any((np.abs(table) > _LARGEST).any() for table in tables):
        raise InputError(f"Values beyond ±{_LARGEST:g} are too large to square. Divide them by a constant.")


def regress(X: Floats, y: Floats, counts: Ints | Floats, intercept: bool) -> LeastSquares:
    """`y` has a number per row, or per row and output."""
    drawn = counts > 0
    X, Y, root = X[drawn], y.reshape(len(y), -1)[drawn], np.sqrt(counts[drawn], dtype=np.float64)[:, None]
    scaling = Scaling.fit(X, counts[drawn])
    system = System(root * _design(scaling.filled(X), intercept), root * Y)
    beta, U = system.solve()
    leverage = np.minimum(np.einsum("ij,ij->i", U, U), 1)
    return LeastSquares(
        scaling, intercept, beta, system, U.shape[1], leverage, system.Y - U @ (U.T @ system.Y)
    )


def label_targets(sample: Sample) -> Floats:
    """The numbers to predict, or ±1; among more than two classes, a column of ±1 for each."""
    votes = sample.problem.target.votes(sample.problem.y)
    return votes if votes.ndim == 1 else 2 * votes - 1


def fit_least_squares(sample: Sample, settings: Rivals) -> LeastSquares:
    return regress(sample.problem.X, label_targets(sample), sample.counts, settings.intercept)


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    residuals: Floats  # (drawn rows, outputs): each under the fit that lacks its row
    refitted: Ints  # the rows that took a fit of their own

    @property
    def score(self) -> float:
        with np.errstate(over="ignore"):
            return float(min((self.residuals**2).sum(), np.finfo(np.float64).max))


def leave_one_out(model: LeastSquares, *, naive: bool = False) -> LeaveOneOut:
    """By rᵢ/(1 − Hᵢᵢ), or by `naive` refits."""
    gap = 1 - model.leverage
    refitted = np.flatnonzero((gap < LEVERAGE_GAP) | naive)
    model.system.check_refits(len(refitted))
    residuals = model.residuals / np.maximum(gap, LEVERAGE_GAP)[:, None]
    for done, row in enumerate(refitted.tolist()):
        report(share=done / len(refitted) if naive else None)  # else it is a small part of other work
        residuals[row] = model.system.refit_residual(row)
    return LeaveOneOut(residuals, refitted)


def least_squares_facts(model: LeastSquares) -> Facts:
    left_out = leave_one_out(model)
    return {"loocv": left_out.score, "refitted_rows": len(left_out.refitted), "rank": model.rank}
