"""A view that is one picture."""

from collections.abc import Callable

from boostgui.views.base import View
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot_marks import PanelPlot
from boostgui.widgets.plot_picture import PictureWidget
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Picture


class PictureView(View):
    """A function from a Moment to a Picture is enough. Subclass for controls, `computed` or the mouse."""

    @staticmethod
    def of(function: Callable[[Moment], Picture]) -> type["PictureView"]:
        return type(function.__name__, (PictureView,), {"describe": staticmethod(function)})

    def build(self) -> None:
        self.picture = PictureWidget(self.theme, for_export=self.for_export)
        self.picture.pressed.connect(self.press)
        self.picture.dragged.connect(self.drag)
        self.column = column(self.picture, gap=0)
        self.column.setStretch(0, 1)
        self.setLayout(self.column)

    @property
    def legend(self) -> Legend:
        return self.picture.legend

    @property
    def plot(self) -> PanelPlot:
        """The upper one, once something is drawn."""
        return self.picture.plots[0]

    def describe(self, moment: Moment) -> Picture:
        raise NotImplementedError

    def draw(self, moment: Moment) -> str:
        picture = self.describe(moment)
        self.picture.show_picture(picture)
        return picture.subject

    def press(self, x: float, y: float, plot: PanelPlot) -> None:
        """Select the point that was clicked, where dots stand for points."""
        if any(getattr(mark, "points", None) is not None for mark in plot.panel.marks.values()):
            self.workspace.set_view(selection=plot.point_at(x, y))

    def drag(self, x: float, y: float, plot: PanelPlot) -> None:
        pass
