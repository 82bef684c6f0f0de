"""Gradient boosting and Newton boosting in words and formulas."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.base.exact import plain
from core.base.notation import Notation
from core.base.typeset import Line, Math
from core.model.gradient_losses import GradientLoss
from core.model.target import NUMBER
from core.rules.base import Method
from core.rules.parts import CHOICE, REWEIGHTING, START, VOTE, WEIGHTS, Scene, Statement, value_of
from core.rules.tree_growing import TreeGrowing
from core.rules.tree_words import GAP, bracketed, cost_falls, first_gain, leaf_texts, leaves, tree_of

_MOST_STARTS = 4
_WHERE = r",\ \ "
_SQUARES, _WORTH = r"\Sigma\,(r - \bar{r})^2", r"\dfrac{G^2}{H + \lambda}"
_RATIO = r"\dfrac{\Sigma r}{\Sigma h}"


@dataclass(frozen=True)
class _Formulas:
    """In the loss and its derivatives, Y stands for a row's label and F for its score."""

    start: str
    loss: str
    residual: str
    curvature: str
    leaf: str
    in_words: str  # the residual, for a report


_MEDIAN = r"\mathrm{median\ of}\ "
_FORMULAS = {
    "squared": _Formulas(
        r"\mathrm{mean\ of}\ y", r"\frac{1}{2}(Y - F)^2", "Y - F", "1", r"\mathrm{mean\ of}\ r", "y − F"
    ),
    "absolute": _Formulas(
        _MEDIAN + "y", "|Y - F|", r"\mathrm{sign}\,(Y - F)", "", _MEDIAN + "(y - F)", "the sign of y − F"
    ),
    "huber": _Formulas(
        _MEDIAN + "y",
        r"\frac{1}{2}(Y - F)^2,\ \mathrm{linear\ past}\ \delta",
        r"Y - F,\ \mathrm{clipped\ to}\ {\pm}\delta",
        "",
        r"m + \mathrm{mean\ of\ clipped}\ (y - F - m),\ \ m = " + _MEDIAN + "(y - F)",
        "y − F, clipped to ±δ, where δ is set anew each round so that 90% of the rows lie within it",
    ),
    "log": _Formulas(
        r"\ln\,(n_+/n_-)",
        r"\ln\,(1 + e^{-Y F})",
        r"[Y = +1] - p,\ \ p = 1/(1 + e^{-F})",
        r"p\,(1 - p)",
        _RATIO,
        "[y = +1] − p, where p = 1/(1 + exp(−F))",
    ),
    "exponential": _Formulas(
        r"\frac{1}{2}\ln\,(n_+/n_-)", "e^{-Y F}", r"Y\,e^{-Y F}", "e^{-Y F}", _RATIO, "y exp(−y F)"
    ),
}
_ANY_LOSS = _Formulas(
    r"\mathrm{arg\,min}\ \Sigma L", "L(Y, F)", "-L'(Y, F)", "L''(Y, F)", r"\mathrm{the\ best\ step}", "−∂L/∂F"
)
_PER_CLASS = _Formulas(
    r"\ln n_k - \mathrm{their\ mean}",
    r"-\ln p_{Y}",
    r"[Y = k] - p_k,\ \ p = \mathrm{softmax}\ F",
    r"p_k(1 - p_k)",
    r"\dfrac{K - 1}{K}\cdot" + _RATIO,
    "[y = k] − pₖ for each class k, where p is the softmax of F",
)


def _formulas(method: Method) -> _Formulas:
    return _PER_CLASS if method.target.score_shape else _FORMULAS.get(method.loss.name or "", _ANY_LOSS)


def _for_row(formula: str) -> str:
    return formula.replace("Y", "y_i").replace("F", "F_{#-1}(x_i)")


def _residual(method: Method) -> str:
    return f"r_{{{'ik' if method.target.score_shape else 'i'}}} = {_for_row(_formulas(method).residual)}"


def _largest(scene: Scene) -> int:
    """The row with the largest residual."""
    logs = scene.log_emphasis(scene.t - 1)
    return int(np.argmax(logs >= logs.max() - 1e-9))


def _sum(rate: str) -> str:
    return rf"F_{{#}} = F_{{#-1}} + {rate}\cdot T_{{#}}"


def _statements(step: int, words: str, formula: str, found: Callable[[Scene], str]) -> list[Statement]:
    """A formula's later parts say what its letters are, each on a line."""
    first, *others = formula.split(_WHERE)
    return [
        Statement(step, (words, Math(first)), found),
        *(Statement(step, ("with ", Math(each))) for each in others),
    ]


