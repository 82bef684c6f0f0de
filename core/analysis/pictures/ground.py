"""What stays the same from round to round in the pictures of one model over two features, or one."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.analysis.geometry.boxes import Boxes, boxes_of
from core.analysis.geometry.plane import Extent, Plane, is_sliver, padded_range, widened
from core.analysis.geometry.plane_vote import PlaneVote, plane_vote
from core.analysis.geometry.positions import MOST_TRAINING_POINTS, Positions, positions, without_far_points
from core.analysis.geometry.vote_map import FINE, VoteMap
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Line, Ramp
from core.base.notation import SCHAPIRE
from core.base.numeric import Bools, Floats
from core.base.palette import CURVES, HEIGHTS
from core.evaluation.fit import Fit
from core.model.target import NUMBER, TWO_CLASSES

_MOST_ON_A_SURFACE = 1000


class Maps(NamedTuple):
    """What a moment's picture needs of the plane, and may take a worker to find."""

    model: VoteMap | None
    before: VoteMap | None  # the model before this round, along one feature
    own: VoteMap | None  # this round's hypothesis, unless boxes show it


class Ground:
    def __init__(
        self,
        fit: Fit,
        axes: tuple[int, int],
        frame: Extent | None = None,
        cells: int = FINE,
        equal: bool | None = None,
    ) -> None:
        """Make it anew once the fit has its first round. `frame` is the part shown, if not all.

        Unless `equal` says otherwise, both axes have one scale where the features share a unit.
        """
        self.fit, self.axes = fit, axes
        self.signed = fit.method.rule.emphasis_kind(SCHAPIRE).signed
        self.of_number = fit.task.target == NUMBER
        # Where one feature has residuals or a number, the vertical axis is free to show them.
        self.is_profile = axes[0] == axes[1] and (
            self.of_number or (self.signed and fit.task.target == TWO_CLASSES)
        )
        # A number's surface would be lost beneath more.
        at = positions(
            fit,
            Plane(fit.task, axes),
            _MOST_ON_A_SURFACE if self.of_number and not self.is_profile else MOST_TRAINING_POINTS,
        )
        if not (self.is_whole or fit.method.uses_stumps):
            at = without_far_points(at)
        if self.is_profile:
            y = fit.y if self.of_number else fit.task.target.codes(fit.y).astype(np.float64)
            at = replace(at, y=y, extent=(at.extent[0], padded_range(y[at.train])))
        if equal is None:
            equal = fit.task.dataset.one_unit and not (is_sliver(at.extent) and is_sliver(frame or at.extent))
        self.equal = equal and axes[0] != axes[1]
        self.whole, extent = (
            widened(each) if self.equal else each for each in (at.extent, frame or at.extent)
        )
        self.at: Positions = replace(at, extent=extent)
        self.vote: PlaneVote = plane_vote(fit, Plane(fit.task, axes, self.at.extent), cells)

    @classmethod
    def of(cls, moment: Moment, axes: tuple[int, int], frame: Extent | None = None) -> "Ground":
        """As the canvas shows it. `frame` holds unless the view is zoomed."""
        zoom = moment.view.zoom
        return cls(moment.fit, axes, (zoom[:2], zoom[2:]) if zoom else frame, equal=moment.view.equal_axes)

    @property
    def is_whole(self) -> bool:
        return len(self.fit.task.dataset.features) == len(set(self.axes))

    @cached_property
    def first_emphasis(self) -> Floats:
        """Of the training points drawn. Later residuals are drawn to its scale, and so are seen to shrink."""
        return self.fit.emphasis(0)[self.at.train]

    @cached_property
    def truth(self) -> Line | None:
        """A toy's true curve or boundary. As one mark for all rounds, it is not stroked anew for each."""
        dataset, (across, up) = self.fit.task.dataset, self.axes
        if dataset.truth and self.is_whole and self.is_profile:
            x = np.linspace(self.at.x.min(), self.at.x.max(), 400)
            y = dataset.truth(x[:, None])
        elif dataset.boundary and across != up:
            x, y = dataset.boundary().T[:: 1 if across < up else -1]
        else:
            return None
        return Line(x, y, CURVES["train"].colour, 2, (4, 2))

    @cached_property
    def spoilt(self) -> Bools:
        """Which of the training points drawn have a flipped label, or are outliers."""
        task = self.fit.task
        return np.isin(
            task.source_rows[self.at.train], () if task.dataset.spoilt is None else task.dataset.spoilt
        )

    @cached_property
    def ramp(self) -> Ramp | None:
        """For a number. Outliers would leave the rest one colour."""
        if not self.of_number:
            return None
        low, high = np.percentile(self.fit.y[self.at.train], (2, 98))
        return Ramp(HEIGHTS, (low, high) if low < high else padded_range(np.array([low])))

    def maps(self, moment: Moment) -> Maps:
        t, voted, round = moment.t, moment.voted, moment.round
        model = self.vote.after(voted) if voted or self.signed else None
        own = self.vote.of_round(t) if round and (self.is_profile or not round.trees) else None
        if not (self.is_profile and t):
            return Maps(model, None, own)
        return Maps(
            model, model if voted < t else self.vote.after(t - 1) if t > 1 or self.signed else None, own
        )

    def boxes(self, moment: Moment) -> Boxes | None:
        """Of this round's tree."""
        return boxes_of([moment.tree], self.axes, self.at.extent) if moment.tree else None

    def lit(self, moment: Moment) -> Bools | None:
        """Which of the training points drawn reach the node that is pointed at."""
        if moment.tree is None or moment.node is None:
            return None
        lit = np.full(len(self.at.train), moment.node == 0)
        for rows, nodes, sides in moment.tree.levels(self.fit.task.problem.X[self.at.train]):
            lit[rows[moment.tree.children[nodes, sides] == moment.node]] = True
        return lit


def rate_within(fit: Fit, t: int) -> float:
    """The learning rate, where the votes of round t's hypothesis have it in them already."""
    round = fit.rounds[t - 1]
    rate: float = (
        fit.method.options.get("learning_rate", 1) if round.alpha is None and round.scale == 1 else 1
    )
    return rate
