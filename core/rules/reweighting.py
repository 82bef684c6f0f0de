"""What AdaBoost and its relatives share: each round fits to weights that follow from the scores."""

import math

import numpy as np

from core.base.notation import SCHAPIRE, Notation
from core.base.numeric import Floats
from core.base.palette import LOSS_COLOUR, CurveStyle
from core.base.typeset import Line, Math
from core.model.loss import Exponential, Loss
from core.model.round import Round
from core.model.sample import Sample
from core.model.target import Labels
from core.rules.base import ANY_CLASSIFIER, Method, Rule
from core.rules.parts import LEARNING_RATE, REWEIGHTING, Curve, Emphasis, Quantity, Scene

GAP = r",\qquad "
BOUND = Curve("bound", CurveStyle("∏Z", LOSS_COLOUR, (1, 1.5), "^"), logarithmic=True)
Z_AND_BOUND = (
    Quantity("z", "Z", "The factor by which this round shrinks the exponential loss", REWEIGHTING),
    Quantity("bound", "∏Z", "The product of Z so far", REWEIGHTING, logarithmic=True, in_headline=False),
)


class Reweighting(Rule):
    """In formulas, # stands for the round."""

    learners: tuple[str, ...] | None = ANY_CLASSIFIER
    options = (LEARNING_RATE,)
    steps = (
        ("Weights", "Weights"),
        ("Stump", "Weak classifier"),
        ("Reweight", "Reweighting"),
        ("Vote", "New vote"),
    )
    stall_cause: str
    index = "i"  # of what has a weight
    agreement = "y_i h_{#}(x_i)"
    vote = r"\mathrm{sign}\,(", "f_{#}(x) + ", "h_{#}(x))"  # its start, the earlier rounds and this one

    def loss(self, method: Method) -> Loss:
        return Exponential(method.target)

    def log_weights(self, y: Labels, scores: Floats) -> Floats:
        """Of each row's next weight, up to a constant."""
        logs: Floats = -y * scores
        return logs

    def log_emphasis(self, sample: Sample, method: Method, scores: Floats, t: int) -> Floats:
        rows, logs = sample.drawn, np.full(len(scores), -np.inf)
        raw = self.log_weights(sample.problem.y[rows], scores[rows]) + np.log(sample.counts[rows])
        raw -= raw.max()
        logs[rows] = raw - np.log(np.exp(raw).sum())
        return logs

    def emphasis(self, sample: Sample, method: Method, scores: Floats, t: int) -> Floats:
        return sample.normalised(np.exp(self.log_emphasis(sample, method, scores, t)))

    def emphasis_kind(self, notation: Notation) -> Emphasis:
        return Emphasis("weight", notation.weight_symbol, notation.weight_rule)

    def ending(self, round: Round, t: int) -> str:
        if round.stop == "perfect":
            return f"Round {t:,} is perfect: its classifier makes no mistake, so α = ∞ and it decides alone."
        return f"Stalled in round {t:,}: {self.stall_cause}, so the weights stay." if round.stop else ""

    def step_names(self, method: Method) -> tuple[tuple[str, str], ...]:
        short = "Stump" if method.uses_stumps else "Tree" if method.learner_name == "tree" else "Fit"
        return self.steps[0], (short, self.steps[1][1]), *self.steps[2:]

    def question(self) -> str:
        return "which weak classifier does best under these weights?"

    def explain_start(self, scene: Scene, method: Method) -> Line:
        counts = scene.sample.counts
        if scene.sample.draws is not None:
            return "Each row starts at its own weight:  ", Math(
                rf"{self.weight(scene, 1)} = w_i\,/\,{{\sum}}_j\,w_j"
            )
        each, top = ("Every row", "1") if counts.max() == 1 else ("Every draw", "c_i")
        share = rf"{self.weight(scene, 1)} = \dfrac{{{top}}}{{{int(counts.sum())}}}"
        return f"{each} weighs the same:  ", Math(share)

    def explain_emphasis(self, scene: Scene, method: Method) -> Line:
        t, logs = scene.t, scene.log_emphasis(scene.t - 1)
        total = "1" if scene.notation is SCHAPIRE else scene.weight_sum(t - 1).latex
        formula = Math(rf"{self.sum}{self.weight(scene, t)} = {total}")
        heaviest = int(np.argmax(logs > logs.max() - 1e-9))
        weight = Math(scene.emphasis(t - 1, heaviest).latex)
        if np.ptp(logs[scene.sample.drawn]) < 1e-9:
            return formula, "     Every row weighs  ", weight
        return formula, f"     The heaviest row, {scene.row_name(heaviest)}, weighs  ", weight

    def explain_model(self, scene: Scene, method: Method) -> Line:
        t, (start, earlier, new) = scene.t, self.vote
        factor = rf"{scene.number('alpha').latex}\cdot " if "alpha" in scene.round.numbers else ""
        vote = start + (earlier.replace("#", str(t - 1)) if t > 1 else "") + factor + new.replace("#", str(t))
        error = scene.number("train").latex
        # Among more classes, or at another threshold, it bounds another loss.
        if not (method.target.score_shape or method.threshold) and math.isfinite(
            scene.round.numbers.get("bound", math.nan)
        ):
            error += rf"\ \leq\ {{\prod}} Z = {scene.number('bound').latex}"
        return Math(rf"H_{{{t}}}(x) = {vote}"), f"      {scene.training_error_title}  ", Math(error)

    @property
    def sum(self) -> str:
        return rf"{{\sum}}_{{{self.index}}}\,"

    def weight(self, scene: Scene, t: int) -> str:
        return f"{scene.notation.weight_symbol}_{{{t}}}({self.index})"

    def exponential_update(self, scene: Scene, factor: str = "") -> str:
        """The right side of the new weight."""
        formula = (
            rf"= {self.weight(scene, scene.t)}\,e^{{-{factor}{self.agreement}}}\,/\,Z_{{#}}{GAP}Z_{{#}} = "
        )
        return formula.replace("#", str(scene.t)) + scene.number("z").latex


def rate_factor(method: Method) -> str:
    rate = method.options["learning_rate"]
    return "" if rate == 1 else rf"{rate:g}\cdot"
