"""The painting tools. Each stroke is one step of Undo, and the run follows as the mouse moves."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QButtonGroup, QWidget

from boostgui.widgets.controls import RealNumber, button, column, described, label, row
from boostgui.widgets.plot import Plot
from boostgui.workspace import Workspace
from core.analysis.geometry.painting import Brush, Points, added, flipped, points_of, without
from core.analysis.geometry.plane import Extent, padded_range
from core.base.errors import InputError
from core.data.source import NUMBER_LABEL, PAINTED, DataSource, Point

# In the order of the labels: −1, NUMBER_LABEL and +1.
_KINDS = {
    "−1": "Paint the class −1",
    "y": "Paint a number to predict, on a blank canvas",
    "+1": "Paint the class +1",
}
TOOLS = {
    "Add": "Click to add a point, and drag to move it",
    "Spray": "Drag to scatter points",
    "Drag": "Move a point",
    "Flip": "Give the points under the brush the other label",
    "Erase": "Remove the points under the brush",
}
_REACH, _SPREAD, _SPRAY_EVERY = 14, 13, 7  # in pixels
_FARTHEST = 1e6


class PaintBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(visible=False, font=workspace.theme.font(1 / workspace.theme.scale))
        self._workspace = workspace
        self._held: int | None = None
        self._touched: set[int] = set()
        self._sprayed: Point | None = None
        self._random = np.random.default_rng(0)
        self.signs = self._group(_KINDS, 2)
        self.tools = self._group(TOOLS, 0)
        self.signs.idClicked.connect(lambda _: workspace.picture_changed.emit())
        self._names = label("x₁"), label("x₂")
        self.typed = [
            described(RealNumber(-_FARTHEST, _FARTHEST, 0.1, lambda _: None), name) for name in ("x₁", "x₂")
        ]
        for box in self.typed:
            box.setFixedWidth(72)
        self.add_typed = button("Add there", "Add a point with these coordinates", self._add_typed)
        undo = button("Undo", "Take back the last stroke", workspace.undo)
        redo = button("Redo", "Do it again", partial(workspace.undo, redo=True))
        blank = button("Blank", "Remove all points", self._blank)
        self.setLayout(
            column(
                row(
                    row(*map(self.signs.button, (0, 2, 1)), gap=0),
                    row(*self.tools.buttons(), gap=0),
                    None,
                    gap=12,
                ),
                row(
                    self._names[0],
                    self.typed[0],
                    self._names[1],
                    self.typed[1],
                    self.add_typed,
                    None,
                    undo,
                    redo,
                    blank,
                    gap=2,
                ),
                gap=1,
            )
        )

    @property
    def of_number(self) -> bool:
        return self._sign == NUMBER_LABEL

    def offer_kinds(self) -> None:
        """Classes and numbers do not mix, so the first point decides."""
        first = self._points()[:1]
        if first and (first[0][2] == NUMBER_LABEL) != self.of_number:
            self.signs.button(2 if self.of_number else 1).setChecked(True)
        for index, each in enumerate(self.signs.buttons()):
            each.setEnabled(not first or (index - 1 == NUMBER_LABEL) == self.of_number)
        for caption, name in zip(self._names, ("x", "y") if self.of_number else ("x₁", "x₂"), strict=True):
            caption.setText(name)
        self.tools.button(list(TOOLS).index("Flip")).setEnabled(not self.of_number)

    def ground(self, held: Extent) -> Extent:
        """The extent held so far, widened for any point outside it."""
        points = np.array(self._workspace.experiment.data.points).reshape(-1, 3)
        x, y = (
            (low, high)
            if ((low <= values) & (values <= high)).all()
            else padded_range(np.append(values, (low, high)))
            for (low, high), values in zip(held, points.T, strict=False)
        )
        return x, y

    def press(self, x: float, y: float, plot: Plot) -> None:
        self._workspace.remember()
        self._touched, self._sprayed, self._held = set(), None, None
        brush, points = Brush(x, y, plot.pixel_size()), self._points()
        if self._tool == "Add":
            self._held = len(points)
            self._add([brush.point(self._sign)])
        elif self._tool == "Drag":
            self._held = next(iter(brush.within(points, 2 * _REACH)), None)
        else:
            self.drag(x, y, plot)

    def drag(self, x: float, y: float, plot: Plot) -> None:
        brush, points = Brush(x, y, plot.pixel_size()), self._points()
        under = set(brush.within(points, plot.theme.px(_REACH)))
        if self._held is not None and self._held < len(points):
            held = self._held
            self._set((*points[:held], brush.point(points[held][2]), *points[held + 1 :]))
        elif self._tool == "Spray" and not (self._sprayed and brush.within((self._sprayed,), _SPRAY_EVERY)):
            self._sprayed = brush.point(self._sign)
            scattered = (brush.point(self._sign, *self._random.normal(0, _SPREAD, 2)) for _ in range(2))
            (left, right), (low, high) = plot.box.viewRange()
            self._add([each for each in scattered if left < each[0] < right and low < each[1] < high])
        elif self._tool == "Flip" and under - self._touched:
            self._set(flipped(points, under - self._touched))
            self._touched |= under
        elif self._tool == "Erase" and under:
            self._set(without(points, under))

    @property
    def _tool(self) -> str:
        return list(TOOLS)[self.tools.checkedId()]

    @property
    def _sign(self) -> int:
        return self.signs.checkedId() - 1

    def _group(self, tips: dict[str, str], checked: int) -> QButtonGroup:
        group = QButtonGroup(self)
        for index, (text, tip) in enumerate(tips.items()):
            group.addButton(button(text, tip, lambda: None, checkable=True), index)
        group.button(checked).setChecked(True)
        return group

    def _points(self) -> Points:
        """Painting on a toy starts from a copy of its training rows."""
        source, task = self._workspace.experiment.data, self._workspace.task
        return source.points if source.name == PAINTED or task is None else points_of(task.problem)

    def _add(self, new: list[Point]) -> None:
        try:
            self._set(added(self._points(), new))
        except InputError as error:
            self._workspace.told.emit(str(error))

    def _add_typed(self) -> None:
        self._workspace.remember()
        for box in self.typed:
            box.interpretText()
        self._add([(self.typed[0].value(), self.typed[1].value(), self._sign)])

    def _blank(self) -> None:
        self._workspace.remember()
        self._set(())

    def _set(self, points: Points) -> None:
        source = DataSource(PAINTED, points=points)
        self._workspace.set_view(selection=None)
        self._workspace.set_experiment(
            replace(self._workspace.experiment, data=source, positive=(), negative=(), placed=())
        )
