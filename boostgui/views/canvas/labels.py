"""Where the names of a few points go, so that they hide neither each other nor a point."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF

# In order of preference; y runs down.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_PASSES = 3


def label_boxes(
    points: list[QRectF], sizes: list[QSizeF], taken: list[QRectF], frame: QRectF
) -> list[QRectF]:
    """Each label takes the freest side of its point, given the others. All in pixels."""
    boxes = [QRectF() for _ in points]
    for _ in range(_PASSES):
        for index, (point, size) in enumerate(zip(points, sizes, strict=True)):
            # A label on another point seems to belong to it, so points count threefold.
            others = [
                *taken,
                *3 * (points[:index] + points[index + 1 :]),
                *boxes[:index],
                *boxes[index + 1 :],
            ]
            choices = [_beside(point, size, *side) for side in _SIDES]
            costs = [_hidden(box, others, frame) for box in choices]
            boxes[index] = choices[costs.index(min(costs))]
    return boxes


def _beside(point: QRectF, size: QSizeF, across: int, down: int) -> QRectF:
    radius = point.width() / 2 / math.hypot(across, down)
    box = QRectF(QPointF(), size)
    box.moveCenter(
        point.center() + QPointF(across * (radius + size.width() / 2), down * (radius + size.height() / 2))
    )
    return box


def _hidden(box: QRectF, others: list[QRectF], frame: QRectF) -> int:
    return round(sum(_area(box & other) for other in others) + 3 * (_area(box) - _area(box & frame)))


def _area(box: QRectF) -> float:
    return box.width() * box.height()
