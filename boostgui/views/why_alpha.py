"""Why this α: it is where Z is least."""

import math

import numpy as np

from boostgui.views.base import NoPicture, View, needs_rounds
from boostgui.widgets.controls import RealNumber, column, described
from boostgui.widgets.legend import Key, Legend
from boostgui.widgets.plot import Plot
from core.analysis.losses import best_alpha, z_parts
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base import wording
from core.base.notation import SCHAPIRE
from core.base.palette import CURVES, LOSS_COLOUR
from core.rules.parts import CHOICE, REWEIGHTING

_Z, _RIGHT, _WRONG = (LOSS_COLOUR, CURVES["train"].colour, CURVES["test"].colour)
_FARTHEST = 50


class WhyAlpha(View):
    def build(self) -> None:
        self.legend, self.plot = Legend(self.theme), Plot(self.theme, "α", "Z")
        self.z = self.plot.line(_Z, 3)
        self._parts = [self.plot.line(_RIGHT, 1.5, (4, 2)), self.plot.line(_WRONG, 1.5, (1, 1.5))]
        self.plot.rule("faint", 1, (2, 3), upright=False).setPos(1)
        self.least = self.plot.dots("accent", 20, "*", z=12)
        self._handle_line = self.plot.rule("ink", 1.2)
        self.handle = self.plot.dots("ink", 13, z=11)
        self.trial = RealNumber(-_FARTHEST, _FARTHEST, 0.05, self._try)
        self.controls = [described(self.trial, "Try an α", "Try another α, or drag in the plot")]
        self._factor = 1.0
        self.plot.pressed.connect(lambda x, y: self._try(x))
        self.plot.dragged.connect(lambda x, y: self._try(x))
        self.setLayout(column(self.legend, self.plot, gap=0))

    def draw(self, moment: Moment) -> str:
        rule, t = moment.fit.method.rule, moment.t
        if absent := [
            name for key, name in (("alpha", "α"), ("z", "Z")) if key not in moment.fit.method.quantities()
        ]:
            raise NoPicture(f"{rule.title} has no {absent[0]}, so there is nothing to minimise here.")
        needs_rounds(moment, t)
        if moment.horizon(CHOICE) < t:
            raise NoPicture("The round has no classifier yet. Step on with →.")
        round = moment.fit.rounds[t - 1]
        epsilon, self._factor = round.epsilon or 0.0, moment.notation.alpha_factor
        best, known = best_alpha(epsilon), moment.horizon(REWEIGHTING) >= t
        reach = max(0.6, best + 0.25) if epsilon else 1.5
        centre = best if epsilon else 1.2
        alphas = np.linspace(centre - 1.2 * reach, centre + (1.2 if known else 1.7) * reach, 200)
        parts = z_parts(epsilon, alphas)
        self.z.setData(self._factor * alphas, sum(parts))
        for line, part in zip(self._parts, parts, strict=True):
            line.setData(self._factor * alphas, part)
        self.plot.set_range((self._factor * alphas[0], self._factor * alphas[-1]), (0, 1.45))

        half = "" if moment.notation is SCHAPIRE else "/2"
        keys = [
            Key("Z, the sum of", _Z, width=3),
            Key(f"(1 − ε) exp(−α{half})", _RIGHT, (4, 2), width=1.5),
            Key(f"ε exp(α{half})", _WRONG, (1, 1.5), width=1.5),
        ]
        marked = [best] if known and epsilon else []
        self.least.setData(self._factor * np.array(marked), sum(z_parts(epsilon, marked)))
        if marked:
            exact = moment.exact and moment.exact.number("alpha", t, moment.notation)
            value = exact.text if exact else wording.number(self._factor * best)
            keys.append(Key(f"least at α = {moment.notation.alpha_formula} = {value}", "accent", marker="*"))
        elif known:
            keys.append(Key("ε = 0: Z falls for ever, so α = ∞"))
        usual = round.scale if known and epsilon else 0.0
        tried = float(
            np.clip(
                usual if moment.view.trial_alpha is None else moment.view.trial_alpha, -_FARTHEST, _FARTHEST
            )
        )
        self.legend.set_keys([*keys, *self._draw_handle(epsilon, tried)])
        return f"{moment.fit.name}, round {t:,}: ε = {numbers.number(moment, 'epsilon', t).text}"

    def _draw_handle(self, epsilon: float, alpha: float) -> list[Key]:
        right, wrong = map(float, z_parts(epsilon, alpha))
        shown = self._factor * alpha
        self.handle.setData([shown], [min(right + wrong, 1.45)])
        self._handle_line.setPos(shown)
        self.trial.display(round(shown, 3))
        z, after = wording.number(right + wrong), wording.number(wrong / (right + wrong))
        return [
            Key(f"drag: α = {wording.number(shown)} gives Z = {z}", "ink", marker="o"),
            Key(f"after it, this h would have ε = {after}"),
        ]

    def _try(self, alpha: float) -> None:
        if math.isfinite(alpha):
            self.workspace.set_view(trial_alpha=alpha / self._factor)
