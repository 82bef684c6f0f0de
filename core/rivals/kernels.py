"""Kernels typed as expressions, and the rules that make a combination of kernels a kernel."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.base.blocks import row_blocks
from core.base.errors import InputError
from core.base.expression import Subexpression, combine, parse
from core.base.numeric import Floats

EXAMPLE = "2*rbf(0.5) + (linear + 1)^2"
MAX_VALUE = 1e30  # the solver keeps kernel values in single precision
_USAGE = {
    "linear": "linear takes no argument: write it without brackets.",
    "rbf": "rbf takes one number, γ, as in rbf(0.5).",
    "poly": "poly takes one number, the degree, as in poly(3).",
    "metric": "metric takes one square matrix, row by row, as in metric([[2, 1], [1, 2]]).",
}


@dataclass(frozen=True)
class Kernel:
    """Any expression that can be evaluated. `broken_rule` is set where it need not be a kernel."""

    term: Subexpression
    broken_rule: str | None

    def check_features(self, features: int) -> None:
        for term in _terms(self.term):
            if term.name == "metric" and (size := len(_matrix(term))) != features:
                raise InputError(
                    f"The matrix in metric(…) is {size} × {size}, but it needs a row and a column for each "
                    f"feature: {features:,} × {features:,}."
                )

    def gram(self, A: Floats, B: Floats) -> Floats:
        """k(a, b) for each row a of A and b of B."""
        self.check_features(A.shape[1])
        gram = np.empty((len(A), len(B)))
        for rows in row_blocks(len(A), len(B)):
            with np.errstate(all="ignore"):
                gram[rows] = _evaluate(self.term, A[rows], B)
            if not (np.abs(gram[rows]) <= MAX_VALUE).all():
                raise InputError(
                    f"On this data {self.term.text} is undefined or exceeds {MAX_VALUE:g}. "
                    "Use a lower power, or scale the features."
                )
        return gram


def parse_kernel(text: str) -> Kernel:
    term = parse(text, "kernel", EXAMPLE)
    # A list, so that a mistyped part is found even after a broken rule.
    rules = [f"{part.text} need not be a kernel: {rule}." for part in _terms(term) if (rule := _broken(part))]
    return Kernel(term, rules[0] if rules else None)


def _terms(term: Subexpression) -> Iterator[Subexpression]:
    """The expression, and each part of it that has to be a kernel too."""
    yield term
    if term.kind not in ("call", "list") and _constant(term) is None:
        for part in term.parts[: 1 if term.kind == "^" else 2]:
            yield from _terms(part)


def _constant(term: Subexpression) -> float | None:
    """The value of a term made of numbers alone."""
    if term.kind == "number":
        return term.value
    if term.kind in ("name", "call", "list"):
        return None
    values = [_constant(part) for part in term.parts]
    if None in values:
        return None
    value = float(combine(term.kind, map(np.array, values)))
    if not np.isfinite(value):
        raise InputError(f"{term.text} is not a finite number.")
    return value


def _broken(term: Subexpression) -> str | None:
    """The rule that this term breaks, supposing that its parts are kernels."""
    if (value := _constant(term)) is not None:
        return None if value > 0 else "a constant must be positive"
    match term.kind:
        case "name" | "call" | "list":
            return _broken_by_arguments(term)
        case "-":
            return "sums and products of kernels are kernels, but a difference can have negative eigenvalues"
        case "negate":
            return "a kernel may be multiplied by a positive constant only"
        case "/" if _constant(term.parts[1]) is None:
            return "products of kernels are kernels, but a quotient can have negative eigenvalues"
        case "^":
            power = _constant(term.parts[1])
            if power is None:
                raise InputError(f"In {term.text}, the power must be a number.")
            return None if _counts(power) else "a power must be a positive whole number"
    return None


def _broken_by_arguments(term: Subexpression) -> str | None:
    if term.name not in _USAGE:
        raise InputError(
            f"There is no kernel {term.text}. Choose from linear, rbf(γ), poly(p) and metric(M)."
        )
    if len(term.parts) != (term.name != "linear"):
        raise InputError(_USAGE[term.name])
    match term.name:
        case "rbf" if _argument(term) <= 0:
            return "γ must be positive"
        case "poly" if not _counts(_argument(term)):
            return "the degree must be a positive whole number"
        case "metric" if not _positive_definite(_matrix(term)):
            return "M must be symmetric and positive definite"
    return None


def _counts(value: float) -> bool:
    return value >= 1 and value.is_integer()


def _positive_definite(M: Floats) -> bool:
    if not (np.array_equal(M, M.T) and (np.diag(M) > 0).all()):
        return False
    # With a unit diagonal, one tolerance suits features of any scale.
    root = np.sqrt(np.diag(M))
    with np.errstate(over="ignore"):
        correlation = np.clip(M / root / root[:, None], -2, 2)
    return bool(np.linalg.eigvalsh(correlation)[0] > 1e-13)


def _argument(term: Subexpression) -> float:
    if (value := _constant(term.parts[0])) is None:
        raise InputError(_USAGE[term.name])
    return value


def _matrix(term: Subexpression) -> Floats:
    rows = term.parts[0].parts if term.parts[0].kind == "list" else ()
    entries = [[_constant(entry) for entry in row.parts] if row.kind == "list" else [] for row in rows]
    if not entries or any(len(row) != len(entries) or None in row for row in entries):
        raise InputError(_USAGE["metric"])
    return np.array(entries, np.float64)


def _evaluate(term: Subexpression, A: Floats, B: Floats) -> Floats:
    if term.kind == "number":
        return np.array(term.value)
    match term.name:
        case "linear":
            return A @ B.T
        case "poly":
            return np.power(1 + A @ B.T, _argument(term))
        case "metric":
            return A @ _matrix(term) @ B.T
        case "rbf":
            return np.exp(-_argument(term) * _squared_distances(A, B))
    return combine(term.kind, (_evaluate(part, A, B) for part in term.parts))


def _squared_distances(A: Floats, B: Floats) -> Floats:
    # Centred, or a large offset would cancel the digits that matter.
    centre = B.mean(axis=0)
    A, B = A - centre, B - centre
    distances: Floats = np.maximum((A * A).sum(axis=1)[:, None] - 2 * A @ B.T + (B * B).sum(axis=1), 0)
    return distances
