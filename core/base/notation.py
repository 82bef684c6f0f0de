"""Schapire's and Hastie's notations: two ways to show one result."""

import math
from dataclasses import dataclass

from core.rules.base import Round, Rule


@dataclass(frozen=True)
class Notation:
    name: str
    title: str
    alpha_factor: float  # times Schapire's α, and so times the score
    alpha_formula: str
    weight_symbol: str
    weight_rule: str
    loss_formula: str

    def alpha(self, round: Round) -> float | None:
        """The α that people are shown: infinite for a perfect round."""
        if round.alpha is None:
            return None
        return math.inf if round.stop == "perfect" else self.alpha_factor * round.alpha

    def score_factor(self, rule: Rule) -> float:
        """From the engine's scores to those shown. Rules without α have one notation."""
        return self.alpha_factor if rule.has_alpha else 1

    @property
    def caption(self) -> str:
        return f"{self.title}: α = {self.alpha_formula}"


SCHAPIRE = Notation("schapire", "Schapire", 1, "½ ln((1 − ε)/ε)", "D", "normalised to sum 1", "exp(−y f)")
HASTIE = Notation(
    "hastie", "Hastie", 2, "ln((1 − ε)/ε)", "w", "mistakes × exp(α), not normalised", "exp(−y f / 2)"
)
NOTATIONS = {notation.name: notation for notation in (SCHAPIRE, HASTIE)}


def alpha_formula(notation: Notation, learning_rate: float, classes: int = 2) -> str:
    """The formula of this run's α. `classes` above 2 gives SAMME's."""
    formula = notation.alpha_formula
    if classes > 2:
        formula = f"{HASTIE.alpha_formula} + ln {classes - 1}"
        formula = f"½ [{formula}]" if notation is SCHAPIRE else formula
        if notation is HASTIE and learning_rate != 1:
            formula = f"[{formula}]"
    return formula if learning_rate == 1 else f"{learning_rate:g} · {formula}"
