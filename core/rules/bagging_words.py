"""Bagging and the random forest in words and formulas."""

import numpy as np

from core.base import wording
from core.base.notation import Notation
from core.base.typeset import Line, Math
from core.model.target import NUMBER
from core.rules.base import Method, error_name
from core.rules.parts import CHOICE, REWEIGHTING, VOTE, WEIGHTS, Scene, Statement, value_of
from core.rules.tree_growing import TreeGrowing
from core.rules.tree_words import GAP, cost_falls, first_gain, tree_of


def _cost(method: Method) -> str:
    return r"\Sigma\,(y - \bar{y})^2" if method.target == NUMBER else r"n\cdot\mathrm{Gini}"


class BaggingWords(TreeGrowing):
    steps = (("Draw", "A bootstrap draw"), ("Tree", "Its tree"), ("Test", "Out of bag"), ("Mean", "New mean"))

    def conventions(self, method: Method, notation: Notation) -> str:
        split, mean = ("least squares", "values") if method.target == NUMBER else ("Gini", "class shares")
        return (
            f"Each tree grows from a bootstrap draw and splits by {split}. The model is the mean of the "
            f"trees' {mean}. Out of bag, each row is judged by the trees so far that never saw it."
        )

    def question(self) -> str:
        return "what tree grows from this draw?"

    def pseudocode(self, scene: Scene, method: Method) -> list[Statement]:
        def left_out(now: Scene) -> str:
            return f"{(now.sample.drawn & (self.counts(now.sample, method, now.t) == 0)).sum():,} left out"

        among = self._among(scene, method)
        return [
            Statement(WEIGHTS, ("draw ", Math("n"), " rows, with replacement"), left_out),
            Statement(CHOICE, ("grow a tree ", Math("T_{#}"), " on them"), lambda now: now.choice),
            Statement(CHOICE, ("with least ", Math(_cost(method))), first_gain),
            *[Statement(CHOICE, (f"each split: {among}",))] * bool(among),
            Statement(REWEIGHTING, ("judge rows out of bag",), value_of("oob", error_name(method))),
            Statement(
                VOTE, (Math(r"F_{#} = (T_1 + \ldots + T_{#})\,/\,#"),), value_of("train", error_name(method))
            ),
        ]

    def _among(self, scene: Scene, method: Method) -> str:
        features = scene.sample.problem.X.shape[1]
        drawn = self.limits(method, features).features_per_split or features
        return f"{wording.plural(drawn, 'feature')} drawn of {features:,}" if drawn < features else ""

    def explain_start(self, scene: Scene, method: Method) -> Line:
        return ("There is no tree yet. Each will grow from its own bootstrap draw.",)

    def explain_emphasis(self, scene: Scene, method: Method) -> Line:
        counts, rows = self.counts(scene.sample, method, scene.t), int(scene.sample.drawn.sum())
        drawn = np.count_nonzero(counts)
        return (
            f"{counts.sum():,.0f} draws with replacement take {drawn:,} of the {rows:,} rows, and leave "
            f"{rows - drawn:,} ({1 - drawn / rows:.0%}) out of the bag.",
        )

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        if not tree_of(scene).below(0):
            return ("These rows cannot be split, so the tree is a single leaf.",)
        return self.explain_split(scene, method, 0)

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        among = self._among(scene, method)
        return *cost_falls(scene, node, _cost(method)), *[f"{GAP}({among})"] * bool(among)

    def explain_leaf(self, scene: Scene, method: Method, node: int) -> Line:
        if method.target.score_shape:
            return (
                "A leaf gives each class its share of the leaf's rows. The largest is  ",
                Math(scene.node("value", node).latex),
            )
        formula = r"\mathrm{mean\ of}\ y" if method.target == NUMBER else "(n_+ - n_-)/n"
        return "Value:  ", Math(f"{formula} = {scene.node('value', node).latex}")

    def explain_update(self, scene: Scene, method: Method) -> Line:
        if np.isnan(scene.round.numbers["oob"]):
            return ("No row has been out of the bag yet.",)
        said = f"Judged by the trees that never saw them, the rows' {method.target.error_name} is  "
        return said, Math(scene.number("oob").latex)

    def explain_model(self, scene: Scene, method: Method) -> Line:
        t = scene.t
        trees = " + ".join(f"T_{{{s}}}" for s in range(1, t + 1)) if t < 4 else rf"T_1 + \ldots + T_{{{t}}}"
        mean = trees if t == 1 else f"({trees})/{t}"
        return Math(f"F_{{{t}}} = {mean}"), GAP, *super().explain_model(scene, method)
