"""A report's pages, one below the other, as wide as there is room."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from boostgui.widgets.controls import described

_GAP = 12
_A4 = 297 / 210


class ReportPreview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        described(self, "Preview", "The pages of report.pdf")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)
        self.pictures: Sequence[bytes] = ()
        self._scaled: dict[int, QImage] = {}
        self._note = ""

    def set_pages(self, pictures: Sequence[bytes]) -> None:
        self.pictures = pictures
        self._arrange()

    def set_note(self, note: str) -> None:
        """Shown while there are no pages."""
        self._note = note
        self.viewport().update()

    def reveal(self, page: int, share: float) -> None:
        """Scroll to a place so far down a page, counted from 1."""
        place = self._place(page - 1)
        self.verticalScrollBar().setValue(place.top() + round(share * place.height()) - 2 * _GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(whole, self.palette().color(QPalette.ColorRole.Mid))
            if not self.pictures:
                painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, self._note)
            for index in range(len(self.pictures)):
                place = self._place(index).translated(0, -self.verticalScrollBar().value())
                if place.intersects(whole):
                    painter.drawImage(place, self._image(index, place))

    def _image(self, index: int, place: QRect) -> QImage:
        if index not in self._scaled:
            self._scaled[index] = QImage.fromData(self.pictures[index]).scaled(
                place.size() * self.devicePixelRatioF(), mode=Qt.TransformationMode.SmoothTransformation
            )
        return self._scaled[index]

    def _place(self, index: int) -> QRect:
        width = max(1, self.viewport().width() - 2 * _GAP)
        height = round(width * _A4)
        return QRect(_GAP, _GAP + index * (height + _GAP), width, height)

    def _arrange(self) -> None:
        self._scaled = {}
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, self._place(len(self.pictures)).top() - height))
        bar.setPageStep(height)
        self.viewport().update()
