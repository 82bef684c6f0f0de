"""Text with typeset formulas in it."""

import base64
import html
import threading
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QLabel, QSizePolicy

from boostgui.theme import Theme
from boostgui.widgets.controls import rich
from boostgui.widgets.drawing import png_of
from boostgui.worker import Job
from boostgui.workspace import Workspace
from core.base.typeset import Line, Math, typeset

# The formulas' font has small letters, so it needs more pixels to match the text beside it.
_EM = 1.22
_ONE_AT_A_TIME = threading.Lock()


class FormulaLabel(QLabel):
    """Formulas are typeset on a worker, the latest wish first. `shown` is what is on screen."""

    def __init__(self, workspace: Workspace, theme: Theme, size: float = 1.0) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._workspace, self._size = workspace, size
        self.shown: Line | None = ()
        self._wanted: Line = ()
        self._lane = lane = object()
        self.destroyed.connect(lambda: workspace.jobs.cancel(lane))
        self.set_theme(theme)

    @property
    def working(self) -> bool:
        return self._workspace.jobs.busy(self._lane)

    def set_theme(self, theme: Theme) -> None:
        self._theme, self.shown = theme, None
        self.setFont(theme.font(self._size))
        self.setPalette(theme.palette())  # an export's is not the application's
        self._workspace.jobs.cancel(self._lane)
        self._typeset()

    def set_line(self, line: Line) -> None:
        self._wanted = line
        if not self.working:
            self._typeset()

    def _typeset(self) -> None:
        line, jobs = self._wanted, self._workspace.jobs
        if line == self.shown:
            return
        ratio = self._theme.pixel_ratio
        pixels = self.font().pointSizeF() * self.logicalDpiY() / 72 * _EM
        work = partial(_as_html, line, pixels, ratio, self._theme.colour("ink").name())
        if not any(isinstance(piece, Math) for piece in line):
            self._show(line, work())
        else:
            show = partial(self._show, line)
            jobs.start(self._lane, Job(work, self._workspace.report, show, self._typeset))

    def _show(self, line: Line, text: str) -> None:
        self.shown = line
        self.setText(text)
        self.setAccessibleName("".join(each.latex if isinstance(each, Math) else each for each in line))


def _as_html(line: Line, pixels: float, ratio: float, colour: str) -> str:
    return "".join(
        _picture(each, pixels, ratio, colour) if isinstance(each, Math) else rich(each) for each in line
    )


@lru_cache(maxsize=2000)
def _picture(formula: Math, pixels: float, ratio: float, colour: str) -> str:
    try:
        with _ONE_AT_A_TIME:
            ink = typeset(formula, pixels * ratio)
    except (ValueError, RecursionError):
        # A lecturer's own formula may have a slip in it, which must not cost the rest of the text.
        return f"<code>{html.escape(formula.latex)}</code>"
    rgba = np.empty((*ink.shape, 4), np.uint8)
    rgba[..., :3], rgba[..., 3] = QColor(colour).toTuple()[:3], ink  # type: ignore[index]
    height, width = ink.shape
    png = png_of(QImage(rgba.data, width, height, QImage.Format.Format_RGBA8888))
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    size = f'width="{width / ratio}" height="{height / ratio}"'
    return f'<img src="{source}" {size} style="vertical-align: middle">'
