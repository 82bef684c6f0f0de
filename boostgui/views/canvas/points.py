"""The canvas's points: area is weight, mistakes are ringed, test points are hollow."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QRectF, QSizeF, QVariantAnimation

from boostgui.views.canvas.labels import label_offsets
from boostgui.widgets.plot import Plot
from core.analysis import numbers
from core.analysis.moment import Moment
from core.analysis.positions import FEW_POINTS, Positions
from core.numeric import Floats, Ints
from core.view_state import CHOICE, REWEIGHTING, VOTE

_MANY = 50
_MOST_ANIMATED = 2_000
_GROWING_MILLISECONDS = 600
_PICK_PIXELS = 14


class Points:
    def __init__(self, plot: Plot, *, animated: bool) -> None:
        self._plot, self._animated = plot, animated
        self.trained: list[Any] = []  # a scatter per class
        self.tested: list[Any] = []
        self.rings = plot.dots("ink", hollow=True, z=12)
        self.selected = plot.dots("accent", hollow=True, z=13)
        self.selected.setPen(plot.theme.pen("accent", 3))
        self.labels = [plot.text(anchor=(0.5, 0)) for _ in range(FEW_POINTS)]
        self._at: Positions | None = None
        self._members: list[Ints] = []  # by class, as places in the training points drawn
        self._ringed: Ints = np.zeros(0, np.int64)
        self._sizes = self._from = self._to = np.zeros(0)
        self._step: tuple[int, int] | None = None
        self._growth = QVariantAnimation(plot, startValue=0.0, endValue=1.0, duration=_GROWING_MILLISECONDS)
        self._growth.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._growth.valueChanged.connect(
            lambda share: self._resize(self._from + share * (self._to - self._from))
        )

    def show(self, moment: Moment, at: Positions) -> None:
        same = at is self._at
        if not same:
            self.place(at, moment.task.class_index(moment.fit.y), moment.task.problem.n_classes)
        self._growth.stop()
        self._from, self._to = (
            self._sizes,
            self._sizes_for(moment.weights[at.train] * len(moment.fit.train_points)),
        )
        self._ringed = np.flatnonzero(moment.mistakes[at.train])
        # Once the round is over, hundreds of rings would hide the vote.
        faint = moment.step == VOTE and len(at.train) > _MANY
        self.rings.setOpacity(min(0.3, 6 / len(at.train) ** 0.5) if faint else 1)
        steps, self._step = {self._step, (moment.t, moment.step)}, (moment.t, moment.step)
        reweighting = steps == {(moment.t, CHOICE), (moment.t, REWEIGHTING)}
        if same and reweighting and self._animated and len(at.train) <= _MOST_ANIMATED:
            self._growth.start()
        else:
            self._resize(self._to)
        self._label(moment, at)
        chosen = [] if moment.selection is None else [moment.selection]
        size = self._to[np.isin(at.train, chosen)].sum() if chosen else 0
        self.selected.setData(at.x[chosen], at.y[chosen], size=max(size, 8) * 1.3 + self._plot.theme.px(12))

    def show_plain(self, at: Positions, classes: Ints) -> None:
        """Points that no model has weighed."""
        self._growth.stop()
        self.place(at, classes, 2)
        self._ringed = np.zeros(0, np.int64)
        self._resize(self._sizes_for(np.ones(len(at.train))))
        for item in self.labels:
            item.hide()
        self.selected.clear()

    def place(self, at: Positions, classes: Ints, count: int) -> None:
        self._at = at
        for index in range(len(self.trained), count):
            self.trained.append(self._plot.class_dots(index))
            self.tested.append(self._plot.class_dots(index, hollow=True, z=8))
            self.tested[-1].setOpacity(0.6)
        self._members = [np.flatnonzero(classes[at.train] == index) for index in range(len(self.trained))]
        size = max(3.0, 0.62 * self._usual_size()) * self._plot.theme.scale
        for index, scatter in enumerate(self.tested):
            own = at.test[classes[at.test] == index]
            scatter.setData(at.x[own], at.y[own], size=size)

    def nearest(self, x: float, y: float) -> int | None:
        if self._at is None or not len(drawn := np.append(self._at.train, self._at.test)):
            return None
        width, height = self._plot.pixel_size()
        distance = np.hypot((self._at.x[drawn] - x) / width, (self._at.y[drawn] - y) / height)
        reach = max(_PICK_PIXELS, self._plot.theme.px(self._usual_size()))
        return int(drawn[distance.argmin()]) if distance.min() <= reach else None

    def _usual_size(self) -> float:
        assert self._at
        return float(np.clip(52 / max(1, len(self._at.train)) ** 0.33, 3.5, 26))

    def _sizes_for(self, relative_weights: Floats) -> Floats:
        usual = self._usual_size()
        return np.clip(usual * np.sqrt(relative_weights), 2.5, max(40, 2.2 * usual)) * self._plot.theme.scale

    def _resize(self, sizes: Floats) -> None:
        assert self._at
        x, y = self._at.x[self._at.train], self._at.y[self._at.train]
        # pyqtgraph renders a sprite for each distinct size.
        self._sizes, sizes = sizes, np.round(sizes * 2) / 2
        for scatter, own in zip(self.trained, self._members, strict=True):
            scatter.setData(x[own], y[own], size=sizes[own])
        ringed = self._ringed
        self.rings.setData(x[ringed], y[ringed], size=np.round(1.3 * sizes[ringed] + self._plot.theme.px(3)))

    def _label(self, moment: Moment, at: Positions) -> None:
        named = at.train.tolist() if len(at.train) <= FEW_POINTS else []
        logs = numbers.log_weights(moment, moment.reweighted) if named else None
        for item, point in zip(self.labels, named, strict=False):
            weight = numbers.weight(moment, moment.reweighted, point, logs).text
            item.setText(f"{numbers.point_name(moment, point)}: {weight}")
            item.setPos(at.x[point], at.y[point])
        for index, item in enumerate(self.labels):
            item.setVisible(index < len(named))

    def spread_labels(self, taken: list[QRectF]) -> None:
        shown = [item for item in self.labels if item.isVisible()]
        if not shown or len(shown) != len(self._to):
            return
        margin = self._plot.theme.px(3)
        points = [QRectF(0, 0, size, size) for size in self._to]
        for index, (point, item) in enumerate(zip(points, shown, strict=True)):
            point.setSize(point.size() * (1.3 if index in self._ringed else 1))
            point.moveCenter(self._plot.to_pixels(item.pos()))
        sizes = [item.boundingRect().size() - QSizeF(margin, 2 * margin) for item in shown]
        for item, offset in zip(
            shown, label_offsets(points, sizes, taken, self._plot.box.rect()), strict=True
        ):
            item.setAnchor((0.5 - offset / item.boundingRect().size().toTuple()).tolist())
