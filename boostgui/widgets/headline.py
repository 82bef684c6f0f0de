"""Lines of several facts, which break or end between them where the room is narrow."""

import re

from PySide6.QtCore import Qt

from boostgui.widgets.controls import ElidedLabel

# Facts, which stand several spaces apart; their clauses; words.
_PIECES = (r"\S.*?(?:\s{3,}|$)", r"\S.*?(?:, |$)", r"\S+\s*")


class Headline(ElidedLabel):
    """It has as many rows as `keep_rows` says, whatever its text, so that nothing near it moves."""

    _rows = 1

    def keep_rows(self, rows: int) -> None:
        self._rows = rows
        self.setAlignment(Qt.AlignmentFlag.AlignTop if rows > 1 else Qt.AlignmentFlag.AlignVCenter)
        self.setFixedHeight(rows * self.fontMetrics().lineSpacing() + 2)

    def fitted(self) -> str:
        metrics, rows = self.fontMetrics(), [""]
        for piece in self._pieces(self.text(), _PIECES):
            if rows[-1] and len(rows) < self._rows and not self._fits(rows[-1] + piece):
                rows.append("")
            rows[-1] += piece
        return "\n".join(
            metrics.elidedText(each.rstrip(), Qt.TextElideMode.ElideRight, self.width()) for each in rows
        )

    def _fits(self, text: str) -> bool:
        return self.fontMetrics().horizontalAdvance(text.rstrip()) <= self.width()

    def _pieces(self, text: str, patterns: tuple[str, ...]) -> list[str]:
        if self._fits(text) or not patterns:
            return [text]
        return [piece for part in re.findall(patterns[0], text) for piece in self._pieces(part, patterns[1:])]


class Clauses(ElidedLabel):
    """On a slide, where nobody can ask for the rest, it ends at a whole clause."""

    on_slide = False

    def fitted(self) -> str:
        text, metrics = self.text(), self.fontMetrics()
        ends = [len(text), *(text.index(mark) for mark in ("; ", ": ", ", ", " on ") if mark in text)]
        whole = (
            text[:end]
            for end in ends
            if self.on_slide and metrics.horizontalAdvance(text[:end]) <= self.width()
        )
        return next(whole, None) or super().fitted()
