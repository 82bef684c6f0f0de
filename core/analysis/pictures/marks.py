"""What a picture is made of.

A colour is a role, such as "ink", "faint" or "accent", or "#rrggbb". Widths and sizes are in pixels of a
desk's screen, which each painter scales. Dashes are lengths on and off, in line widths.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.analysis.geometry.vote_map import VoteMap
from core.analysis.words import phrases
from core.base.numeric import Floats, Ints
from core.base.palette import class_colour, class_marker
from core.data.task import Task

Dashes = tuple[float, ...]
Looks = Sequence[tuple[str, str]]  # a colour and a marker for each kind of point
_MOST_CLASSES = 12


@dataclass(frozen=True, eq=False)
class Line:
    """Through its points, with a gap at each NaN."""

    x: Floats
    y: Floats
    colour: str
    width: float = 2.2  # 0: as thin as can be drawn
    dashes: Dashes = ()
    opacity: float = 1
    smooth: bool = True  # what is level or upright throughout can be spared the cost


@dataclass(frozen=True, eq=False)
class Segments(Line):
    """Each two points are a stroke of their own."""

    smooth: bool = False


@dataclass(frozen=True)
class Guide:
    """A line across the whole panel."""

    at: float
    colour: str
    width: float = 1.5
    dashes: Dashes = ()
    upright: bool = True


@dataclass(frozen=True, eq=False)
class Dots:
    x: Floats
    y: Floats
    colour: str
    size: Floats | float = 9
    marker: str = "o"  # as matplotlib names it
    ring: float = 0  # the width of a hollow dot's outline
    opacity: float = 1
    points: Ints | None = None  # the model's points that they stand for, which a click selects


@dataclass(frozen=True, eq=False)
class Band:
    """It may reach to ±∞."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str
    opacity: float = 0.18


@dataclass(frozen=True)
class Ramp:
    """Colours for numbers."""

    stops: tuple[tuple[str, float], ...]  # each with its opacity, evenly spaced over the span
    span: tuple[float, float]

    def colours(self, rgb: Callable[[str], tuple[float, float, float]]) -> Floats:
        """256 of them, laid on the paper."""
        paper, shares = np.array(rgb("paper")), np.linspace(0, len(self.stops) - 1, 256)
        stops = np.array([paper + opacity * (rgb(colour) - paper) for colour, opacity in self.stops])
        return np.column_stack([np.interp(shares, range(len(stops)), each) for each in stops.T])


@dataclass(frozen=True)
class Shading:
    """Each class's region in its colour; or, with a ramp, the scores themselves."""

    vote: VoteMap
    smooth: bool = False
    ramp: Ramp | None = None


@dataclass(frozen=True, eq=False)
class Notes:
    """Each centred on its place, or as near as it covers no dot and no earlier note; else it is left out."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    plain: bool = False  # else on a patch of paper
    reach: Floats | None = None  # (notes, axes): how far each one's own region goes from its place


@dataclass(frozen=True, eq=False)
class Labels:
    """Each on the freest side of a dot of this size."""

    x: Floats
    y: Floats
    size: Floats
    texts: Sequence[str]


@dataclass(frozen=True, eq=False)
class Sides:
    """A word on either side of a level or upright stroke with these ends, the lower side's first."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    colours: Sequence[str]


Words = Notes | Labels | Sides
Mark = Line | Guide | Dots | Band | Shading | Words
Marks = dict[str, Mark]


@dataclass(frozen=True)
class Scale:
    title: str
    span: tuple[float, float]
    log: bool = False  # the span and the marks then hold log₁₀, which reaches below the least float
    whole: bool = False  # it counts
    names: tuple[tuple[float, str], ...] | None = None  # ticks with words in place of numbers


@dataclass(frozen=True, eq=False)
class Panel:
    """Later marks lie on top. A mark keeps its name from frame to frame, and costs nothing while it stays."""

    x: Scale
    y: Scale
    marks: Mapping[str, Mark]
    grid: bool = True
    equal: bool = False  # a unit is as long on both axes


@dataclass(frozen=True)
class Key:
    """A sample of a line, or of a marker if one is named; with no colour, the text alone.

    Room is kept for `longest`, its text in other rounds, so that the plot beneath does not jump. With no
    text of its own, the key is only that room.
    """

    text: str
    colour: str = ""
    dashes: Dashes = ()
    marker: str = ""
    hollow: bool = False
    width: float = 2.2
    longest: str = ""
    joined: bool = False  # the marker stands on a line
    ramp: Ramp | None = None  # its colours are the sample


@dataclass(frozen=True, eq=False)
class Picture:
    """Its panels are stacked, and share the x axis."""

    subject: str  # whose numbers it shows
    panels: Sequence[Panel]
    keys: Sequence[Key] = ()

    def adding(self, marks: Mapping[str, Mark]) -> "Picture":
        """With these on top of every panel."""
        return replace(self, panels=[replace(each, marks={**each.marks, **marks}) for each in self.panels])


def list_scale(names: Sequence[str], room: int | None = None) -> Scale:
    """Lines from the top down, at 0, −1 and so on. Past the `room` for names, only some are named."""
    step = -(-len(names) // (room or len(names)))
    return Scale(
        "", (0.5 - len(names), 0.5), names=tuple((-at, name) for at, name in enumerate(names))[::step]
    )


def error_bars(x: Floats, low: Floats, high: Floats, cap: float, colour: str) -> Segments:
    across = np.column_stack([x, x, x - cap, x + cap, x - cap, x + cap]).ravel()
    return Segments(across, np.column_stack([low, high, low, low, high, high]).ravel(), colour, 1.3)


def class_dots(
    x: Floats, y: Floats, classes: Ints, count: int, points: Ints, size: Floats | float = 9, looks: Looks = ()
) -> dict[str, Dots]:
    """Each array has an entry per dot."""
    sizes, marks = np.broadcast_to(size, len(x)), {}
    for k, (colour, marker) in enumerate(looks or [(class_colour(k), class_marker(k)) for k in range(count)]):
        own = np.flatnonzero(classes == k)
        marks[f"class {k}"] = Dots(x[own], y[own], colour, sizes[own], marker, points=points[own])
    return marks


def class_keys(task: Task) -> list[Key]:
    classes = len(task.groups)
    shown = range(classes if classes <= _MOST_CLASSES else _MOST_CLASSES - 1)
    keys = [Key(phrases.class_label(task, k), class_colour(k), marker=class_marker(k)) for k in shown]
    return keys + [Key(f"and {classes - len(keys)} more")] * (len(keys) < classes)
