"""Figures for paper, as files. matplotlib is imported once one is drawn."""

import io
import warnings
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from core.analysis.pictures.marks import Band, Dots, Guide, Line, Panel, Picture
from core.base.numeric import Floats

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Span = tuple[float, float]

FULL_WIDTH = 6.3  # inches: the width of a report's text
SUFFIXES = ("pdf", "svg", "png")

# For names in scripts that DejaVu lacks: Windows's, macOS's and Linux's.
_FALLBACK_FONTS = (
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
)
_STYLE = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "legend.fontsize": 8,
    "legend.title_fontsize": 8,
    "legend.edgecolor": "none",
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "boostgui",  # the same figure gives the same bytes
}
_UNDATED: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


@dataclass(frozen=True, eq=False)
class Plate:
    """Pictures that make one figure."""

    pictures: Sequence[Picture]
    size: tuple[float, float]  # in inches
    corner: str = ""  # a note in small type
    family: Hashable = None  # a report gives the plots of one family the same y scales
    spans: tuple[Span, ...] = ()  # those shared scales, for each panel

    def __call__(self) -> "Figure":
        from core.reports.painter import paint

        return paint([self._rescaled(each) for each in self.pictures], self.size, self.corner)

    def _rescaled(self, picture: Picture) -> Picture:
        panels = list(map(_with_span, picture.panels, self.spans))
        return replace(picture, panels=panels) if panels else picture


def sharing_scales(plates: Sequence[Plate]) -> list[Plate]:
    """Each axis spans all those of its family that show the same thing."""
    spans: dict[Hashable, list[float]] = {}

    def ends(plate: Plate, panel: Panel) -> list[float]:
        return spans.setdefault((plate.family, panel.y.title, panel.y.log), [])

    for plate in plates:
        for panel in plate.pictures[0].panels:
            ends(plate, panel).extend(panel.y.span)
    every = [[ends(plate, panel) for panel in plate.pictures[0].panels] for plate in plates]
    return [
        replace(plate, spans=tuple((min(each), max(each)) for each in own))
        for plate, own in zip(plates, every, strict=True)
    ]


def _with_span(panel: Panel, span: Span) -> Panel:
    """On a log axis, 0 stays on the lower edge."""

    def lowered(y: ArrayLike) -> Floats:
        return np.where(np.asarray(y) <= panel.y.span[0], span[0], y)

    marks = dict(panel.marks)
    for name, mark in panel.marks.items() if panel.y.log else ():
        if isinstance(mark, Line | Dots):
            marks[name] = replace(mark, y=lowered(mark.y))
        elif isinstance(mark, Band):
            marks[name] = replace(mark, low=lowered(mark.low), high=lowered(mark.high))
        elif isinstance(mark, Guide) and not mark.upright:
            marks[name] = replace(mark, at=float(lowered(mark.at)))
    return replace(panel, y=replace(panel.y, span=span), marks=marks)


def images_of(drawing: Callable[[], "Figure"], suffixes: Sequence[str] = SUFFIXES) -> dict[str, bytes]:
    """In the report's style, whatever the user's matplotlibrc says. That is global: use one thread."""
    from matplotlib import font_manager, style

    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    with style.context({**_STYLE, "font.family": fonts}, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = drawing()
        return {suffix: _image(figure, suffix) for suffix in suffixes}


def _image(figure: "Figure", suffix: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=suffix, dpi=250, metadata=_UNDATED.get(suffix))
    return image.getvalue()
