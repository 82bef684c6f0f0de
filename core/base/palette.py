"""One colour language for the window and for paper, safe for colour-blind viewers (Okabe and Ito)."""

from dataclasses import dataclass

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


def class_colour(index: int) -> str:
    return _MANY[index % len(_MANY)]


def class_marker(index: int) -> str:
    return _MARKERS[index % len(_MARKERS)]


@dataclass(frozen=True)
class CurveStyle:
    title: str
    colour: str
    dashes: tuple[float, ...] = ()  # on and off, in line widths


_TEST = "#d6336c"

CURVES = {
    "train": CurveStyle("training error", "#00936b"),
    "test": CurveStyle("test error", _TEST, (4, 1.5)),
    "all_rows": CurveStyle("error on all rows", _TEST, (4, 1.5)),
    "e632": CurveStyle(".632 error", _TEST, (4, 1.5)),
    "bound": CurveStyle("∏Z", "#8464d8", (1, 1.5)),
    "edge_bound": CurveStyle("exp(−2Σγ²)", "#868e96", (5, 1.5, 1, 1.5)),
    "log_loss": CurveStyle("log loss", "#8464d8", (1, 1.5)),
    "hamming": CurveStyle("Hamming loss", "#b08a00", (2, 2)),
}


def curve_title(curve: str, protocol: str) -> str:
    return "out-of-bag error" if (curve, protocol) == ("test", "bootstrap") else CURVES[curve].title


SPREADS = {"sd": "±1 SD", "se": "±1 standard error"}
