"""A kernel's Gram matrix and its eigenvalues."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QLinearGradient, QPainter

from boostgui.theme import Theme
from boostgui.views.rivals.study import StudyView, kernel_words
from boostgui.widgets.beside import Beside, stacked
from boostgui.widgets.captions import warn, warning
from boostgui.widgets.drawing import LEFT, Drawing
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot
from core.analysis.geometry.plane import padded_range
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key, class_keys
from core.base import wording
from core.base.numeric import Floats, Ints
from core.base.palette import CURVES, class_colour
from core.rivals.gram import Gram, gram_of

# Blue and orange mean the classes, so the values' signs have colours of their own.
_ABOVE, _BELOW = "accent", CURVES["test"].colour
_MOST_DOTS = 60


class _Matrix(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.setAccessibleName("Gram matrix")
        self._image: QImage | None = None

    def show_matrix(self, matrix: Floats, classes: Ints) -> None:
        self._matrix, self._classes = matrix, classes
        # A few huge entries must not bleach the rest.
        self._reach = float(
            np.quantile(np.abs(matrix), 0.99 if len(matrix) > 30 else 1) or np.abs(matrix).max() or 1
        )
        above, below = (self.theme.colour(name).rgb() & 0xFFFFFF for name in (_ABOVE, _BELOW))
        alpha = (255 * np.minimum(np.abs(matrix), self._reach) / self._reach).astype(np.uint32)
        pixels = np.where(matrix < 0, below, above).astype(np.uint32) | alpha << 24
        self._image = QImage(pixels.data, len(matrix), len(matrix), QImage.Format.Format_ARGB32).copy()
        self.update()

    def paint(self, painter: QPainter) -> None:
        if self._image is None:
            return
        strip, rows = self.theme.px(7), len(self._matrix)
        scale_width = self.width_of(f"≤ {wording.number(-self._reach, 2)}") + 4 * strip
        side = max(1.0, min(self.width() - scale_width - 3 * strip, self.height() - 2 * strip - 4))
        frame = QRectF(
            (self.width() - side - scale_width) / 2 + strip, (self.height() - side + strip) / 2, side, side
        )
        cell = side / rows
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, cell < 1.5)
        painter.drawImage(frame, self._image)
        for k, first, count in zip(
            *np.unique(self._classes, return_index=True, return_counts=True), strict=True
        ):
            colour = self.theme.colour(class_colour(k))
            painter.fillRect(
                QRectF(frame.left() + first * cell, frame.top() - strip, count * cell, strip - 2), colour
            )
            painter.fillRect(
                QRectF(frame.left() - strip, frame.top() + first * cell, strip - 2, count * cell), colour
            )
        painter.setPen(self.theme.pen("rule"))
        painter.drawRect(frame)
        if (zoom := min(1.5, cell / self.width_of("−0.00 "))) > 0.6 and self._reach < 1000:
            self._paint_values(painter, frame, zoom)
        self._paint_scale(painter, QRectF(frame.right() + strip, frame.top(), 1.5 * strip, side), scale_width)

    def _paint_values(self, painter: QPainter, frame: QRectF, zoom: float) -> None:
        cell = frame.width() / len(self._matrix) / zoom
        painter.save()
        painter.translate(frame.topLeft())
        painter.scale(zoom, zoom)
        for (row, column), value in np.ndenumerate(self._matrix):
            text = wording.threshold(round(float(value), 2 if abs(value) < 10 else 0))
            colour = "paper" if abs(value) > 0.65 * self._reach else "ink"
            self.write(painter, QRectF(column * cell, row * cell, cell, cell), text, colour)
        painter.restore()

    def _paint_scale(self, painter: QPainter, bar: QRectF, width: float) -> None:
        least, most = float(self._matrix.min()), float(self._matrix.max())
        marks = (
            [(self._reach, _ABOVE)] * (most > 0) + [(0.0, "paper")] + [(-self._reach, _BELOW)] * (least < 0)
        )
        gradient = QLinearGradient(bar.topLeft(), bar.bottomLeft())
        for index, (value, colour) in enumerate(marks):
            share = index / max(1, len(marks) - 1)
            gradient.setColorAt(share, self.theme.colour(colour))
            beyond = "≥ " if most > value > 0 else "≤ " if least < value < 0 else ""
            box = QRectF(
                bar.right() + 4,
                bar.top() + share * (bar.height() - self.line_height),
                width,
                self.line_height,
            )
            self.write(painter, box, beyond + wording.number(value, 2) if value else "0", "faint", LEFT)
        painter.fillRect(bar, gradient)


class KernelView(StudyView):
    def build_picture(self) -> None:
        theme = self.theme
        self.legend, self.warning = Legend(theme), warning(theme)
        self.matrix, self.spectrum = _Matrix(theme), Plot(theme, "eigenvalues, largest first", "λ")
        self.spectrum.axis("bottom").whole = True
        both = Beside((self.matrix, 1), (self.spectrum, 1))
        self.picture.setLayout(stacked(self.legend, both, self.warning, grows=both))
        self.gram: Gram | None = None

    def draw_picture(self, moment: Moment) -> str:
        rivals = moment.result.experiment.rivals
        gram = self.studied(moment, (rivals.kernel, rivals.scaled), gram_of, rivals)
        if gram is not self.gram:
            self.gram, values = gram, gram.eigenvalues
            self.matrix.show_matrix(gram.matrix, moment.task.target.codes(gram.y))
            self._draw_spectrum(values)
            self.legend.set_keys(
                [
                    *class_keys(moment.task),
                    Key(f"λ > 0: {(values > 0).sum():,}", _ABOVE, marker="o"),
                    Key(f"λ ≈ 0: {(values == 0).sum():,}", "faint", marker="o"),
                    Key(f"λ < 0: {gram.negative:,}", _BELOW, marker="v"),
                    Key(f"least {wording.number(values[-1])}"),
                ]
            )
            verdict = (
                "It is no kernel: some λ < 0."
                if gram.negative
                else "These rows give no λ < 0, which proves nothing."
            )
            warn(
                self.warning,
                f"{wording.shorten(gram.broken_rule, 240)} {verdict}" if gram.broken_rule else "",
            )
        some = f"{len(gram.y):,} of " * (len(gram.y) < len(moment.fit.train_points))
        return f"{some}{moment.fit.name} · {kernel_words(rivals)}"

    def _draw_spectrum(self, values: Floats) -> None:
        plot, places = self.spectrum, np.arange(1, len(values) + 1)
        plot.wipe()
        size = 9 if len(values) <= _MOST_DOTS else 6
        for chosen, colour, marker in (
            (values == 0, "faint", "o"),
            (values > 0, _ABOVE, "o"),
            (values < 0, _BELOW, "v"),
        ):
            stems = np.column_stack([0 * values[chosen], values[chosen]]).ravel()
            plot.line(colour, 1.2, pairs=True).setData(np.repeat(places[chosen], 2), stems)
            dots = plot.dots(colour, size + 3 * (marker == "v") - 3 * (colour == "faint"), marker)
            dots.setData(places[chosen], values[chosen], pen=pg.mkPen(None))
        plot.set_range(padded_range(places.astype(np.float64)), padded_range(np.append(values, 0)))
