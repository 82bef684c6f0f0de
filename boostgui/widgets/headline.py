"""A line of several facts, which breaks between them where the room is narrow."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent

from boostgui.widgets.controls import ElidedLabel


class Headline(ElidedLabel):
    """It has as many rows as `keep_rows` says, whatever its text, so that nothing near it moves."""

    _rows = 1

    def keep_rows(self, rows: int) -> None:
        self._rows = rows
        self.setFixedHeight(rows * self.fontMetrics().lineSpacing() + 2)

    def rows(self) -> list[str]:
        metrics, rows = self.fontMetrics(), [""]
        # Facts stand several spaces apart. One that is too long for a row breaks between its words.
        facts = re.findall(r"\S.*?(?:\s{3,}|$)", self.text())
        for fact in facts:
            too_long = metrics.horizontalAdvance(fact.rstrip()) > self.width()
            for piece in re.findall(r"\S+\s*", fact) if too_long else [fact]:
                full = metrics.horizontalAdvance(rows[-1] + piece.rstrip()) > self.width()
                if full and rows[-1] and len(rows) < self._rows:
                    rows.append("")
                rows[-1] += piece
        return [metrics.elidedText(each.rstrip(), Qt.TextElideMode.ElideRight, self.width()) for each in rows]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(
                self.rect().adjusted(0, 1, 0, 0), Qt.AlignmentFlag.AlignTop, "\n".join(self.rows())
            )
