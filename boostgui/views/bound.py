"""The bound: the exponential loss lies above the 0/1 loss, row by row."""

import numpy as np

from boostgui.views.base import needs_rounds
from boostgui.views.picture import PictureView
from core.analysis.losses import Chain, chain
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Dots, Key, Line, Marks, Panel, Picture, Scale, class_dots, class_keys
from core.analysis.words import numbers
from core.base import typeset
from core.base.exact import decimal, from_log
from core.base.notation import SCHAPIRE
from core.base.palette import CURVES, LOSS_COLOUR
from core.base.typeset import Math

_LOSS, _ERROR = LOSS_COLOUR, CURVES["train"].colour
_MOST_DOTS = 1500
_HIGHEST = 6.0
_CAPPED = "larger losses stand at the top"


class Bound(PictureView):
    def build(self) -> None:
        super().build()
        self.formula = self.formula_label(1.1)
        self.formula.setContentsMargins(8, 0, 8, 2)
        self.column.insertWidget(0, self.formula)

    def describe(self, moment: Moment) -> Picture:
        fit, t, factor = moment.fit, moment.voted, moment.score_factor
        needs_rounds(moment, t)
        self.formula.set_line(_written(moment, chain(fit, t)))
        rows = fit.train_points
        lead = fit.y[rows] * fit.scores(t)[rows]
        order = np.argsort(lead)
        kept = order[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_DOTS)).astype(np.int64)]
        reach = float(np.abs(lead).max())
        low, high = min(-1.0, 1.1 * lead.min()), max(2.0, 1.05 * reach)
        top = float(np.clip(1.1 * np.exp(min(-lead.min(), 10)), 2, _HIGHEST))
        grid = np.union1d(np.linspace(-np.log(top), min(high, 6), 150), [high])
        x, loss = factor * lead, np.exp(-np.maximum(lead, -np.log(top)))
        wrong, chosen = fit.task.target.errors(fit.y, fit.scores(t)), rows == moment.selection
        marks: Marks = {
            "loss": Line(factor * grid, np.exp(-grid), _LOSS),
            "error": Line(
                factor * np.array([low, 0, 0, high]), np.array([1.0, 1, 0, 0]), _ERROR, dashes=(4, 1.5)
            ),
            "errors": Dots(x[kept], wrong[rows[kept]], _ERROR, 5),
            **class_dots(x[kept], loss[kept], fit.task.target.codes(fit.y[rows[kept]]), 2, rows[kept], 8),
            "selection": Dots(x[chosen], loss[chosen], "accent", 20, ring=1.3),
        }
        panel = Panel(
            Scale("y f(x)", (factor * low, factor * high)), Scale("loss", (-0.06 * top, 1.05 * top)), marks
        )
        keys = [
            Key(moment.notation.loss_formula, _LOSS),
            Key("0/1 loss", _ERROR, (4, 1.5)),
            *class_keys(moment.task),
            Key(_CAPPED * bool(lead.min() < -np.log(top)), longest=_CAPPED),
        ]
        return Picture(f"{fit.name}, after round {t:,}", [panel], keys)


def _written(moment: Moment, values: Chain) -> typeset.Line:
    t, half = moment.voted, "" if moment.notation is SCHAPIRE else "/2"
    exact = moment.exact and moment.exact.number("bound", t, moment.notation)
    names = rf"\mathrm{{training\ error}} \leq \mathrm{{mean}}\ e^{{-y f(x){half}}} = {{\prod}} Z_t"
    loss = exact or from_log(values.log_loss)
    live = rf"{decimal(values.error).latex} \leq {loss.latex} = {numbers.number(moment, 'bound', t).latex}"
    if values.log_edge_bound is not None:
        names += r" \leq e^{-2\Sigma\gamma_t^2}"
        live += rf" \leq {from_log(values.log_edge_bound).latex}"
    return Math(names), "    now:  ", Math(live)
