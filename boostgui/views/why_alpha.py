"""Why this α: it is where Z is least."""

import math

import numpy as np

from boostgui.views.base import NoPicture, needs_rounds
from boostgui.views.picture import PictureView
from boostgui.widgets.controls import RealNumber, described
from boostgui.widgets.plot_marks import PanelPlot
from core.analysis.losses import best_alpha, z_parts
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Dots, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.analysis.words import numbers
from core.base import wording
from core.base.notation import SCHAPIRE
from core.base.palette import CURVES, LOSS_COLOUR
from core.rules.parts import CHOICE, REWEIGHTING

_Z, _RIGHT, _WRONG = (LOSS_COLOUR, CURVES["train"].colour, CURVES["test"].colour)
_FARTHEST = 50


class WhyAlpha(PictureView):
    def build(self) -> None:
        super().build()
        self.trial = RealNumber(-_FARTHEST, _FARTHEST, 0.05, self._try)
        self.controls = [described(self.trial, "Try an α", "Try another α, or drag in the plot")]
        self._factor = 1.0

    def describe(self, moment: Moment) -> Picture:
        t = moment.t
        needs_rounds(moment, t)
        if moment.horizon(CHOICE) < t:
            raise NoPicture("The round has no classifier yet. Step on with →.")
        round = moment.fit.rounds[t - 1]
        epsilon, self._factor = round.epsilon or 0.0, moment.notation.alpha_factor
        best, known = best_alpha(epsilon), moment.horizon(REWEIGHTING) >= t
        reach = max(0.6, best + 0.25) if epsilon else 1.5
        centre = best if epsilon else 1.2
        alphas = np.linspace(centre - 1.2 * reach, centre + (1.2 if known else 1.7) * reach, 200)
        x, (right, wrong) = self._factor * alphas, z_parts(epsilon, alphas)
        marks: Marks = {
            "Z": Line(x, right + wrong, _Z, 3),
            "right": Line(x, right, _RIGHT, 1.5, (4, 2)),
            "wrong": Line(x, wrong, _WRONG, 1.5, (1, 1.5)),
            "one": Guide(1, "faint", 1, (2, 3), upright=False),
        }
        half, error = "" if moment.notation is SCHAPIRE else "/2", moment.notation.error
        keys = [
            Key("Z, the sum of", _Z, width=3),
            Key(f"(1 − {error}) exp(−α{half})", _RIGHT, (4, 2), width=1.5),
            Key(f"{error} exp(α{half})", _WRONG, (1, 1.5), width=1.5),
        ]
        if known and epsilon:
            exact = moment.exact and moment.exact.number("alpha", t, moment.notation)
            value = exact.text if exact else wording.number(self._factor * best)
            keys.append(Key(f"least at α = {moment.notation.alpha_formula} = {value}", "accent", marker="*"))
        elif known:
            keys.append(Key(f"{error} = 0: Z falls for ever, so α = ∞"))
        usual = round.scale if known and epsilon else 0.0
        tried = float(
            np.clip(
                usual if moment.view.trial_alpha is None else moment.view.trial_alpha, -_FARTHEST, _FARTHEST
            )
        )
        shown, (on_right, on_wrong) = self._factor * tried, map(float, z_parts(epsilon, tried))
        z = on_right + on_wrong
        self.trial.display(float(np.round(shown, 3)))
        marks["trial"] = Guide(shown, "ink", 1.2)
        marks["handle"] = Dots(np.array([shown]), np.array([min(z, 1.45)]), "ink", 13)
        least = np.array([best] if known and epsilon else [])
        marks["least"] = Dots(self._factor * least, np.add(*z_parts(epsilon, least)), "accent", 20, "*")
        hint = "drag: " * self.at_desk
        keys += [
            Key(f"{hint}α = {wording.number(shown)} gives Z = {wording.number(z)}", "ink", marker="o"),
            Key(f"after it, this {moment.symbol} would have {error} = {wording.number(on_wrong / z)}"),
        ]
        subject = f"{moment.fit.name}, round {t:,}: {error} = {numbers.number(moment, 'epsilon', t).text}"
        return Picture(subject, [Panel(Scale("α", (x[0], x[-1])), Scale("Z", (0, 1.45)), marks)], keys)

    def drag(self, x: float, y: float, plot: PanelPlot) -> None:
        self._try(x)

    press = drag

    def _try(self, alpha: float) -> None:
        if math.isfinite(alpha):
            self.workspace.set_view(trial_alpha=alpha / self._factor)
