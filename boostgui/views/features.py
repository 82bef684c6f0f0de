"""How much the model uses each feature, and under stumps, the step function that it adds to the score."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from boostgui.views.base import NoPicture, View, needs_rounds
from boostgui.widgets.beside import Beside, boxed
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Legend
from boostgui.widgets.long_choice import LongChoice
from boostgui.widgets.plot import Plot
from core.analysis.geometry.plane import padded_range
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, class_keys
from core.analysis.use import feature_shares, use_name
from core.base import wording
from core.base.numeric import TAU
from core.base.palette import class_colour


class Features(View):
    def build(self) -> None:
        self.bars, self.steps = Plot(self.theme, grid=False), Plot(self.theme)
        self.legend = Legend(self.theme)
        self.listed: list[int] = []
        self.feature = LongChoice("Feature", "The feature whose step function is shown", self._choose, 12)
        self.controls = [self.feature]
        self.bars.pressed.connect(
            lambda x, y: self._choose(self.listed[min(max(round(-y), 0), len(self.listed) - 1)])
        )
        self.caution = Legend(self.theme)
        self._function = boxed(self.legend, self.steps)
        self._both = Beside((boxed(self.caution, self.bars), 1), (self._function, 1))
        self.setLayout(column(self._both))

    def draw(self, moment: Moment) -> str:
        needs_rounds(moment, moment.voted)
        names, stumps = moment.task.dataset.features, moment.fit.method.uses_stumps
        shares = feature_shares(moment.fit, moment.voted)
        used = int(np.count_nonzero(shares))
        if not used:
            raise NoPicture("No feature has a share yet: each round so far is constant, or has no say.")
        constant = f"constant stumps: {1 - shares.sum():.1%}" * bool(shares.sum() < 1 - TAU)
        room = "constant stumps: 00.0%" * bool(stumps and (moment.arrays.feature < 0).any())
        self.caution.set_keys(
            [Key("use, not importance: noise gets a share too"), Key(constant, longest=room)]
        )
        height = self.room.height() // (1 + (stumps and self._both.stacks_in(self.room)))
        most = max(2, (height - self.theme.px(95)) // (self.fontMetrics().height() + 1))
        self.listed = np.argsort(-shares, kind="stable")[: min(used, most)].tolist()
        chosen = self.listed[0] if moment.feature is None else moment.feature
        self._draw_bars(moment, shares[self.listed], [chosen] if stumps else self.listed)
        if stumps:
            self._draw_steps(moment, chosen)
        self._function.setVisible(stumps)
        self.feature.setEnabled(stumps)
        self.feature.display_names(names, chosen)
        some = f"; the top {len(self.listed)} shown" * (len(self.listed) < used)
        return f"{moment.fit.name}, after round {moment.voted:,}: {used:,} of {len(names):,} used{some}"

    def _draw_bars(self, moment: Moment, shares: np.ndarray, bold: list[int]) -> None:
        plot, places, names = self.bars, -np.arange(len(shares)), moment.task.dataset.features
        plot.wipe()
        brushes = [self.theme.colour("accent", 1 if each in bold else 0.4) for each in self.listed]
        plot.add(
            pg.BarGraphItem(x0=0, width=shares, y=places, height=0.7, brushes=brushes, pen=pg.mkPen(None))
        )
        titles = [
            f"{self._cut(names[each])}  {share:.1%}" for each, share in zip(self.listed, shares, strict=True)
        ]
        plot.set_names("left", list(zip(places.tolist(), titles, strict=True)))
        plot.set_names("bottom", [])
        plot.set_labels(f"share of {use_name(moment.fit.method)}", "")
        plot.set_range(
            (0, max(shares.max(), 0.01)),
            (-max(len(shares), 3) + 0.5, 0.5),
        )

    def _draw_steps(self, moment: Moment, feature: int) -> None:
        plot, values = self.steps, moment.task.problem.X[:, feature]
        thresholds, levels = moment.arrays.step_function(feature, moment.voted)
        levels = moment.score_factor * levels.reshape(len(levels), -1)
        low, high = padded_range(values)
        x = np.concatenate([[low], thresholds.clip(low, high).repeat(2), [high]])
        plot.wipe()
        plot.rule("faint", 1, upright=False).setPos(0)
        for index, level in enumerate(levels.T):
            plot.line("accent" if levels.shape[1] == 1 else class_colour(index), 2.2, stairs=True).setData(
                x, level.repeat(2)
            )
        keys = class_keys(moment.task) if levels.shape[1] > 1 else [Key("above 0: towards +1")]
        if levels.shape[1] == 1 and np.isnan(values).any():
            missing = moment.score_factor * float(moment.arrays.when_missing(feature, moment.voted))
            keys.append(Key(f"where missing: {wording.number(missing)}"))
        if moment.selection is not None and not np.isnan(
            value := moment.fit.column(feature)[moment.selection]
        ):
            plot.rule("ink", 1.2, (4, 3)).setPos(float(np.clip(value, low, high)))
            keys.append(Key("the selected row", "ink", (4, 3), width=1.2))
        self.legend.set_keys(keys)
        plot.set_labels(wording.shorten(moment.task.dataset.features[feature], 40), "added to f")
        plot.set_range((low, high), padded_range(np.append(levels, 0)))

    def _cut(self, name: str) -> str:
        """A category's value stands at the end of its name."""
        return self.fontMetrics().elidedText(
            name,
            Qt.TextElideMode.ElideMiddle,
            self.room.width() // (3 if self._both.stacks_in(self.room) else 5),
        )

    def _choose(self, feature: int) -> None:
        self.workspace.set_view(feature=feature)
