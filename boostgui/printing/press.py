"""The window's own views as the pages of a PDF. It starts Qt, so call it in a child process."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QBuffer, QEvent, QEventLoop, QMarginsF, QPoint, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from boostgui.printing.fitting import (
    end_tables_at_whole_cells,
    free_tables,
    growth_for,
    inked_height,
    scrolls,
)
from boostgui.views.pane import Pane
from boostgui.views.slides import Slide
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.base.errors import InputError

_DPI = 96
_FLAT_HEADINGS = """
    QHeaderView { background: white }
    QHeaderView::section, QTableCornerButton::section { background: #f3f4f6; border: 0; padding: 2px 4px }
"""


@dataclass(frozen=True, eq=False)
class Shot:
    """Views side by side, in so many points of paper."""

    moments: Sequence[Moment]  # of the run, and then of the pinned ones
    names: tuple[str, ...]
    size: tuple[float, float]
    type_size: float  # in points
    captioned: bool = False  # it then has no title, and ends where its ink does


class Press:
    """Each scene is a page. One whose views need more room gets a larger page of the same shape."""

    def __init__(self) -> None:
        self._application = _application()
        self._workspace = Workspace()
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer, self._painter = QPdfWriter(self._buffer), QPainter()
        self._writer.setResolution(_DPI)
        self._writer.setCreator("boostgui")
        self._slide: Slide | None = None
        self._showing: object = None

    def print(self, scene: Shot) -> Slide:
        earlier, slide = self._slide, self._slide_for(scene)
        free_tables(slide)
        picture = self._lay_out(slide, scene)
        if (growth := growth_for(slide)) > 1 or slide is not earlier:
            slide.setFixedSize(slide.size() * growth)
            picture = self._lay_out(slide, scene)  # some views draw to suit the room that they have got
        if cut := [each for each in slide.findChildren(Pane) if scrolls(each)]:
            for pane in cut:
                end_tables_at_whole_cells(pane)
            picture = self._finished(slide.lay_out())
        size = QSizeF(slide.width(), inked_height(picture) if scene.captioned else slide.height()) * 72 / _DPI
        self._writer.setPageSize(
            QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        self._writer.setPageMargins(QMarginsF())
        self._writer.newPage() if self._painter.isActive() else self._painter.begin(self._writer)
        self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        slide.render(self._painter, QPoint())
        return slide

    def finish(self) -> bytes:
        if self._painter.isActive():
            self._painter.end()
        self._workspace.jobs.shut_down()
        return bytes(self._buffer.data().data())

    def _lay_out(self, slide: Slide, scene: Shot) -> QImage:
        self._finished(slide.draw(scene.moments[0]))
        return cast(QImage, self._finished(slide.lay_out()))

    def _finished(self, steps: Iterator[None]) -> Any:
        """What the steps return."""
        try:
            while True:
                next(steps)
                if not self._workspace.jobs.idle:
                    self._application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
                if problem := self._workspace.problem:
                    raise RuntimeError(problem.details) if problem.details else InputError(problem.text)
        except StopIteration as end:
            return end.value

    def _slide_for(self, scene: Shot) -> Slide:
        """The rounds of one run share their views, and so what those have worked out."""
        workspace, own = self._workspace, scene.moments[0]
        workspace.open(own.result.experiment, own.view, scene.moments)
        showing = own.result, workspace.pinned, workspace.beside, scene.names, scene.size
        if self._slide is None or showing != self._showing:
            if self._slide:
                self._slide.end()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            pixels = workspace.theme.font().pointSizeF() / scene.type_size * _DPI / 72
            size = QSize(*(round(each * pixels) for each in scene.size))
            self._slide, self._showing = Slide(workspace, list(scene.names), size, 1, pairs=True), showing
            for pane in self._slide.panes[: scene.captioned and not self._slide.paired]:
                pane.title.hide()
                pane.subject.hide()
        return self._slide


def printed(scenes: Iterable[Shot]) -> bytes:
    press = Press()
    for scene in scenes:
        press.print(scene)
    return press.finish()


@cache
def _application() -> QApplication:
    """The same on every machine: no screen's scale, and the font of the reports' other figures."""
    import matplotlib

    for name in [name for name in os.environ if name.startswith("QT_")]:
        del os.environ[name]
    os.environ |= {"QT_ENABLE_HIGHDPI_SCALING": "0", "QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM": "1"}
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_Use96Dpi)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    # Windows and macOS need no display anyway, and there the offscreen platform finds no fonts.
    application = QApplication(["boostgui", *["-platform", "offscreen"] * (sys.platform == "linux")])
    application.setStyle("Fusion")
    application.setStyleSheet(_FLAT_HEADINGS)
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFont(str(Path(matplotlib.get_data_path(), "fonts", "ttf", name)))
    font = QFont("DejaVu Sans", 9)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # a search for "fit" would miss its ligature
    application.setFont(font)
    return application
