"""The canvas: the model over two features or one, where one can paint and place stumps."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from boostgui.views.canvas.hands import Hands
from boostgui.views.picture import PictureView
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot_marks import PanelPlot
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
        self.controls = [*self.axes, *self.hands.buttons]
        self._axes = (0, 0)
        self._drawn: tuple[Ground, int] | None = None
        self.column.insertWidget(0, self.hands)

    def draw(self, moment: Moment) -> str:
        fit, features = moment.fit, moment.task.dataset.features
        self._axes = axes = self.computed("axes", (fit, len(fit.rounds), moment.view.axes), moment.plane_axes)
        frame = self.hands.held_frame()
        ground = self.computed(
            "ground", (fit, axes, frame, bool(fit.rounds)), partial(Ground, fit, axes, frame)
        )
        key, slow = (ground, moment.t, moment.chosen, moment.voted), ground.vote.is_slow(moment.voted)
        picture = canvas_picture(
            moment, ground, self.computed("maps", key, partial(ground.maps, moment), slow=slow)
        )
        self.hands.show_moment(moment, axes, ground.at.extent)
        place = len(STEPS) * moment.t + moment.step
        before, self._drawn = self._drawn, (ground, place)
        stepped = before in ((ground, place - 1), (ground, place + 1))
        self._show(
            picture.adding(self.hands.turn.marks), glide=stepped and len(ground.at.train) <= _MOST_ANIMATED
        )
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
        points = point_marks(at, (label > 0).astype(np.int64), PLAIN * number)
        panel = plane_panel(at, ("x", "y") if number else ("x₁", "x₂"), points)
        wanted = "two points or more" if number else "points of both classes"
        self._show(Picture("", [panel], [Key(f"Paint {wanted}, and boosting starts.")]))
        for choice in self.axes:
            choice.setEnabled(False)
        return wording.plural(len(x), "point")

    def press(self, x: float, y: float, plot: PanelPlot) -> None:
        if self.hands.tool and plot is self.plot:
            self.hands.tool.press(x, y, plot)
        else:
            super().press(x, y, plot)

    def drag(self, x: float, y: float, plot: PanelPlot) -> None:
        if self.hands.tool and plot is self.plot:
            self.hands.tool.drag(x, y, plot)

    def _show(self, picture: Picture, *, glide: bool = False) -> None:
        self.picture.show_picture(picture, glide=glide)
        self.plot.setCursor(Qt.CursorShape.CrossCursor if self.hands.tool else Qt.CursorShape.ArrowCursor)

    def _choose_axis(self, axis: int, feature: int) -> None:
        axes = list(self._axes)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.workspace.set_view(axes=tuple(axes))
