"""How each round voted on one point."""

import numpy as np
from PySide6.QtWidgets import QWidget

from boostgui.theme import Theme
from boostgui.widgets.controls import column
from boostgui.widgets.legend import Key, Legend
from boostgui.widgets.plot import Plot, fill_between
from core.analysis.moment import Moment
from core.analysis.traces import thinned
from core.analysis.words import numbers
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import CURVES

_RIGHT, _WRONG = CURVES["train"].colour, CURVES["test"].colour


class PointVotes(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.legend, self.plot = Legend(theme), Plot(theme, "round", "vote for its class")
        self.plot.axis("bottom").whole = True
        self._right, self._wrong = self.plot.area(_RIGHT, 0.8), self.plot.area(_WRONG, 0.8)
        self.total = self.plot.line("ink", 1.8)
        self._cursor = self.plot.rule("accent", 1.5)
        self.setLayout(column(self.legend, self.plot, gap=0))

    def show_point(self, moment: Moment, point: int, votes: Floats) -> None:
        votes = votes * moment.score_factor
        total, kept = np.cumsum(votes), thinned(votes)
        x = (kept[:, None] + 1 + np.array([-0.4, -0.4, 0.4, 0.4])).ravel()
        heights = (votes[kept, None] * [0, 1, 1, 0]).ravel()
        fill_between(self._right, x, 0, heights.clip(min=0))
        fill_between(self._wrong, x, 0, heights.clip(max=0))
        self.total.setData(kept + 1, total[kept])
        self._cursor.setPos(moment.voted)
        everything = np.concatenate([votes, total, [-0.1, 0.1]])
        self.plot.set_range(
            (0.4, len(moment.fit.rounds) + 0.6), (1.1 * everything.min(), 1.1 * everything.max())
        )
        self.legend.set_keys(
            [
                Key(f"{numbers.point_name(moment, point)}, class {numbers.point_class(moment, point)}"),
                Key("right", _RIGHT, marker="s"),
                Key("wrong", _WRONG, marker="s"),
                Key(f"sum  {wording.number(float(votes[: moment.voted].sum()))}", "ink"),
            ]
        )
