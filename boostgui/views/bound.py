"""The bound: the exponential loss lies above the 0/1 loss, row by row."""

import numpy as np

from boostgui.views.base import NoPicture, View, needs_rounds, needs_two_classes
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Key, Legend, class_keys
from boostgui.widgets.plot import Plot
from core.analysis.losses import Chain, chain
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base.exact import decimal, from_log
from core.base.notation import SCHAPIRE
from core.base.palette import CURVES, LOSS_COLOUR
from core.base.typeset import Line, Math

_LOSS, _ERROR = LOSS_COLOUR, CURVES["train"].colour
_MOST_DOTS = 1500
_HIGHEST = 6.0
_CAPPED = "larger losses stand at the top"


class Bound(View):
    def build(self) -> None:
        self.formula, self.legend = self.formula_label(1.1), Legend(self.theme)
        self.formula.setContentsMargins(8, 0, 8, 2)
        self.plot = Plot(self.theme, "y f(x)", "loss")
        self.loss, self.error = self.plot.line(_LOSS, 2.2), self.plot.line(_ERROR, 2.2, (4, 1.5))
        self.on_loss = [self.plot.class_dots(index, 8) for index in range(2)]
        self.on_error = self.plot.dots(_ERROR, 5, z=9)
        self.selected = self.plot.dots("accent", 20, hollow=True, z=12)
        self.plot.pressed.connect(self._select)
        self._drawn = np.zeros((3, 0))
        self.setLayout(column(self.formula, self.legend, self.plot, gap=0))

    def draw(self, moment: Moment) -> str:
        fit, t, factor = moment.fit, moment.voted, moment.score_factor
        needs_two_classes(moment, "This bound on the training error")
        if "bound" not in fit.method.curves:
            raise NoPicture(f"{fit.method.rule.title} has no ∏Z to bound the error with.")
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
        self.loss.setData(factor * grid, np.exp(-grid))
        self.error.setData(factor * np.array([low, 0, 0, high]), [1, 1, 0, 0])
        x, loss = factor * lead, np.exp(-np.maximum(lead, -np.log(top)))
        for index, dots in enumerate(self.on_loss):
            own = kept[moment.task.target.codes(fit.y[rows[kept]]) == index]
            dots.setData(x[own], loss[own])
        self.on_error.setData(x[kept], fit.task.target.errors(fit.y, fit.scores(t))[rows[kept]])
        self.selected.setData(x[rows == moment.selection], loss[rows == moment.selection])
        self._drawn = np.array([rows[kept], x[kept], loss[kept]])
        self.plot.set_range((factor * low, factor * high), (-0.06 * top, 1.05 * top))
        keys = [
            Key(moment.notation.loss_formula, _LOSS),
            Key("0/1 loss", _ERROR, (4, 1.5)),
            *class_keys(moment.task),
        ]
        self.legend.set_keys([*keys, Key(_CAPPED * bool(lead.min() < -np.log(top)), longest=_CAPPED)])
        return f"{fit.name}, after round {t:,}"

    def _select(self, x: float, y: float) -> None:
        rows, xs, ys = self._drawn
        place = self.plot.nearest(xs, ys, x, y)
        self.workspace.set_view(selection=None if place is None else int(rows[place]))


def _written(moment: Moment, values: Chain) -> Line:
    t, half = moment.voted, "" if moment.notation is SCHAPIRE else "/2"
    exact = moment.exact and moment.exact.number("bound", t, moment.notation)
    names = rf"\mathrm{{training\ error}} \leq \mathrm{{mean}}\ e^{{-y f(x){half}}} = {{\prod}} Z_t"
    loss = exact or from_log(values.log_loss)
    live = rf"{decimal(values.error).latex} \leq {loss.latex} = {numbers.number(moment, 'bound', t).latex}"
    if values.log_edge_bound is not None:
        names += r" \leq e^{-2\Sigma\gamma_t^2}"
        live += rf" \leq {from_log(values.log_edge_bound).latex}"
    return Math(names), "    now:  ", Math(live)
