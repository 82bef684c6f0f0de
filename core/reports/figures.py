"""Figures for paper, through matplotlib's object API. matplotlib is imported once one is drawn."""

import io
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from core.base import wording
from core.base.numeric import Floats, Ints
from core.base.palette import CurveStyle
from core.evaluation.history import Summary
from core.reports.exhibit import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FULL_WIDTH = 6.3  # inches: the width of a report's text
SUFFIXES = ("pdf", "svg", "png")
INK, FAINT = "#1d2129", "#656d78"

_FEW_ROUNDS = 12
_MOST_BAND_POINTS = 2000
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
class Series:
    """Dashes and markers repeat the colour, for greyscale."""

    label: str
    mean: Floats
    spread: Floats | None
    colour: str
    dashes: tuple[float, ...]
    marker: str
    foreign: bool = False  # from a student's code: thin, with open markers


@dataclass(frozen=True, eq=False)
class CurvePlot:
    title: str
    lines: Sequence[Series]
    spread_name: str
    levels: Sequence[tuple[str, float, str]] = ()  # a rival's title, error and colour
    error_bars: bool = True
    log_errors: bool = False
    log_rounds: bool = False
    top: float = 0.0  # the least height of the error axis
    corner: str = ""
    size: tuple[float, float] = (FULL_WIDTH, 3.4)

    def __call__(self) -> "Figure":
        figure = new_figure(*self.size)
        axes = figure.add_subplot()
        handles = [self._draw(axes, line, place) for place, line in enumerate(self.lines)]
        for (title, level, colour), marker in zip(self.levels, cycle("xP*v<>")):
            style: dict[str, Any] = {
                "color": colour,
                "lw": 0.8,
                "marker": marker,
                "ms": 4.5,
                "clip_on": False,
            }
            across = axes.get_yaxis_transform()
            handles += axes.plot(
                np.linspace(0.02, 0.98, 7), [level] * 7, transform=across, label=title, **style
            )
        self._furnish(axes)
        spread = any(line.spread is not None for line in self.lines)
        note = f"{'error bars' if self.error_bars else 'bands'}: {self.spread_name}" if spread else None
        crowded = len(handles) > 3
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)} if crowded else {}
        if not crowded and max((len(line.mean) for line in self.lines), default=0) > _MOST_BAND_POINTS:
            place = {"loc": "upper right"}  # the search for the best place is slow
        axes.legend(handles=handles, title=note, handlelength=3, alignment="left", **place)
        return figure

    def _draw(self, axes: "Axes", line: Series, place: int) -> Any:
        rounds, marked = np.arange(1, len(line.mean) + 1), self._marked(len(line.mean), place)
        if line.spread is not None and self.error_bars:
            bars = line.spread[marked]
            axes.errorbar(
                rounds[marked], line.mean[marked], bars, fmt="none", color=line.colour, lw=0.7, capsize=2
            )
        elif line.spread is not None:
            some = slice(None, None, len(rounds) // _MOST_BAND_POINTS + 1)
            low, high = (line.mean - line.spread)[some], (line.mean + line.spread)[some]
            axes.fill_between(rounds[some], low, high, color=line.colour, alpha=0.16, lw=0)
        (drawn,) = axes.plot(
            rounds,
            line.mean,
            label=printable(line.label),
            color=INK if line.foreign else line.colour,
            lw=0.6 if line.foreign else 1.4,
            linestyle=(0, line.dashes) if line.dashes else "solid",
            marker=line.marker,
            markersize=6 if line.foreign else 3.6,
            markerfacecolor="none" if line.foreign else line.colour,
            markeredgewidth=0.7,
            markevery=marked.tolist(),
            clip_on=self.log_errors or line.mean.max() > self._ceiling,
            zorder=3,
        )
        return drawn

    @property
    def _ceiling(self) -> float:
        """Wrong code's loss can grow without bound, and would flatten every other curve."""
        if not any(line.foreign for line in self.lines):
            return math.inf
        return 1.05 * max(1, *(line.mean.max() for line in self.lines if not line.foreign))

    def _marked(self, rounds: int, place: int) -> Ints:
        """Where a line has its markers and bars, each line a little apart so that none hides another."""
        if rounds <= _FEW_ROUNDS:
            return np.arange(rounds)
        shares = np.clip((np.arange(11) - 0.16 * (place % 6)) / 10, 0, 1)
        marks = rounds**shares if self.log_rounds else np.maximum(1, rounds * shares)
        marked: Ints = np.unique(np.rint(marks).astype(np.int64)) - 1
        return marked

    def _furnish(self, axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator, NullFormatter

        axes.set_title(printable(self.title), loc="left")
        if self.corner:
            axes.annotate(
                self.corner,
                (1, 0),
                (0, -24 if self.size[0] >= FULL_WIDTH else -35),
                "axes fraction",
                "offset points",
                ha="right",
                va="center",
            ).set(color=FAINT, fontsize=7)
        axes.set(xlabel="round", ylabel="error")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e3e5e9", lw=0.5)
        axes.set_axisbelow(True)
        if self.log_rounds:
            axes.set_xscale("log")
            axes.xaxis.set(major_formatter=_power_of_ten, minor_formatter=NullFormatter())
        else:
            axes.xaxis.set_major_locator(
                MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
            )
            axes.margins(x=0.02)
        if self.log_errors and any((line.mean > 0).any() for line in self.lines):
            axes.set_yscale("log", nonpositive="mask")
            low, high = axes.get_ylim()
            axes.set_ylim(10 ** math.floor(math.log10(max(low, 1e-100))), min(max(high, 1), self._ceiling))
            axes.yaxis.set(major_formatter=_power_of_ten, minor_formatter=NullFormatter())
        else:
            levels = [1.05 * level for _, level, _ in self.levels]
            axes.set_ylim(0, max(min(axes.get_ylim()[1], self._ceiling), self.top, *levels))


def _power_of_ten(value: float, _: int) -> str:
    power = round(math.log10(value))
    return f"{value:g}" if abs(power) <= 3 else wording.ten_to_the(power)


def new_figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def line_of(style: CurveStyle, summary: Summary, spread: str) -> Series:
    return Series(style.title, summary.mean, summary.spread(spread), style.colour, style.dashes, style.marker)


def images_of(drawing: Callable[[], "Figure"], suffixes: Sequence[str] = SUFFIXES) -> dict[str, bytes]:
    """In the report's style, whatever the user's matplotlibrc says. That is global: use one thread."""
    from matplotlib import font_manager, style

    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    with style.context({**_STYLE, "font.family": fonts}, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = drawing()
        settle(figure)
        return {suffix: _image(figure, suffix) for suffix in suffixes}


def settle(figure: "Figure") -> None:
    """Lay it out once and for all: every format then looks the same, and is drawn once."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)


def _image(figure: "Figure", suffix: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=suffix, dpi=250, metadata=_UNDATED.get(suffix))
    return image.getvalue()
