"""A pyqtgraph plot in the product's style, with the library's traps closed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from boostgui.theme import Theme
from boostgui.widgets.controls import rich
from boostgui.widgets.plot_items import Dots, Segments
from core.palette import class_colour, class_marker

SYMBOLS = {"s": "s", "o": "o", "^": "t1", "D": "d", "v": "t", "p": "p", "h": "h", "x": "x", "*": "star"}


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        """One level of round steps, as far apart as the type needs."""
        room = self.style["tickFont"].pointSizeF() * (7.5 if self.orientation == "bottom" else 3.8)
        span = abs(maxVal - minVal)
        wanted = span * room / max(size, room)
        if not 0 < wanted < 1e300:
            return []
        unit = 10.0 ** np.floor(np.log10(wanted))
        steps = unit * np.array([0.5, 1, 2, 5, 10])
        step = steps[steps >= wanted][0]
        if maxVal // step - minVal // step < 2:
            # A single tick gives no scale.
            step = steps[steps < wanted][-1]
        return [(max(step, 1) if self.whole or self.logMode else step, 0)]

    def boundingRect(self) -> QRectF:
        """With a grid, pyqtgraph leaves out the labels that reach past the axis's ends."""
        box: QRectF = super().boundingRect()
        return box.adjusted(-30, 0, 30, 0) if self.orientation == "bottom" else box.adjusted(0, -20, 0, 20)

    def logTickValues(self, minVal: float, maxVal: float, size: float, stdTicks: Any) -> Any:
        if abs(maxVal - minVal) > 2.3:
            return stdTicks
        decades = np.arange(np.floor(minVal), np.ceil(maxVal) + 1)
        ticks = (decades[:, None] + np.log10([1, 2, 5])).ravel()
        return [(1, ticks[(minVal <= ticks) & (ticks <= maxVal)].tolist())]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            texts = [f"{10**value:,g}" if -4 <= value <= 5 else f"1e{value:.0f}" for value in values]
        else:
            texts = [f"{round(value / spacing) * spacing + 0:,.9g}" for value in values]
        return [text.replace("-", "−") for text in texts]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """The mouse neither pans nor zooms. Its signals give x and y in the plot's own units."""

    pressed = Signal(float, float)
    dragged = Signal(float, float)
    released = Signal()

    def __init__(self, theme: Theme, x: str = "", y: str = "", *, grid: bool = True) -> None:
        axes = {side: _Axis(side, maxTickLength=theme.px(4)) for side in ("left", "bottom")}
        super().__init__(background=theme.colour("paper"), axisItems=axes, enableMenu=False)
        self.theme = theme
        self.box = self.getPlotItem().getViewBox()
        self._labels: tuple[str, str] | None = None
        self._ticks: dict[str, object] = {}
        self._held = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(60, 50)
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        # pyqtgraph builds this menu even where it is turned off, and gives it no owner.
        menu = self.getPlotItem().ctrlMenu
        menu.setParent(self, menu.windowFlags())
        self.getPlotItem().layout.setContentsMargins(2, theme.px(8), theme.px(16), theme.px(5))
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.pen("rule"))
            axis.setTextPen(theme.pen("faint"))
            axis.setTickFont(theme.font(0.95))
            axis.setStyle(
                hideOverlappingLabels=False, tickAlpha=110 if grid else 255, tickTextOffset=theme.px(4)
            )
            axis.label.setFont(theme.font())
            axis.setGrid(255 if grid else False)
            axis.setZValue(-1000)
        self.set_labels(x, y)

    def axis(self, side: str) -> _Axis:
        """`side` is "left" or "bottom". Set `.whole` for an axis that counts."""
        found: _Axis = self.getPlotItem().getAxis(side)
        return found

    def set_labels(self, x: str, y: str) -> None:
        if (x, y) != self._labels:
            self._labels = x, y
            for side, text in (("bottom", x), ("left", y)):
                self.axis(side).setLabel(text and rich(text), color=self.theme.colour("faint").name())
            line = QFontMetrics(self.theme.font()).height()
            self.axis("bottom").setHeight(line * (2.3 if x else 1.2))

    def set_names(self, side: str, names: Sequence[tuple[float, str]] | None) -> None:
        """Ticks with words in place of numbers."""
        ticks = None if names is None else [list(names)]
        # Setting them draws the axis anew, even if they are the same.
        if ticks != self._ticks.get(side):
            self._ticks[side] = ticks
            self.axis(side).setTicks(ticks)

    def set_range(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        if [list(x), list(y)] != self.box.viewRange():
            self.box.setRange(xRange=x, yRange=y, padding=0)

    def keep_pictures(self) -> None:
        """Axes and the items there now are not stroked again for each frame. An export would get pixels."""
        for item in (self.axis("left"), self.axis("bottom"), *self.box.childGroup.childItems()):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def pixel_size(self) -> tuple[float, float]:
        (left, right), (low, high) = self.box.viewRange()
        return (right - left) / max(1, self.box.width()), (high - low) / max(1, self.box.height())

    def to_pixels(self, point: QPointF) -> QPointF:
        """From the top left corner of the plotting area."""
        ((left, _), (_, high)), (width, height) = self.box.viewRange(), self.pixel_size()
        return QPointF((point.x() - left) / width, (high - point.y()) / height)

    def add(self, item: Any, z: float = 0) -> Any:
        item.setZValue(z)
        self.box.addItem(item, ignoreBounds=True)
        return item

    def wipe(self) -> None:
        """Remove all items, for a view that draws afresh each time."""
        self.box.clear()

    def line(
        self,
        colour: str,
        width: float = 2,
        dashes: tuple[float, ...] = (),
        *,
        opacity: float = 1,
        pairs: bool = False,
        z: float = 0,
    ) -> pg.PlotCurveItem:
        """Fill it with `setData(x, y)`. With `pairs`, each two points are a segment of their own."""
        pen = self.theme.pen(colour, width, dashes, opacity)
        if pairs:
            return self.add(Segments(pen=pen, antialias=False, connect="pairs"), z)
        return self.add(pg.PlotCurveItem(pen=pen, antialias=True, connect="finite"), z)

    def rule(
        self, colour: str, width: float = 1, dashes: tuple[float, ...] = (), *, upright: bool = True
    ) -> Any:
        """A line across the whole plot. Move it with `setPos(value)`."""
        return self.add(
            pg.InfiniteLine(angle=90 if upright else 0, pen=self.theme.pen(colour, width, dashes)), 5
        )

    def dots(
        self, colour: str, size: float = 9, marker: str = "o", *, hollow: bool = False, z: float = 10
    ) -> Any:
        pen = self.theme.pen(colour, 1.3) if hollow else self.theme.pen("paper", 0.7)
        brush = None if hollow else self.theme.colour(colour)
        return self.add(Dots(size=self.theme.px(size), symbol=SYMBOLS[marker], pen=pen, brush=brush), z)

    def class_dots(self, index: int, size: float = 9, *, hollow: bool = False, z: float = 10) -> Any:
        return self.dots(class_colour(index), size, class_marker(index), hollow=hollow, z=z)

    def area(self, colour: str, opacity: float = 0.18) -> QGraphicsPathItem:
        """Fill it with `fill_between`."""
        item = QGraphicsPathItem()
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(self.theme.colour(colour, opacity))
        self.add(item, -10)
        return item

    def text(self, text: str = "", colour: str = "ink", anchor: tuple[float, float] = (0.5, 0.5)) -> Any:
        """Plain text. Change it with `setText`, and move it with `setPos(x, y)`."""
        item = pg.TextItem(text, color=self.theme.colour(colour), anchor=anchor)
        item.setFont(self.theme.font())
        return self.add(item, 30)

    def _at(self, event: QMouseEvent) -> QPointF:
        point: QPointF = self.box.mapSceneToView(self.mapToScene(event.position().toPoint()))
        return point

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self.box.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        self._held = inside and event.button() == Qt.MouseButton.LeftButton
        if self._held:
            self.pressed.emit(self._at(event).x(), self._at(event).y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            (left, right), (low, high) = self.box.viewRange()
            at = self._at(event)
            self.dragged.emit(min(max(at.x(), left), right), min(max(at.y(), low), high))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._held = False
            self.released.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


def fill_between(area: QGraphicsPathItem, x: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
    x, low, high = np.broadcast_arrays(*(np.asarray(each, np.float64) for each in (x, low, high)))
    area.setPath(pg.arrayToQPath(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])))
