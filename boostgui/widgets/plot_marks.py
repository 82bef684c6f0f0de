"""One panel of a picture, drawn with pyqtgraph. Its items are reused from frame to frame."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from boostgui.theme import Theme
from boostgui.widgets.plot import Plot, fill_between
from boostgui.widgets.shading import shaded
from core.analysis.pictures.lettering import Surface, Word, lettering
from core.analysis.pictures.marks import (
    Band,
    Dots,
    Guide,
    Line,
    Mark,
    Panel,
    Segments,
    Shading,
    Words,
)

_CACHE = QGraphicsItem.CacheMode
_ROOMY, _SMALLEST_DOTS = 380, 0.5  # the side of a plane that has room for whole dots; their least share


class PanelPlot(Plot):
    def __init__(self, theme: Theme, panel: Panel, *, for_export: bool) -> None:
        super().__init__(theme, grid=panel.grid)
        self.panel, self._for_export = panel, for_export
        self.drawn: dict[str, Any] = {}  # each mark's item
        self._shown: dict[str, Mark] = {}
        self._zoom = theme.scale  # of the dots
        self.words = _Lettering(self)
        self.box.geometryChanged.connect(self._follow_box)
        if not for_export:
            self.keep_pictures()

    def show_panel(self, panel: Panel) -> None:
        self.panel = panel
        self.set_labels(panel.x.title, panel.y.title)
        for side, scale in (("bottom", panel.x), ("left", panel.y)):
            self.axis(side).set_kind(log=scale.log, whole=scale.whole)
            self.set_names(side, scale.names)
        self.set_range(panel.x.span, panel.y.span)
        self.set_shape(float(np.ptp(panel.x.span) / np.ptp(panel.y.span)) if panel.equal else None)
        for name in self.drawn.keys() - panel.marks.keys():
            self._remove(name)
        for z, (name, mark) in enumerate(panel.marks.items()):
            if not isinstance(mark, Words):
                self._show(name, mark).setZValue(z)
        self._letter()

    def widen(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        if [list(x), list(y)] != self.box.viewRange():
            super().widen(x, y)
            self.set_shape(float(np.ptp(x) / np.ptp(y)) if self.panel.equal else None)
            self._letter()

    def show_between(self, before: Panel, share: float) -> None:
        """Lines and dots on their way from where they were."""
        for name, mark in self.panel.marks.items():
            old = before.marks.get(name)
            if (
                isinstance(mark, Line | Dots)
                and isinstance(old, type(mark))
                and np.array_equal(old.x, mark.x)
            ):
                moving = ("y", "size") if isinstance(mark, Dots) else ("y",)
                now = {
                    each: share * getattr(mark, each) + (1 - share) * getattr(old, each) for each in moving
                }
                self._show(name, replace(mark, **now))

    def point_at(self, x: float, y: float) -> int | None:
        """The model's point that a click here means."""
        dots = [
            each for each in self.panel.marks.values() if isinstance(each, Dots) and each.points is not None
        ]
        xs, ys, points = (
            np.concatenate([[], *(getattr(each, part) for each in dots)]) for part in ("x", "y", "points")
        )
        place = self.nearest(
            xs, ys, x, y, max((np.max(each.size, initial=0) / 2 for each in dots), default=0)
        )
        return None if place is None else int(points[place])

    def _remove(self, name: str) -> None:
        self.box.removeItem(self.drawn.pop(name))
        del self._shown[name]

    def _show(self, name: str, mark: Mark) -> Any:
        old = self._shown.get(name)
        if old and _look(old) != _look(mark):
            self._remove(name)
        if name not in self.drawn:
            self.drawn[name] = self._item_for(mark)
        item, self._shown[name] = self.drawn[name], mark
        stays = mark == old or (isinstance(mark, Dots) and _same_dots(mark, old))
        # A line that stays is not stroked again for each frame. Setting the mode throws its picture away.
        kept = stays and isinstance(mark, Line | Band) and not self._for_export
        if item.cacheMode() != (mode := _CACHE.DeviceCoordinateCache if kept else _CACHE.NoCache):
            item.setCacheMode(mode)
        if not stays:
            self._fill(item, mark)
        return item

    def _item_for(self, mark: Mark) -> Any:
        match mark:
            case Line():
                width = mark.width or 1 / self.theme.scale / self.theme.pixel_ratio
                pairs = isinstance(mark, Segments)
                return self.line(mark.colour, width, mark.dashes, opacity=mark.opacity, pairs=pairs)
            case Guide():
                return self.rule(mark.colour, mark.width, mark.dashes, upright=mark.upright)
            case Dots():
                dots = self.dots(mark.colour, marker=mark.marker, hollow=bool(mark.ring))
                if mark.ring:
                    dots.setPen(self.theme.pen(mark.colour, mark.ring))
                return dots
            case Band():
                return self.area(mark.colour, mark.opacity)
        image = QGraphicsPixmapItem()
        image.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        return self.add(image)

    def _fill(self, item: Any, mark: Mark) -> None:
        match mark:
            case Line():
                item.setData(mark.x, mark.y, antialias=mark.smooth)
            case Guide():
                item.setPos(mark.at)
            case Dots():
                # pyqtgraph renders a sprite for each distinct size.
                sizes = np.round(np.broadcast_to(mark.size, len(mark.x)) * (2 * self._zoom)) / 2
                item.setData(mark.x, mark.y, size=sizes)
                item.setOpacity(mark.opacity)
            case Band():
                (low, high), height = self.panel.y.span, np.ptp(self.panel.y.span)
                fill_between(
                    item,
                    mark.x,
                    *(np.clip(each, low - height, high + height) for each in (mark.low, mark.high)),
                )
            case Shading():
                image, ((left, right), (low, high)) = (
                    shaded(mark.vote, self.theme, mark.ramp),
                    mark.vote.extent,
                )
                item.setPixmap(QPixmap.fromImage(image))
                width, height = (right - left) / image.width(), (high - low) / image.height()
                item.setTransform(QTransform(width, 0, 0, height, left, low))
                modes = Qt.TransformationMode
                item.setTransformationMode(
                    modes.SmoothTransformation if mark.smooth else modes.FastTransformation
                )

    def _follow_box(self) -> None:
        """In a small plane, dots of the usual size would hide each other and leave no room for labels."""
        side = (self.box.width() * self.box.height()) ** 0.5 / self.theme.scale
        share = 1 if self.panel.grid else round(float(np.clip(side / _ROOMY, _SMALLEST_DOTS, 1)), 1)
        if self._zoom != share * self.theme.scale:
            self._zoom = share * self.theme.scale
            for name, mark in self._shown.items():
                if isinstance(mark, Dots):
                    self._fill(self.drawn[name], mark)
        self._letter()

    def _letter(self) -> None:
        box = self.box.geometry()
        surface = Surface(
            self.to_pixels,
            self.words.measure,
            np.array(box.size().toTuple()),
            self._zoom,
            (box.top(), self.width() - box.right()),
        )
        self.words.setPos(box.topLeft())
        self.words.write(lettering(self.panel.marks.values(), surface))


