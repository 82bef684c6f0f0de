"""In one dimension: a threshold network beside the step, interval or function that it is built for."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from boostgui.views.base import View
from boostgui.views.rivals.network_drawing import NetworkDrawing
from boostgui.views.rivals.study import change_view
from boostgui.widgets.beside import Beside, boxed, stacked
from boostgui.widgets.captions import warn, warning
from boostgui.widgets.controls import Choice, RealNumber, described, label, row
from boostgui.widgets.expression import ExpressionEdit
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot, fill_between
from core.analysis.geometry.plane import padded_range
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.base import wording
from core.base.errors import InputError
from core.base.palette import CURVES
from core.rivals.network.line import FARTHEST, Approximation, LineTarget, approximate

_KINDS = {"step": "Step", "interval": "Interval", "function": "Function"}
# The field of LineTarget, its label, its least value, its step, its tooltip, and the kinds that use it.
_NUMBERS = (
    ("low", "C", -FARTHEST, 0.5, "Where the step, the interval or the function starts", tuple(_KINDS)),
    ("high", "D", -FARTHEST, 0.5, "Where it ends; D itself is left out", ("interval", "function")),
    ("lipschitz", "L", 0, 0.5, "A Lipschitz constant: no slope of f is steeper", ("function",)),
    ("epsilon", "ε", 1e-6, 0.05, "The largest error allowed", ("function",)),
)
_TARGET = CURVES["train"].colour
_FEW_UNITS = 4
_MOST_END_POINTS = 40


class LineNetwork(View):
    def build(self) -> None:
        theme = self.theme
        self.legend, self.plot, self.warning = Legend(theme), Plot(theme, "x"), warning(theme)
        self.drawing = NetworkDrawing(theme)
        both = Beside((boxed(self.legend, self.plot), 3), (self.drawing, 2), widest_stack=1.85)
        self.setLayout(stacked(self._build_inputs(), self.warning, both, grows=both))
        self.built: Approximation | None = None

    def _build_inputs(self) -> QWidget:
        kind = described(Choice(partial(self._change, "kind"), 7), "Target", "What the network is built for")
        kind.offer(_KINDS.items())
        function = ExpressionEdit(partial(self._change, "function"))
        self.fields: dict[str, Any] = {
            "kind": kind,
            "function": described(function, "Function of x", "As in sin(2*pi*x) + x^2"),
        }
        self._labels: dict[str, tuple[QWidget, tuple[str, ...]]] = {
            "function": (label("f(x)"), ("function",))
        }
        for name, title, least, step, tip, kinds in _NUMBERS:
            self.fields[name] = described(
                RealNumber(least, FARTHEST, step, partial(self._change, name)), title, tip
            )
            self.fields[name].setFixedWidth(self.theme.px(64))
            self._labels[name] = label(title), kinds
        pairs = [each for name, (title, _) in self._labels.items() for each in (title, self.fields[name])]
        first = row(kind, *pairs[:2], None, gap=4)
        first.setStretchFactor(function, 100)
        self._inputs = box = row(first, row(*pairs[2:], None, gap=4), gap=4)
        box.setContentsMargins(8, 2, 8, 2)
        inputs = QWidget(self)
        inputs.setLayout(box)
        for each in inputs.findChildren(QWidget):
            each.setFont(self.theme.font())
        inputs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        inputs.setHidden(self.for_export)
        return inputs

    def _change(self, name: str, value: object) -> None:
        try:
            change_view(self.workspace, f"line.{name}", value)
        except InputError as error:
            warn(self.warning, str(error))
        else:
            self.answered.emit()

    def draw_without_result(self) -> str:
        return self._draw(self.workspace.view.rivals.line)

    def draw(self, moment: Moment) -> str:
        return self._draw(moment.view.rivals.line)

    def _draw(self, target: LineTarget) -> str:
        for name, field in self.fields.items():
            field.display(getattr(target, name))
        for name, (title, kinds) in self._labels.items():
            for widget in (title, self.fields[name]):
                widget.setVisible(target.kind in kinds)
        narrow = target.kind == "function" and self.room.width() < self.theme.px(600)
        self._inputs.setDirection(
            QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight
        )
        # The refusal is shown here, since the pane's own line would hide the fields that mend it.
        try:
            built = self.computed("line", target, lambda: approximate(target), slow=target.kind == "function")
        except InputError as error:
            warn(self.warning, str(error))
            self._show_pictures(False)
            self.drawing.hide()
            return ""
        self._show_pictures(True)
        # In a small pane the curves need the room more than a few of many units do.
        self.drawing.setVisible(built.network.units <= _FEW_UNITS or self.room.width() > self.theme.px(800))
        if built is not self.built:
            self.built = built
            self._draw_plot(target, built)
            self.drawing.show_network(built.network, ["x"], ["g(x)"])
        steep = target.kind == "function" and built.steepest > target.lipschitz * (1 + 1e-6)
        note = f"f has a slope of {built.steepest:.4g}, so L is too small and ε is not guaranteed."
        warn(self.warning, note * steep)
        low, high = wording.threshold(target.low), wording.threshold(target.high)
        return {
            "step": f"1 where x ≥ {low}",
            "interval": f"1 on [{low}, {high})",
            "function": f"{target.function} on [{low}, {high}) · L = {target.lipschitz:g}",
        }[target.kind]

    def _show_pictures(self, shown: bool) -> None:
        for picture in (self.legend, self.plot):
            picture.setVisible(shown)

    def _draw_plot(self, target: LineTarget, built: Approximation) -> None:
        plot, network, known = self.plot, built.network, ~np.isnan(built.wanted)
        plot.wipe()
        some = np.unique(np.append(np.flatnonzero(known)[::8], np.flatnonzero(known)[-1]))
        keys = [Key("target", _TARGET), Key(f"network of {wording.plural(network.units, 'unit')}", "accent")]
        reach = built.wanted[known]
        if target.kind == "function":
            low, high = built.wanted[some] - target.epsilon, built.wanted[some] + target.epsilon
            fill_between(plot.area(_TARGET, 0.14), built.x[some], low, high)
            plot.line(_TARGET, 2).setData(built.x[some], built.wanted[some])
            keys[0], reach = Key(f"f(x) ± {target.epsilon:g}", _TARGET), np.append(low, high)
        edges, levels = -network.biases, np.append(0, np.cumsum(network.output_weights))
        ends = np.repeat([built.x[0], *edges, built.x[-1]], 2)[1:-1]
        if target.kind != "function":
            plot.line(_TARGET, 9, opacity=0.3, pairs=True).setData(
                ends, np.repeat(built.wanted[np.searchsorted(built.x, ends[::2])], 2)
            )
        plot.line("accent", 1, opacity=0.35, z=1).setData(ends, np.repeat(levels, 2))
        plot.line("accent", 2.4, pairs=True, z=2).setData(ends, np.repeat(levels, 2))
        if network.units <= _MOST_END_POINTS:
            plot.dots("accent", 6, hollow=True).setData(edges, levels[:-1], brush=self.theme.colour("paper"))
            plot.dots("accent", 8, z=11).setData(edges, levels[1:])
        plot.set_range((built.x[0], built.x[-1]), padded_range(np.append(reach, levels)))
        self.legend.set_keys([*keys, Key(f"worst error {wording.number(built.worst_error, 4)}")])
