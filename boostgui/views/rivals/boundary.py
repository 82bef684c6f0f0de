"""A classifier's regions behind the training points, in a small square picture."""

from dataclasses import dataclass, replace

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QTransform

from boostgui.theme import Theme
from boostgui.widgets.drawing import Drawing
from boostgui.widgets.plot import SYMBOLS
from boostgui.widgets.shading import shaded
from core.analysis.geometry.outline import outline
from core.analysis.geometry.sampling import some_of
from core.analysis.geometry.vote_map import VoteMap
from core.analysis.rivals.grid import PlaneGrid
from core.base.numeric import Floats, Ints
from core.base.palette import class_colour, class_marker
from core.evaluation.fit import Fit

MOST_POINTS = 1000


@dataclass(frozen=True, eq=False)
class GridPoints:
    """At most MOST_POINTS training rows, less those with a missing value."""

    among_drawn: Ints
    places: Floats
    classes: Ints

    @classmethod
    def of(cls, sheet: PlaneGrid, fit: Fit) -> "GridPoints":
        drawn = fit.train_points
        some = some_of(np.arange(len(drawn)), MOST_POINTS)
        places = sheet.shares(fit.task.problem.X[drawn[some]])
        seen = (np.abs(places - 0.5) <= 0.5).all(axis=1)
        return cls(some[seen], places[seen], fit.task.target.codes(fit.y[drawn[some[seen]]]))


class Boundary(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.vote: VoteMap | None = None
        self._headings: tuple[str, ...] = ()

    def show_vote(self, vote: VoteMap, points: GridPoints, *headings: str) -> None:
        """The first heading is a title."""
        if vote is not self.vote:
            self.vote, self.points, self._headings = vote, points, headings
            self._image = self.shade(vote)
            x, y, _ = outline(replace(vote, extent=((0, 1), (0, 1))), vote.classes())
            self._outline = pg.arrayToQPath(x, y, connect="pairs")
            self.setAccessibleName(": ".join(headings) or "Boundary")
            self.update()

    def shade(self, vote: VoteMap) -> QImage:
        return shaded(vote, self.theme)

    def paint(self, painter: QPainter) -> None:
        if self.vote is None:
            return
        small = float(np.clip(self.width() / (10.5 * self.line_height), 0.65, 1))  # the headings' size
        line = small * self.line_height
        top = line * len(self._headings) + 2
        height = max(1.0, min(self.height() - top - 4, 1.1 * (self.width() - 6)))
        width = min(self.width() - 6, 1.35 * height)
        frame = QRectF((self.width() - width) / 2, (self.height() - height + top) / 2 - 1, width, height)
        painter.save()
        painter.scale(small, small)
        for index, heading in enumerate(self._headings):
            box = QRectF(
                0, (frame.top() - top + index * line) / small, self.width() / small, self.line_height
            )
            self.write(painter, box, heading, "faint" if index else "ink", bold=not index)
        painter.restore()
        self.onto = QTransform(width, 0, 0, -height, frame.left(), frame.bottom())
        painter.save()
        painter.setTransform(self.onto, combine=True)
        painter.setOpacity(0.6)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, 1, 1), self._image)
        painter.restore()
        painter.setPen(self.theme.pen("rule"))
        painter.drawRect(frame)
        painter.setClipRect(frame)
        size = float(
            np.clip(0.45 * min(width, height) / np.sqrt(len(self.points.places) + 40), 3, self.theme.px(11))
        )
        self.paint_marks(painter, size)

    def paint_marks(self, painter: QPainter, size: float) -> None:
        painter.strokePath(self.onto.map(self._outline), self.theme.pen("ink", 1.4))
        for k in np.unique(self.points.classes).tolist():
            brush = QBrush(self.theme.colour(class_colour(k)))
            places = self.points.places[self.points.classes == k]
            self.stamp(
                painter,
                places,
                class_marker(k),
                size * (0.88 if k == 0 else 1),
                QPen(Qt.PenStyle.NoPen),
                brush,
            )

    def stamp(
        self, painter: QPainter, places: Floats, marker: str, size: float, pen: QPen, brush: QBrush
    ) -> None:
        symbol = QTransform.fromScale(size, size).map(Symbols[SYMBOLS[marker]])
        painter.setPen(pen)
        painter.setBrush(brush)
        for x, y in places.tolist():
            painter.drawPath(symbol.translated(self.onto.map(QPointF(x, y))))
