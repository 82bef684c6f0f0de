"""The model as a sum of pictures: H = sign(α₁ · picture + α₂ · picture + …)."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from boostgui.views.base import View, needs_rounds
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Legend
from boostgui.widgets.sheet import Sheet, tiles
from boostgui.widgets.thumbnail import paint_thumbnail
from core.analysis.moment import Moment
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.terms import Equation, Summand, equation

_CELLS = 160
_SMALLEST_TILE = 84
_MOST_TERMS = 20


class Sum(View):
    def build(self) -> None:
        self.legend, self.sheet = Legend(self.theme), Sheet(self.theme)
        self.terms: Sequence[Summand] = []
        self._gap = round(self.sheet.width_of("= mean( ")), round(2 * self.sheet.line_height) + 8
        self.setLayout(column(self.legend, self.sheet, gap=0))

    def draw(self, moment: Moment) -> str:
        fit, t, axes = moment.fit, moment.voted, moment.plane_axes()
        needs_rounds(moment, t)
        (across, down), side = self._gap, self.theme.px(_SMALLEST_TILE)
        room = self.room.width() // (side + across) * max(1, (self.room.height() - 30) // (side + down))
        most = int(np.clip(room - 1 - fit.combination.start.any(), 2, _MOST_TERMS))
        rounds = [*range(1, min(t, most)), t]
        grounds = self.computed("grounds", fit, lambda: lru_cache(64)(partial(Ground, fit, cells=_CELLS)))
        key = grounds, axes, rounds, moment.notation, moment.view.exact
        slow = grounds(axes).vote.is_slow(t * len(rounds))
        shown = self.computed("terms", key, partial(equation, moment, rounds, grounds), slow=slow)
        self.terms = shown.terms
        self.legend.set_keys(shown.keys)
        self.sheet.show_drawing(partial(self._paint, shown))
        names = moment.task.dataset.features
        plane_only = f"; in the plane of {names[axes[0]]} and {names[axes[1]]}" * (len(names) > 2)
        return f"{fit.name}, after round {t:,}{plane_only}"

    def _paint(self, shown: Equation, painter: QPainter, area: QRectF) -> None:
        sheet, gap = self.sheet, self._gap
        area = area.translated(0, -sheet.line_height).adjusted(-gap[0] / 5, 0, -gap[0] / 6, 0)
        boxes = tiles(area, len(shown.terms), gap, shown.aspect)
        for term, box in zip(shown.terms, boxes, strict=True):
            paint_thumbnail(painter, box, term.panel, self.theme)
            sheet.outline(painter, box, "accent" if term is shown.terms[-1] else "rule")
            sheet.write(painter, QRectF(box.left() - gap[0], box.top(), gap[0], box.height()), term.joint)
            wide = box.adjusted(-gap[0] / 3, 0, gap[0] / 3, 0)
            sheet.caption(painter, wide, term.name, "ink", over=True)
            sheet.caption(painter, wide, term.note)
            if term.t is not None:
                sheet.targets.append((box, partial(self.workspace.go_to, term.t)))
        last = boxes[-1]
        sheet.write(painter, QRectF(last.right(), last.top(), gap[0] / 3, last.height()), shown.closing)