def _option(method: Method, name: str) -> str:
    return plain(method.options[name]).latex


class GradientWords(TreeGrowing):
    steps = (
        ("Residuals", "Residuals"),
        ("Tree", "A tree fits them"),
        ("Shrink", "ν × tree"),
        ("Add", "New sum"),
    )

    def shrinkage(self, method: Method) -> float:
        return float(method.options["learning_rate"])

    def conventions(self, method: Method, notation: Notation) -> str:
        return (
            "The score F starts at the best constant, and each round adds ν times a tree. "
            f"A row's residual r is {_formulas(method).in_words}. {self.gain_in_words}"
        )

    gain_in_words = "A split's gain is the fall in the sum of squares of r around the nodes' means."

    def question(self) -> str:
        return "which tree fits these residuals best?"

    def pseudocode(self, scene: Scene, method: Method) -> list[Statement]:
        per_class, share, (key, _) = (
            method.target.score_shape,
            method.options["subsample"],
            self._measure(method),
        )
        start = Statement(START, (Math(f"F_0 = {_formulas(method).start}"),))
        trees = "fit each class a tree " if per_class else "fit a tree "
        shrink = "shrink by ", Math(rf"\nu = {_option(method, 'learning_rate')}")
        return [
            start if per_class else replace(start, found=value_of("start")),
            *[Statement(WEIGHTS, (f"draw {100 * share:.3g}% of the rows",))] * (share < 1),
            *_statements(
                WEIGHTS,
                "",
                _residual(method),
                lambda now: f"largest {now.emphasis(now.t - 1, _largest(now)).text}",
            ),
            *(
                Statement(each.step, ("with ", Math(rf"\{each.key}")), value_of(each.key))
                for each in method.quantities().values()
            ),
            Statement(CHOICE, (trees, Math("T_{#}"), " to ", Math("r")), lambda now: now.choice),
            *self.splitting(method),
            *_statements(
                REWEIGHTING, "leaf = ", self._leaf_in_full(method), lambda now: leaf_texts(now, "value")
            ),
            Statement(REWEIGHTING, shrink, lambda now: leaf_texts(now, "addition")),
            Statement(
                VOTE, (Math(_sum(r"\nu")),), value_of(key, "Σe² =" if method.target == NUMBER else "loss")
            ),
        ]

    def splitting(self, method: Method) -> list[Statement]:
        return [Statement(CHOICE, ("with least ", Math(_SQUARES)), first_gain)]

    def explain_start(self, scene: Scene, method: Method) -> Line:
        starts = self.start(scene.sample, method).ravel()
        if starts.size == 1:
            value = scene.number("start").latex
        else:
            value = r",\ ".join(
                [*(plain(each, 3).latex for each in starts[:_MOST_STARTS]), r"\ldots"][: starts.size]
            )
        key, name = self._measure(method)
        name += r" = \Sigma\,(y - F_0)^2" * (method.target == NUMBER)
        start = Math(f"F_0 = {_formulas(method).start} = {value}")
        return "Start from the best constant:  ", start, GAP, Math(f"{name} = {scene.number(key).latex}")

    def explain_emphasis(self, scene: Scene, method: Method) -> Line:
        t, row = scene.t, _largest(scene)
        line: Line = (Math(scene.notation.written(_residual(method), t)),)
        line += (
            f"{GAP}The largest is that of {scene.row_name(row)}:  ",
            Math(scene.emphasis(t - 1, row).latex),
        )
        if method.options["subsample"] < 1:
            line += (
                f"{GAP}The tree sees {self.counts(scene.sample, method, t).sum():,.0f} rows, drawn anew.",
            )
        return line

    def explain_choice(self, scene: Scene, method: Method) -> Line:
        if not tree_of(scene).below(0):
            return ("No split is worth making, so the tree is a single leaf.",)
        return self.explain_split(scene, method, 0)

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        return cost_falls(scene, node, _SQUARES)

    def explain_update(self, scene: Scene, method: Method) -> Line:
        formula, rate = self._leaf_in_full(method), _option(method, "learning_rate")
        shrunk = rf"\nu = {rate}:\quad {leaves(scene, 'value')}\ \ \to\ \ {leaves(scene, 'addition')}"
        return "A leaf's value is  ", Math(formula), f"{GAP}Shrink by  ", Math(shrunk)

    def leaf_formula(self, method: Method) -> str:
        return _formulas(method).leaf

    def _leaf_in_full(self, method: Method) -> str:
        formula, curvature = self.leaf_formula(method), _formulas(method).curvature.replace("Y", "y")
        return formula + f"{_WHERE}h = {curvature}" * formula.endswith(_RATIO)

    def explain_leaf(self, scene: Scene, method: Method, node: int) -> Line:
        formula, value = self.leaf_formula(method), scene.node("value", node)
        if worked := self.worked_leaf(scene, method, node):
            formula += f" = {worked}"
        rate, added = _option(method, "learning_rate"), scene.node("addition", node)
        adds = rf"{rate}\cdot {bracketed(value)} = {added.latex}"
        return "Value:  ", Math(f"{formula} = {value.latex}"), f"{GAP}It adds  ", Math(adds)

    def worked_leaf(self, scene: Scene, method: Method, node: int) -> str:
        loss, classes, G = method.loss, method.target.n_classes, scene.node("G", node).latex
        if not (isinstance(loss, GradientLoss) and loss.has_curvature):
            return ""
        if method.target == NUMBER:
            return rf"\dfrac{{{G}}}{{{scene.node('rows', node).latex}}}"
        h = loss.curvature(scene.sample.problem.y, scene.scores(scene.t - 1)).reshape(
            len(scene.sample.counts), -1
        )
        H = plain(float((scene.counts_in(node) * h[:, scene.tree_number]).sum()), 3).latex
        return rf"\dfrac{{{classes - 1}}}{{{classes}}}\cdot" * (classes > 2) + rf"\dfrac{{{G}}}{{{H}}}"

    def explain_model(self, scene: Scene, method: Method) -> Line:
        t, (key, name) = scene.t, self._measure(method)
        total = scene.notation.written(_sum(_option(method, "learning_rate")), t)
        change = Math(rf"{name}:\ {scene.before(key).latex} \to {scene.number(key).latex}")
        return Math(total), GAP, change, GAP, *super().explain_model(scene, method)

    def explain_loss(self, scene: Scene, method: Method) -> Line:
        formulas = _formulas(method)
        parts = f"L = {formulas.loss}", rf"r = -\partial L/\partial F = {formulas.residual}"
        return Math(parts[0].replace("Y", "y")), GAP, Math(parts[1].replace("Y", "y"))

    def _measure(self, method: Method) -> tuple[str, str]:
        """The key and the name of what a round is seen to lower."""
        if method.target == NUMBER:
            return ("squares", r"\Sigma e^2")
        return "train_loss", r"\mathrm{training\ loss}"


