"""The 2D canvas: the points, this round's stump, and the vote behind them."""

from collections.abc import Generator
from functools import partial

import numpy as np

from boostgui.views.base import View
from boostgui.views.canvas.hands import Hands
from boostgui.views.canvas.labels import line_boxes
from boostgui.views.canvas.points import Points
from boostgui.views.canvas.stumps import MarkedStump, crossing, crossings
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Key, Legend, class_keys
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot import Plot
from boostgui.widgets.shading import Shading
from core.analysis.credit import asks_if_missing, simplified
from core.analysis.geometry.outline import outline
from core.analysis.geometry.plane import Extent, Plane
from core.analysis.geometry.positions import Positions, positions
from core.analysis.geometry.vote_map import GridVote, VoteMap, stump_vote
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base import wording
from core.data.source import PAINTED

_BLANK = ((-1.1, 1.1), (-1.1, 1.1))
_RECENT = 5
_CROWD = 1000  # so many points would hide a boundary beneath them
_NEAR_ROUNDS = 12
_CONSTANT, _ON_MISSING, _ELSEWHERE = " is constant", " asks what is missing", " is on another feature"


class Canvas(View):
    def build(self) -> None:
        self.plot = Plot(self.theme, grid=False)
        if not self.for_export:
            self.plot.keep_pictures()
        self.legend = Legend(self.theme)
        self.shading = Shading(self.plot)
        self.recent = self.plot.line("accent", 1, opacity=0.45, pairs=True, z=-60)
        self.stump = MarkedStump(self.plot)
        self.points = Points(self.plot, animated=not self.for_export)
        self.axes = [
            LongChoice(f"{name} axis", f"The feature on the {name} axis", partial(self._choose_axis, axis))
            for axis, name in enumerate("xy")
        ]
        self.hands = Hands(self.workspace, self.plot, self.points, active=not self.for_export)
        self.plot.box.sigResized.connect(self._arrange_text)
        self.hands.turn.moved.connect(self._arrange_text)
        self.controls = [*self.axes, *self.hands.buttons]
        self._axes = (0, 0)
        self.setLayout(column(self.hands, self.legend, self.plot, gap=0))

    def draw(self, moment: Moment) -> str:
        fit, features = moment.fit, moment.task.dataset.features
        self._axes = axes = self.computed("axes", (fit, len(fit.rounds), moment.view.axes), moment.plane_axes)
        at = self.computed("positions", (fit, axes), lambda: positions(fit, Plane(fit.task, axes)))
        stumps = fit.method.uses_stumps
        extent = self.hands.steady(at.extent)
        if stumps:
            vote = self.computed(
                "vote",
                (fit, moment.voted, axes, extent),
                lambda: (
                    stump_vote(moment.arrays, range(moment.voted), axes, extent) if moment.voted else None
                ),
            )
            self._draw_stumps(moment, axes, extent)
        else:
            vote = self._draw_classifier(moment, axes, extent)
        self.shading.show(vote)
        self.shading.boundary.setZValue(20 if len(at.train) > _CROWD else -50)
        self.points.show(moment, at)
        self._frame(features, axes, extent)
        self.legend.set_keys(self._keys(moment, at, stumps))
        self.hands.show_moment(moment, axes, extent)
        self._arrange_text()
        for choice, feature in zip(self.axes, axes, strict=True):
            choice.setEnabled(len(features) > 2)
            choice.display_names(features, feature)
        return fit.name

    def draw_without_result(self) -> str:
        """Painted points are shown even while they hold a single class."""
        source = self.workspace.experiment.data
        if source.name != PAINTED:
            return super().draw_without_result()
        x, y, label = np.array(source.points).reshape(-1, 3).T
        extent = self.hands.steady(self.hands.paint.ground(_BLANK))
        nothing = np.zeros(0, np.int64)
        self.points.show_plain(
            Positions(x, y, extent, np.arange(len(x)), nothing, ()), (label > 0).astype(np.int64)
        )
        self.shading.show(None)
        self.recent.setData([], [])
        self.stump.hide()
        self._frame(("x₁", "x₂"), (0, 1), extent)
        self.legend.set_keys([Key("Paint points of both classes, and boosting starts.")])
        self.hands.show_moment(None, (0, 1), extent)
        for choice in self.axes:
            choice.setEnabled(False)
        return wording.plural(len(x), "point")

    def _arrange_text(self, *_: object) -> None:
        stumps, points = (self.stump, self.hands.turn.marked), self.points.boxes()
        taken = points
        for stump in stumps:
            taken = np.concatenate([taken, stump.place_votes(taken)])
        if self.points.labels[0].isVisible():
            lines = [
                line_boxes(self.plot, line)
                for line in (self.shading.boundary, *(each.line for each in stumps))
            ]
            self.points.place_labels(points, np.concatenate([taken[len(points) :], *lines]))

    def _frame(self, features: tuple[str, ...], axes: tuple[int, int], extent: Extent) -> None:
        x, y = (wording.shorten(features[feature], 40) for feature in axes)
        self.plot.set_labels(x, "" if axes[0] == axes[1] else y)
        self.plot.set_names("left", [] if axes[0] == axes[1] else None)
        self.plot.set_range(*extent)

    def _draw_stumps(self, moment: Moment, axes: tuple[int, int], extent: Extent) -> None:
        earlier = moment.fit.rounds[max(0, moment.t - 1 - _RECENT) : max(0, moment.t - 1)]
        stumps = (simplified(moment.task, each.stump) for each in earlier if each.stump)
        self.recent.setData(*crossings(stumps, axes, extent))
        self.stump.show(moment.task, moment.stump, axes, extent)

    def _draw_classifier(self, moment: Moment, axes: tuple[int, int], extent: Extent) -> VoteMap | None:
        """Any other weak learner is drawn from its predictions on a grid."""
        fit = moment.fit
        grid = self.computed(
            "grid", (fit, axes, extent), lambda: GridVote(fit, Plane(fit.task, axes, extent))
        )

        def work() -> Generator[None, None, tuple[VoteMap | None, VoteMap | None]]:
            own = (yield from grid.of_round(moment.t)) if moment.round else None
            return own, (yield from grid.after(moment.voted)) if moment.voted else None

        slow = (
            fit.method.isolated or grid.distance(moment.voted) * fit.task.target.n_classes > 2 * _NEAR_ROUNDS
        )
        own, vote = self.computed("maps", (grid, moment.chosen, moment.voted), work, slow=slow)
        self.stump.hide()
        self.recent.setData([], [])
        if own:
            x, y, slanted = outline(own, own.classes())
            self.stump.line.setData(x, y, antialias=slanted)
        return vote

    def _keys(self, moment: Moment, at: Positions, stumps: bool) -> list[Key]:
        keys = class_keys(moment.task)
        stump, last = moment.stump, moment.fit.method.rounds
        sliced = len(moment.task.dataset.features) > len(set(self._axes))
        name = f"h{wording.subscript(moment.t)}" if moment.round else "h"
        if stump and not crossing(stump, self._axes, at.extent)[0]:
            unsplit = _ON_MISSING if asks_if_missing(moment.task, stump) else _CONSTANT
            name += unsplit if stump.threshold == -np.inf else _ELSEWHERE
        unsplit = _ON_MISSING if moment.task.problem.has_missing else _CONSTANT
        suffix = _ELSEWHERE if sliced and stumps else unsplit * bool(np.isinf(moment.arrays.threshold).any())
        keys += [
            Key(name, "accent", width=3, longest=f"h{wording.subscript(last)}{suffix}"),
            Key("its mistakes", "ink", marker="o", hollow=True),
            Key("vote", "ink"),
        ]
        if len(at.test):
            keys.append(Key("test", "faint", marker="s", hollow=True))
        area, longest = (
            f"area: weight {numbers.emphasis_name(moment, t)}" for t in (moment.reweighted, last)
        )
        keys += [Key(area, longest=longest), *map(Key, at.notes)]
        if sliced:
            which = "other features averaged out" if stumps else "other features at their medians"
            keys.append(Key(f"shaded: {which}"))
        return keys

    def _choose_axis(self, axis: int, feature: int) -> None:
        axes = list(self._axes)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.workspace.set_view(axes=tuple(axes))
