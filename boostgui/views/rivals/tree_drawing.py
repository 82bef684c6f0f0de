"""A tree, drawn as a tree. The fullest nodes unfold first, for as long as there is room."""

import heapq
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from boostgui.theme import Theme
from boostgui.views.rivals.drawing import LEFT, RIGHT, Drawing, around
from core import wording
from core.baselines.tree_wording import question
from core.baselines.trees import SplitTree
from core.data.task import Task
from core.palette import class_colour

_MOST_TRIES = 80
_MOST_ZOOM = 1.7


@dataclass
class _Shape:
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
            self.setAccessibleName(f"{title}: {tree}")
            self.update()

    def paint(self, painter: QPainter) -> None:
        if self.tree is None:
            return
        line = self.line_height
        heading = QRectF(0, 2, self.width(), line)
        self.write(painter, heading, f"{self._title}: {self.tree}", bold=True)
        room = QRectF(6, line + 8, self.width() - 12, self.height() - line - 12)
        box_height, least_step = 1.35 * line, 2.1 * line
        unfolded = self._unfold(room.width(), int((room.height() - box_height) / least_step))
        shape = self._shape(0, unfolded)
        (left, right), steps = shape.ends, len(shape.levels) - 1
        zoom = min(
            _MOST_ZOOM,
            room.width() / (right - left),
            room.height() / (box_height + 1.25 * steps * least_step),
        )
        zoom = max(zoom, min(1, room.width() / (right - left)))
        step = min(4 * line, (room.height() / zoom - box_height) / max(steps, 1))
        spread = min(1.5, room.width() / zoom / (right - left))
        painter.translate(room.center())
        painter.scale(zoom, zoom)
        at = {
            node: QPointF(spread * (x - (left + right) / 2), step * (self._nodes[node].depth - steps / 2))
            for node, x in shape.places.items()
        }
        self._paint_edges(painter, at, unfolded)
        for node, centre in at.items():
            text, width = self._label(node, node in unfolded)
            box = around(centre.x(), centre.y(), width, box_height)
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
        for child, word, side in zip(
            self._nodes[0].children if unfolded else (), ("no", "yes"), (-1, 1), strict=False
        ):
            middle, width = at[0] * 0.3 + at[child] * 0.7, self.width_of(word)
            beside = max(abs(at[child].x() - at[0].x()), self._label(0, True)[1] / 2 + width / 2 + 4)
            box = around(
                at[0].x() + side * beside, middle.y() - 0.9 * self.line_height, width, self.line_height
            )
            self.write(painter, box, word, "faint", RIGHT if side < 0 else LEFT)

    def _label(self, place: int, unfolded: bool) -> tuple[str, float]:
        if (place, unfolded) not in self._labels:
            node = self._nodes[place]
            rows, right = int(node.counts.sum()), int(node.counts.max())
            if node.split is None:
                many = len(node.counts) > 2
                name = wording.class_label(self._task, node.majority) if many else ("−1", "+1")[node.majority]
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

    def _shape(self, node: int, unfolded: set[int]) -> _Shape:
        """The two subtrees move together until they nearly touch on some level."""
        half = self._label(node, node in unfolded)[1] / 2
        shape = _Shape({node: 0}, [(-half, half)])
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
