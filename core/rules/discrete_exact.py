"""Discrete AdaBoost again in rational arithmetic, for as long as the numbers stay short enough to read."""

import math
from collections.abc import Sequence
from fractions import Fraction

from core.base.exact import MAX_DIGITS, Exact, fraction, is_short, square_root
from core.base.notation import SCHAPIRE, Notation
from core.model.round import Round
from core.model.sample import Sample


class ExactDiscrete:
    def __init__(self, sample: Sample, rounds: Sequence[Round]) -> None:
        counts, problem = [int(count) for count in sample.counts], sample.problem
        D = [Fraction(count, sum(counts)) for count in counts]
        self.epsilons: list[Fraction] = []
        self.distributions = [D]  # D₁, D₂, …: one more than there are rounds
        for round in rounds:
            wrong = (round.hypothesis.predict(problem.X) != problem.y).tolist()
            epsilon = sum((weight for weight, bad in zip(D, wrong, strict=True) if bad), Fraction(0))
            if epsilon > Fraction(1, 2):
                break
            if epsilon:
                # The mistakes come to weigh ½ together, and so do the rest.
                D = [w / (2 * (epsilon if bad else 1 - epsilon)) for w, bad in zip(D, wrong, strict=True)]
            if not all(map(is_short, [epsilon, *D])):
                break
            self.epsilons.append(epsilon)
            self.distributions.append(D)

    def number(self, key: str, t: int, notation: Notation = SCHAPIRE) -> Exact | None:
        if not 1 <= t <= len(self.epsilons):
            return None
        if key == "epsilon":
            return fraction(self.epsilons[t - 1])
        if key == "alpha":
            return _alpha(self.epsilons[t - 1], notation)
        z_squared = [4 * epsilon * (1 - epsilon) for epsilon in self.epsilons[:t]]
        if key == "z":
            return square_root(z_squared[-1])
        square = math.prod(z_squared, start=Fraction(1))
        return square_root(square) if key == "bound" and square.denominator < 10 ** (MAX_DIGITS + 2) else None

    def emphasis(self, rounds: int, row: int, notation: Notation = SCHAPIRE) -> Exact | None:
        if rounds >= len(self.distributions):
            return None
        weight = self.distributions[rounds][row]
        if notation is not SCHAPIRE:
            weight *= math.prod(2 * (1 - epsilon) for epsilon in self.epsilons[:rounds] if epsilon)
        return fraction(weight) if is_short(weight) else None

    def node(self, key: str, t: int, node: int) -> None:
        return None


def _alpha(epsilon: Fraction, notation: Notation) -> Exact:
    if not epsilon:
        return Exact("∞", r"\infty")
    odds = 1 / epsilon - 1
    if odds == 1:
        return Exact("0", "0")
    half = Exact("½ ", r"\frac{1}{2}") if notation is SCHAPIRE else Exact("", "")
    text = f" {odds}" if odds.denominator == 1 else f"({odds})"
    return Exact(f"{half.text}ln{text}", rf"{half.latex}\ln {fraction(odds).latex}")
