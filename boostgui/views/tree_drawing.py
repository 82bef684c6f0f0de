"""A tree, drawn as a tree. A click on a folded box shows what hangs below it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QTransform

from boostgui.theme import Theme
from boostgui.views.tree_layout import TreeLayout
from boostgui.widgets.drawing import LEFT, Drawing, around
from core.analysis.diagrams import Box, Diagram

_LEAST_ZOOM, _MOST_ZOOM = 0.8, 1.5
_PRUNED_DASHES = (3, 3)


class TreeDrawing(Drawing):
    pointed = Signal(object)  # at a node; None for a click beside them all

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.diagram: Diagram | None = None
        self.boxes: dict[int, QRectF] = {}  # where each was last painted
        self._marked: int | None = None
        self._unfolded: set[int] = set()
        self._arranged: object = None
        self.setMouseTracking(True)

    def show_tree(self, diagram: Diagram, marked: int | None = None) -> None:
        if diagram is not self.diagram:
            self.diagram, self.boxes = diagram, {}
            self._layout = TreeLayout(diagram, lru_cache(None)(self._width_of_box), self.theme.px(7))
            self._start_at(0)
            self.setAccessibleName(diagram.title or "This round's tree")
        self._marked = marked
        self.update()

    def match(self, drawings: Sequence["TreeDrawing"]) -> None:
        """Take the same type size and levels as these, so that depths compare."""
        self._room = (
            max(each.whole_size[0] for each in drawings),
            max(each.whole_size[1] for each in drawings),
        )
        self.update()

    def _start_at(self, top: int) -> None:
        shape = self._layout.shape(top, self._layout.unfold(top, math.inf, math.inf))
        self._top, self.whole_size = top, (shape.width, len(shape.levels) - 1)
        self.match([self])

    def _width_of_box(self, box: Box) -> float:
        return max(map(self.width_of, box.lines)) + self.theme.px(8)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (node := self._node_at(event)) is not None and self.diagram:
            pruned_at = self.diagram.box(node).pruned_at
            self.pointed.emit(node if pruned_at is None else pruned_at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.diagram is None:
            return
        if (node := self._node_at(event)) is None:
            self._start_at(0)
            self.pointed.emit(None)
            return
        self.mouseMoveEvent(event)
        if node not in self._unfolded and self.diagram.box(node).children:
            self._start_at(node)

    def _node_at(self, event: QMouseEvent) -> int | None:
        return next((node for node, box in self.boxes.items() if box.contains(event.position())), None)

    def paint(self, painter: QPainter) -> None:
        if self.diagram is None:
            return
        line, title = self.line_height, self.diagram.title
        self.write(painter, QRectF(0, 2, self.width(), line), title, bold=True)
        if self._top:
            self.write(painter, QRectF(8, 2, self.width(), line), "↑ back to the root", "faint", LEFT)
        if self._arranged != (wanted := (self.diagram, self._top, self._room, self.size())):
            self._arranged = wanted
            self._arrange(line + 8 if title else 4)
        painter.setTransform(self._onto, combine=True)
        self._paint_edges(painter)
        for node, frame in self._frames.items():
            self._paint_box(painter, node, frame)

    def _arrange(self, margin: float) -> None:
        layout, line, (widest, deepest) = self._layout, self.line_height, self._room
        box_height = (0.35 + 0.95 * len(layout.diagram.box(0).lines)) * line
        least_step = box_height + 0.7 * line
        width, height = max(1, self.width() - 12), max(1, self.height() - margin - 6)
        roomy = min(width / (widest + 1), height / (box_height + 1.1 * least_step * deepest))
        zoom = max(_LEAST_ZOOM, min(_MOST_ZOOM, roomy))
        levels = max(1, min(deepest, int((height / zoom - box_height) / least_step)))
        step = max(least_step, min(box_height + 3.2 * line, (height / zoom - box_height) / levels))
        self._unfolded = layout.unfold(self._top, width / zoom, levels)
        shape = layout.shape(self._top, self._unfolded)
        zoom = min(zoom, width / shape.width, height / (box_height + step * levels))
        spread, middle = min(1.5, width / zoom / shape.width), sum(shape.ends) / 2
        self._onto = QTransform(zoom, 0, 0, zoom, self.width() / 2, margin)
        self._frames = {
            node: around(
                spread * (x - middle),
                box_height / 2 + step * level,
                layout.width_of(layout.box(node, self._unfolded)),
                box_height,
            )
            for node, (x, level) in shape.places.items()
        }
        self.boxes = {node: self._onto.mapRect(frame) for node, frame in self._frames.items()}

    def _paint_edges(self, painter: QPainter) -> None:
        box, frames = self._layout.diagram.box, self._frames
        for node in self._unfolded:
            for child in box(node).children:
                painter.setPen(
                    self.theme.pen("faint", 1.2, _PRUNED_DASHES * (box(child).pruned_at is not None))
                )
                start, end = frames[node], frames[child]
                painter.drawLine(
                    QPointF(start.center().x(), start.bottom()), QPointF(end.center().x(), end.top())
                )
        top = frames[self._top]
        for word, side in (("no", -1), ("yes", 1)) if len(box(self._top).children) == 2 else ():
            width, line = self.width_of(word), self.line_height
            x = top.center().x() + side * (top.width() / 2 + width / 2 + 4)
            self.write(painter, around(x, top.bottom() - 0.45 * line, width, line), word, "faint")

    def _paint_box(self, painter: QPainter, node: int, frame: QRectF) -> None:
        box = self._layout.box(node, self._unfolded)
        pruned, folded = box.pruned_at is not None, box.children and node not in self._unfolded
        if folded:
            self.pill(painter, frame.translated(3, 3), "", "rule", 0)
        if node == self._marked:
            self.pill(painter, frame.adjusted(-2, -2, 2, 2), "", "accent", 0.3, 3)
        if box.colour:
            self.pill(painter, frame, "", box.colour, box.strength)
        elif pruned or folded:
            self.pill(painter, frame, "", "faint" if pruned else "rule", 0, dashes=_PRUNED_DASHES * pruned)
        else:
            self.pill(painter, frame, "", "faint", 0.08)
        for index, text in enumerate(box.lines):
            y = frame.center().y() + 0.95 * self.line_height * (index - (len(box.lines) - 1) / 2)
            colour = "faint" if pruned or (index and not box.colour) else "ink"
            self.write(painter, around(frame.center().x(), y, frame.width(), self.line_height), text, colour)
