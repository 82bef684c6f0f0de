"""What the rules with an error ε and a weight α for each classifier share."""

import math

from core.base import wording
from core.base.notation import SCHAPIRE, Notation
from core.base.numeric import Floats
from core.base.palette import CurveStyle
from core.base.typeset import Line, Math
from core.learners.entropy_tree import TREE
from core.learners.objectives import Entropy, Objective
from core.model.round import Hypothesis, Round, Stop
from core.model.sample import Sample
from core.rules.base import Method
from core.rules.parts import CHOICE, REWEIGHTING, Curve, Quantity, Scene, Statement, value_of
from core.rules.reweighting import BOUND, Z_AND_BOUND, Reweighting, rate_factor, written
from core.rules.tree_words import cost_falls

EDGE_BOUND = Curve("edge_bound", CurveStyle("exp(−2Σγ²)", "#868e96", (5, 1.5, 1, 1.5), "v"), logarithmic=True)


class Bounds:
    """The logarithms of ∏Z and of exp(−2Σγ²), and Σα, over the rounds so far."""

    def __init__(self) -> None:
        self.log_bound = self.log_edge_bound = self.total_alpha = 0.0

    def round(self, h: Hypothesis, epsilon: float, alpha: float, z: float, stop: Stop | None = None) -> Round:
        # A stalled round adds nothing to the score, whatever its ε.
        edge = 0.5 - epsilon if alpha else 0
        self.log_edge_bound -= 2 * edge * edge
        self.log_bound += math.log(z) if z else -math.inf
        self.total_alpha += alpha
        bounds = {"z": z, "bound": self.log_bound, "edge_bound": self.log_edge_bound}
        return Round(h, {"epsilon": epsilon, "alpha": alpha, **bounds}, alpha, stop)

    def perfect(self, h: Hypothesis) -> Round:
        """α would be infinite. Outweighing all earlier rounds gives the same predictions."""
        return self.round(h, 0.0, 1 + self.total_alpha, 0.0, "perfect")


class WeightedVote(Reweighting):
    stall_cause = "the weak learner is no better than chance"
    wrong = r"[h_{#}(x_i) \neq y_i]"
    error_about = "The weighted error of this round's classifier"

    def quantities(self, method: Method, notation: Notation) -> tuple[Quantity, ...]:
        alpha = Quantity(
            "alpha",
            "α",
            f"Its weight in the vote, as {notation.title} writes it",
            REWEIGHTING,
            heading=self.definition(method, notation),
            column="alpha" if notation is SCHAPIRE else f"alpha_{notation.name}",
            shown=lambda round: math.inf if round.stop == "perfect" else notation.alpha_factor * round.scale,
        )
        return (
            Quantity("epsilon", notation.error, self.error_about),
            alpha,
            *(Z_AND_BOUND * ("bound" in method.curves)),
        )

    def curves(self, method: Method) -> tuple[Curve, ...]:
        """∏Z ≤ exp(−2Σγ²) needs the α that minimises Z."""
        return (BOUND, EDGE_BOUND) if method.options["learning_rate"] == 1 else (BOUND,)

    def extra_odds(self, method: Method) -> int:
        """A factor on the odds (1 − ε)/ε in α."""
        return 1

    def notation(self, wanted: Notation) -> Notation:
        return wanted

    def definition(self, method: Method, notation: Notation) -> str:
        formula, rate = notation.alpha_formula, method.options["learning_rate"]
        if (extra := self.extra_odds(method)) > 1:
            formula = f"{formula.removeprefix('½ ')} + ln {extra}"
            formula = f"½ [{formula}]" if notation is SCHAPIRE else f"[{formula}]" if rate != 1 else formula
        return f"α = {formula}" if rate == 1 else f"α = {rate:g} · {formula}"

    def conventions(self, method: Method, notation: Notation) -> str:
        weights = f"weights {notation.weight_symbol}, {notation.weight_rule}"
        return f"{notation.title}’s: {self.definition(method, notation)}; {weights}."

    def choosing(self, scene: Scene, method: Method) -> list[Statement]:
        return [Statement(CHOICE, (Math(self._error(scene.notation)),), value_of("epsilon"))]

    def reweighting(self, scene: Scene, method: Method) -> list[Statement]:
        alpha = Math(self._alpha(scene.notation, method, r"\varepsilon_{#}"))
        return [Statement(REWEIGHTING, (alpha,), value_of("alpha")), *super().reweighting(scene, method)]

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        wrong = f"     It gets {wording.plural(int(scene.mistakes.sum()), 'row')} wrong."
        return written(scene, f"{self._error(scene.notation)} = {scene.number('epsilon').latex}"), wrong

    def explain_update(self, scene: Scene, method: Method) -> Line:
        error = scene.number("epsilon")
        alpha = self._alpha(scene.notation, method, error.text if "/" in error.text else error.latex)
        worked = written(scene, f"{alpha} = {scene.number('alpha').latex},")
        return worked, "      ", *super().explain_update(scene, method)

    def _error(self, notation: Notation) -> str:
        total = self.sum + self.weight()
        return rf"\varepsilon_{{#}} = {total}\,{self.wrong}" + rf"\,/\,{total}" * (notation is not SCHAPIRE)

    def _alpha(self, notation: Notation, method: Method, error: str) -> str:
        odds = rf"\ln\dfrac{{1 - {error}}}{{{error}}}"
        if (extra := self.extra_odds(method)) > 1:
            odds = rf"\left({odds} + \ln {extra}\right)"
        half = r"\frac{1}{2}" * (notation is SCHAPIRE)
        return rf"\alpha_{{#}} = {rate_factor(method)}{half}{odds}"

    def update(self, notation: Notation) -> str:
        if notation is SCHAPIRE:
            return self.exponential_update(r"\alpha_{#} ")
        return rf"{self.weight('#+1')} = {self.weight()}\,e^{{\alpha_{{#}}{self.wrong}}}"

    def objectives(self, sample: Sample, method: Method, scores: Floats, t: int) -> list[Objective]:
        codes, weights = method.target.codes(sample.problem.y), self.emphasis(sample, method, scores, t - 1)
        by_entropy = method.kind.title == TREE.title and not method.kind.has_gains
        return [Entropy(self.counts(sample, method, t), codes, weights)] * by_entropy

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        return cost_falls(scene, node, r"\mathrm{weight}\times\mathrm{entropy}")

    def explain_leaf(self, scene: Scene, method: Method, node: int) -> Line:
        return ("A leaf votes for the class that weighs most in it.",)
