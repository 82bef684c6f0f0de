"""A plot's axis, with round numbers and a title that fit in any pane."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import rich

_STEPS = np.outer([1, 0.1, 0.01], [10, 5, 2]).ravel()


class Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False  # for an axis that counts
    title = _written = ""
    _overhang = 0

    def __init__(self, side: str, whole_plot: QGraphicsWidget, theme: Theme, *, grid: bool) -> None:
        self._level, self._theme = side == "bottom", theme
        self._metrics = QFontMetricsF(theme.font())
        super().__init__(side, theme.pen("rule"), theme.pen("faint"), maxTickLength=theme.px(4))
        self.setParentItem(whole_plot)
        self.enableAutoSIPrefix(False)
        self.setStyle(
            tickFont=theme.font(0.95),
            hideOverlappingLabels=False,
            tickAlpha=110 if grid else 255,
            tickTextOffset=theme.px(4),
        )
        self.label.setFont(theme.font())
        self.setGrid(255 if grid else False)
        self.setZValue(-1000)

    def set_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.resizeEvent()
        self._fit_height()

    def _fit_height(self) -> None:
        height = self._metrics.height() * (2.3 + self._written.count("\n") if self.title else 1.2)
        if self._level and self.style["showValues"] and self.fixedHeight != height:
            self.setHeight(height)

    def _updateMaxTextSize(self, size: int) -> None:
        """pyqtgraph's gap between the numbers and the title does not grow with the type."""
        super()._updateMaxTextSize(size + self._theme.px(6) - 6)

    def set_kind(self, *, log: bool, whole: bool) -> None:
        if (log, whole) != (self.logMode, self.whole):
            self.whole = whole
            self.setLogMode(log)

    def leave_blank(self) -> None:
        """Where the plot beneath has the numbers."""
        self.setStyle(showValues=False)
        self.setHeight(1)

    def setLogMode(self, log: bool) -> None:
        """The box is not told, since it would stop at 1e−308, and ∏Z goes lower."""
        self.logMode, self.picture = log, None
        self.update()

    def resizeEvent(self, event: Any = None) -> None:
        """pyqtgraph centres the title on the axis, even where the plot's edge then cuts it off."""
        frame = self._frame()
        room = (frame.width() if self._level else frame.height()) - 8
        lines = [self.title]
        if self._theme.large and self._metrics.horizontalAdvance(self.title) > room:
            lines = _halves(self.title)  # an audience cannot enlarge the view
        written = "\n".join(
            self._metrics.elidedText(each, Qt.TextElideMode.ElideRight, room) for each in lines
        )
        if written != self._written:
            self._written = written
            self.setLabel(written and rich(written), color=self._theme.colour("faint").name())
            self._fit_height()
        super().resizeEvent(event)
        box = self.label.mapRectToParent(self.label.boundingRect())
        if self._level:
            self.label.moveBy(min(0, frame.right() - box.right()), 0)
        else:
            self.label.moveBy(0, max(0, frame.top() - box.top()))

    def boundingRect(self) -> QRectF:
        """From edge to edge of the plot, since pyqtgraph leaves out the numbers that reach past it."""
        box: QRectF = super().boundingRect()
        frame, beyond = self._frame(), self._overhang
        if self._level:
            return QRectF(frame.left() - beyond, box.top(), frame.width() + 2 * beyond, box.height())
        return QRectF(box.left(), frame.top() - beyond, box.width(), frame.height() + 2 * beyond)

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        """A number at an end of the axis moves inwards, where the plot's edge would cut it."""
        # Only for now, since Qt garbles its kept picture of an item that is much wider than the plot.
        self._overhang = 200
        specs = super().generateDrawSpecs(painter)
        self._overhang = 0
        if specs and self._level:
            frame = self._frame()
            for box, _, _ in specs[2]:
                box.moveLeft(max(frame.left(), min(box.left(), frame.right() - box.width())))
            if len(texts := specs[2]) > 1 and texts[-2][0].right() + 4 > texts[-1][0].left():
                texts.pop()
        return specs

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        """One level of round steps, as far apart as the type needs."""
        span, line = abs(maxVal - minVal), self._metrics.height()
        if not 0 < span < 1e300:
            return []
        steps = (10.0 ** np.floor(np.log10(span)) * _STEPS).tolist()
        if self.whole or self.logMode:
            steps = [max(step, 1) for step in steps]
        step = steps[0]
        for finer in steps[1:]:
            pixels, taken = finer / span * size, line
            if self._level:
                ends = [np.ceil(minVal / finer) * finer, maxVal // finer * finer]
                taken = max(map(self._metrics.horizontalAdvance, self.tickStrings(ends, 1, finer)))
            # A single tick gives no scale, so a second may stand as close as it can.
            alone = maxVal // step - minVal // step < 2
            if pixels < (
                taken + line / 3 if alone else max(taken + line, (4.5 if self._level else 2.3) * line)
            ):
                break
            step = finer
        return [(step, 0)]

    def logTickValues(self, minVal: float, maxVal: float, size: float, stdTicks: Any) -> Any:
        if abs(maxVal - minVal) > 2.3:
            return stdTicks
        decades = np.arange(np.floor(minVal), np.ceil(maxVal) + 1)
        ticks = (decades[:, None] + np.log10([1, 2, 5])).ravel()
        return [(1, ticks[(minVal <= ticks) & (ticks <= maxVal)].tolist())]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            texts = [_power_of_ten(value) for value in values]
        else:
            # Values such as dates differ only in their last digits.
            digits = 14 if max(map(abs, values), default=0) > 1e6 * spacing else 9
            texts = [f"{round(value / spacing) * spacing + 0:,.{digits}g}" for value in values]
        return [text.replace("-", "−") for text in texts]

    def _frame(self) -> QRectF:
        plot = self.parentItem()
        frame: QRectF = self.mapRectFromParent(plot.rect()) if plot else QRectF()
        return frame


def _halves(title: str) -> list[str]:
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    at = min(spaces, key=lambda each: abs(each - len(title) / 2), default=None)
    return [title] if at is None else [title[:at], title[at + 1 :]]


def _power_of_ten(log: float) -> str:
    """Of a round number, which may be too small for a float."""
    exponent = int(np.floor(log + 1e-9))
    factor = round(10 ** (log - exponent))
    return f"{factor * 10.0**exponent:,g}" if -4 <= exponent <= 5 else f"{factor}e{exponent}"
