"""What the rules with an error ε and a weight α for each classifier share."""

import math

from core.base import wording
from core.base.notation import HASTIE, SCHAPIRE, Notation
from core.base.numeric import Floats
from core.base.palette import CurveStyle
from core.base.typeset import Line, Math
from core.learners.entropy_tree import TREE
from core.learners.objectives import Entropy, Objective
from core.model.round import Hypothesis, Round, Stop
from core.model.sample import Sample
from core.rules.base import Method
from core.rules.parts import REWEIGHTING, Curve, Quantity, Scene
from core.rules.reweighting import BOUND, Z_AND_BOUND, Reweighting, rate_factor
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
        return Quantity("epsilon", "ε", self.error_about), alpha, *(Z_AND_BOUND * ("bound" in method.curves))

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
            formula = f"{HASTIE.alpha_formula} + ln {extra}"
            formula = f"½ [{formula}]" if notation is SCHAPIRE else f"[{formula}]" if rate != 1 else formula
        return f"α = {formula}" if rate == 1 else f"α = {rate:g} · {formula}"

    def conventions(self, method: Method, notation: Notation) -> str:
        weights = f"weights {notation.weight_symbol}, {notation.weight_rule}"
        return f"{notation.title}’s: {self.definition(method, notation)}; {weights}."

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        t, total = scene.t, rf"{self.sum}{self.weight(scene, scene.t)}"
        error = rf"{total}\,{self.wrong.replace('#', str(t))}"
        if scene.notation is not SCHAPIRE:
            error = rf"{error}\ /\ {total}"
        wrong = f"     It gets {wording.plural(int(scene.mistakes.sum()), 'row')} wrong."
        return Math(rf"\varepsilon_{{{t}}} = {error} = {scene.number('epsilon').latex}"), wrong

    def explain_update(self, scene: Scene, method: Method) -> Line:
        t, error = scene.t, scene.number("epsilon")
        shown = error.text if "/" in error.text else error.latex
        odds = rf"\ln\dfrac{{1 - {shown}}}{{{shown}}}"
        if (extra := self.extra_odds(method)) > 1:
            odds = rf"\left({odds} + \ln {extra}\right)"
        if scene.notation is SCHAPIRE:
            half, update = r"\frac{1}{2}", self.normalised_update(scene)
        else:
            half, wrong = "", self.wrong.replace("#", str(t))
            update = rf"= {self.weight(scene, t)}\,e^{{\alpha_{{{t}}}{wrong}}}"
        alpha = rf"\alpha_{{{t}}} = {rate_factor(method)}{half}{odds} = {scene.number('alpha').latex},"
        return Math(alpha), "      ", Math(f"{self.weight(scene, t + 1)} {update}")

    def objectives(self, sample: Sample, method: Method, scores: Floats, t: int) -> list[Objective]:
        codes, weights = method.target.codes(sample.problem.y), self.emphasis(sample, method, scores, t - 1)
        return [Entropy(self.counts(sample, method, t), codes, weights)] * (method.kind is TREE)

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        return cost_falls(scene, node, r"\mathrm{weight}\times\mathrm{entropy}")

    def explain_leaf(self, scene: Scene, method: Method, node: int) -> Line:
        return ("A leaf votes for the class that weighs most in it.",)

    def normalised_update(self, scene: Scene) -> str:
        return self.exponential_update(scene, r"\alpha_{#} ")
