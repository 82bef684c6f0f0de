"""Where a panel's words go, once a painter knows how large things are. Lengths are the painter's own."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from core.analysis.geometry.label_places import (
    NO_BOXES,
    TYPE_SIZES,
    badge_boxes,
    boxes_around,
    label_boxes,
    note_box,
    overlaps,
)
from core.analysis.pictures.marks import Dots, Labels, Line, Mark, Notes, Segments, Sides, Words
from core.base.numeric import Bools, Floats

_MOST_AVOIDED = 1_000  # among more dots, no place is free
_PIECES = 32


class Word(NamedTuple):
    text: str
    colour: str
    bold: bool
    box: Floats
    backed: bool  # by a patch of paper, since something lies beneath
    size: float = 1  # of its type


class Surface(NamedTuple):
    place: Callable[[Floats, Floats], Floats]  # a row per point, from the top left corner
    measure: Callable[[str, bool], tuple[float, float]]  # a text, bold or not
    size: Floats
    zoom: float  # of the marks' pixels
    spare: tuple[float, float] = (0, 0)  # the room for words above the panel, and to its right

    @property
    def frame(self) -> Floats:
        return np.array([(2, 2 - self.spare[0]), np.add(self.size, (self.spare[1] - 2, -2))])

    def shows(self, places: Floats) -> Bools:
        """A zoom leaves some out of sight."""
        return np.asarray(((places >= -1) & (places <= self.size + 1)).all(axis=-1))


def lettering(marks: Iterable[Mark], surface: Surface) -> list[Word]:
    """Labels come last, since each has many places to choose from."""
    marks, words = list(marks), list[Word]()
    wordy = [each for each in marks if isinstance(each, Words) and each.texts]
    dots = _around_dots(marks, surface) if wordy else NO_BOXES
    for mark in sorted(wordy, key=lambda each: isinstance(each, Labels)):
        written = np.reshape([each.box for each in words], (-1, 2, 2))
        if isinstance(mark, Labels):
            lines = (_around_strokes(each, surface) for each in marks if isinstance(each, Line))
            words += _labels(mark, surface, written, np.concatenate([NO_BOXES, *lines]))
        else:
            taken = np.concatenate([dots, written])
            words += _notes(mark, surface, taken) if isinstance(mark, Notes) else _sides(mark, surface, taken)
    return words


def _notes(mark: Notes, surface: Surface, taken: Floats) -> Iterator[Word]:
    badge, centres = not mark.plain, surface.place(mark.x, mark.y)
    corners = (
        centres if mark.reach is None else surface.place(mark.x + mark.reach[:, 0], mark.y + mark.reach[:, 1])
    )
    for text, centre, reach in zip(mark.texts, centres, np.abs(corners - centres), strict=True):
        whole = np.add(surface.measure(text, False), (4 * badge, 0))
        for size in TYPE_SIZES if badge else (1,):
            if (box := note_box(centre, size * whole, reach, taken, surface.frame)) is not None:
                taken = np.concatenate([taken, [box]])
                yield Word(text, "accent" if badge else "ink", False, box, badge, size)
                break


def _sides(mark: Sides, surface: Surface, taken: Floats) -> Iterator[Word]:
    ends, whole = (
        surface.place(mark.x, mark.y),
        np.array([surface.measure(text, True) for text in mark.texts]),
    )
    if not surface.shows(ends.mean(axis=0)):
        return
    for size in TYPE_SIZES:
        boxes = badge_boxes(ends, size * whole, 3 * surface.zoom, taken, surface.frame)
        if not overlaps(boxes, taken).any():
            break
    for text, colour, box in zip(mark.texts, mark.colours, boxes, strict=True):
        yield Word(text, colour, True, box, True, size)


def _labels(mark: Labels, surface: Surface, taken: Floats, strokes: Floats) -> Iterator[Word]:
    seen = surface.shows(surface.place(mark.x, mark.y))
    points, texts = _around(mark, surface)[seen], list(compress(mark.texts, seen))
    whole = np.reshape([surface.measure(text, False) for text in texts], (-1, 2))
    boxes = label_boxes(points, whole, taken, strokes, surface.frame)
    sizes = (np.ptp(boxes, axis=1) / whole)[:, 1].round(2).tolist()
    for text, box, crossed, size in zip(texts, boxes, overlaps(boxes, strokes), sizes, strict=True):
        yield Word(text, "ink", False, box, bool(crossed.any()), size)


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
    ends = ends[np.isfinite(ends).all(axis=(1, 2))]
    if len(ends) <= _PIECES and np.ptp(ends, axis=1).all(axis=1).any():
        # The box around a long slanted stroke would cover the panel.
        cuts = np.linspace(ends[:, 0], ends[:, 1], _PIECES + 1)
        ends = np.stack([cuts[:-1], cuts[1:]], axis=-2).reshape(-1, 2, 2)
    # By its thickness, a label rather lies on a faint line than on a bold one.
    thickness = mark.width * mark.opacity * surface.zoom
    return boxes_around(ends.mean(axis=1), np.ptp(ends, axis=1) / 2 + thickness * 0.7)
