"""A widget that paints a diagram, and the few strokes that diagrams are made of."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from boostgui.theme import Theme

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


class Drawing(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__(font=theme.font())
        self.theme = theme
        self._fonts = {bold: theme.font(bold=bold) for bold in (False, True)}
        self._metrics = {bold: QFontMetricsF(font) for bold, font in self._fonts.items()}
        self.line_height = self._metrics[False].height()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def width_of(self, text: str, *, bold: bool = False) -> float:
        return self._metrics[bold].horizontalAdvance(text) + 2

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
        painter.setFont(self._fonts[bold])
        painter.setPen(self.theme.colour(colour))
        text = self._metrics[bold].elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)

    def fitted(self, image: QImage) -> tuple[QImage, QRectF]:
        """As large as fits, and its box. A painter's own scaling would leave out thin lines."""
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        image = image.scaled(self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        return image, QRectF(0, 0, image.width() / ratio, image.height() / ratio)

    def pill(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str,
        strength: float = 0.1,
        width: float = 1.2,
        dashes: tuple[float, ...] = (),
    ) -> None:
        painter.setPen(self.theme.pen(colour, width, dashes))
        painter.setBrush(self.tint(colour, strength))
        painter.drawRoundedRect(box, self.theme.px(5), self.theme.px(5))
        self.write(painter, box, text)


def png_of(picture: QImage) -> bytes:
    png = QBuffer()
    picture.save(png, "PNG")  # type: ignore[call-overload]
    return bytes(png.data().data())


def around(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(QPointF(x - width / 2, y - height / 2), QPointF(x + width / 2, y + height / 2))
