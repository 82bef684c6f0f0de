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
from core.rules.parts import (
    CHOICE,
    LEARNING_RATE,
    NEXT_ROUND,
    REWEIGHTING,
    START,
    VOTE,
    WEIGHTS,
    Curve,
    Emphasis,
    Quantity,
    Scene,
    Statement,
    value_of,
)

GAP = r",\qquad "
BOUND = Curve("bound", CurveStyle("∏Z", LOSS_COLOUR, (1, 1.5), "^"), logarithmic=True)
Z_AND_BOUND = (
    Quantity("z", "Z", "The factor by which this round shrinks the exponential loss", REWEIGHTING),
    Quantity("bound", "∏Z", "The product of Z so far", REWEIGHTING, logarithmic=True, in_headline=False),
)


class Reweighting(Rule):
    """Its formulas are for `Notation.written`, and serve both the pseudocode and the narration."""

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
    sign, score, term = r"\mathrm{sign}\,", "f_{#}(x)", "h_{#}(x)"  # the parts of the vote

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

    def pseudocode(self, scene: Scene, method: Method) -> list[Statement]:
        noun = "stump" if method.uses_stumps else "tree" if method.learner_name == "tree" else "classifier"
        factor = r"\alpha_{#}\," * ("alpha" in method.quantities())
        earlier, final = (self.score.replace("#", each) for each in ("#-1", scene.notation.rounds))
        first = self.first_weight(scene, method, scene.notation.rows)
        return [
            Statement(START, (Math(first + r",\quad f_0 = 0"),), lambda now: self._heaviest_weight(now, 0)),
            Statement(
                WEIGHTS,
                ("weigh rows by ", Math(self.weight())),
                lambda now: self._heaviest_weight(now, now.t - 1),
            ),
            Statement(CHOICE, (f"fit a {noun} ", Math("h_{#}")), lambda now: now.choice),
            *self.choosing(scene, method),
            *self.reweighting(scene, method),
            Statement(
                VOTE, (Math(f"{self.score} = {earlier} + {factor}{self.term}"),), value_of("train", "error")
            ),
            Statement(NEXT_ROUND, (Math(f"H(x) = {self.sign}{final}"),)),
        ]

    def choosing(self, scene: Scene, method: Method) -> list[Statement]:
        """What the pseudocode says of the hypothesis chosen."""
        return []

    def reweighting(self, scene: Scene, method: Method) -> list[Statement]:
        update = Math(self.update(scene.notation))
        if "Z_" in update.latex:
            return [Statement(REWEIGHTING, (update,), value_of("z", "Z ="))]
        return [Statement(REWEIGHTING, (update,), lambda now: self._heaviest_weight(now, now.t))]

    def explain_start(self, scene: Scene, method: Method) -> Line:
        counts = scene.sample.counts
        share = written(scene, self.first_weight(scene, method, str(int(counts.sum()))))
        if scene.sample.draws is not None:
            return "Each row starts at its own weight:  ", share
        return f"Every {'row' if counts.max() == 1 else 'draw'} weighs the same:  ", share

    def explain_emphasis(self, scene: Scene, method: Method) -> Line:
        t, heaviest = scene.t, _heaviest(scene, scene.t - 1)
        total = "1" if scene.notation is SCHAPIRE else scene.weight_sum(t - 1).latex
        formula = written(scene, f"{self.sum}{self.weight()} = {total}")
        if heaviest is None:
            return formula, "     Every row weighs  ", Math(scene.emphasis(t - 1, _first_row(scene)).latex)
        weight = Math(scene.emphasis(t - 1, heaviest).latex)
        return formula, f"     The heaviest row, {scene.row_name(heaviest)}, weighs  ", weight

    def explain_update(self, scene: Scene, method: Method) -> Line:
        update = self.update(scene.notation)
        if "Z_" in update:
            update += f"{GAP}Z_{{#}} = {scene.number('z').latex}"
        return (written(scene, update),)

    def explain_model(self, scene: Scene, method: Method) -> Line:
        factor = rf"{scene.number('alpha').latex}\cdot " if "alpha" in scene.round.numbers else ""
        earlier = f"{self.score.replace('#', '#-1')} + " * (scene.t > 1)
        vote = written(scene, f"H_{{#}}(x) = {self.sign}({earlier}{factor}{self.term})")
        error = scene.number("train").latex
        # Among more classes, or at another threshold, it bounds another loss.
        if not (method.target.score_shape or method.threshold) and math.isfinite(
            scene.round.numbers.get("bound", math.nan)
        ):
            error += rf"\ \leq\ {{\prod}} Z = {scene.number('bound').latex}"
        return vote, f"      {scene.training_error_title}  ", Math(error)

    def _heaviest_weight(self, scene: Scene, rounds: int) -> str:
        """Where pairs have the weights, it says that it speaks of whole rows."""
        row, whose = _heaviest(scene, rounds), "rows " * (self.index != "i")
        if row is None:
            return f"all {whose}{scene.emphasis(rounds, _first_row(scene)).text}"
        return f"{whose}up to {scene.emphasis(rounds, row).text}"

    @property
    def sum(self) -> str:
        return rf"{{\sum}}_{{{self.index}}}\,"

    def weight(self, round: str = "#") -> str:
        return f"D_{{{round}}}({self.index})"

    def first_weight(self, scene: Scene, method: Method, rows: str) -> str:
        per_pair = r"\,/\,K" * (self.index != "i")
        if scene.sample.draws is not None:
            return rf"{self.weight('1')} = w_i\,/\,{{\sum}}_j\,w_j{per_pair}"
        return f"{self.weight('1')} = {'1' if scene.sample.counts.max() == 1 else 'c_i'}/{rows}{per_pair}"

    def update(self, notation: Notation) -> str:
        """The formula of the new weights."""
        return self.exponential_update()

    def exponential_update(self, factor: str = "") -> str:
        return rf"{self.weight('#+1')} = {self.weight()}\,e^{{-{factor}{self.agreement}}}/Z_{{#}}"


def written(scene: Scene, formula: str) -> Math:
    return Math(scene.notation.written(formula, scene.t))


def _first_row(scene: Scene) -> int:
    return int(np.argmax(scene.sample.drawn))


def _heaviest(scene: Scene, rounds: int) -> int | None:
    """After so many rounds. None where all weigh the same."""
    logs = scene.log_emphasis(rounds)
    return None if np.ptp(logs[scene.sample.drawn]) < 1e-9 else int(np.argmax(logs > logs.max() - 1e-9))


def rate_factor(method: Method) -> str:
    rate = method.options["learning_rate"]
    return "" if rate == 1 else rf"{rate:g}\cdot"