def _same_dots(dots: Dots, old: Mark | None) -> bool:
    return isinstance(old, Dots) and all(map(np.array_equal, vars(dots).values(), vars(old).values()))


def _look(mark: Mark) -> tuple[object, ...]:
    """What an item is made with, and cannot be filled with."""
    opacity = isinstance(mark, Line | Band) and mark.opacity
    parts = ("colour", "width", "dashes", "marker", "ring", "upright")
    return type(mark), opacity, *(getattr(mark, each, None) for each in parts)


class _Lettering(QGraphicsItem):
    """Plain text that is placed in pixels, from the plotting area's corner. It may lie in the margins."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot.centralWidget)
        self.placed: list[tuple[Word, QRectF]] = []
        self._theme, self._bounds = plot.theme, QRectF()
        self._fonts = {False: plot.theme.font(), True: plot.theme.font(1.15, bold=True)}
        self.setZValue(1)

    def measure(self, text: str, bold: bool) -> tuple[float, float]:
        metrics, margins = QFontMetricsF(self._fonts[bold]), 6 * bold
        return metrics.horizontalAdvance(text) + margins, metrics.ascent() + margins

    def write(self, words: list[Word]) -> None:
        if words or self.placed:
            self.prepareGeometryChange()
            self.placed = [(word, QRectF(*word.box[0].round(), *np.ptp(word.box, axis=0))) for word in words]
            self._bounds = self.mapRectFromParent(self.parentItem().boundingRect())

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: Any) -> None:
        for word, box in self.placed:
            if word.backed:
                painter.fillRect(box, self._theme.colour("paper", 0.85))
            font = QFont(self._fonts[word.bold])
            font.setPointSizeF(word.size * font.pointSizeF())
            painter.setFont(font)
            painter.setPen(self._theme.colour(word.colour))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, word.text)
