"""A pyqtgraph plot in the product's style, with the library's traps closed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QSizePolicy

from boostgui.theme import Theme
from boostgui.widgets.axis import Axis
from boostgui.widgets.plot_items import DotsItem, LineItem, SegmentsItem
from core.base.numeric import Floats
from core.base.palette import class_colour, class_marker

SYMBOLS = {"s": "s", "o": "o", "^": "t1", "D": "d", "v": "t", "p": "p", "h": "h", "*": "star", "x": "x"}
_PICK_PIXELS = 14
# Qt's 10 MB do not hold one plot's pictures on a sharp screen, and every frame would then make them anew.
_PICTURES_KILOBYTES = 256 * 1024


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """The mouse neither pans nor zooms. Its signals give x and y in the plot's own units.

    It is no PlotWidget, which builds a menu of fifty widgets even where menus are turned off.
    """

    pressed = Signal(float, float)
    dragged = Signal(float, float)

    def __init__(self, theme: Theme, x: str = "", y: str = "", *, grid: bool = True) -> None:
        super().__init__(background=theme.colour("paper"))
        self.theme = theme
        # The box follows its range only if it enters the scene after it is built.
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self._axes = {side: Axis(side, self.centralWidget, theme, grid=grid) for side in ("left", "bottom")}
        self.own_range = (0.0, 1.0), (0.0, 1.0)
        self._ticks: dict[str, object] = {}
        self._held = False
        self._shape: float | None = None
        layout = self.centralLayout
        self.indent(0)
        layout.setSpacing(0)
        layout.addItem(self.box, 0, 1)
        for axis, place in zip(self._axes.values(), ((0, 0), (1, 1)), strict=True):
            axis.linkToView(self.box)
            layout.addItem(axis, *place)
        self.axis("left").widthChanged.connect(self._fit_box)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(60, 50)
        # On a Mac, a finger on the trackpad would arrive as a touch, and Qt warns of each.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents, False)
        self.set_labels(x, y)

    def axis(self, side: str) -> Axis:
        """`side` is "left" or "bottom"."""
        return self._axes[side]

    def indent(self, pixels: float) -> None:
        self._indent = pixels
        self._fit_box()

    def set_shape(self, shape: float | None) -> None:
        """The plotting area's width over its height; None fills the widget."""
        if shape != self._shape:
            self._shape = shape
            # Its width would change the box's height, and so its numbers, and so its width, without end.
            self.axis("left").setStyle(autoReduceTextSpace=shape is None)
            self._fit_box()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if getattr(self, "_shape", None):  # pyqtgraph calls this before the plot is built
            self._fit_box()

    def _fit_box(self) -> None:
        margins = np.array([2 + self._indent, *map(self.theme.px, (8, 16, 5))], np.float64)
        if self._shape:
            width = self.width() - margins[0] - margins[2] - self.axis("left").maximumWidth()
            height = self.height() - margins[1] - margins[3] - self.axis("bottom").maximumHeight()
            margins[[0, 2]] += max(0, width - max(1, height) * self._shape) / 2
            margins[[1, 3]] += max(0, height - max(1, width) / self._shape) / 2
        self.centralLayout.setContentsMargins(*margins)

    def set_labels(self, x: str, y: str) -> None:
        self.axis("bottom").set_title(x)
        self.axis("left").set_title(y)

    def set_names(self, side: str, names: Sequence[tuple[float, str]] | None) -> None:
        """Ticks with words in place of numbers."""
        ticks = None if names is None else [list(names)]
        # Setting them draws the axis anew, even if they are the same.
        if ticks != self._ticks.get(side):
            self._ticks[side] = ticks
            self.axis(side).setTicks(ticks)

    def set_range(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.own_range = x, y
        self._show_range(x, y)

    def widen(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Beyond its own range, until that is set again."""
        self._show_range(x, y)

    def measures(self, side: str) -> object:
        """It is equal for axes that can share a range."""
        axis = self.axis(side)
        return axis.title, axis.logMode, self._ticks.get(side)

    def _show_range(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        if [list(x), list(y)] != self.box.viewRange():
            self.box.setRange(xRange=x, yRange=y, padding=0)

    def keep_pictures(self) -> None:
        """Axes and the items there now are not stroked again for each frame. An export would get pixels."""
        QPixmapCache.setCacheLimit(_PICTURES_KILOBYTES)
        for item in (self.axis("left"), self.axis("bottom"), *self.box.childGroup.childItems()):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def pixel_size(self) -> tuple[float, float]:
        (left, right), (low, high) = self.box.viewRange()
        return (right - left) / max(1, self.box.width()), (high - low) / max(1, self.box.height())

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """A row per point, from the top left corner of the plotting area."""
        ((left, _), (_, high)), (width, height) = self.box.viewRange(), self.pixel_size()
        return np.column_stack([np.subtract(x, left) / width, np.subtract(high, y) / height])

    def nearest(self, xs: ArrayLike, ys: ArrayLike, x: float, y: float, reach: float = 0) -> int | None:
        """Which of these points a click at (x, y) means. Large points have a `reach` of their own."""
        distances = np.hypot(*(self.to_pixels(xs, ys) - self.to_pixels(x, y)).T)
        near = distances.min(initial=np.inf) <= self.theme.px(max(reach, _PICK_PIXELS))
        return int(distances.argmin()) if near else None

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
        stairs: bool = False,
        z: float = 0,
    ) -> pg.PlotCurveItem:
        """Fill it with `setData(x, y)`. With `pairs`, each two points are a segment of their own.

        `stairs` are level or upright throughout, and so are spared the cost of smoothing.
        """
        pen = self.theme.pen(colour, width, dashes, opacity)
        if pairs:
            return self.add(SegmentsItem(pen), z)
        return self.add(LineItem(pen=pen, antialias=not stairs, connect="finite"), z)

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
        return self.add(DotsItem(size=self.theme.px(size), symbol=SYMBOLS[marker], pen=pen, brush=brush), z)

    def class_dots(self, index: int, size: float = 9, *, hollow: bool = False, z: float = 10) -> Any:
        return self.dots(class_colour(index), size, class_marker(index), hollow=hollow, z=z)

    def area(self, colour: str, opacity: float = 0.18) -> QGraphicsPathItem:
        """Fill it with `fill_between`."""
        item = QGraphicsPathItem()
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(self.theme.colour(colour, opacity))
        self.add(item, -10)
        return item

    def _at(self, event: QMouseEvent) -> QPointF:
        point: QPointF = self.box.mapSceneToView(self.mapToScene(event.position().toPoint()))
        return point

    def mousePressEvent(self, event: QMouseEvent) -> None:
        inside = self.box.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        if inside and event.button() == Qt.MouseButton.LeftButton:
            self._held = True
            self.pressed.emit(self._at(event).x(), self._at(event).y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and event.buttons() & Qt.MouseButton.LeftButton:
            (left, right), (low, high) = self.box.viewRange()
            at = self._at(event)
            self.dragged.emit(min(max(at.x(), left), right), min(max(at.y(), low), high))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


def fill_between(area: QGraphicsPathItem, x: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
    x, low, high = np.broadcast_arrays(*(np.asarray(each, np.float64) for each in (x, low, high)))
    area.setPath(pg.arrayToQPath(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])))