class NewtonWords(GradientWords):
    gain_in_words = (
        "With G = Σr and H the sum of the loss's second derivatives, a leaf's value is G/(H + λ), and "
        "a split's gain is the rise in the sum of G²/(H + λ), with no factor ½."
    )

    def splitting(self, method: Method) -> list[Statement]:
        prune = "prune gains below ", Math(rf"\gamma = {_option(method, 'gamma')}")
        return [
            Statement(WEIGHTS, (Math(self._curvature(method)),)),
            Statement(CHOICE, ("that most raises ", Math(rf"\Sigma\,{_WORTH}")), first_gain),
            *[Statement(CHOICE, prune)] * bool(method.options["gamma"]),
        ]

    def _curvature(self, method: Method) -> str:
        return (r"h_{ik} = 2\," if method.target.score_shape else "h_i = ") + _for_row(
            _formulas(method).curvature
        )

    def explain_emphasis(self, scene: Scene, method: Method) -> Line:
        residual, *rest = super().explain_emphasis(scene, method)
        return residual, GAP, Math(scene.notation.written(self._curvature(method), scene.t)), *rest

    def explain_split(self, scene: Scene, method: Method, node: int) -> Line:
        below, above, whole = (
            rf"\dfrac{{{bracketed(scene.node('G', each))}^2}}{{{self._divisor(scene, method, each)}}}"
            for each in (*tree_of(scene).below(node), node)
        )
        gain = rf"\mathrm{{gain}} = {below} + {above} - {whole} = {scene.node('gain', node).latex}"
        return "The split that most raises  ", Math(_WORTH), ":   ", Math(gain)

    def leaf_formula(self, method: Method) -> str:
        return r"\dfrac{G}{H + \lambda} = \dfrac{\Sigma r}{\Sigma h + \lambda}"

    def worked_leaf(self, scene: Scene, method: Method, node: int) -> str:
        return rf"\dfrac{{{scene.node('G', node).latex}}}{{{self._divisor(scene, method, node)}}}"

    def _divisor(self, scene: Scene, method: Method, node: int) -> str:
        return f"{scene.node('H', node).latex} + {_option(method, 'l2')}"
