"""Confusion matrices and the plots of a ranking, for the training rows and for those held out."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from boostgui.views.base import View, needs_rounds
from boostgui.views.held_out import held_out
from boostgui.widgets.beside import Beside, boxed
from boostgui.widgets.controls import Choice, button, column, described
from boostgui.widgets.drawing import RIGHT
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot_picture import PictureWidget
from boostgui.widgets.sheet import Sheet, tiles
from core.analysis.confusion import Verdicts, judge, training_verdicts
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.pictures.verdicts import Judged, VerdictPlot, plots_for
from core.analysis.words import phrases
from core.base import wording
from core.base.palette import CURVES

_QUICK_CELLS = 100_000


class Confusion(View):
    shows_replicates = True

    def build(self) -> None:
        self.sheet, self.picture = Sheet(self.theme), PictureWidget(self.theme, for_export=self.for_export)
        self.picture.pressed.connect(self._drag)
        self.picture.dragged.connect(self._drag)
        self.shown: dict[str, Verdicts] = {}
        self._drawn: tuple[VerdictPlot, Judged] | None = None
        self.adopt = button("Use it", "Make the dragged threshold the experiment's own", self._adopt)
        self.kind = Choice(lambda name: self.workspace.set_view(verdict_plot=name), 13)
        self.controls = [
            self.adopt,
            described(self.kind, "Plot", "With two classes, drag in it to try a threshold"),
        ]
        guide = Legend(self.theme)
        guide.set_keys([Key("true ↓, predicted →")])
        self.setLayout(column(Beside((boxed(guide, self.sheet), 6), (self.picture, 5))))

    def draw(self, moment: Moment) -> str:
        fit, t, classes = moment.fit, moment.voted, moment.task.target.n_classes
        needs_rounds(moment, t)
        own = fit.method.threshold or 0.5
        threshold = (moment.view.trial_threshold or own) if classes == 2 else 0.5
        work, slow = partial(training_verdicts, fit, t, threshold), len(fit.y) * classes > _QUICK_CELLS
        shown = {"train": self.computed("verdicts", (fit, t, threshold), work, slow=slow)}
        titles, whose = {"train": "training"}, f"{fit.name}, after round {t:,}"
        if held := held_out(self, moment):
            work = partial(judge, fit.method.loss, held.scores, held.y, np.ones(len(held.y)), threshold)
            slow = held.scores.size > _QUICK_CELLS
            shown["test"] = self.computed("held out", (held, threshold), work, slow=slow)
            titles["test"], whose = held.title, held.whose
        names, plots = [phrases.class_label(moment.task, k) for k in range(classes)], plots_for(classes)
        name = moment.view.verdict_plot if moment.view.verdict_plot in plots else "roc"
        self.shown, judged = shown, Judged(shown, titles, names, threshold)
        self._drawn = (plots[name], judged) if classes == 2 else None
        self.picture.show_picture(plots[name].picture(judged))
        self.kind.offer((key, plot.title) for key, plot in plots.items())
        self.kind.display(name)
        self.adopt.setText(f"Use {threshold:g}")
        self.adopt.setEnabled(threshold != own)
        self.sheet.show_drawing(partial(self._paint, names, {titles[name]: shown[name] for name in shown}))
        return f"trying threshold {threshold:g}; " * (threshold != own) + whose

    def _drag(self, x: float, y: float, _: object) -> None:
        if self._drawn:
            plot, judged = self._drawn
            self.workspace.set_view(trial_threshold=plot.threshold_at(judged, x, y))

    def _adopt(self) -> None:
        workspace = self.workspace
        workspace.remember()
        workspace.set_experiment(replace(workspace.experiment, threshold=workspace.view.trial_threshold))
        workspace.set_view(trial_threshold=None)

    def _paint(self, names: list[str], shown: dict[str, Verdicts], painter: QPainter, area: QRectF) -> None:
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
