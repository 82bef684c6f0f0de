"""The canvas: the model over two features or one, where one can paint and place stumps."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from boostgui.views.canvas.hands import Hands
from boostgui.views.canvas.layers import fill_layers
from boostgui.views.canvas.zoom import Zoom
from boostgui.views.picture import PictureView
from boostgui.widgets.controls import button, menu_button
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot_marks import PanelPlot
from core.analysis.geometry.plane import Extent, is_sliver
from core.analysis.geometry.positions import Positions
from core.analysis.moment import Moment
from core.analysis.pictures.canvas import canvas_picture
from core.analysis.pictures.ground import Ground
from core.analysis.pictures.marks import Key, Picture
from core.analysis.pictures.plane import plane_panel
from core.analysis.pictures.points import point_marks
from core.analysis.pictures.profile import PLAIN
from core.base import wording
from core.data.source import PAINTED
from core.rules.parts import STEPS

_BLANK = ((-1.1, 1.1), (-1.1, 1.1))
_MOST_ANIMATED = 2_000


class Canvas(PictureView):
    def build(self) -> None:
        super().build()
        self.axes = [
            LongChoice(f"{name} axis", f"The feature on the {name} axis", partial(self._choose_axis, axis))
            for axis, name in enumerate("xy")
        ]
        self.hands = Hands(self.workspace, self.theme, active=not self.for_export)
        self.hands.turn.moved.connect(self.answered)
        self._zoom = Zoom(self.workspace, self)
        self.show_all = button(
            "Show all", "Zoom out to all points (0)", partial(self.workspace.set_view, zoom=None)
        )
        self.layers, menu = menu_button("Layers ▾", "What the canvas shows. The wheel zooms it.")
        menu.aboutToShow.connect(lambda: fill_layers(menu, self.workspace, self.ground))
        self.controls = [self.show_all, *self.axes, self.layers, *self.hands.buttons]
        self._axes = (0, 0)
        self._drawn: tuple[Ground, int] | None = None
        self.column.insertWidget(0, self.hands)

    @property
    def ground(self) -> Ground | None:
        return self._drawn and self._drawn[0]

    def draw(self, moment: Moment) -> str:
        fit, features = moment.fit, moment.task.dataset.features
        self._axes = axes = self.computed("axes", (fit, len(fit.rounds), moment.view.axes), moment.plane_axes)
        frame, view = self.hands.held_frame(), moment.view
        ground = self.computed(
            "ground",
            (fit, axes, frame, view.zoom, view.equal_axes, bool(fit.rounds)),
            partial(Ground.of, moment, axes, frame),
        )
        key, slow = (ground, moment.t, moment.chosen, moment.voted), ground.vote.is_slow(moment.voted)
        maps = self.computed("maps", key, partial(ground.maps, moment), slow=slow)
        whole = frame or ground.whole
        self.hands.show_moment(moment, axes, whole if view.zoom else ground.at.extent)
        picture = canvas_picture(moment, ground, maps, self.hands.turn.attempt)
        place = len(STEPS) * moment.t + moment.step
        before, self._drawn = self._drawn, (ground, place)
        stepped = before in ((ground, place - 1), (ground, place + 1))
        self._show(picture, whole, glide=stepped and len(ground.at.train) <= _MOST_ANIMATED)
        for choice, feature in zip(self.axes, axes, strict=True):
            choice.setEnabled(len(features) > 2)
            choice.display_names(features, feature)
        return picture.subject

    def draw_without_result(self) -> str:
        """Painted points are shown even while they hold a single class."""
        source = self.workspace.experiment.data
        if source.name != PAINTED:
            return super().draw_without_result()
        x, y, label = np.array(source.points).reshape(-1, 3).T
        drawn, self._drawn = self._drawn, None
        fresh = drawn and drawn[0].fit.task.dataset.name != PAINTED and not source.points
        extent = _BLANK if fresh else self.hands.held_frame() or self.hands.paint.ground(_BLANK)
        at = Positions(x, y, extent, np.arange(len(x)), np.zeros(0, np.int64), ())
        self.hands.show_moment(None, (0, 1), extent)
        number = self.hands.paint.of_number
        equal = not (number or is_sliver(extent)) and self.workspace.view.equal_axes is not False
        points = point_marks(at, (label > 0).astype(np.int64), PLAIN * number)
        panel = plane_panel(at, ("x", "y") if number else ("x₁", "x₂"), points, equal=equal)
        wanted = "two points or more" if number else "points of both classes"
        self._show(Picture("", [panel], [Key(f"Paint {wanted}, and boosting starts.")]), None)
        for choice in self.axes:
            choice.setEnabled(False)
        return wording.plural(len(x), "point")

    def press(self, x: float, y: float, plot: PanelPlot) -> None:
        if self.hands.tool and self._has_tool(plot):
            self.hands.tool.press(x, y, plot)
        else:
            super().press(x, y, plot)

    def drag(self, x: float, y: float, plot: PanelPlot) -> None:
        if self.hands.tool and self._has_tool(plot):
            self.hands.tool.drag(x, y, plot)

    def _has_tool(self, plot: PanelPlot) -> bool:
        """Points are painted in the upper panel, while a split can be placed in either."""
        return self.hands.tool is self.hands.turn or (self.hands.tool is not None and plot is self.plot)

    def _show(self, picture: Picture, whole: Extent | None, *, glide: bool = False) -> None:
        self.picture.show_picture(picture, glide=glide)
        self._zoom.watch(self.picture.plots, whole)
        self.layers.setEnabled(whole is not None)
        self.show_all.setEnabled(bool(whole and self.workspace.view.zoom))
        for plot in self.picture.plots:
            plot.setCursor(Qt.CursorShape.CrossCursor if self._has_tool(plot) else Qt.CursorShape.ArrowCursor)

    def _choose_axis(self, axis: int, feature: int) -> None:
        axes = list(self._axes)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.workspace.set_view(axes=tuple(axes), zoom=None)
