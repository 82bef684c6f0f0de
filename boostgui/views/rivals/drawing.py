"""A widget that paints a diagram, and the few strokes that diagrams are made of."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from boostgui.theme import Theme

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


class Drawing(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__(font=theme.font())
        self.theme = theme
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self.paint(painter)

    @property
    def line_height(self) -> float:
        return QFontMetricsF(self.font()).height()

    def width_of(self, text: str, *, bold: bool = False) -> float:
        return QFontMetricsF(self.theme.font(bold=bold)).horizontalAdvance(text) + 2

    def tint(self, colour: str, strength: float) -> QColor:
        """An opaque blend with the paper, which hides the lines behind it."""
        paper, ink = self.theme.colour("paper"), self.theme.colour(colour)
        channels = (QColor.redF, QColor.greenF, QColor.blueF)
        red, green, blue = (of(paper) + strength * (of(ink) - of(paper)) for of in channels)
        return QColor.fromRgbF(red, green, blue)

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str = "ink",
        align: Qt.AlignmentFlag = CENTRE,
        *,
        bold: bool = False,
    ) -> None:
        """One line, cut short where the box is too narrow."""
        font = self.theme.font(bold=bold)
        painter.setFont(font)
        painter.setPen(self.theme.colour(colour))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)

    def pill(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str,
        strength: float = 0.1,
        width: float = 1.2,
    ) -> None:
        painter.setPen(self.theme.pen(colour, width))
        painter.setBrush(self.tint(colour, strength))
        painter.drawRoundedRect(box, self.theme.px(5), self.theme.px(5))
        self.write(painter, box, text)


def around(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(QPointF(x - width / 2, y - height / 2), QPointF(x + width / 2, y + height / 2))
