"""Discrete AdaBoost again in rational arithmetic, for as long as the numbers stay short enough to read."""

import math
from dataclasses import dataclass
from fractions import Fraction
from weakref import WeakKeyDictionary

from core.base.notation import SCHAPIRE, Notation
from core.evaluation.fit import Fit

MAX_ROWS = 60
MAX_DIGITS = 7
MAX_ROUNDS = 40


@dataclass(frozen=True)
class Exact:
    text: str  # "√5/3"
    latex: str


def fraction(value: Fraction) -> Exact:
    top, bottom = value.as_integer_ratio()
    return Exact(str(value), str(top) if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}")


def square_root(value: Fraction) -> Exact:
    """In the form a√b/c, with no square left in b."""
    outside, inside = Fraction(1, value.denominator), 1
    for part in value.as_integer_ratio():
        root, rest = _pull_square(part)
        outside, inside = outside * root, inside * rest
    if inside <= 1:
        return fraction(outside * inside)
    factor = "" if outside.numerator == 1 else str(outside.numerator)
    text, latex = f"{factor}√{inside}", rf"{factor}\sqrt{{{inside}}}"
    if outside.denominator == 1:
        return Exact(text, latex)
    return Exact(f"{text}/{outside.denominator}", rf"\frac{{{latex}}}{{{outside.denominator}}}")


def _pull_square(number: int) -> tuple[int, int]:
    """(a, b) with a²b = number. Past the cube root, what is left is a square or free of squares."""
    root, rest, factor = 1, 1, 2
    while factor**3 <= number:
        while number % (factor * factor) == 0:
            root, number = root * factor, number // (factor * factor)
        if number % factor == 0:
            rest, number = rest * factor, number // factor
        factor += 1
    last = math.isqrt(number)
    return (root * last, rest) if last * last == number else (root, rest * number)


@dataclass(frozen=True)
class ExactRun:
    """Rounds count from 1. Each method gives None past the rounds that are readable."""

    epsilons: list[Fraction]
    distributions: list[list[Fraction]]  # D₁, D₂, …: one more than there are rounds

    def epsilon(self, t: int) -> Exact | None:
        return fraction(self.epsilons[t - 1]) if self._has(t) else None

    def alpha(self, t: int, notation: Notation = SCHAPIRE) -> Exact | None:
        if not self._has(t):
            return None
        if not self.epsilons[t - 1]:
            return Exact("∞", r"\infty")
        odds = 1 / self.epsilons[t - 1] - 1
        if odds == 1:
            return Exact("0", "0")
        half = Exact("½ ", r"\frac{1}{2}") if notation is SCHAPIRE else Exact("", "")
        text = f" {odds}" if odds.denominator == 1 else f"({odds})"
        return Exact(f"{half.text}ln{text}", rf"{half.latex}\ln {fraction(odds).latex}")

    def z(self, t: int) -> Exact | None:
        return square_root(self._z_squared(t)) if self._has(t) else None

    def bound(self, t: int) -> Exact | None:
        if not self._has(t):
            return None
        square = math.prod((self._z_squared(each) for each in range(1, t + 1)), start=Fraction(1))
        return square_root(square) if square.denominator < 10 ** (MAX_DIGITS + 2) else None

    def weight(self, rounds: int, row: int, notation: Notation = SCHAPIRE) -> Exact | None:
        """A row's weight after so many rounds."""
        if rounds >= len(self.distributions):
            return None
        weight = self.distributions[rounds][row]
        if notation is not SCHAPIRE:
            weight *= math.prod(2 * (1 - epsilon) for epsilon in self.epsilons[:rounds] if epsilon)
        return fraction(weight) if _short(weight) else None

    def _has(self, t: int) -> bool:
        return 1 <= t <= len(self.epsilons)

    def _z_squared(self, t: int) -> Fraction:
        return 4 * self.epsilons[t - 1] * (1 - self.epsilons[t - 1])


def why_not_exact(fit: Fit) -> str:
    """Empty where exact values exist."""
    if fit.task.problem.n_classes > 2 or not fit.method.has_edge_bound:
        return "Exact values need discrete AdaBoost with learning rate 1."
    if len(fit.sample.counts) > MAX_ROWS:
        return f"Exact values are for data of at most {MAX_ROWS} rows."
    return ""


_RUNS: WeakKeyDictionary[Fit, tuple[int, ExactRun]] = WeakKeyDictionary()


def exact_run(fit: Fit) -> ExactRun | None:
    if why_not_exact(fit):
        return None
    rounds = min(len(fit.rounds), MAX_ROUNDS)
    if fit not in _RUNS or _RUNS[fit][0] != rounds:
        _RUNS[fit] = rounds, _replay(fit, rounds)
    return _RUNS[fit][1]


def _replay(fit: Fit, rounds: int) -> ExactRun:
    counts, problem = [int(count) for count in fit.sample.counts], fit.task.problem
    D = [Fraction(count, sum(counts)) for count in counts]
    run = ExactRun([], [D])
    for round in fit.rounds[:rounds]:
        wrong = (round.hypothesis.predict(problem.X) != problem.y).tolist()
        epsilon = sum((weight for weight, bad in zip(D, wrong, strict=True) if bad), Fraction(0))
        if epsilon > Fraction(1, 2):
            break
        if epsilon:
            # The mistakes come to weigh ½ together, and so do the rest.
            D = [
                weight / (2 * (epsilon if bad else 1 - epsilon)) for weight, bad in zip(D, wrong, strict=True)
            ]
        if not all(map(_short, [epsilon, *D])):
            break
        run.epsilons.append(epsilon)
        run.distributions.append(D)
    return run


def _short(value: Fraction) -> bool:
    return len(str(max(value.as_integer_ratio()))) <= MAX_DIGITS
