"""A picture on screen: its legend, and its panels one above the other."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEasingCurve, QVariantAnimation, Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot_marks import PanelPlot
from core.analysis.pictures.marks import Panel, Picture

_GLIDE_MILLISECONDS = 600


class PictureWidget(QWidget):
    """Its signals give x and y in a panel's own units, and that panel's plot."""

    pressed = Signal(float, float, object)
    dragged = Signal(float, float, object)

    def __init__(self, theme: Theme, *, for_export: bool = False) -> None:
        super().__init__()
        self.legend = Legend(theme)
        self.plots: list[PanelPlot] = []
        self._theme, self._for_export = theme, for_export
        self._before: list[Panel] = []
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._show_between)
        self._layout = column(self.legend, gap=0)
        self.setLayout(self._layout)

    def show_picture(self, picture: Picture, *, glide: bool = False) -> None:
        """With `glide`, lines and dots move to their new heights and sizes."""
        self._glide.stop()
        self._before = [plot.panel for plot in self.plots]
        if [each.grid for each in self._before] != [each.grid for each in picture.panels]:
            self._make_plots(picture)
        for plot, panel in zip(self.plots, picture.panels, strict=True):
            lowest = plot is self.plots[-1]
            plot.show_panel(panel if lowest else replace(panel, x=replace(panel.x, title="")))
        self.legend.set_keys(picture.keys)
        if glide and not self._for_export:
            self._show_between(0)
            self._glide.start()

    def _show_between(self, share: float) -> None:
        for plot, before in zip(self.plots, self._before, strict=False):
            plot.show_between(before, share)

    def _make_plots(self, picture: Picture) -> None:
        for plot in self.plots:
            self._layout.removeWidget(plot)
            plot.hide()
            plot.deleteLater()
        self.plots = [PanelPlot(self._theme, panel, for_export=self._for_export) for panel in picture.panels]
        self._before = []
        for plot in self.plots:
            # The lowest also holds the axis.
            self._layout.addWidget(plot, 4 + (plot is self.plots[-1]))
            plot.pressed.connect(partial(self._pass_on, self.pressed, plot))
            plot.dragged.connect(partial(self._pass_on, self.dragged, plot))
            plot.axis("left").geometryChanged.connect(self._align)
            if plot is not self.plots[-1]:
                plot.axis("bottom").leave_blank()
            plot.show()

    @staticmethod
    def _pass_on(signal: SignalInstance, plot: PanelPlot, x: float, y: float) -> None:
        signal.emit(x, y, plot)

    def _align(self) -> None:
        widths = [plot.axis("left").width() for plot in self.plots]
        for plot, width in zip(self.plots, widths, strict=True):
            plot.indent(max(widths) - width)
