"""Text with typeset formulas in it."""

import math
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QStyle

from boostgui.theme import Theme
from boostgui.widgets.formula_layout import FormulaLayout, Formulas
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.errors import InputError
from core.base.typeset import Line, Math, SetFormula, typeset
from core.process.progress import report

_USUAL_WIDTH = 600
_KEPT_LAYOUTS, _KEPT_FORMULAS = 8, 1000

_known: dict[Math, SetFormula] = {}  # for the GUI thread alone, which shows these without a worker


class FormulaLabel(QLabel):
    """Formulas are typeset on a worker, the latest wish first. `shown` is what is on screen."""

    def __init__(self, workspace: Workspace, theme: Theme, size: float = 1.0) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._workspace, self._size = workspace, size
        self.shown: Line = ()
        self._wanted: Line = ()
        self._formulas: Formulas = {}
        self._layouts: dict[object, FormulaLayout] = {}
        self._lane = lane = object()
        self.destroyed.connect(lambda: workspace.jobs.cancel(lane))
        self.set_theme(theme)

    @property
    def working(self) -> bool:
        return self._workspace.jobs.busy(self._lane)

    @property
    def as_typed(self) -> list[Math]:
        """The formulas shown that could not be set."""
        return [each for each in self.shown if isinstance(each, Math) and each not in self._formulas]

    @property
    def widest_formula(self) -> float:
        """In less room it shrinks."""
        return self._layout(_USUAL_WIDTH).widest_formula

    def set_theme(self, theme: Theme) -> None:
        self.setFont(theme.font(self._size))
        self.setPalette(theme.palette())  # an export's is not the application's

    def set_line(self, line: Line) -> None:
        self._wanted = line
        if not self.working:
            self._typeset()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        frame = self.size() - self._room().size()
        text = self._layout(width - frame.width()).height
        return max(math.ceil(text), self.fontMetrics().height()) + frame.height()

    def sizeHint(self) -> QSize:
        width = math.ceil(self._layout(_USUAL_WIDTH).width) + self.width() - self._room().width()
        return QSize(width, self.heightForWidth(max(width, _USUAL_WIDTH)))

    def minimumSizeHint(self) -> QSize:
        return QSize(math.ceil(self.widest_formula), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self._room()
        layout = self._layout(room.width())
        size = QSize(room.width(), min(room.height(), math.ceil(layout.height)))
        box = QStyle.alignedRect(self.layoutDirection(), self.alignment(), size, room)
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            layout.paint(painter, QPointF(box.topLeft()))

    def _room(self) -> QRect:
        margin = self.margin()
        return self.contentsRect().adjusted(margin, margin, -margin, -margin)

    def _layout(self, width: int) -> FormulaLayout:
        font, align = self.font(), self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask
        key = width, font.key(), align
        if key not in self._layouts:
            if len(self._layouts) == _KEPT_LAYOUTS:
                self._layouts.clear()
            pixels = max(font.pixelSize(), font.pointSizeF() * self.logicalDpiY() / 72)
            self._layouts[key] = FormulaLayout(self.shown, self._formulas, font, pixels, width, align)
        return self._layouts[key]

    def _typeset(self) -> None:
        line = self._wanted
        if line == self.shown:
            return
        if all(piece in _known for piece in line if isinstance(piece, Math)):
            self._show(line, _known)
        else:
            job = Job(
                partial(set_formulas, line), self._workspace.report, partial(self._show, line), self._typeset
            )
            self._workspace.jobs.start(self._lane, job)

    def _show(self, line: Line, formulas: Formulas) -> None:
        self.shown, self._formulas = line, {each: formulas[each] for each in formulas.keys() & set(line)}
        if len(_known) > _KEPT_FORMULAS:
            _known.clear()
        _known.update(self._formulas)
        self._layouts.clear()
        self.setText("".join(map(str, line)))  # for screen readers, and so that the layout asks again
        self.setAccessibleName(self.text())


def set_formulas(line: Line) -> Formulas:
    formulas = {}
    for piece in line:
        if isinstance(piece, Math):
            report()
            # A lecturer's own formula may have a slip in it, which must not cost the rest of the text.
            with suppress(InputError):
                formulas[piece] = typeset(piece)
    return formulas
