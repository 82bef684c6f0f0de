"""Training and test error, a line per classifier."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from boostgui.theme import Theme
from boostgui.widgets.drawing import LEFT, RIGHT, Drawing, around
from core.base.palette import CURVES
from core.evaluation.history import Estimate
from core.reports.comparison import BOOSTING, ComparisonRow, with_spread


class ErrorBars(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.comparison_rows: Sequence[ComparisonRow] = ()

    def show_errors(
        self, comparison_rows: Sequence[ComparisonRow], spread: str, largest: float, described: bool
    ) -> None:
        """The axis reaches `largest` at least. `described` adds each model's description, given the room."""
        self.comparison_rows, self._spread, self._largest, self._described = (
            comparison_rows,
            spread,
            largest,
            described,
        )
        self.setAccessibleName(
            "; ".join(
                f"{each.title} {self._text(each.train)}, {self._text(each.test)}" for each in comparison_rows
            )
        )
        self.update()

    def _text(self, estimate: Estimate | None) -> str:
        return with_spread(estimate, self._spread, 3)

    def paint(self, painter: QPainter) -> None:
        if not self.comparison_rows:
            return
        rows, line, gap = self.comparison_rows, self.line_height, self.theme.px(12)
        names = max(self.width_of(each.title, bold=each.name == BOOSTING) for each in rows) + gap
        values = max(self.width_of(self._text(value)) for each in rows for value in (each.train, each.test))
        values = max(values, self.width_of("training")) + gap
        # A small pane gets smaller type, sooner than lose a line or its numbers.
        needed = names + 2 * values + self.theme.px(130)
        zoom = min(self.width() / needed, self.height() / ((len(rows) + 1.4) * 1.05 * line))
        zoom = min(zoom, max(1, min(1.3, zoom / 1.7)))
        painter.scale(zoom, zoom)
        width, height = self.width() / zoom, self.height() / zoom
        notes = max(self.width_of(each.description) for each in rows) + gap
        notes = notes if self._described and width > needed + notes + self.theme.px(100) else 0
        step = min(3.2 * line, (height - 1.4 * line) / len(rows))
        top = (height - step * len(rows) + 1.2 * line) / 2
        plot = QRectF(
            names + notes + gap, top, width - names - notes - 2 * values - 2 * gap, step * len(rows)
        )
        reach = max(
            [
                self._largest,
                *(v.mean + (v.spread(self._spread) or 0) for e in rows for v in (e.train, e.test) if v),
            ]
        )
        scale = max(1.0, plot.width()) / (1.04 * max(reach, 1e-200))
        self._paint_axis(painter, plot, scale)
        for index, each in enumerate(rows):
            y = top + (index + 0.5) * step
            if index % 2 == 0:
                painter.fillRect(QRectF(0, y - step / 2, width, step), self.theme.colour("ink", 0.04))
            self.write(
                painter, QRectF(gap * 0.7, y, names, 0), each.title, "ink", LEFT, bold=each.name == BOOSTING
            )
            if notes:
                self.write(painter, QRectF(names + gap * 0.7, y, notes, 0), each.description, "faint", LEFT)
            for place, (curve, estimate) in enumerate((("train", each.train), ("test", each.test))):
                box = QRectF(plot.right() + place * values + gap / 2, y, values, 0)
                self.write(painter, box, self._text(estimate), "ink", RIGHT)
                if index == 0:
                    heading = box.translated(0, -step / 2 - 0.6 * line)
                    self.write(painter, heading, ("training", "test")[place], CURVES[curve].colour, RIGHT)
                if estimate:
                    self._paint_estimate(
                        painter, plot, scale, y + (place - 0.5) * min(0.4 * step, line * 0.7), curve, estimate
                    )

    def _paint_axis(self, painter: QPainter, plot: QRectF, scale: float) -> None:
        line = self.line_height
        least = max(2.6 * line, self.width_of(f"{plot.width() / scale:.1g}0")) / scale
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(each * unit for each in (1, 2, 5, 10) if each * unit >= least)
        for tick in range(int(plot.width() / scale / step) + 1):
            x = plot.left() + tick * step * scale
            painter.setPen(self.theme.pen("rule"))
            painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
            self.write(
                painter, around(x, plot.top() - 0.6 * line, 4 * line, line), f"{tick * step:.4g}", "faint"
            )

    def _paint_estimate(
        self, painter: QPainter, plot: QRectF, scale: float, y: float, curve: str, estimate: Estimate
    ) -> None:
        x, colour, radius = (
            plot.left() + max(estimate.mean, 0) * scale,
            CURVES[curve].colour,
            3.6 * self.theme.scale,
        )
        painter.setPen(self.theme.pen(colour, 1.6))
        if half := (estimate.spread(self._spread) or 0) * scale:
            left, right = max(plot.left(), x - half), x + half
            painter.drawLines(
                [
                    QLineF(left, y, right, y),
                    *(QLineF(end, y - radius * 0.7, end, y + radius * 0.7) for end in (left, right)),
                ]
            )
        painter.setBrush(self.theme.colour("paper" if curve == "train" else colour))
        painter.drawEllipse(QPointF(x, y), radius, radius)
