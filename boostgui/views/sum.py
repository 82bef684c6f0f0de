"""The vote as a sum of pictures: H = sign(α₁ · picture + α₂ · picture + …)."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from boostgui.views.base import View, needs_rounds
from boostgui.widgets.controls import column
from boostgui.widgets.shading import shaded
from boostgui.widgets.sheet import Sheet, tiles
from core.analysis.geometry.outline import outline
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.positions import Positions, positions
from core.analysis.geometry.sampling import some_of
from core.analysis.geometry.vote_map import GridVote, VoteMap, stump_vote
from core.analysis.moment import Moment
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.numeric import Ints
from core.base.palette import class_colour
from core.evaluation.fit import Fit

_CELLS = 160
_MOST_DOTS = 120
_SMALLEST_TILE = 84
_MOST_TERMS = 20


@dataclass(frozen=True, eq=False)
class Summand:
    t: int  # 0 for the whole vote
    vote: VoteMap
    at: Positions


class Sum(View):
    def build(self) -> None:
        self.sheet = Sheet(self.theme)
        self.terms: list[Summand] = []
        self.setLayout(column(self.sheet))

    def draw(self, moment: Moment) -> str:
        fit, t, axes = moment.fit, moment.voted, moment.plane_axes()
        needs_rounds(moment, t)
        (across, down), side = self._gap(moment), self.theme.px(_SMALLEST_TILE)
        room = (
            (self.room.width() - 30) // (side + across) * max(1, (self.room.height() - 30) // (side + down))
        )
        most = int(np.clip(room - 1, 2, _MOST_TERMS))
        rounds = [*range(1, min(t, most)), t]
        placed = self.computed("places", fit, lambda: lru_cache(64)(partial(_placed, fit)))
        at = placed(axes)
        if fit.method.uses_stumps:
            self.terms = [Summand(0, stump_vote(moment.arrays, range(t), axes, at.extent, _CELLS), at)]
            for each in rounds:
                own = moment.axes_of_stump(each)
                where = placed(own)
                vote = stump_vote(moment.arrays, range(each - 1, each), own, where.extent, _CELLS)
                self.terms.append(Summand(each, vote, where))
        else:
            grid = self.computed("grid", (fit, axes), lambda: GridVote(fit, Plane(fit.task, axes, at.extent)))
            self.terms = self.computed(
                "terms", (grid, rounds), partial(_on_grid, grid, rounds, at), slow=True
            )
        self.sheet.show_drawing(partial(self._paint, moment, self.terms))
        names = moment.task.dataset.features
        plane_only = f"; H in the plane of {names[axes[0]]} and {names[axes[1]]}" * (len(names) > 2)
        return f"{fit.name}, after round {t:,}{plane_only}"

    def _gap(self, moment: Moment) -> tuple[int, int]:
        return round(self.sheet.width_of("= sign( ")), round(2 * self.sheet.line_height) + 8

    def _paint(self, moment: Moment, terms: list[Summand], painter: QPainter, area: QRectF) -> None:
        sheet, gap = self.sheet, self._gap(moment)
        boxes = tiles(
            area.translated(-gap[0] / 2, -sheet.line_height).adjusted(-gap[0] / 3, 0, 0, 0), len(terms), gap
        )
        opening = "= sign(" if moment.task.target.n_classes == 2 else "= max("
        rows = some_of(terms[0].at.train, _MOST_DOTS)
        for index, (term, box) in enumerate(zip(terms, boxes, strict=True)):
            self._thumbnail(painter, moment, term, rows, box)
            if not term.t:
                sheet.caption(painter, box, f"H{wording.subscript(moment.voted)}", "ink", over=True)
                continue
            joint = opening if index == 1 else "+" if term.t == terms[index - 1].t + 1 else "+ … +"
            sheet.write(painter, QRectF(box.left() - gap[0], box.top(), gap[0], box.height()), joint)
            round, wide = moment.fit.rounds[term.t - 1], box.adjusted(-gap[0] / 3, 0, gap[0] / 3, 0)
            say = f"{numbers.number(moment, 'alpha', term.t).text} · " if round.alpha is not None else ""
            sheet.caption(painter, wide, f"{say}h{wording.subscript(term.t)}", "ink", over=True)
            if round.stump:
                sheet.caption(painter, wide, phrases.condition(moment.task, round.stump, 3))
            sheet.targets.append((box, partial(self.workspace.go_to, term.t)))
        sheet.write(painter, QRectF(boxes[-1].right(), boxes[-1].top(), gap[0] / 3, boxes[-1].height()), ")")

    def _thumbnail(self, painter: QPainter, moment: Moment, term: Summand, rows: Ints, box: QRectF) -> None:
        (left, right), (low, high) = term.vote.extent

        def on_screen(x: np.ndarray, y: np.ndarray) -> list[QPointF]:
            across, up = (x - left) / (right - left) * box.width(), (y - low) / (high - low) * box.height()
            return [QPointF(box.left() + a, box.bottom() - b) for a, b in zip(across, up, strict=True)]

        painter.save()
        painter.setClipRect(box)
        painter.drawImage(box, shaded(term.vote, self.theme).flipped())
        classes = moment.task.target.codes(moment.fit.y[rows])
        for index in np.unique(classes).tolist():
            pen = QPen(self.theme.colour(class_colour(index)), box.width() / (12 if len(rows) <= 20 else 32))
            # Square and round, as on the canvas.
            pen.setCapStyle(Qt.PenCapStyle.RoundCap if index % 2 else Qt.PenCapStyle.SquareCap)
            painter.setPen(pen)
            own = rows[classes == index]
            painter.drawPoints(on_screen(term.at.x[own], term.at.y[own]))
        painter.setPen(self.theme.pen("accent" if term.t else "ink", 1.6))
        x, y, _ = outline(term.vote, term.vote.classes())
        if ends := on_screen(x, y):
            painter.drawLines(ends)
        painter.restore()
        self.sheet.outline(painter, box, "accent" if term.t == moment.voted else "rule")


def _placed(fit: Fit, axes: tuple[int, int]) -> Positions:
    return positions(fit, Plane(fit.task, axes))


def _on_grid(grid: GridVote, rounds: list[int], at: Positions) -> list[Summand]:
    return [Summand(0, grid.after(rounds[-1]), at), *(Summand(t, grid.of_round(t), at) for t in rounds)]
