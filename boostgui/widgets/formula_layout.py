"""Words and formulas laid out in lines, and painted as text and vectors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption
from PySide6.QtSvg import QSvgRenderer

from core.base.typeset import Line, Math, SetFormula

# The formulas' font has small letters, so it needs more pixels to match the text beside it.
_EM = 1.15
_AROUND_DISPLAY = 0.35  # ems
_AROUND_INLINE = 0.06
# It holds a formula's place. A line does not break at it, so a full stop stays with its formula.
_PLACE = "\N{NO-BREAK SPACE}"

Formulas = Mapping[Math, SetFormula]  # one that is missing is shown as typed


@dataclass(frozen=True)
class _Placed:
    formula: SetFormula
    box: QRectF


class FormulaLayout:
    def __init__(
        self,
        line: Line,
        formulas: Formulas,
        font: QFont,
        pixels: float,
        width: float,
        align: Qt.AlignmentFlag,
    ) -> None:
        """`pixels` is the size of the font. A formula that is wider than `width` shrinks."""
        self._formulas, self._font, self._room, self._align = formulas, font, max(1.0, width), align
        self._em = _EM * pixels
        self._paragraphs: list[QTextLayout] = []
        self.placed: list[_Placed] = []
        self.width = self.height = 0.0
        for pieces in _paragraphs(line):
            first = pieces[0]
            if isinstance(first, Math) and first.display and first in formulas:
                self._add_display(formulas[first])
            else:
                self._add_words(pieces)

    @property
    def widest_formula(self) -> float:
        """At its full size."""
        return self._em * max((each.formula.width for each in self.placed), default=0)

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        """In the colour of the painter's pen."""
        for paragraph in self._paragraphs:
            paragraph.draw(painter, corner)
        colour = painter.pen().color().name()
        for each in self.placed:
            _renderer(each.formula.svg, colour).render(painter, each.box.translated(corner))

    def _em_of(self, formula: SetFormula) -> float:
        return min(self._em, self._room / formula.width)

    def _add_display(self, formula: SetFormula) -> None:
        em, gap = self._em_of(formula), _AROUND_DISPLAY * self._em
        width, height = em * formula.width, em * formula.height
        self.placed.append(
            _Placed(formula, QRectF((self._room - width) / 2, self.height + gap, width, height))
        )
        self.width, self.height = max(self.width, width), self.height + height + 2 * gap

    def _add_words(self, pieces: Line) -> None:
        text, ranges, inline = "", [], {}
        for piece in pieces:
            start = _length(text)
            formula = self._formulas.get(piece) if isinstance(piece, Math) else None
            text += _PLACE if formula else str(piece).replace("\n", "\N{LINE SEPARATOR}")
            if isinstance(piece, Math):
                marked = QTextLayout.FormatRange()
                marked.start, marked.length, marked.format = (
                    start,
                    _length(text) - start,
                    self._format(formula),
                )
                ranges.append(marked)
            if formula:
                inline[start] = formula
        paragraph, option = QTextLayout(text, self._font), QTextOption(self._align)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        paragraph.setTextOption(option)
        paragraph.setFormats(ranges)
        paragraph.setCacheEnabled(True)
        paragraph.beginLayout()
        while (line := paragraph.createLine()).isValid():
            line.setLineWidth(self._room)
            self._place(line, inline)
        paragraph.endLayout()
        self._paragraphs.append(paragraph)

    def _format(self, formula: SetFormula | None) -> QTextCharFormat:
        marked = QTextCharFormat()
        if formula:
            more = self._em_of(formula) * formula.width - QFontMetricsF(self._font).horizontalAdvance(_PLACE)
            marked.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            marked.setFontLetterSpacing(more)
        else:
            marked.setFontFamilies(["Menlo", "Consolas", "monospace"])
        return marked

    def _place(self, line: QTextLine, inline: Mapping[int, SetFormula]) -> None:
        here = [
            (at, formula, self._em_of(formula))
            for at, formula in inline.items()
            if 0 <= at - line.textStart() < line.textLength()
        ]
        above = max([line.ascent(), *(em * (f.height - f.depth + _AROUND_INLINE) for _, f, em in here)])
        below = max([line.height() - line.ascent(), *(em * (f.depth + _AROUND_INLINE) for _, f, em in here)])
        baseline = round(self.height + above)
        line.setPosition(QPointF(0, baseline - line.ascent()))
        for at, formula, em in here:
            left = min(line.cursorToX(at + side)[0] for side in (0, 1))  # type: ignore[index]
            top = baseline - em * (formula.height - formula.depth)
            self.placed.append(_Placed(formula, QRectF(left, top, em * formula.width, em * formula.height)))
        self.width, self.height = max(self.width, line.naturalTextWidth()), baseline + below


def _paragraphs(line: Line) -> Iterator[Line]:
    """A display formula is one by itself."""
    pieces: Line = ()
    for piece in filter(None, line):
        if isinstance(piece, Math) and piece.display:
            yield from filter(None, (pieces, (piece,)))
            pieces = ()
        else:
            pieces += (piece,)
    if pieces:
        yield pieces


def _length(text: str) -> int:
    """As Qt counts, in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


@lru_cache(maxsize=200)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(svg.replace("currentColor", colour).encode())
