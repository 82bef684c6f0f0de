"""Why this stump: weighted error against threshold, feature by feature."""

from dataclasses import replace
from functools import partial

import numpy as np

from boostgui.views.base import NoPicture, View, needs_rounds
from boostgui.widgets.controls import Choice, column, described, row
from boostgui.widgets.legend import Legend
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot import Plot
from core.analysis.credit import credited_feature
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.placing import with_stump
from core.analysis.stump_choice import MOST_TIES, Staircase, StumpChoice, stump_choice
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.palette import NEGATIVE, POSITIVE
from core.model.stump import Stump
from core.rules.parts import CHOICE

_MOST_PLOTS = 4
_PLOT_WIDTH = 260
_QUICK_CELLS = 300_000
_PICK_PIXELS = 18
_SIDES = ((POSITIVE, ()), (NEGATIVE, (3, 1.5)))


class WhyStump(View):
    def build(self) -> None:
        self.legend = Legend(self.theme)
        self.plots = [Plot(self.theme) for _ in range(_MOST_PLOTS)]
        for index, plot in enumerate(self.plots):
            plot.pressed.connect(partial(self._clicked, index))
        self.ties = described(Choice(self._take, 14), "Tied stumps", "Take another of the tied stumps")
        self.feature = LongChoice(
            "Feature",
            "Show this feature beside the best ones",
            lambda at: self.workspace.set_view(feature=at),
            10,
        )
        self.controls = [self.ties, self.feature]
        self._shown: tuple[Moment, StumpChoice] | None = None
        self.setLayout(column(self.legend, row(*self.plots, gap=0), gap=0))

    def draw(self, moment: Moment) -> str:
        fit, t, features = moment.fit, moment.t, moment.task.dataset.features
        needs_rounds(moment, t)
        if moment.horizon(CHOICE) < t:
            raise NoPicture("Which stump has the least weighted error? Step on with →.")
        most = int(np.clip(self.room.width() // self.theme.px(_PLOT_WIDTH), 2, _MOST_PLOTS))
        work = partial(stump_choice, fit, t, most, moment.feature)
        slow = moment.task.problem.X.size > _QUICK_CELLS
        choice = self.computed("choice", (fit, t, most, moment.feature), work, slow=slow)
        self._shown = moment, choice
        for index, plot in enumerate(self.plots):
            plot.setVisible(index < len(choice.staircases))
        for index, staircase in enumerate(choice.staircases):
            self._draw_feature(self.plots[index], moment, choice, staircase, first=not index)
        taken, tied = fit.rounds[t - 1].stump, len(choice.ties)
        keys = [Key("+1 above", *_SIDES[0]), Key("−1 above", *_SIDES[1])]
        keys.append(
            Key(
                f"taken: {moment.notation.error} = {numbers.number(moment, 'epsilon', t).text}",
                "accent",
                marker="*",
            )
        )
        count = f"{tied}{' or more' * (tied == MOST_TIES)} tied" if tied > 1 else "the best"
        hint = ": click to take" * self.at_desk
        offer = f"{count} at {wording.number(choice.least)}{hint}" * (choice.ties != [taken])
        keys.append(Key(offer, "ink", marker="o", hollow=True, longest=f"the best at 0.000{hint}"))
        self.legend.set_keys(keys)
        self.ties.setEnabled(choice.ties != [taken])
        self.ties.offer((stump, phrases.stump_rule(moment.task, stump)) for stump in choice.ties)
        self.ties.display(taken)
        self.feature.setEnabled(len(features) > most)
        self.feature.display_names(
            features, choice.staircases[-1].feature if moment.feature is None else moment.feature
        )
        some = f"; {most} of {len(features):,} features" * (len(features) > most)
        return f"{fit.name}, under {numbers.emphasis_name(moment, t - 1)}{some}"

    def _draw_feature(
        self, plot: Plot, moment: Moment, choice: StumpChoice, stairs: Staircase, *, first: bool
    ) -> None:
        plot.wipe()
        plot.set_labels(
            wording.shorten(moment.task.dataset.features[stairs.feature], 22), moment.notation.error * first
        )
        reach = 1.3 * max(0.5 - choice.least, 0.01)
        plot.set_range((stairs.edges[0], stairs.edges[-1]), (max(-0.06, 0.5 - reach), min(1.06, 0.5 + reach)))
        for errors, (colour, dashes) in zip(stairs.errors.T, _SIDES, strict=True):
            plot.line(colour, 2, dashes, stairs=True).setData(stairs.edges.repeat(2)[1:-1], errors.repeat(2))
        plot.rule("faint", 1, (2, 3), upright=False).setPos(choice.least)
        tied = [_place(stump, stairs) for stump in choice.ties if _stands_on(moment, stump, stairs)]
        plot.dots("ink", 19, hollow=True).setData(tied, [choice.least] * len(tied))
        round = moment.fit.rounds[moment.t - 1]
        if isinstance(round.stump, Stump) and _stands_on(moment, round.stump, stairs):
            plot.dots("accent", 19, "*", z=11).setData([_place(round.stump, stairs)], [round.epsilon])

    def _clicked(self, index: int, x: float, y: float) -> None:
        if self._shown:
            moment, choice = self._shown
            stairs = choice.staircases[index]
            tied = [stump for stump in choice.ties if _stands_on(moment, stump, stairs)]
            xs = [_place(stump, stairs) for stump in tied]
            place = self.plots[index].nearest(xs, [choice.least] * len(xs), x, y, _PICK_PIXELS)
            if place is not None:
                self._take(tied[place])

    def _take(self, stump: Stump) -> None:
        if self._shown and stump != self._shown[0].fit.rounds[self._shown[0].t - 1].stump:
            workspace, t = self.workspace, self._shown[0].t
            workspace.remember()
            workspace.open(with_stump(workspace.experiment, t, stump), replace(workspace.view, round=t))


def _stands_on(moment: Moment, stump: Stump, stairs: Staircase) -> bool:
    """A constant stump is the first stair of every feature alike."""
    return credited_feature(moment.task, stump) in (None, stairs.feature)


def _place(stump: Stump, stairs: Staircase) -> float:
    """The constant stump stands before the first row."""
    return float(np.clip(stump.threshold, stairs.edges[:2].mean(), stairs.edges[-2:].mean()))
