"""Schapire's and Hastie's notations: two ways to show one result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    name: str
    title: str
    alpha_factor: float  # times Schapire's α, and so times the score
    alpha_formula: str
    weight_symbol: str
    weight_rule: str
    loss_formula: str

    @property
    def caption(self) -> str:
        return f"{self.title}: α = {self.alpha_formula}"


SCHAPIRE = Notation("schapire", "Schapire", 1, "½ ln((1 − ε)/ε)", "D", "normalised to sum 1", "exp(−y f)")
HASTIE = Notation(
    "hastie", "Hastie", 2, "ln((1 − ε)/ε)", "w", "mistakes × exp(α), not normalised", "exp(−y f / 2)"
)
NOTATIONS = {notation.name: notation for notation in (SCHAPIRE, HASTIE)}
