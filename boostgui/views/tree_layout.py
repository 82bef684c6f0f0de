"""Where a tree's boxes stand. The fullest unfold first, for as long as there is room."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass

from core.analysis.diagrams import Box, Diagram

_MOST_TRIES = 80


@dataclass
class Shape:
    """A subtree with its root at 0."""

    places: dict[int, tuple[float, int]]  # by node: across, and its level
    levels: list[tuple[float, float]]  # the left and right end of each

    @property
    def ends(self) -> tuple[float, float]:
        return min(left for left, _ in self.levels), max(right for _, right in self.levels)

    @property
    def width(self) -> float:
        return self.ends[1] - self.ends[0]


@dataclass(frozen=True)
class TreeLayout:
    diagram: Diagram
    width_of: Callable[[Box], float]
    gap: float

    def box(self, node: int, unfolded: set[int]) -> Box:
        box = self.diagram.box(node)
        return box if node in unfolded else box.folded()

    def unfold(self, top: int, width: float, deepest: float) -> set[int]:
        unfolded: set[int] = set()
        waiting, tries = [(0.0, top, 0)], 0
        while waiting and tries < _MOST_TRIES:
            _, node, level = heapq.heappop(waiting)
            if (children := self.diagram.box(node).children) and level < deepest:
                tries += 1
                if not unfolded or width == float("inf") or self.shape(top, unfolded | {node}).width <= width:
                    unfolded.add(node)
                    for child in children:
                        heapq.heappush(waiting, (-self.diagram.box(child).rows, child, level + 1))
        return unfolded

    def shape(self, node: int, unfolded: set[int]) -> Shape:
        """Two subtrees move together until they nearly touch on some level."""
        half = self.width_of(self.box(node, unfolded)) / 2
        shape = Shape({node: (0, 0)}, [(-half, half)])
        if node not in unfolded:
            return shape
        parts = [self.shape(child, unfolded) for child in self.diagram.box(node).children]
        apart = self.gap + max(a[1] - b[0] for a, b in zip(parts[0].levels, parts[-1].levels, strict=False))
        moved = list(zip(parts, (-apart / 2, apart / 2) if parts[1:] else (0.0,), strict=True))
        for part, shift in moved:
            shape.places |= {each: (x + shift, level + 1) for each, (x, level) in part.places.items()}
        for level in range(max(len(part.levels) for part in parts)):
            ends = [
                end + shift for part, shift in moved if level < len(part.levels) for end in part.levels[level]
            ]
            shape.levels.append((min(ends), max(ends)))
        return shape
