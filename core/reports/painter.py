"""Pictures on paper, drawn with matplotlib. Lengths here are typographic points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from core.analysis.geometry.vote_map import VoteMap
from core.analysis.pictures.lettering import Surface, lettering
from core.analysis.pictures.marks import (
    Band,
    Dots,
    Guide,
    Key,
    Line,
    Mark,
    Panel,
    Picture,
    Ramp,
    Scale,
    Segments,
    Shading,
)
from core.base import wording
from core.base.palette import INKS, class_colour
from core.reports.exhibit import printable

# Of a pixel on screen. Figures are smaller than panes, and their dots more so than their lines.
_STROKE, _DOT = 0.6, 0.38
_MOST_VECTOR_DOTS = 1000
_TYPE = 7.5
_MARKERS = {"x": "X"}  # filled, as on screen


def paint(pictures: Sequence[Picture], size: tuple[float, float], corner: str) -> Figure:
    """Two to a row, under their subjects, with the first one's legend."""
    figure, first = Figure(figsize=size, layout="constrained"), pictures[0]
    columns, stacked = min(len(pictures), 2), len(first.panels)
    rows = -(-len(pictures) // columns)
    grid = figure.add_gridspec(rows * stacked, columns)
    drawn = []
    for place, picture in enumerate(pictures):
        for level, panel in enumerate(picture.panels):
            axes = figure.add_subplot(grid[place // columns * stacked + level, place % columns])
            _paint_panel(axes, panel, lowest=level == stacked - 1)
            axes.set_title("" if level else printable(picture.subject), loc="left")
            drawn.append((axes, panel))
    _legend(figure, pictures, beside=len(drawn) == 1 and first.panels[0].grid)
    if corner:
        below = (0, -24 if size[0] > 4 else -35)
        style: dict[str, Any] = {"ha": "right", "va": "center", "color": INKS["faint"], "fontsize": 7}
        figure.axes[-1].annotate(corner, (1, 0), below, "axes fraction", "offset points", **style)
    # Laid out once and for all: words can then be placed, and every format looks the same.
    figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
    figure.set_layout_engine(None)
    for axes, panel in drawn:
        axes.apply_aspect()
        _letter(axes, panel)
    return figure


def _paint_panel(axes: Axes, panel: Panel, *, lowest: bool) -> None:
    axes.set_autoscale_on(False)  # it overflows on values near the largest float
    for z, mark in enumerate(panel.marks.values()):
        _paint_mark(axes, mark, 1 + z / len(panel.marks))
    axes.set(xlim=panel.x.span, ylim=panel.y.span)
    axes.set(xlabel=printable(panel.x.title) * lowest, ylabel=printable(panel.y.title))
    axes.set_aspect("equal" if panel.equal else "auto")
    axes.tick_params(labelbottom=lowest)
    _ticks(axes.xaxis, panel.x)
    _ticks(axes.yaxis, panel.y)
    if panel.grid:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e3e5e9", lw=0.5)
        axes.set_axisbelow(True)


def _ticks(axis: Axis, scale: Scale) -> None:
    axis.set_major_locator(
        MaxNLocator("auto", steps=[1, 2, 5, 10], integer=scale.whole or scale.log, min_n_ticks=2)
    )
    if scale.names is not None:
        axis.set_ticks([at for at, _ in scale.names], [printable(name) for _, name in scale.names])
    elif scale.log:
        low, high = scale.span
        if high - low < 10:
            within = (np.arange(np.floor(low), high)[:, None] + np.log10(np.arange(1, 10))).ravel()
            axis.set_ticks(within[(low <= within) & (within <= high)], minor=True)
        axis.set_major_formatter(_power_of_ten)


def _power_of_ten(log: float, _: float) -> str:
    return f"{10**log:.4g}" if abs(log) <= 3 or log % 1 else wording.ten_to_the(round(log))


def _colour(name: str) -> str:
    return INKS.get(name, name)


def _stroke(mark: Line | Guide | Key) -> dict[str, Any]:
    dashes = (0, mark.dashes) if mark.dashes else "solid"
    return {"color": _colour(mark.colour), "lw": _STROKE * mark.width or 0.25, "ls": dashes}


def _paint_mark(axes: Axes, mark: Mark, z: float) -> None:
    match mark:
        case Line() if len(mark.x):
            gaps = np.arange(2, len(mark.x), 2) if isinstance(mark, Segments) else np.zeros(0, np.intp)
            x, y = (np.insert(each.astype(np.float64), gaps, np.nan) for each in (mark.x, mark.y))
            axes.plot(x, y, alpha=mark.opacity, zorder=z, **_stroke(mark))
        case Guide():
            (axes.axvline if mark.upright else axes.axhline)(mark.at, zorder=z, **_stroke(mark))
        case Dots() if len(mark.x):
            colour, size = _colour(mark.colour), _DOT * np.asarray(mark.size)
            axes.scatter(
                mark.x,
                mark.y,
                size**2,
                marker=_MARKERS.get(mark.marker, mark.marker),
                facecolors="none" if mark.ring else colour,
                edgecolors=colour if mark.ring else "white",
                linewidths=np.minimum(_STROKE * mark.ring, size / 12) if mark.ring else 0.3,
                alpha=mark.opacity,
                rasterized=len(mark.x) > _MOST_VECTOR_DOTS,
                zorder=z,
            )
        case Band():
            axes.fill_between(
                mark.x, mark.low, mark.high, color=_colour(mark.colour), alpha=mark.opacity, lw=0, zorder=z
            )
        case Shading(ramp=Ramp() as ramp):
            colours = ListedColormap(ramp.colours(lambda name: to_rgb(_colour(name))))
            cells = mark.vote.scores.repeat(mark.vote.widths, axis=1).repeat(mark.vote.heights, axis=0)
            (left, right), (low, high) = mark.vote.extent
            axes.imshow(
                cells,
                colours,
                aspect="auto",
                interpolation="none",
                origin="lower",
                extent=(left, right, low, high),
                clim=ramp.span,
            )
        case Shading():
            _shade(axes, mark.vote)


def _tint(index: int) -> tuple[float, float, float]:
    """The first lighter than the others, so that two also differ in grey."""
    red, green, blue = 1 - (0.36 if index else 0.07) * (1 - np.array(to_rgb(class_colour(index))))
    return red, green, blue


def _shade(axes: Axes, vote: VoteMap) -> None:
    """One path for all of a class, since viewers show seams between separate cells."""
    classes, (x, y) = vote.classes(), vote.edges()
    axes.set_facecolor(_tint(0))
    for index in np.unique(classes[classes > 0]).tolist():
        rows, columns = np.nonzero(np.diff(classes == index, axis=1, prepend=False, append=False))
        left, right, low, high = x[columns[::2]], x[columns[1::2]], y[rows[::2]], y[rows[::2] + 1]
        corners = np.array([(left, low), (right, low), (right, high), (left, high)]).transpose(2, 0, 1)
        axes.add_patch(
            PathPatch(Path.make_compound_path_from_polys(corners), facecolor=_tint(index), lw=0, zorder=0)
        )


def _legend(figure: Figure, pictures: Sequence[Picture], *, beside: bool) -> None:
    """Outside the panels, where it can cover nothing. Many keys stand `beside` them, if that is allowed."""
    picture = pictures[0]
    handles: list[Any] = [_sample(key) for key in picture.keys if key.text and key.colour and not key.ramp]
    if images := figure.axes[0].images:
        figure.colorbar(images[0], ax=figure.axes, label="F", extend="both", aspect=30, pad=0.02)
    marks = [mark for panel in picture.panels for mark in panel.marks.values()]
    if any(isinstance(mark, Shading) and not mark.ramp and mark.vote.scores.ndim == 2 for mark in marks):
        handles[2:2] = [
            Patch(label=f"predicts {sign}", facecolor=_tint(index), edgecolor=INKS["ink"], lw=0.4)
            for index, sign in enumerate(("−1", "+1"))
        ]
    beneath = not (beside and len(handles) > 3)
    said = dict.fromkeys(key.text for each in pictures for key in each.keys if key.text and not key.colour)
    notes = printable(("; " if beneath else "\n").join(said)) or None
    if not (handles or notes):
        return
    if beneath:
        letters = sum(len(each.get_label()) + 6 for each in handles)
        lines = -(-letters // round(15 * figure.get_figwidth())) or 1
        if figure.get_figwidth() < 4 and any(key.joined for key in picture.keys):
            lines = len(handles)  # plots of curves that stand side by side then have one height
        spacing: dict[str, Any] = {"columnspacing": 1.1, "handletextpad": 0.4, "handlelength": 1.6}
        figure.legend(
            handles=handles,
            title=notes,
            loc="outside lower center",
            ncols=-(-len(handles) // lines) or 1,
            **spacing,
        )
    else:
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
        figure.axes[0].legend(handles=handles, title=notes, handlelength=3, alignment="left", **place)


def _sample(key: Key) -> Line2D:
    style: dict[str, Any] = _stroke(key) | ({"ls": ""} if key.marker and not key.joined else {})
    size = (4 if key.joined else 6) * (1.5 if key.hollow else 1)
    face = "none" if key.hollow else style["color"]
    marker = _MARKERS.get(key.marker, key.marker)
    return Line2D([], [], label=printable(key.text), marker=marker, ms=size, mfc=face, mew=0.6, **style)


def _letter(axes: Axes, panel: Panel) -> None:
    scale = 72 / axes.figure.dpi
    on_paper = axes.transData + Affine2D().translate(-axes.bbox.x0, -axes.bbox.y1).scale(scale, -scale)

    def measure(text: str, bold: bool) -> tuple[float, float]:
        trial = axes.text(0, 0, printable(text), fontsize=_TYPE)
        width, height = scale * np.array(trial.get_window_extent().size) + 2
        trial.remove()
        return width, height

    size = scale * np.array(axes.bbox.size)
    surface = Surface(lambda x, y: on_paper.transform(np.column_stack([x, y])), measure, size, _DOT)
    for word in lettering(panel.marks.values(), surface):
        x, y = on_paper.inverted().transform(word.box.mean(axis=0))
        backing = {"facecolor": "white", "alpha": 0.85, "lw": 0, "pad": 1} if word.backed else None
        style: dict[str, Any] = {
            "ha": "center",
            "va": "center",
            "fontsize": word.size * _TYPE,
            "bbox": backing,
        }
        axes.text(x, y, printable(word.text), color=_colour(word.colour), **style)
