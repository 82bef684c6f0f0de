"""A panel in small, with no axes: its shading, lines and dots."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from boostgui.theme import Theme
from boostgui.widgets.shading import shaded
from core.analysis.pictures.marks import Dots, Line, Panel, Segments, Shading


def paint_thumbnail(painter: QPainter, box: QRectF, panel: Panel, theme: Theme) -> None:
    """A dot's size is in hundredths of the box's width."""

    def on_screen(mark: Line | Dots) -> list[QPointF]:
        across = np.interp(mark.x, panel.x.span, (box.left(), box.right()))
        up = box.bottom() - box.height() * np.clip((mark.y - panel.y.span[0]) / np.ptp(panel.y.span), -1, 2)
        return list(map(QPointF, across.tolist(), up.tolist()))

    painter.save()
    painter.setClipRect(box)
    for mark in panel.marks.values():
        if isinstance(mark, Shading):
            painter.drawImage(box, shaded(mark.vote, theme, mark.ramp).flipped())
        elif isinstance(mark, Dots) and len(mark.x):
            pen = QPen(theme.colour(mark.colour, mark.opacity), box.width() * float(np.max(mark.size)) / 100)
            pen.setCapStyle(Qt.PenCapStyle.SquareCap if mark.marker == "s" else Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPoints(on_screen(mark))
        elif isinstance(mark, Line) and len(mark.x):
            painter.setPen(theme.pen(mark.colour, mark.width))
            (painter.drawLines if isinstance(mark, Segments) else painter.drawPolyline)(on_screen(mark))
    painter.restore()
