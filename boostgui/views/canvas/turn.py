"""Your turn: the student places the next stump or split, and sees how it compares with the best."""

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
from core.analysis.placing import (
    Attempt,
    best_worth,
    round_to_play,
    split_attempt,
    stump_attempt,
    verdict,
    with_stump,
)
from core.base import wording
from core.model.stump import Stump
from core.rules.parts import CHOICE


class TurnBar(QWidget):
    """The workspace's cursor stands at the weights of the round to be played."""

    moved = Signal()

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(visible=False)
        self._workspace = workspace
        self._shown: tuple[Moment, tuple[int, int], Extent] | None = None
        self._best: tuple[object, float] = (None, 0.0)
        self.attempt: Attempt | None = None
        self.axis = described(
            Choice(lambda _: self._change(self._start), 4), "Feature", "The feature to split"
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
        self.reveal = button("Show the tree", "See where the tree itself splits", self._reveal)
        self.reveal.setAutoRaise(False)
        above, arrow = label(">"), label("→")
        self._for_stumps = arrow, self.sign, self.take, self.forget
        self.verdict = ElidedLabel()
        self.verdict.setFont(theme.font(bold=True))
        controls = row(
            self.axis,
            above,
            self.threshold,
            arrow,
            self.sign,
            self.take,
            self.reveal,
            None,
            self.forget,
            gap=3,
        )
        for each in (self.axis, self.threshold, self.reveal, above, *self._for_stumps):
            each.setFont(theme.font())
        self.setLayout(column(controls, self.verdict, gap=2))

    def show_moment(self, moment: Moment | None, axes: tuple[int, int], extent: Extent) -> None:
        fresh = self._shown is None or self._shown[1:] != (axes, extent)
        self._shown = None if moment is None else (moment, axes, extent)
        self.setVisible(moment is not None)
        if moment is None:
            self.attempt = None
            return
        for each in self._for_stumps:
            each.setVisible(moment.fit.method.classic)
        self.reveal.setVisible(not moment.fit.method.classic)
        self.forget.setEnabled(bool(moment.result.experiment.placed))
        self.axis.offer(
            enumerate(wording.shorten(moment.task.dataset.features[each], 14) for each in dict.fromkeys(axes))
        )
        self._start() if fresh else self._judge()

    def drag(self, x: float, y: float, plot: Plot) -> None:
        axis = self.axis.currentIndex()
        decimals = math.ceil(-math.log10(plot.pixel_size()[axis]))
        self.threshold.setValue(round((x, y)[axis], decimals))

    press = drag

    def _change(self, how: Callable[[], None]) -> None:
        how()
        self.moved.emit()

    def _start(self) -> None:
        if self._shown:
            low, high = self._shown[2][self.axis.currentIndex()]
            decimals = 2 - math.floor(math.log10(high - low))
            self.threshold.setDecimals(max(6, decimals + 2))
            self.threshold.setSingleStep(10.0 ** (1 - decimals))
            # In the middle, it would often be the best already.
            self.threshold.display(round(low + 0.3 * (high - low), decimals))
            self._judge()

    def _judge(self) -> None:
        if self._shown is None:
            return
        moment, axes, _ = self._shown
        fit, round = moment.fit, round_to_play(moment)
        place = axes[self.axis.currentIndex()], self.threshold.value()
        if fit.method.classic:
            self.attempt = stump_attempt(
                fit, fit.weights(round - 1), *place, 1 - 2 * self.sign.currentIndex()
            )
        else:
            self.attempt = split_attempt(fit, round, *place)
        if self._best[0] != (fit, round):
            self._best = (fit, round), best_worth(fit, round)
        over = round > 1 and fit.rounds[round - 2].stop is not None
        self.take.setEnabled(not over)
        said = verdict(moment, self.attempt, self._best[1])
        self.verdict.setText("The run has ended here. Step back to try another stump." if over else said)

    def _take(self) -> None:
        if self._shown and self.attempt and isinstance(stump := self.attempt.stump, Stump):
            workspace, round = self._workspace, round_to_play(self._shown[0])
            workspace.toggle_tool("turn")
            workspace.remember()
            workspace.open(
                with_stump(workspace.experiment, round, stump),
                replace(workspace.view, round=round, step=CHOICE),
            )

    def _reveal(self) -> None:
        if self._shown:
            self._workspace.go_to(round_to_play(self._shown[0]), CHOICE)

    def _forget(self) -> None:
        self._workspace.remember()
        self._workspace.set_experiment(replace(self._workspace.experiment, placed=()))
