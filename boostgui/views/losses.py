"""The loss against the margin or the residual, its gradient, and where the rows now lie on both."""

from dataclasses import dataclass

import numpy as np

from boostgui.views.base import needs_rounds
from boostgui.views.pair import PairView
from core.analysis.losses import Chain, LossCurve, chain, has_chain, loss_curves, places
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Dots, Key, Line, Marks, Panel, Picture, Scale, class_dots, class_keys
from core.analysis.words import narration, numbers
from core.base import typeset
from core.base.exact import decimal, from_log
from core.base.notation import SCHAPIRE
from core.base.numeric import Floats, Ints
from core.base.palette import CURVES, LOSS_COLOUR
from core.base.typeset import Math
from core.model.target import NUMBER, TWO_CLASSES

_ERROR = CURVES["train"].colour
_OTHER_DASHES = ((6, 2), (1, 2))
_MOST_DOTS = 1500
_HIGHEST = 6.0  # of a loss for classes
_CAPPED = "larger losses stand at the top"


@dataclass(frozen=True, eq=False)
class _Spread:
    """Some of the training rows along the axis that both pictures share."""

    moment: Moment
    rows: Ints
    x: Floats
    across: Scale
    grid: Floats

    def panel(
        self, title: str, span: tuple[float, float], lines: list[Floats], at: Floats, under: Marks
    ) -> Panel:
        """`lines` are over the grid, the rule's own first, and `at` has the rows' heights."""
        moment, (low, high) = self.moment, span
        factor, pad = moment.score_factor, 0.06 * (high - low)
        own, *others = (each.clip(2 * low - high, 2 * high - low) for each in lines)
        x, y, chosen = factor * self.x, at.clip(low, high), self.rows == moment.selection
        marks = under | {
            f"other {index}": Line(factor * self.grid, each, "faint", 1.3, _OTHER_DASHES[index])
            for index, each in enumerate(others)
        }
        marks["loss"] = Line(factor * self.grid, own, LOSS_COLOUR)
        if classes := moment.task.target.n_classes:
            marks |= class_dots(
                x, y, moment.task.target.codes(moment.fit.y[self.rows]), classes, self.rows, 8
            )
        else:
            marks["rows"] = Dots(x, y, "ink", 7, opacity=0.6, points=self.rows)
        marks["selection"] = Dots(x[chosen], y[chosen], "accent", 20, ring=1.3)
        return Panel(self.across, Scale(title, (low - pad, high + pad)), marks)


class Losses(PairView):
    def build(self) -> None:
        super().build()
        self.formula = self.formula_label(1.1)
        self.formula.setContentsMargins(self.theme.px(8), 0, self.theme.px(8), 2)
        self.column.insertWidget(0, self.formula)

    def describe_both(self, moment: Moment) -> tuple[Picture, Picture | None]:
        fit, t, bounded = moment.fit, moment.voted, has_chain(moment.fit.method)
        needs_rounds(moment, t if bounded else 1)
        self.formula.set_line(_written(moment, chain(fit, t)) if bounded else narration.loss(moment))
        curves = loss_curves(fit)[: 1 if bounded else None]
        spread = _spread(moment, self.computed("start", fit, lambda: float(np.abs(places(fit, 0)).max())))
        # The exponential loss is its own gradient.
        return _losses(spread, curves), None if bounded else _gradients(spread, curves)


def _spread(moment: Moment, reach_at_start: float) -> _Spread:
    """The axis keeps the room that the rows took at the start, so that they are seen to move."""
    fit, target, factor = moment.fit, moment.task.target, moment.score_factor
    rows, x = fit.train_points, places(fit, moment.voted)
    kept = np.argsort(x)[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_DOTS)).astype(np.int64)]
    kept = np.union1d(kept, np.flatnonzero(rows == moment.selection))
    reach = max(reach_at_start, float(np.abs(x).max()))
    if target == NUMBER:
        high = 1.1 * reach if reach > 1e-100 else 1.0
        title, low, bend = "e = y − F(x)", -high, high
    else:
        low, high, bend = (
            min(-1.0 if has_chain(fit.method) else -2.0, 1.1 * x.min()),
            max(2.0, 1.05 * reach),
            6.0,
        )
        score = "F" if numbers.emphasis_kind(moment).signed else "f"
        title = f"margin y {score}(x)" if target == TWO_CLASSES else "log-odds of the row's own class"
    grid = np.union1d(np.linspace(max(low, -bend), min(high, bend), 400), [low, high])
    return _Spread(moment, rows[kept], x[kept], Scale(title, (factor * low, factor * high)), grid)


def _losses(spread: _Spread, curves: list[LossCurve]) -> Picture:
    moment, own = spread.moment, curves[0]
    fit, t, target, at = moment.fit, moment.voted, moment.task.target, own.at(spread.x)
    title = moment.notation.loss_formula if has_chain(fit.method) else own.title
    keys, under = [Key(title, LOSS_COLOUR)], Marks()
    keys += [
        Key(each.title, "faint", dashes, width=1.3)
        for each, dashes in zip(curves[1:], _OTHER_DASHES, strict=False)
    ]
    top = float(own.at(spread.grid).max() or 1 if target == NUMBER else np.clip(1.1 * at.max(), 2, _HIGHEST))
    if target == TWO_CLASSES:
        (low, high), wrong = spread.across.span, target.errors(fit.y, fit.scores(t))[spread.rows]
        under["error"] = Line(np.array([low, 0, 0, high]), np.array([1.0, 1, 0, 0]), _ERROR, dashes=(4, 1.5))
        under["errors"] = Dots(moment.score_factor * spread.x, wrong, _ERROR, 5)
        keys += [Key("0/1 loss", _ERROR, (4, 1.5)), *class_keys(moment.task)]
    if target != NUMBER:
        keys.append(Key(_CAPPED * bool(at.max() > top), longest=_CAPPED))
    panel = spread.panel("loss", (0, top), [each.at(spread.grid) for each in curves], at, under)
    return Picture(f"{fit.name}, after round {t:,}", [panel], keys)


def _gradients(spread: _Spread, curves: list[LossCurve]) -> Picture:
    step, number = 1e-7 * float(np.ptp(spread.grid)), spread.moment.task.target == NUMBER
    lines, at = [each.pull(spread.grid, step) for each in curves], curves[0].pull(spread.x, step)
    top = float(1.25 * lines[0].max() or 1 if number else np.clip(1.1 * at.max(), 1.25, _HIGHEST))
    panel = spread.panel("−∂L/∂F" if number else "|∂L/∂F|", (-top * number, top), lines, at, {})
    return Picture("", [panel], [Key("its gradient: how hard each row pulls")])


def _written(moment: Moment, values: Chain) -> typeset.Line:
    t, half = moment.voted, "" if moment.notation is SCHAPIRE else "/2"
    exact = moment.exact and moment.exact.number("bound", t, moment.notation)
    names = rf"\mathrm{{training\ error}} \leq \mathrm{{mean}}\ e^{{-y f(x){half}}} = {{\prod}} Z_#"
    loss = exact or from_log(values.log_loss)
    live = rf"{decimal(values.error).latex} \leq {loss.latex} = {numbers.number(moment, 'bound', t).latex}"
    if values.log_edge_bound is not None:
        names += r" \leq e^{-2\Sigma\gamma_#^2}"
        live += rf" \leq {from_log(values.log_edge_bound).latex}"
    return Math(moment.notation.written(names)), "    now:  ", Math(live)
