"""The rule's pseudocode, with the current step lit and its numbers beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from boostgui.theme import Theme
from boostgui.views.base import View
from boostgui.widgets.controls import column
from boostgui.widgets.drawing import LEFT, RIGHT, Drawing
from boostgui.widgets.formula import set_formulas
from boostgui.widgets.formula_layout import FormulaLayout, Formulas
from core.analysis.moment import Moment
from core.analysis.words.pseudocode import CodeLine, pseudocode

# In ems.
_MARGIN, _INDENT, _NUMBERS, _LEAST_GAP, _MOST_GAP = 0.4, 1.2, 5.5, 0.1, 0.7
_WIDEST = 36  # numbers further from their lines would be hard to match with them
_ZOOMS = (1.3, 1.15, 1, 0.93, 0.86, 0.8, 0.72, 0.64, 0.56, 0.48, 0.4)
_SMALLEST_NUMBERS = 0.75


class Pseudocode(View):
    is_text = True

    def build(self) -> None:
        self.listing = Listing(self.theme)
        self.setLayout(column(self.listing))

    def draw(self, moment: Moment) -> str:
        lines = pseudocode(moment)
        pieces = tuple(piece for each in lines for piece in each.line)
        formulas = self.computed("formulas", pieces, partial(set_formulas, pieces), slow=True)
        self.listing.show_lines(lines, formulas)
        return f"{moment.fit.method.rule.title} on {moment.fit.name}"


@dataclass(frozen=True)
class CodeRow:
    text: FormulaLayout
    corner: QPointF
    band: QRectF
    numbers: QRectF  # the room for what the line finds


class Listing(Drawing):
    """Places follow from the lines and the pane alone, never from the numbers, so that nothing moves."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.lines: Sequence[CodeLine] = ()
        self._formulas: Formulas = {}
        self._placed: tuple[object, QFont, list[CodeRow]] | None = None

    def show_lines(self, lines: Sequence[CodeLine], formulas: Formulas) -> None:
        self.lines, self._formulas = lines, formulas
        self.setAccessibleName(
            "; ".join(f"{''.join(map(str, each.line))} {each.found or ''}" for each in lines)
        )
        self.update()

    def placed(self) -> tuple[QFont, list[CodeRow]]:
        """In the largest type that fits. It is larger than the theme's only where every line stays whole."""
        key = [each.line for each in self.lines], self.size()
        if self._placed is None or self._placed[0] != key:
            for zoom in _ZOOMS:
                font = self.theme.font(zoom)
                rows = self._rows(font, _LEAST_GAP)
                spare = self.height() - rows[-1].band.bottom()
                if spare >= 0 and (zoom <= 1 or all(each.numbers.top() <= each.corner.y() for each in rows)):
                    break
            gap = _LEAST_GAP + max(0, spare) / (len(rows) + 1) / self._em(font)
            self._placed = key, font, self._rows(font, min(gap, _MOST_GAP))
        return self._placed[1:]

    def paint(self, painter: QPainter) -> None:
        if not self.lines:
            return
        (font, rows), above = self.placed(), None
        for each, row in zip(self.lines, rows, strict=True):
            if each.lit:
                painter.fillRect(row.band.toAlignedRect(), self.tint("accent", 0.14))
        for each, row in zip(self.lines, rows, strict=True):
            colour = "accent" if each.lit else "faint"
            if each.step is not None and each.step != above:
                box = QRectF(row.corner, row.corner + QPointF(self._em(font), row.text.height))
                box.translate(-_INDENT * self._em(font), 0)
                self._write(painter, box, str(each.step + 1), font, colour, LEFT)
            painter.setPen(self.theme.colour("ink"))
            row.text.paint(painter, row.corner)
            self._write(painter, row.numbers, each.found or "", font, colour, RIGHT)
            above = each.step

    def _em(self, font: QFont) -> float:
        return font.pointSizeF() * self.logicalDpiY() / 72

    def _rows(self, font: QFont, gap: float) -> list[CodeRow]:
        em, rows, top = self._em(font), [], 0.0
        width = min(self.width(), _WIDEST * em)
        right = width - _MARGIN * em
        for each in self.lines:
            corner = QPointF((_MARGIN + _INDENT * (each.step is not None)) * em, top + gap * em / 2)
            text = FormulaLayout(each.line, self._formulas, font, em, right - corner.x(), LEFT)
            numbers = QRectF(
                corner + QPointF(text.width + em / 2, 0), QPointF(right, corner.y() + text.height)
            )
            if each.found is not None and numbers.width() < _NUMBERS * em:
                numbers = QRectF(
                    corner.x(), numbers.bottom(), right - corner.x(), QFontMetricsF(font).height()
                )
            band = QRectF(QPointF(0, top), QPointF(width, numbers.bottom() + gap * em / 2))
            rows.append(CodeRow(text, corner, band, numbers))
            top = band.bottom()
        return rows

    def _write(
        self, painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, align: Qt.AlignmentFlag
    ) -> None:
        """Long numbers get smaller type before they are cut."""
        if text:
            fitted, share = QFont(font), box.width() / (QFontMetricsF(font).horizontalAdvance(text) + 4)
            fitted.setPointSizeF(font.pointSizeF() * min(1, max(_SMALLEST_NUMBERS, share)))
            painter.setFont(fitted)
            painter.setPen(self.theme.colour(colour))
            text = QFontMetricsF(fitted).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 4)
            painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
