"""A network from left to right: inputs, threshold units, output. The heaviest units that fit are drawn."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from boostgui.theme import Theme
from boostgui.views.rivals.drawing import CENTRE, Drawing, around
from core import wording
from core.network.units import Network
from core.numeric import Floats
from core.palette import class_colour

_MOST_ZOOM = 1.6
_MOST_WRITTEN_CLASSES = 4


def _signed(weights: Floats) -> str:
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
        line, pad = self.line_height, self.theme.px(12)
        weights = network.output_weights.reshape(network.units, len(self._outputs))
        sizes = np.abs(weights).max(axis=1)
        # A line is kept for the headings, one for the bias, and one for the units left out.
        room = max(1, int((self.height() - 1.3 * line) / (1.45 * line)) - 1)
        order = sorted(range(network.units), key=lambda unit: (unit != self._marked, -sizes[unit]))
        units = sorted(order if network.units <= room else order[: max(1, room - 1)])
        left_out = network.units - len(units)
        written = len(self._outputs) <= _MOST_WRITTEN_CLASSES
        texts = [self._unit_text(network, unit) for unit in units] + [f"and {left_out:,} more"] * bool(
            left_out
        )
        numbers = [_signed(each) * written for each in (*weights[units], network.output_bias)]
        inputs = {int(index): self._input_name(int(index)) for index in network.inputs[units]}
        widths = [
            max(map(self.width_of, each)) + pad
            for each in (["x", *inputs.values()], ["1", *texts], numbers, self._outputs)
        ]
        rows, needed = len(texts) + 1, sum(widths) + 8 * pad
        zoom = min(_MOST_ZOOM, self.width() / needed, max(1, self.height() / ((rows + 1) * 2 * line)))
        painter.scale(zoom, zoom)
        width, height = self.width() / zoom, self.height() / zoom
        step, span = (
            min(2.4 * line, (height - 1.3 * line) / rows),
            min(14 * pad, (width - needed) / 2 + 3.3 * pad),
        )
        top, left = (height - rows * step + 1.3 * line) / 2, (width - sum(widths) - 2 * span) / 2
        starts = left + np.cumsum([0, widths[0] + span, widths[1], widths[2] + span])

        def box(column: int, place: float, tallest: float = np.inf) -> QRectF:
            return around(
                starts[column] + widths[column] / 2,
                top + (place + 0.5) * step,
                widths[column],
                min(1.25 * line, tallest),
            )

        for column, heading in ((0, "inputs"), (1, "threshold units"), (2, "weights" * written), (3, "Σ")):
            self.write(
                painter,
                around(box(column, 0).center().x(), top - 0.65 * line, 20 * line, line),
                heading,
                "faint",
            )
        apart = min(2 * line, rows * step / len(self._outputs))
        outputs = [
            box(3, (rows - 1) / 2 + (k - (len(self._outputs) - 1) / 2) * apart / step, apart - 1)
            for k in range(len(self._outputs))
        ]
        sources = {
            index: box(0, float(np.flatnonzero(network.inputs[units] == index).mean())) for index in inputs
        }
        heaviest = max(float(sizes.max(initial=0)), float(np.abs(network.output_bias).max()), 1e-300)
        for place, unit in zip([*range(len(units)), rows - 1], [*units, None], strict=True):
            marked = unit is not None and unit == self._marked
            if unit is not None:
                self._edge(painter, sources[int(network.inputs[unit])], box(1, place), "faint", 1)
            own = np.ravel(network.output_bias) if unit is None else weights[unit]
            for k, weight in enumerate(own.tolist()):
                if weight > 0 or (weight and len(outputs) == 1):
                    colour = class_colour(k if len(outputs) > 1 else int(weight > 0))
                    self._edge(painter, box(2, place), outputs[k], colour, 0.7 + 3.8 * abs(weight) / heaviest)
            text = "1" if unit is None else texts[place]
            self.pill(
                painter,
                box(1, place),
                text,
                "accent" if marked else "faint",
                0.2 if marked else 0.08 * (unit is not None),
                1 + marked,
            )
            self.write(painter, box(2, place), _signed(own) * written, "ink", CENTRE, bold=marked)
        if left_out:
            self.write(painter, box(1, len(units)), texts[-1], "faint")
        for index, source in sources.items():
            self.pill(painter, source, inputs[index], "faint", 0)
        for k, output in enumerate(outputs):
            self.pill(
                painter,
                output,
                self._outputs[k] * (output.height() > 0.8 * line),
                class_colour(k) if len(outputs) > 1 else "ink",
            )

    def _edge(self, painter: QPainter, source: QRectF, target: QRectF, colour: str, width: float) -> None:
        start, end = QPointF(source.right(), source.center().y()), QPointF(target.left(), target.center().y())
        bend = QPointF((end.x() - start.x()) / 2, 0)
        path = QPainterPath(start)
        path.cubicTo(start + bend, end - bend, end)
        painter.strokePath(path, self.theme.pen(colour, width, opacity=0.85))
