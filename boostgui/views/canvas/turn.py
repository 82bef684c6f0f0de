"""Your turn: the student places the next stump, and sees its ε beside the best one's."""

import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import Choice, ElidedLabel, RealNumber, button, column, described, label, row
from boostgui.widgets.plot import Plot
from boostgui.workspace import Workspace
from core.analysis.geometry.plane import Extent
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Marks
from core.analysis.pictures.plane import stump_marks
from core.analysis.placing import hand_made, with_stump
from core.base import wording
from core.learners.search import StumpSearch
from core.model.stump import Stump
from core.rules.parts import CHOICE, WEIGHTS


class TurnBar(QWidget):
    """The workspace's cursor stands at the weights of the round to be played."""

    moved = Signal()

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(visible=False)
        self._workspace = workspace
        self._shown: tuple[Moment, tuple[int, int], Extent] | None = None
        self._least: tuple[object, float] = (None, 0.0)
        self.stump: Stump | None = None
        self.marks: Marks = {}
        self.axis = described(
            Choice(lambda _: self._change(self._centre), 4), "Feature", "The feature to split"
        )
        self.threshold = RealNumber(-1e15, 1e15, 0.1, lambda _: self._change(self._judge))
        described(self.threshold, "Threshold", "Or click and drag on the canvas").setFixedWidth(theme.px(84))
        self.sign = described(
            Choice(lambda _: self._change(self._judge), 3), "Vote", "The vote above the threshold"
        )
        self.sign.offer([(1, "+1"), (-1, "−1")])
        self.take = button("Take it", "Boost on from this stump", self._take)
        self.take.setAutoRaise(False)
        self.forget = button("Remove", "Let the weak learner choose every stump again", self._forget)
        self.verdict = ElidedLabel()
        self.verdict.setFont(theme.font(bold=True))
        controls = row(
            self.axis, label(">"), self.threshold, label("→"), self.sign, self.take, None, self.forget, gap=3
        )
        self.setLayout(column(controls, self.verdict, gap=2))

    def show_moment(self, moment: Moment | None, axes: tuple[int, int], extent: Extent) -> None:
        fresh = self._shown is None or self._shown[1:] != (axes, extent)
        self._shown = None if moment is None else (moment, axes, extent)
        self.setVisible(moment is not None)
        if moment is None:
            self.marks = {}
            return
        self.forget.setEnabled(bool(moment.result.experiment.placed))
        self.axis.offer(
            enumerate(wording.shorten(moment.task.dataset.features[each], 14) for each in dict.fromkeys(axes))
        )
        self._centre() if fresh else self._judge()

    def drag(self, x: float, y: float, plot: Plot) -> None:
        axis = self.axis.currentIndex()
        decimals = math.ceil(-math.log10(plot.pixel_size()[axis]))
        self.threshold.setValue(round((x, y)[axis], decimals))

    press = drag

    def _round(self, moment: Moment) -> int:
        return moment.t if moment.step == WEIGHTS else moment.t + 1

    def _change(self, how: Callable[[], None]) -> None:
        how()
        self.moved.emit()

    def _centre(self) -> None:
        if self._shown:
            low, high = self._shown[2][self.axis.currentIndex()]
            decimals = 2 - math.floor(math.log10(high - low))
            self.threshold.setDecimals(max(6, decimals + 2))
            self.threshold.setSingleStep(10.0 ** (1 - decimals))
            self.threshold.display(round((low + high) / 2, decimals))
            self._judge()

    def _judge(self) -> None:
        if self._shown is None:
            return
        moment, axes, extent = self._shown
        fit, round = moment.fit, self._round(moment)
        weights, feature = fit.weights(round - 1), axes[self.axis.currentIndex()]
        self.stump, error = hand_made(
            fit, weights, feature, self.threshold.value(), 1 - 2 * self.sign.currentIndex()
        )
        if self._least[0] != (fit, round):
            self._least = (fit, round), StumpSearch(fit.sample, weights).least_error
        over = round > 1 and fit.rounds[round - 2].stop is not None
        self.take.setEnabled(not over)
        self.marks = stump_marks("yours", moment.task, self.stump, axes, extent, (2, 1))
        yours, best = wording.number(error), wording.number(max(0, self._least[1]))
        verdict = f"Round {round:,}: your ε = {yours}, the best ε = {best}"
        self.verdict.setText("The run has ended here. Step back to try another stump." if over else verdict)

    def _take(self) -> None:
        if self._shown and self.stump:
            workspace, round = self._workspace, self._round(self._shown[0])
            workspace.toggle_tool("turn")
            workspace.remember()
            workspace.open(
                with_stump(workspace.experiment, round, self.stump),
                replace(workspace.view, round=round, step=CHOICE),
            )

    def _forget(self) -> None:
        self._workspace.remember()
        self._workspace.set_experiment(replace(self._workspace.experiment, placed=()))
