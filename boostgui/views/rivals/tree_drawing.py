"""A tree, drawn as a tree. The fullest nodes unfold first, for as long as there is room."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from boostgui.theme import Theme
from boostgui.widgets.drawing import Drawing, around
from core.analysis.words import phrases
from core.analysis.words.splits import question
from core.base.palette import class_colour
from core.data.task import Task
from core.rivals.trees import SplitTree

_MOST_TRIES = 80
_LEAST_ZOOM, _MOST_ZOOM = 0.85, 1.5


@dataclass
class _TreeShape:
    """A subtree with its root at 0."""

    places: dict[int, float]  # by node
    levels: list[tuple[float, float]]  # the left and right end of each

    @property
    def ends(self) -> tuple[float, float]:
        return min(left for left, _ in self.levels), max(right for _, right in self.levels)


class TreeDrawing(Drawing):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.tree: SplitTree | None = None
        self._labels: dict[tuple[int, bool], tuple[str, float]] = {}

    def show_tree(self, task: Task, title: str, tree: SplitTree) -> None:
        if tree is not self.tree:
            self._task, self._title, self.tree, self._nodes = task, title, tree, tree.nodes
            self._labels.clear()
            splits = {place for place, node in enumerate(tree.nodes) if node.children}
            left, right = self._shape(0, splits).ends if len(splits) <= _MOST_TRIES else (0.0, math.inf)
            self.whole_size = right - left, tree.depth
            self.setAccessibleName(f"{title}: {tree}")

    def match(self, drawings: Sequence["TreeDrawing"]) -> None:
        """Take the same type size and levels as these, so that depths compare."""
        self._widest = max(each.whole_size[0] for each in drawings)
        self._deepest = max(each.whole_size[1] for each in drawings)
        self.update()

    def paint(self, painter: QPainter) -> None:
        if self.tree is None:
            return
        line = self.line_height
        self.write(painter, QRectF(0, 2, self.width(), line), f"{self._title}: {self.tree}", bold=True)
        box_height, least_step = 1.35 * line, 2.1 * line
        width, height = self.width() - 12, self.height() - line - 14
        roomy = min(width / (self._widest + 1), height / (box_height + 1.3 * least_step * self._deepest))
        zoom = max(_LEAST_ZOOM, min(_MOST_ZOOM, roomy))
        levels = max(1, min(self._deepest, int((height / zoom - box_height) / least_step)))
        step = min(4.5 * line, (height / zoom - box_height) / levels)
        unfolded = self._unfold(width / zoom, levels)
        shape = self._shape(0, unfolded)
        left, right = shape.ends
        zoom = min(zoom, width / (right - left))
        spread = min(1.5, width / zoom / (right - left))
        painter.translate(self.width() / 2, line + 8)
        painter.scale(zoom, zoom)
        at = {
            node: QPointF(spread * (x - (left + right) / 2), box_height / 2 + step * self._nodes[node].depth)
            for node, x in shape.places.items()
        }
        self._paint_edges(painter, at, unfolded)
        for node, centre in at.items():
            text, length = self._label(node, node in unfolded)
            box = around(centre.x(), centre.y(), length, box_height)
            if self._nodes[node].split is None:
                self.pill(painter, box, text, class_colour(self._nodes[node].majority), 0.35)
            elif node in unfolded:
                self.pill(painter, box, text, "faint", 0.08)
            else:
                self.pill(painter, box.translated(3, 3), "", "rule", 0)
                self.pill(painter, box, text, "rule", 0)

    def _paint_edges(self, painter: QPainter, at: dict[int, QPointF], unfolded: set[int]) -> None:
        edge = QPointF(0, 0.675 * self.line_height)
        painter.setPen(self.theme.pen("faint", 1.2))
        for node in unfolded:
            for child in self._nodes[node].children:
                painter.drawLine(at[node] + edge, at[child] - edge)
        for word, side in (("no", -1), ("yes", 1)) if unfolded else ():
            width = self.width_of(word)
            beside = self._label(0, True)[1] / 2 + width / 2 + 4
            box = around(
                at[0].x() + side * beside, at[0].y() + 0.3 * self.line_height, width, self.line_height
            )
            self.write(painter, box, word, "faint")

    def _label(self, place: int, unfolded: bool) -> tuple[str, float]:
        if (place, unfolded) not in self._labels:
            node = self._nodes[place]
            rows, right = int(node.counts.sum()), int(node.counts.max())
            if node.split is None:
                many = len(node.counts) > 2
                name = phrases.class_label(self._task, node.majority) if many else ("−1", "+1")[node.majority]
                text = f"{name} ({right:,})" if right == rows else f"{name} ({right:,} of {rows:,})"
            else:
                text = question(self._task, node.split) if unfolded else f"… ({rows:,})"
            self._labels[place, unfolded] = text, self.width_of(text) + self.theme.px(8)
        return self._labels[place, unfolded]

    def _unfold(self, width: float, deepest: int) -> set[int]:
        unfolded: set[int] = set()
        waiting = [(0, 0)]
        for _ in range(_MOST_TRIES):
            while waiting and not (
                self._nodes[waiting[0][1]].children and self._nodes[waiting[0][1]].depth < deepest
            ):
                heapq.heappop(waiting)
            if not waiting:
                break
            node = heapq.heappop(waiting)[1]
            left, right = self._shape(0, unfolded | {node}).ends
            if right - left <= width or not unfolded:
                unfolded.add(node)
                for child in self._nodes[node].children:
                    heapq.heappush(waiting, (-int(self._nodes[child].counts.sum()), child))
        return unfolded

    def _shape(self, node: int, unfolded: set[int]) -> _TreeShape:
        """The two subtrees move together until they nearly touch on some level."""
        half = self._label(node, node in unfolded)[1] / 2
        shape = _TreeShape({node: 0}, [(-half, half)])
        if node in unfolded:
            first, second = (self._shape(child, unfolded) for child in self._nodes[node].children)
            overlap = max(a[1] - b[0] for a, b in zip(first.levels, second.levels, strict=False))
            apart = overlap + self.theme.px(8)
            moved = ((first, -apart / 2), (second, apart / 2))
            for part, shift in moved:
                shape.places |= {each: x + shift for each, x in part.places.items()}
            for level in range(max(len(first.levels), len(second.levels))):
                ends = [
                    end + shift
                    for part, shift in moved
                    if level < len(part.levels)
                    for end in part.levels[level]
                ]
                shape.levels.append((min(ends), max(ends)))
        return shape
