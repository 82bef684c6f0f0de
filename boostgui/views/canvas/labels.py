"""Text on the canvas, and the lines that it should keep clear of."""

from typing import Any

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsTextItem

from boostgui.widgets.plot import Plot
from core.analysis.geometry.label_places import boxes_around
from core.base.numeric import Floats

_PIECES = 32


class Label(QGraphicsTextItem):
    """Plain text that is placed in pixels, and so needs no transform of its own."""

    def __init__(self, plot: Plot, margin: int = 0) -> None:
        super().__init__(plot.box)
        self.document().setDocumentMargin(margin)
        self.backed = False  # by a patch of paper, which hides what lies beneath
        self._paper = plot.theme.colour("paper", 0.85)
        self.setFont(plot.theme.font())
        self.setDefaultTextColor(plot.theme.colour("ink"))
        self.setZValue(1)
        self.hide()

    def write(self, text: str) -> None:
        if text != self.toPlainText():
            self.setPlainText(text)

    def size(self) -> tuple[float, float]:
        box = self.boundingRect()
        return box.width(), box.height()

    def place(self, corner: Floats, *, backed: bool) -> None:
        self.backed = backed
        self.setPos(round(corner[0]), round(corner[1]))
        self.update()

    def paint(self, painter: QPainter, *arguments: Any) -> None:
        if self.backed:
            painter.fillRect(self.boundingRect(), self._paper)
        super().paint(painter, *arguments)


def line_boxes(plot: Plot, line: Any) -> Floats:
    """Around each segment of one of the plot's lines of pairs."""
    ends = plot.to_pixels(*line.getData()).reshape(-1, 2, 2)
    if np.ptp(ends, axis=1).all(axis=1).any():
        # The box around a long slanted segment would cover the canvas.
        cuts = np.linspace(ends[:, 0], ends[:, 1], _PIECES + 1)
        ends = np.stack([cuts[:-1], cuts[1:]], axis=-2).reshape(-1, 2, 2)
    return boxes_around(ends.mean(axis=1), np.ptp(ends, axis=1) / 2 + plot.theme.px(2))
