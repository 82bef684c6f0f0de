"""The canvas: the model in the plane of two features, where one can paint and place stumps."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from boostgui.views.canvas.hands import Hands
from boostgui.views.picture import PictureView
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot_marks import PanelPlot
from core.analysis.geometry.plane import Extent, Plane
from core.analysis.geometry.positions import Positions, positions
from core.analysis.geometry.vote_map import GridVote, VoteMap, stump_vote
from core.analysis.moment import Moment
from core.analysis.pictures.canvas import canvas_picture
from core.analysis.pictures.marks import Key, Picture
from core.analysis.pictures.plane import plane_panel
from core.base import wording
from core.data.source import PAINTED

_BLANK = ((-1.1, 1.1), (-1.1, 1.1))
_NEAR_ROUNDS = 12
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
        self._drawn: tuple[Positions, int, int] | None = None
        self.column.insertWidget(0, self.hands)

    def draw(self, moment: Moment) -> str:
        fit, features = moment.fit, moment.task.dataset.features
        self._axes = axes = self.computed("axes", (fit, len(fit.rounds), moment.view.axes), moment.plane_axes)
        at = self.computed("positions", (fit, axes), lambda: positions(fit, Plane(fit.task, axes)))
        extent = self.hands.steady(at.extent)
        picture = canvas_picture(moment, replace(at, extent=extent), axes, *self._votes(moment, axes, extent))
        self.hands.show_moment(moment, axes, extent)
        before, self._drawn = self._drawn, (at, moment.t, moment.step)
        stepped = before in ((at, moment.t, moment.step - 1), (at, moment.t, moment.step + 1))
        self._show(picture.adding(self.hands.turn.marks), glide=stepped and len(at.train) <= _MOST_ANIMATED)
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
        extent = self.hands.steady(self.hands.paint.ground(_BLANK))
        at = Positions(x, y, extent, np.arange(len(x)), np.zeros(0, np.int64), ())
        self.hands.show_moment(None, (0, 1), extent)
        panel = plane_panel(at, ("x₁", "x₂"), (label > 0).astype(np.int64))
        self._show(Picture("", [panel], [Key("Paint points of both classes, and boosting starts.")]))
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

    def _votes(
        self, moment: Moment, axes: tuple[int, int], extent: Extent
    ) -> tuple[VoteMap | None, VoteMap | None]:
        """The model's, and that of this round's classifier where it is known only by its predictions."""
        fit, voted = moment.fit, moment.voted
        if fit.method.uses_stumps:
            summed = partial(stump_vote, moment.arrays, range(voted), axes, extent)
            return self.computed("vote", (fit, voted, axes, extent), summed) if voted else None, None
        grid = self.computed(
            "grid", (fit, axes, extent), lambda: GridVote(fit, Plane(fit.task, axes, extent))
        )

        def work() -> tuple[VoteMap | None, VoteMap | None]:
            own = grid.of_round(moment.t) if moment.round else None
            return grid.after(voted) if voted else None, own

        slow = fit.method.isolated or grid.distance(voted) * fit.task.target.n_classes > 2 * _NEAR_ROUNDS
        return self.computed("maps", (grid, moment.chosen, voted), work, slow=slow)

    def _choose_axis(self, axis: int, feature: int) -> None:
        axes = list(self._axes)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.workspace.set_view(axes=tuple(axes))
