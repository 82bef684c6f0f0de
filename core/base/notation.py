"""Schapire's and Hastie's notations: two ways to show one result."""

import re
from dataclasses import dataclass

from core.base import wording


@dataclass(frozen=True)
class Notation:
    name: str
    title: str
    alpha_factor: float  # times Schapire's α, and so times the score
    alpha_formula: str
    weight_symbol: str
    weight_rule: str
    loss_formula: str
    round: str = "t"
    rounds: str = "T"
    rows: str = "n"
    hypothesis: str = "h"
    error: str = "ε"
    spellings: tuple[tuple[str, str], ...] = ()  # patterns in Schapire's formulas, and what they become

    @property
    def caption(self) -> str:
        return f"{self.title}: α = {self.alpha_formula}"

    def written(self, formula: str, t: int | None = None) -> str:
        """LaTeX in Schapire's letters, in which #, #+1 and #-1 stand for rounds, for round t or for any."""
        for pattern, spelling in self.spellings:
            formula = re.sub(pattern, spelling, formula)
        if t is None:
            return formula.replace("#", self.round)
        return re.sub("#([+-]1)?", lambda found: str(t + int(found[1] or 0)), formula)

    def indexed(self, symbol: str, t: int | None = None) -> str:
        """As plain text: h₃, or hₜ for any round. Hastie keeps a weight's lower index for the row."""
        index = self.round if t is None else t
        if self is HASTIE and symbol == self.weight_symbol:
            return symbol + wording.superscript(f"({index})")
        return symbol + wording.subscript(index)

    def vote(self, t: int) -> str:
        """The classifier after t rounds."""
        return self.hypothesis if self is HASTIE else self.indexed("H", t)


SCHAPIRE = Notation("schapire", "Schapire", 1, "½ ln((1 − ε)/ε)", "D", "normalised to sum 1", "exp(−y f)")
# As in Algorithm 10.1 of The Elements of Statistical Learning.
HASTIE = Notation(
    "hastie",
    "Hastie",
    2,
    "ln((1 − err)/err)",
    "w",
    "mistakes × exp(α), not normalised",
    "exp(−y f / 2)",
    round="m",
    rounds="M",
    rows="N",
    hypothesis="G",
    error="err",
    spellings=(
        (r"D_\{([^}]*)\}\(([^)]*)\)", r"w_{\2}^{(\1)}"),
        (r"\bH(_\{[^}]*\})?\(x\)", "G(x)"),
        (r"\bh_", "G_"),
        (r"\\varepsilon", r"\\mathrm{err}"),
    ),
)
NOTATIONS = {notation.name: notation for notation in (SCHAPIRE, HASTIE)}
