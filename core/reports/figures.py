"""Figures for paper, as files. matplotlib is imported once one is drawn."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.analysis.pictures.marks import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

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

    def __call__(self) -> "Figure":
        from core.reports.painter import paint

        return paint(self.pictures, self.size, self.corner)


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
