"""A network from left to right: inputs, threshold units, output. The heaviest units that fit are drawn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from boostgui.theme import Theme
from boostgui.widgets.drawing import Drawing, around
from core.base import wording
from core.base.numeric import Floats
from core.base.palette import class_colour
from core.rivals.network.units import Network

_LEAST_ZOOM, _MOST_ZOOM = 0.9, 1.6
_LEAST_STEP = 1.3  # from one unit to the next, in lines
_HEADINGS = ("inputs", "units", "weights", "sum", "")
_MOST_WRITTEN_CLASSES = 4


def _signed(weights: ArrayLike) -> str:
    return ", ".join(
        ("+" if value > 0 else "") + wording.number(value) for value in np.ravel(weights).tolist()
    )


class NetworkDrawing(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.network: Network | None = None

    def show_network(
        self, network: Network, features: Sequence[str], outputs: Sequence[str], marked: int | None = None
    ) -> None:
        """The unit that is `marked` is always drawn."""
        self.network, self._features, self._outputs, self._marked = network, features, outputs, marked
        self.setAccessibleName(f"A network with {wording.plural(network.units, 'hidden unit')}")
        self.update()

    def _input_name(self, index: int) -> str:
        is_flag, feature = divmod(index, len(self._features))
        return wording.shorten(self._features[feature], 22) + " is missing" * is_flag

    def _unit_text(self, network: Network, unit: int) -> str:
        name, bias = self._input_name(int(network.inputs[unit])), float(network.biases[unit])
        name = f"[{name}]" if " " in name else name
        if network.weights[unit] < 0:
            return f"{wording.threshold(bias, 4)} − {name} ≥ 0"
        offset = f" {'−' if bias < 0 else '+'} {wording.threshold(abs(bias), 4)}" if bias else ""
        return f"{name}{offset} ≥ 0"

    def paint(self, painter: QPainter) -> None:
        if (network := self.network) is None:
            return
        line, pad, classes = self.line_height, self.theme.px(12), len(self._outputs)
        weights = network.output_weights.reshape(network.units, classes)
        units = self._fitting_units(np.abs(weights).max(axis=1))
        more = [f"and {network.units - len(units):,} more"] * (len(units) < network.units)
        inputs = np.unique(network.inputs[units]).tolist()
        written = classes <= _MOST_WRITTEN_CLASSES
        texts = (
            [self._input_name(index) for index in inputs],
            [self._unit_text(network, unit) for unit in units] + more,
            [_signed(weights[unit]) * written for unit in units],
            self._outputs,
            [f"bias {_signed(bias)}" * written for bias in np.ravel(network.output_bias)],
        )
        widths = [
            max(self.width_of(text, bold=heading == "weights") for text in (heading, *column)) + pad
            if any(column)
            else 0
            for heading, column in zip(_HEADINGS, texts, strict=True)
        ]
        rows, needed = (
            max(1, len(texts[1]), min(classes, max(self._room, classes * written))),
            sum(widths) + 8 * pad,
        )
        tall = self.height() / ((rows + 1) * _LEAST_STEP * line)
        zoom = min(_MOST_ZOOM, self.width() / needed, tall if tall < 1 else max(1, tall / 1.4))
        painter.scale(zoom, zoom)
        width, height = self.width() / zoom, self.height() / zoom - _LEAST_STEP * line
        step, span = min(2.4 * line, height / rows), min(14 * pad, (width - needed) / 2 + 3 * pad)
        top = (height - rows * step) / 2 + _LEAST_STEP * line
        starts = (
            (width - sum(widths)) / 2
            - span
            + np.cumsum([0, widths[0] + span, widths[1], widths[2] + span, widths[3]])
        )

        def box(column: int, place: float, tallest: float = step - 2) -> QRectF:
            centre = starts[column] + widths[column] / 2
            return around(centre, top + (place + 0.5) * step, widths[column], min(1.35 * line, tallest))

        for column, heading in enumerate(_HEADINGS):
            self.write(
                painter,
                around(box(column, 0).center().x(), top - 0.6 * line, 20 * line, line),
                heading * any(texts[column]),
                "faint",
            )
        apart = min(2.4 * line, rows * step / classes)
        places = (rows - 1) / 2 + (np.arange(classes) - (classes - 1) / 2) * apart / step
        outputs = [box(3, place, apart - 2) for place in places]
        heaviest = float(np.abs(weights).max(initial=1e-300))
        for index, name in zip(inputs, texts[0], strict=True):
            listeners = np.flatnonzero(network.inputs[units] == index)
            source = box(0, float(listeners.mean()))
            for place in listeners.tolist():
                self._edge(painter, source, box(1, place), "faint", 1)
            self.pill(painter, source, name, "faint", 0)
        for place, unit in enumerate(units):
            self._paint_weights(painter, box(2, place), outputs, weights[unit] / heaviest)
            marked = unit == self._marked
            self.pill(
                painter,
                box(1, place),
                texts[1][place],
                "accent" if marked else "faint",
                0.2 if marked else 0.08,
                1 + marked,
            )
            self.write(painter, box(2, place), texts[2][place], bold=marked)
        for text in more:
            self.write(painter, box(1, len(units)), text, "faint")
        for k, output in enumerate(outputs):
            name = self._outputs[k] * (output.height() > 0.7 * line)
            self.pill(painter, output, name, class_colour(k) if classes > 1 else "ink")
            self.write(painter, box(4, places[k]), texts[4][k])

    @property
    def _room(self) -> int:
        """How many lines fit under the headings."""
        return max(2, int(self.height() / (_LEAST_STEP * _LEAST_ZOOM * self.line_height)) - 1)

    def _fitting_units(self, sizes: Floats) -> list[int]:
        order = sorted(range(len(sizes)), key=lambda unit: (unit != self._marked, -sizes[unit]))
        return sorted(order if len(order) <= self._room else order[: self._room - 1])

    def _paint_weights(self, painter: QPainter, unit: QRectF, outputs: list[QRectF], weights: Floats) -> None:
        """In the colour of the class that gains. Among many classes, a loss is faint."""
        for k, weight in enumerate(weights.tolist()):
            colour = (
                class_colour(int(weight > 0))
                if len(outputs) == 1
                else class_colour(k)
                if weight > 0
                else "rule"
            )
            if weight:
                self._edge(painter, unit, outputs[k], colour, 0.7 + 3.8 * abs(weight) * (colour != "rule"))

    def _edge(self, painter: QPainter, source: QRectF, target: QRectF, colour: str, width: float) -> None:
        start, end = QPointF(source.right(), source.center().y()), QPointF(target.left(), target.center().y())
        bend = QPointF((end.x() - start.x()) / 2, 0)
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        painter.strokePath(path, self.theme.pen(colour, width, opacity=0.85))
