"""The canvas's points: area is weight, mistakes are ringed, test points are hollow."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from boostgui.views.canvas.labels import Label
from boostgui.widgets.plot import Plot
from core.analysis.geometry.label_places import NO_BOXES, boxes_around, label_boxes, overlaps
from core.analysis.geometry.positions import FEW_POINTS, Positions
from core.analysis.moment import Moment
from core.analysis.words import numbers
from core.base.numeric import Floats, Ints
from core.rules.parts import CHOICE, REWEIGHTING, VOTE

_MANY = 50
_MOST_ANIMATED = 2_000
_GROWING_MILLISECONDS = 600
_MOST_AVOIDED = 1_000  # among more, no place is free


class Points:
    def __init__(self, plot: Plot, *, animated: bool) -> None:
        self._plot, self._animated = plot, animated
        self.trained: list[Any] = []  # a scatter per class
        self.tested: list[Any] = []
        self.rings = plot.dots("ink", hollow=True, z=12)
        self.selected = plot.dots("accent", hollow=True, z=13)
        self.selected.setPen(plot.theme.pen("accent", 3))
        self.labels = [Label(plot) for _ in range(FEW_POINTS)]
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
            self._place(at, moment.task.target.codes(moment.fit.y), moment.task.target.n_classes)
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
        self._place(at, classes, 2)
        self._ringed = np.zeros(0, np.int64)
        self._to = self._sizes_for(np.ones(len(at.train)))
        self._resize(self._to)
        for item in self.labels:
            item.hide()
        self.selected.clear()

    def _place(self, at: Positions, classes: Ints, count: int) -> None:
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
        if self._at is None:
            return None
        drawn = np.append(self._at.train, self._at.test)
        place = self._plot.nearest(self._at.x[drawn], self._at.y[drawn], x, y, self._usual_size())
        return None if place is None else int(drawn[place])

    def boxes(self) -> Floats:
        """Around the training points and their rings, at the size to which they are growing."""
        if self._at is None or len(self._to) > _MOST_AVOIDED:
            return NO_BOXES
        sizes, drawn = self._to.copy(), self._at.train
        sizes[self._ringed] = self._ring_sizes(sizes)
        return boxes_around(self._plot.to_pixels(self._at.x[drawn], self._at.y[drawn]), sizes[:, None] / 2)

    def place_labels(self, boxes: Floats, taken: Floats) -> None:
        """Beside the points' own `boxes`, and clear of what is `taken`, or else on paper over it."""
        shown = self.labels[: len(boxes)]
        sizes, frame = np.array([item.size() for item in shown]), np.array(self._plot.box.size().toTuple())
        placed = label_boxes(boxes, sizes, taken, frame)
        for item, box, covered in zip(shown, placed, overlaps(placed, taken), strict=True):
            item.place(box[0], backed=bool(covered.any()))

    def _ring_sizes(self, sizes: Floats) -> Floats:
        return np.round(1.3 * sizes[self._ringed] + self._plot.theme.px(3))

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
        self.rings.setData(x[self._ringed], y[self._ringed], size=self._ring_sizes(sizes))

    def _label(self, moment: Moment, at: Positions) -> None:
        named = at.train.tolist() if len(at.train) <= FEW_POINTS else []
        logs = numbers.log_emphasis(moment, moment.reweighted) if named else None
        for item, point in zip(self.labels, named, strict=False):
            weight = numbers.emphasis(moment, moment.reweighted, point, logs).text
            item.write(f"{numbers.point_name(moment, point)}: {weight}")
        for index, item in enumerate(self.labels):
            item.setVisible(index < len(named))
