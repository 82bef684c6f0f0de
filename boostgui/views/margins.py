"""Margins: their cumulative distribution now, against earlier rounds."""

from functools import partial

from boostgui.views.base import needs_rounds
from boostgui.views.picture import PictureView
from core.analysis.margins import distribution, earlier_rounds
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Band, Guide, Key, Line, Marks, Panel, Picture, Scale
from core.analysis.words import numbers
from core.base import wording
from core.base.palette import CURVES

_DASHES = ((7, 2), (3, 2), (1, 2))
_ACROSS, _UP = Scale("margin", (-1.02, 1.02)), Scale("share of rows", (-0.03, 1.03))
_WRONG = Band([-1.02, 0], *_UP.span, CURVES["test"].colour, 0.07)


class Margins(PictureView):
    def describe(self, moment: Moment) -> Picture:
        fit, t, point, last = moment.fit, moment.voted, moment.selection, len(moment.fit.rounds)
        needs_rounds(moment, t)
        now, marks = distribution(fit, t), Marks(wrong=_WRONG)
        longest = f"round {last:,}: least margin −0.000"
        keys = [Key(f"round {t:,}: least margin {wording.number(now.least)}", "accent", longest=longest)]
        for dashes, round in zip(_DASHES, earlier_rounds(t)[::-1], strict=False):
            then = self.computed(f"round {round}", fit, partial(distribution, fit, round))
            marks[f"round {round}"] = Line(then.x, then.y, "faint", 1.5, dashes, smooth=False)
            keys.append(Key(f"round {round:,}", "faint", dashes, width=1.5, longest=f"round {last:,}"))
        keys += [Key("", "faint", longest=f"round {last:,}")] * (1 + len(earlier_rounds(last)) - len(keys))
        marks["now"] = Line(now.x, now.y, "accent", 2.6, smooth=False)
        if point is not None:
            marks["selection"] = Guide(now.margins[point], "ink", 1.2, (4, 3))
            name = numbers.point_name(moment, point)
            keys.append(Key(f"{name}: {wording.number(now.margins[point])}", "ink", (4, 3), width=1.2))
        subject = f"{fit.name}: the share with at most this margin"
        return Picture(subject, [Panel(_ACROSS, _UP, marks)], [*keys, Key("left of 0: wrong")])
