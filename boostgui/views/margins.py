"""Margins: their cumulative distribution now, against earlier rounds."""

from functools import partial

from boostgui.views.base import View, needs_rounds
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Key, Legend
from boostgui.widgets.plot import Plot, fill_between
from core.analysis.margins import distribution, earlier_rounds
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base import wording
from core.base.palette import CURVES

_DASHES = ((1, 2), (3, 2), (7, 2))


class Margins(View):
    def build(self) -> None:
        self.legend, self.plot = Legend(self.theme), Plot(self.theme, "margin", "share of rows")
        self.plot.set_range((-1.02, 1.02), (-0.03, 1.03))
        fill_between(self.plot.area(CURVES["test"].colour, 0.07), [-1.02, 0], -0.03, 1.03)
        self.earlier = [self.plot.line("faint", 1.5, dashes, stairs=True) for dashes in _DASHES]
        self.now = self.plot.line("accent", 2.6, stairs=True, z=2)
        self.selected = self.plot.rule("ink", 1.2, (4, 3))
        self.setLayout(column(self.legend, self.plot, gap=0))

    def draw(self, moment: Moment) -> str:
        fit, t, point = moment.fit, moment.voted, moment.selection
        needs_rounds(moment, t)
        now = distribution(fit, t)
        self.now.setData(now.x, now.y)
        last = len(fit.rounds)
        longest = f"round {last:,}: least margin −0.000"
        keys = [Key(f"round {t:,}: least margin {wording.number(now.least)}", "accent", longest=longest)]
        for line in self.earlier:
            line.setData([], [])
        for line, dashes, round in zip(
            self.earlier[::-1], _DASHES[::-1], earlier_rounds(t)[::-1], strict=False
        ):
            then = self.computed(f"round {round}", fit, partial(distribution, fit, round))
            line.setData(then.x, then.y)
            keys.append(Key(f"round {round:,}", "faint", dashes, width=1.5, longest=f"round {last:,}"))
        keys += [Key("", "faint", longest=f"round {last:,}")] * (1 + len(earlier_rounds(last)) - len(keys))
        self.selected.setVisible(point is not None)
        if point is not None:
            self.selected.setPos(now.margins[point])
            name = numbers.point_name(moment, point)
            keys.append(Key(f"{name}: {wording.number(now.margins[point])}", "ink", (4, 3), width=1.2))
        self.legend.set_keys([*keys, Key("left of 0: wrong")])
        return f"{fit.name}: the share with at most this margin"
