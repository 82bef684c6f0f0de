"""Views drawn off screen, light and sharp, for slides."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from boostgui.theme import Theme
from boostgui.views.pane import Pane
from boostgui.widgets.controls import ElidedLabel, column, row
from boostgui.widgets.formula import FormulaLabel
from boostgui.widgets.plot import Plot
from boostgui.widgets.throttle import Throttle
from boostgui.workspace import Workspace
from core.analysis.moment import Moment
from core.analysis.side_by_side import view_beside
from core.analysis.words.narration import explanation, headline

_POLL_MILLISECONDS = 5


class Slide(QWidget):
    """One or two views, with the line of narration if it is `narrated`. Call `end` when done.

    One that `pairs` has the pinned run beside its first view, where the workspace has.
    """

    def __init__(
        self,
        workspace: Workspace,
        names: list[str],
        size: QSize,
        scale: float = 2,
        *,
        narrated: bool = False,
        pairs: bool = False,
    ) -> None:
        super().__init__()
        theme, self._scale = Theme(pixel_ratio=scale), scale
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setPalette(theme.palette())
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.panes = [Pane(workspace, theme) for _ in names]
        self._twin = Pane(workspace, theme, of_pinned=True)
        self._twin.setParent(self)
        self._twin.hide()
        self.paired = pairs and self._twin.stand_beside(self.panes[0], names[0])
        self._beside = workspace.moment_beside if self.paired else None
        for pane, name in zip(self.panes, names, strict=True):
            pane.show_view(name)
        self._narrated = narrated
        self._headline, self._formula = ElidedLabel(), FormulaLabel(workspace, theme, 1.2)
        self._headline.setFont(theme.font(1.2, bold=True))
        self._formula.setFixedHeight(3 * self._formula.fontMetrics().height())
        views, words = row(self._twin, *self.panes, gap=16), column(self._headline, self._formula, gap=0)
        words.setContentsMargins(10, 0, 0, 0)
        for index in range(1 + len(names)):
            views.setStretch(index, 1)
        layout = column(views, words)
        layout.setStretch(0, 1)
        layout.setContentsMargins(6, 6, 6, 2)
        self.setLayout(layout)
        self._headline.setVisible(narrated)
        self._formula.setVisible(narrated)
        self.setFixedSize(size)
        self._steps: Iterator[None] = iter(())
        self._throttle = Throttle(workspace, self._step, _POLL_MILLISECONDS)
        self.destroyed.connect(self._throttle.deleteLater)
        self.show()

    def borrow(self, shown: list[Pane]) -> None:
        """What the window's own views have worked out need not be worked out again."""
        for pane, twin in zip(self.panes, shown, strict=True):
            pane.view.borrow(twin.view)

    def take(
        self, moment: Moment, on_picture: Callable[[QImage], None], on_error: Callable[[Exception], None]
    ) -> None:
        """Draw in steps, a turn of the event loop each, while workers do what is slow."""

        def steps() -> Iterator[None]:
            try:
                yield from self.draw(moment)
                picture = yield from self.lay_out()
            except Exception as error:
                on_error(error)
            else:
                on_picture(picture)

        self._steps = steps()
        self._throttle.request()

    def end(self) -> None:
        self._steps = iter(())
        self.hide()  # which cancels the views' work
        self.deleteLater()

    def _step(self) -> None:
        if next(self._steps, True) is None:
            self._throttle.request()

    def draw(self, moment: Moment) -> Iterator[None]:
        """Let the event loop turn between its steps."""
        if self._narrated:
            self._headline.setText(headline(moment))
            self._formula.set_line(explanation(moment))
        wanted = [(pane, moment) for pane in self.panes]
        if beside := self._beside:
            wanted.insert(0, (self._twin, replace(beside, view=view_beside(moment, beside.result))))
        for pane, shown in wanted:
            pane.draw(shown)
            while pane.view.working:
                while pane.view.working:
                    yield
                pane.draw(shown)  # which may ask for more
            yield
        while any(label.working for label in self.findChildren(FormulaLabel)):
            yield

    def lay_out(self) -> Generator[None, None, QImage]:
        """Returns its picture. Afterwards `render` serves any painter."""
        image = QImage(self.size() * self._scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self._scale)
        for plot in self.findChildren(Plot):
            plot.setCacheMode(plot.CacheModeFlag.CacheNone)  # paper would get its background as pixels
            plot.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            for item in plot.box.childGroup.childItems():
                if hasattr(item, "setExportMode"):
                    item.setExportMode(True, {"antialias": True, "pixel_ratio": self._scale})
        for table in self.findChildren(QTableView):
            table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # An axis learns how wide its labels are only by painting them.
        for _ in range(2):
            for _ in range(3):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            for plot in self.findChildren(Plot):
                plot.centralLayout.activate()
            self.render(image)
            yield
        return image
