"""One colour language for the window and for paper, safe for colour-blind viewers (Okabe and Ito)."""

from dataclasses import dataclass

INKS = {"paper": "#ffffff", "faint": "#656d78", "ink": "#1d2129", "accent": "#5b47c4"}
NEGATIVE, POSITIVE = "#2b83c6", "#e8861a"
_MANY = (
    NEGATIVE,
    POSITIVE,
    "#009e73",
    "#cc79a7",
    "#d8c51d",
    "#8c564b",
    "#56c8e9",
    "#7f5fd0",
    "#d1342f",
    "#8a8f98",
)
# Shape repeats colour. The names are matplotlib's; the window has a table from these to its own.
_MARKERS = ("s", "o", "^", "D", "v", "p", "h")

FALL, RISE = "faint", "#d6336c"  # the sign of a step, where that is no class
# For a number: a point that lies below the model, or above it.
SIGNS = (("ink", "v"), (RISE, "^"))
# Colours with their opacities, from low to high: a number, and a change to it.
HEIGHTS = (("#f5e663", 0.15), ("#7cc96f", 0.45), ("#0c9a94", 0.85))
CHANGES = ((FALL, 0.85), ("paper", 1.0), (RISE, 0.75))


def class_colour(index: int) -> str:
    return _MANY[index % len(_MANY)]


def class_marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


@dataclass(frozen=True)
class CurveStyle:
    title: str
    colour: str
    dashes: tuple[float, ...] = ()  # on and off, in line widths
    marker: str = "s"  # on paper


_TEST, LOSS_COLOUR = "#d6336c", "#8464d8"
# Those that every rule has. `Result.style` also knows a rule's own, and the right titles.
CURVES = {
    "train": CurveStyle("training error", "#00936b", marker="o"),
    "test": CurveStyle("test error", _TEST, (4, 1.5)),
    "all_rows": CurveStyle("error on all rows", _TEST, (4, 1.5)),
    "e632": CurveStyle(".632 error", _TEST, (4, 1.5)),
}
SPREADS = {"sd": "±1 SD", "se": "±1 standard error"}
