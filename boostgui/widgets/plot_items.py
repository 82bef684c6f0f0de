"""pyqtgraph's curve and scatter, without the work that our plots do not need."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEngine, QPainter, QPen, QTransform


class _Unbounded:
    def boundingRect(self: Any) -> QRectF:
        """Our plots never fit their range to the data, so its bounds are not worth finding."""
        box: QRectF = self.viewRect() or QRectF()
        return box


class LineItem(_Unbounded, pg.PlotCurveItem):  # type: ignore[misc]
    def viewTransformChanged(self) -> None:
        """pyqtgraph's curve keeps its first `viewRect` for ever, and would vanish outside that."""
        super().viewTransformChanged()
        pg.GraphicsObject.viewTransformChanged(self)


class SegmentsItem(LineItem):
    def __init__(self, pen: QPen) -> None:
        super().__init__(pen=pen, antialias=False, connect="pairs")
        self.setSegmentedLineMode("on")  # smoothed segments would otherwise be one slow path


class DotsItem(_Unbounded, pg.ScatterPlotItem):  # type: ignore[misc]
    """Every dot has the item's own symbol, pen and brush."""

    _exported = False

    def updateSpots(self, dataSet: Any = None) -> None:
        """pyqtgraph looks up a sprite for each dot, in Python. Once for each size is enough."""
        data, style = self.data if dataSet is None else dataSet, self.opts
        sizes, place = np.unique(np.where(data["size"] < 0, style["size"], data["size"]), return_inverse=True)
        looks = [(style["symbol"], size, style["pen"], style["brush"]) for size in sizes.tolist()]
        data["sourceRect"] = np.array(self.fragmentAtlas[looks], data["sourceRect"].dtype)[place]
        super().updateSpots(data)
        self.invalidate()

    def setExportMode(self, export: bool, opts: dict[str, Any]) -> None:
        """Sprites as sharp as the picture, where pyqtgraph would draw each dot in Python."""
        if export != self._exported:
            self._exported = export
            self.fragmentAtlas.setDevicePixelRatio(opts["pixel_ratio"])
            self.fragmentAtlas.clear()
            self.updateSpots()

    def paint(self, painter: Any, option: Any, widget: Any) -> None:
        if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
            self._paint_outlines(painter)
        elif len(self.data):
            # Given the widget, pyqtgraph would go back to the screen's sharpness.
            super().paint(painter, option, None if self._exported else widget)

    def _paint_outlines(self, painter: QPainter) -> None:
        """Paper gets no sprites."""
        data, style, to_pixels = self.data, self.opts, painter.transform()
        sizes = np.where(data["size"] < 0, style["size"], data["size"])
        shown = np.isfinite(data["x"]) & np.isfinite(data["y"]) & (sizes > 0)
        painter.resetTransform()
        painter.setPen(style["pen"])
        painter.setBrush(style["brush"])
        for x, y, size in np.column_stack([data["x"], data["y"], sizes])[shown].tolist():
            at = to_pixels.map(QPointF(x, y))
            painter.drawPath(QTransform(size, 0, 0, size, at.x(), at.y()).map(Symbols[style["symbol"]]))
