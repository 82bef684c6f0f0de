"""A vote, shaded in the classes' colours, with its boundary."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from boostgui.theme import Theme
from boostgui.widgets.plot import Plot
from core.analysis.geometry.outline import outline
from core.analysis.geometry.vote_map import VoteMap
from core.base.numeric import TAU, Ints
from core.base.palette import class_colour

_SHADES = 32
_PALEST, _DEEPEST = 0.13, 0.42


def shaded(vote: VoteMap, theme: Theme, classes: Ints | None = None) -> QImage:
    """Deeper where the vote is surer, and blank where it is tied. Its first line is the plane's lowest."""
    classes, lead = vote.classes() if classes is None else classes, vote.lead()
    shade = (lead * ((_SHADES - 1) / max(lead.max(), TAU))).astype(np.intp) + (lead > TAU)
    table = _shades(theme, int(classes.max()) + 1)
    pixels = table[classes, shade].repeat(vote.widths, axis=1).repeat(vote.heights, axis=0)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


@cache
def _shades(theme: Theme, classes: int) -> NDArray[np.uint32]:
    opacity = np.append(0, np.linspace(_PALEST, _DEEPEST, _SHADES))[:, None]
    paper = np.array(theme.colour("paper").toTuple())
    inks = np.array([theme.colour(class_colour(k)).toTuple() for k in range(classes)])[:, None]
    bgra: NDArray[np.uint8] = (paper + (inks - paper) * opacity).astype(np.uint8)[..., [2, 1, 0, 3]]
    return bgra.copy().view(np.uint32)[..., 0]


class Shading:
    def __init__(self, plot: Plot, width: float = 2) -> None:
        self._theme = plot.theme
        self.image: QGraphicsPixmapItem = plot.add(QGraphicsPixmapItem(), -100)
        self.image.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.boundary: pg.PlotCurveItem = plot.line("ink", width, pairs=True, z=-50)
        self.boundary.setData([], [])
        self.vote: VoteMap | None = None

    def show(self, vote: VoteMap | None) -> None:
        if vote is self.vote:
            return
        self.vote = vote
        self.image.setVisible(vote is not None)
        if vote is None:
            self.boundary.setData([], [])
            return
        classes = vote.classes()
        picture = shaded(vote, self._theme, classes)
        (left, right), (low, high) = vote.extent
        place = QRectF(left, low, (right - left) / picture.width(), (high - low) / picture.height())
        self.image.setPixmap(QPixmap.fromImage(picture))
        self.image.setTransform(QTransform(place.width(), 0, 0, place.height(), left, low))
        x, y, slanted = outline(vote, classes)
        self.boundary.setData(x, y, antialias=slanted)
        modes = Qt.TransformationMode
        self.image.setTransformationMode(modes.SmoothTransformation if slanted else modes.FastTransformation)
