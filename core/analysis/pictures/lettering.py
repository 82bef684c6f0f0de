"""Where a panel's words go, once a painter knows how large things are. Lengths are the painter's own."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from core.analysis.geometry.label_places import NO_BOXES, badge_boxes, boxes_around, label_boxes, overlaps
from core.analysis.pictures.marks import Dots, Labels, Line, Mark, Notes, Segments, Sides
from core.base.numeric import Floats

_MOST_AVOIDED = 1_000  # among more dots, no place is free
_PIECES = 32


class Word(NamedTuple):
    text: str
    colour: str
    bold: bool
    box: Floats
    backed: bool  # by a patch of paper, since something lies beneath


class Surface(NamedTuple):
    place: Callable[[Floats, Floats], Floats]  # a row per point, from the top left corner
    measure: Callable[[str, bool], tuple[float, float]]  # a text, bold or not
    size: Floats
    zoom: float  # of the marks' pixels


def lettering(marks: Iterable[Mark], surface: Surface) -> Iterator[Word]:
    marks = list(marks)
    badges = NO_BOXES
    for mark in marks:
        if isinstance(mark, Notes):
            badge = not mark.plain
            sizes = np.reshape([surface.measure(text, False) for text in mark.texts], (-1, 2))
            halves = sizes / 2 + (2 * badge, 0)
            centres = np.clip(surface.place(mark.x, mark.y), halves, surface.size - halves)
            for text, box in zip(mark.texts, boxes_around(centres, halves), strict=True):
                if not overlaps(box, badges).any():
                    badges = np.concatenate([badges, [box]])
                    yield Word(text, "accent" if badge else "ink", False, box, badge)
        elif isinstance(mark, Sides):
            sizes = np.array([surface.measure(text, True) for text in mark.texts])
            taken = np.concatenate([_around_dots(marks, surface), badges])
            boxes = badge_boxes(surface.place(mark.x, mark.y), sizes, 3 * surface.zoom, taken, surface.size)
            badges = np.concatenate([badges, boxes])
            for text, colour, box in zip(mark.texts, mark.colours, boxes, strict=True):
                yield Word(text, colour, True, box, True)
    for mark in marks:
        if isinstance(mark, Labels) and mark.texts:
            strokes = (each for each in marks if isinstance(each, Line) and each.opacity == 1)
            taken = np.concatenate([badges, *(_around_strokes(each, surface) for each in strokes)])
            sizes = np.array([surface.measure(text, False) for text in mark.texts])
            boxes = label_boxes(_around(mark, surface), sizes, taken, surface.size)
            for text, box, covered in zip(mark.texts, boxes, overlaps(boxes, taken), strict=True):
                yield Word(text, "ink", False, box, bool(covered.any()))


def _around(mark: Dots | Labels, surface: Surface) -> Floats:
    return boxes_around(surface.place(mark.x, mark.y), np.reshape(mark.size, (-1, 1)) * surface.zoom / 2)


def _around_dots(marks: list[Mark], surface: Surface) -> Floats:
    """Faint ones may be covered."""
    dots = [each for each in marks if isinstance(each, Dots) and each.opacity == 1]
    few = sum(len(each.x) for each in dots) <= _MOST_AVOIDED
    return np.concatenate([NO_BOXES, *(_around(each, surface) for each in dots if few)])


def _around_strokes(mark: Line, surface: Surface) -> Floats:
    places = surface.place(mark.x, mark.y)
    ends = (places if isinstance(mark, Segments) else places.repeat(2, axis=0)[1:-1]).reshape(-1, 2, 2)
    if np.ptp(ends, axis=1).all(axis=1).any():
        # The box around a long slanted stroke would cover the panel.
        cuts = np.linspace(ends[:, 0], ends[:, 1], _PIECES + 1)
        ends = np.stack([cuts[:-1], cuts[1:]], axis=-2).reshape(-1, 2, 2)
    return boxes_around(ends.mean(axis=1), np.ptp(ends, axis=1) / 2 + 2 * surface.zoom)
