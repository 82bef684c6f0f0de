"""A legend above its plot, where it can never cover the data."""

import math
from collections.abc import Iterable, Iterator

from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import rich
from boostgui.widgets.plot import SYMBOLS
from boostgui.widgets.shading import ramp_image
from boostgui.widgets.throttle import TEXT_GAP_MILLISECONDS, Throttle
from core.analysis.pictures.marks import Key

_SURE_LINES = 6  # more must leave the plot half of the height
_ZOOMS = (1.0, 0.9, 0.8, 0.7)


class Legend(QWidget):
    """Many keys get smaller type. Those that still find no room are counted, and listed in the tooltip."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(font=theme.font())
        self.theme = theme
        self.keys: list[Key] = []
        self._width, self._zoom = 0, 1.0
        self._repaint = Throttle(self, self.update, TEXT_GAP_MILLISECONDS)
        self.setFixedHeight(0)

    def set_keys(self, keys: Iterable[Key]) -> None:
        if (keys := list(keys)) != self.keys:
            # Values that change width from round to round must not make the plot jump.
            self._fit(may_shrink=len(keys) != len(self.keys), keys=keys)
            self.setAccessibleName(", ".join(key.text for key in keys if key.text))
            self._repaint.request()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The event's old size is not set when the widget is drawn off screen.
        before, self._width = self._width, self.width()
        self._fit(may_shrink=before != self._width, keys=self.keys)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ParentChange and (parent := self.parentWidget()):
            parent.installEventFilter(self)
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit(may_shrink=True, keys=self.keys)
        return False

    def _fit(self, *, may_shrink: bool, keys: list[Key]) -> None:
        self.keys = keys
        room = max(
            _SURE_LINES * (self.fontMetrics().height() + 2), (self.parentWidget() or self).height() // 2
        )
        for zoom in _ZOOMS:
            self._zoom = zoom
            height = math.ceil(zoom * max((box.bottom() for _, box in self._placed(keys)), default=0))
            if height <= room:
                break
        self.setToolTip(rich("\n".join(key.text for key in keys if key.text)) if height > room else "")
        if may_shrink or min(height, room) > self.height():
            self.setFixedHeight(min(height, room))

    def in_sight(self) -> list[tuple[Key, QRectF]]:
        """The keys that are drawn, with their places before the zoom."""
        keys = [key for key in self.keys if key.text]
        for count in range(len(keys), 0, -1):
            rest = Key(f"and {len(keys) - count} more: enlarge this view" * (count < len(keys)))
            placed = list(self._placed([*keys[:count], rest]))
            if self._zoom * placed[-1][1].bottom() <= self.height():
                return placed
        return []

    def _sample_width(self, key: Key) -> int:
        return self.theme.px(0 if not key.colour else 17 if key.marker else 60 if key.ramp else 28)

    def _placed(self, keys: list[Key]) -> Iterator[tuple[Key, QRectF]]:
        metrics, margin, right = self.fontMetrics(), self.theme.px(8), self.width() / self._zoom
        x = kept = float(margin)  # lines break as for the longest texts, so that no key hops between them
        y, height, gap = 0, metrics.height() + 2, self.theme.px(14)
        for key in keys:
            width, most = (
                min(self._sample_width(key) + metrics.horizontalAdvance(text) + 2, right - margin)
                for text in (key.text, max(key.text, key.longest, key=len))
            )
            if key.text or key.longest:
                if kept > margin and kept + most > right:
                    x, kept, y = margin, margin, y + height
                yield key, QRectF(x, y, width, height)
                x, kept = x + (width + gap) * bool(key.text), kept + most + gap

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._zoom, self._zoom)
            for key, box in self.in_sight():
                start, sample = QPointF(box.left(), box.center().y()), self._sample_width(key)
                if key.marker:
                    painter.save()
                    painter.translate(start + QPointF(theme.px(6), 0))
                    brush = QBrush() if key.hollow else QBrush(theme.colour(key.colour))
                    drawSymbol(painter, SYMBOLS[key.marker], theme.px(9), theme.pen(key.colour, 1.3), brush)
                    painter.restore()
                elif key.ramp:
                    bar = QRectF(start.x(), start.y() - theme.px(5), sample - theme.px(6), theme.px(10))
                    painter.drawImage(bar, ramp_image(key.ramp, theme))
                elif key.colour:
                    painter.setPen(theme.pen(key.colour, key.width, key.dashes))
                    painter.drawLine(start, start + QPointF(sample - theme.px(6), 0))
                box.adjust(sample, 0, 0, 0)
                painter.setPen(theme.colour("ink" if key.colour else "faint"))
                # A value stands at the end.
                text = self.fontMetrics().elidedText(
                    key.text, Qt.TextElideMode.ElideMiddle, round(box.width())
                )
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
