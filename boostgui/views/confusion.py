"""Confusion matrices and ROC curves, for the training rows and for those held out."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from boostgui.views.base import View, needs_rounds
from boostgui.views.held_out import held_out
from boostgui.widgets.beside import Beside, boxed
from boostgui.widgets.controls import column
from boostgui.widgets.drawing import RIGHT
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot
from boostgui.widgets.sheet import Sheet, tiles
from core.analysis.confusion import Verdicts, judge, training_verdicts
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.words import phrases
from core.base import wording
from core.base.palette import CURVES

_QUICK_CELLS = 100_000


class Confusion(View):
    shows_replicates = True

    def build(self) -> None:
        self.sheet, self.legend = Sheet(self.theme), Legend(self.theme)
        self.plot = Plot(self.theme, "false positive rate", "true positive rate")
        self.plot.set_range((-0.02, 1.02), (-0.02, 1.03))
        self.plot.line("faint", 1, (2, 3)).setData([0, 1], [0, 1])
        self.curves = {
            name: self.plot.line(CURVES[name].colour, 2.2, CURVES[name].dashes) for name in ("train", "test")
        }
        self.shown: dict[str, Verdicts] = {}
        guide = Legend(self.theme)
        guide.set_keys([Key("true ↓, predicted →")])
        self.setLayout(column(Beside((boxed(guide, self.sheet), 6), (boxed(self.legend, self.plot), 5))))

    def draw(self, moment: Moment) -> str:
        fit, t = moment.fit, moment.voted
        needs_rounds(moment, t)
        slow = len(fit.y) * moment.task.target.n_classes > _QUICK_CELLS
        shown = {"train": self.computed("verdicts", (fit, t), partial(training_verdicts, fit, t), slow=slow)}
        titles, whose = {"train": "training"}, f"{fit.name}, after round {t:,}"
        if held := held_out(self, moment):
            work = partial(judge, fit.method.loss, held.scores, held.y, np.ones(len(held.y)))
            shown["test"] = self.computed("held out", held, work, slow=held.scores.size > _QUICK_CELLS)
            titles["test"], whose = held.title, held.whose
        self.shown = shown
        keys = []
        for name, line in self.curves.items():
            judged = self.shown.get(name)
            line.setData(*judged.roc if judged and judged.roc else ([], []))
            if judged:
                area = f"area {wording.number(judged.area)}" if judged.roc else "one class only"
                keys.append(Key(f"{titles[name]}: {area}", CURVES[name].colour, CURVES[name].dashes))
        self.legend.set_keys(keys + [Key("one against rest, pooled")] * (len(moment.task.groups) > 2))
        self.sheet.show_drawing(partial(self._paint, moment, {titles[name]: shown[name] for name in shown}))
        return whose

    def _paint(self, moment: Moment, shown: dict[str, Verdicts], painter: QPainter, area: QRectF) -> None:
        names = [phrases.class_label(moment.task, index) for index in range(len(moment.task.groups))]
        margin = min(
            area.width() / (2 + 1.5 * len(shown)), max(map(self.sheet.width_of, names)) + self.theme.px(14)
        )
        line = self.sheet.line_height
        boxes = tiles(area, len(shown), (margin, 2 * line + 8), 1.4 if len(names) < 6 else 1.15)
        for (name, judged), box in zip(shown.items(), boxes, strict=True):
            title = f"{name}: error {wording.number(judged.error)}"
            self.sheet.caption(
                painter, box.adjusted(-margin / 2, -line, margin / 2, 0), title, "ink", over=True
            )
            self._matrix(painter, judged.matrix, names, box, margin)

    def _matrix(
        self, painter: QPainter, matrix: np.ndarray, names: list[str], box: QRectF, margin: float
    ) -> None:
        sheet, count = self.sheet, len(names)
        # Small cells get smaller type.
        zoom = min(1, box.height() / count / sheet.line_height)
        fitting = box.width() / count / (sheet.width_of(str(matrix.max())) + 1)
        legible = box.height() / count >= 8
        if numbered := legible and fitting > 0.6:
            zoom = min(zoom, fitting)
        width, height, margin = box.width() / count / zoom, box.height() / count / zoom, margin / zoom
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(zoom, zoom)
        # The root lets a few mistakes show beside a full diagonal.
        depth = np.sqrt(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1))
        for true, predicted in np.argwhere(matrix | (count <= 6)).tolist():
            cell = QRectF(predicted * width, true * height, width, height)
            colour = CURVES["train" if true == predicted else "test"].colour
            painter.fillRect(cell, self.theme.colour(colour, 0.6 * depth[true, predicted]))
            if numbered:
                sheet.write(painter, cell, str(matrix[true, predicted]))
        for index, name in enumerate(names if legible else []):
            beside = QRectF(6 - margin, index * height, margin - 10, height)
            sheet.write(painter, beside, name, "faint", RIGHT)
            over = QRectF(index * width, -sheet.line_height, width, sheet.line_height)
            sheet.write(painter, over, name, "faint")
        painter.restore()
        sheet.outline(painter, box)
