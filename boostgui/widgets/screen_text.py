"""The words and the picture of a lesson's screen. What is still hidden keeps its room, so nothing moves."""

import base64

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import column, label, row
from boostgui.widgets.drawing import Drawing
from boostgui.widgets.formula import FormulaLabel
from boostgui.workspace import Workspace
from core.lessons.lesson import Step
from core.lessons.reading import FilledStep

_TWO_COLUMNS_FROM = 105  # characters
_LEAST_PICTURE = 6  # lines


class ScreenText(QWidget):
    """Give it a theme's type and `show_reading`; it has a height for each width."""

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__()
        self._workspace, self._theme = workspace, theme
        self._reading, self._clicks = FilledStep(Step()), 0
        self._size = 1.0
        self._body = QWidget()
        self.setLayout(column(self._body))
        self._build()

    @property
    def labels(self) -> list[FormulaLabel]:
        return [self.text, *self.points, self.question, self.answer]

    @property
    def working(self) -> bool:
        return any(each.working for each in self.labels)

    @property
    def least_width(self) -> int:
        """That of the widest formula, with its indent."""
        return round(max(each.widest_formula for each in self.labels)) + self._theme.px(20)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._build()

    def set_size(self, size: float) -> None:
        """Of the type, as a multiple of the theme's."""
        if size != self._size:
            self._size = size
            for each in self._body.findChildren(QLabel):
                each.setFont(self._theme.font(size))

    def show_reading(self, reading: FilledStep, clicks: int | None = None) -> None:
        """As it is after so many clicks, or else after all."""
        before, self._reading = self._reading, reading
        self._clicks = reading.step.clicks if clicks is None else clicks
        self._fill() if _parts(reading.step) == _parts(before.step) else self._build()

    def last_shown(self) -> QWidget:
        """What the latest click has brought."""
        return [self.text, *self._bulleted, self._card][self._clicks]

    def fit_to(self, width: int) -> None:
        """The question stands beside the text, where lines would else be too long to read."""
        step, characters = self._reading.step, width / self.text.fontMetrics().averageCharWidth()
        wide = characters > _TWO_COLUMNS_FROM and width > 2.1 * self.least_width
        two = bool(wide and step.views and step.question and not step.picture)
        ways = QBoxLayout.Direction
        self._columns.setDirection(ways.LeftToRight if two else ways.TopToBottom)
        narrow = characters < _TWO_COLUMNS_FROM / 2  # a column beside a view, which has height to spare
        if (
            gap := self._theme.px(16) if two or narrow or not step.views else self._gap
        ) != self._columns.spacing():
            self._columns.setSpacing(gap)  # even the same gap asks for a new layout, and so without end
        for index, share in enumerate((1, 1, 0) if two else (0, 0, 1)):
            self._columns.setStretch(index, share)
        beside = not narrow and width > 1.8 * self.least_width
        self._whole.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        self._whole.setStretch(0, int(beside))

    def resizeEvent(self, event: object) -> None:
        self.fit_to(self.width())

    def _build(self) -> None:
        theme, step = self._theme, self._reading.step
        self._gap = theme.px(5 if step.views else 10)
        self.text, self.question, self.answer, *self.points = (
            FormulaLabel(self._workspace, theme, self._size) for _ in range(3 + len(step.points))
        )
        self._bulleted = [self._with_bullet(each) for each in self.points]
        self._card = self._question_card()
        for each in (*self._bulleted, self.answer, *[self._card] * bool(step.question)):
            _keep_room(each)
        self._columns = column(column(self.text, *self._bulleted, None, gap=self._gap), self._card, None)
        self._words = QWidget()
        self._words.setLayout(self._columns)
        self.picture = _Illustration(theme, step.picture)
        self._whole = row(self._words, self.picture, gap=theme.px(12))
        self._whole.setStretch(1, 1)
        self._whole.setContentsMargins(0, 0 if step.views else self._gap, 0, 0)
        old, self._body = self._body, QWidget()
        self._body.setLayout(self._whole)
        self.layout().replaceWidget(old, self._body)  # type: ignore[union-attr]
        old.hide()
        old.deleteLater()
        self._words.setVisible(step.has_words)
        self.text.setVisible(bool(step.text))
        self.picture.setVisible(bool(step.picture))
        self._fill()
        self._body.show()
        self.fit_to(self.width())

    def _with_bullet(self, point: FormulaLabel) -> QWidget:
        bullet, widget = label("•"), QWidget()
        bullet.setFont(point.font())
        bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
        bullet.setStyleSheet(f"color: {self._theme.colour('accent').name()}")
        line = row(bullet, point, gap=self._theme.px(6))
        line.setStretch(1, 1)
        widget.setLayout(line)
        return widget

    def _question_card(self) -> QWidget:
        theme, card, stripe = self._theme, QWidget(), QFrame()
        stripe.setFixedWidth(theme.px(2.6))
        stripe.setStyleSheet(f"background: {theme.colour('accent').name()}")
        self.answer.setAlignment(Qt.AlignmentFlag.AlignTop)
        card.setLayout(row(stripe, column(self.question, self.answer, None, gap=self._gap), gap=theme.px(8)))
        return card

    def _fill(self) -> None:
        step, line = self._reading.step, self._reading.line
        self.text.set_line(line(step.text))
        self.question.set_line(line(step.question))
        self.answer.set_line(("Answer: ", *line(step.answer)) if step.answer else ())
        for number, (point, text) in enumerate(zip(self.points, step.points, strict=True)):
            point.set_line(line(text))
            self._bulleted[number].setVisible(number < self._clicks)
        self._card.setVisible(bool(step.question) and self._clicks >= len(step.points))
        self.answer.setVisible(self._clicks > len(step.points))


class _Illustration(Drawing):
    """As large as fits, in its own proportions."""

    def __init__(self, theme: Theme, encoded: str) -> None:
        super().__init__(theme)
        self.image = QImage.fromData(base64.b64decode(encoded))
        self.setMinimumHeight(round(_LEAST_PICTURE * self.line_height))

    def paint(self, painter: QPainter) -> None:
        if self.image.isNull():
            self.write(painter, QRectF(self.rect()), "The picture is damaged.", "faint")
            return
        image, box = self.fitted(self.image)
        box.moveCenter(QRectF(self.rect()).center())
        painter.fillRect(box, Qt.GlobalColor.white)  # a diagram is often black on nothing
        painter.drawImage(box, image)


def _parts(step: Step) -> tuple[object, ...]:
    return bool(step.text), len(step.points), bool(step.question), step.picture, step.views


def _keep_room(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
