"""Points in the plane of two features, over the regions that a classifier gives each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from core.analysis.geometry.label_places import boxes_around, label_boxes
from core.analysis.geometry.outline import outline
from core.analysis.geometry.positions import Positions
from core.analysis.geometry.vote_map import VoteMap
from core.base.numeric import Bools, Floats, Ints
from core.base.palette import class_colour, class_marker
from core.reports.exhibit import printable
from core.reports.figures import FULL_WIDTH, INK, new_figure, settle

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FEW_POINTS = 50
_MOST_VECTOR_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    axis_names: tuple[str, str]
    places: Positions
    vote: VoteMap
    wrong: Bools
    weights: Floats  # with mean 1
    names: Sequence[str] = ()  # of the points, where they are few

    @property
    def areas(self) -> Floats:
        usual = np.clip(200 / np.sqrt(len(self.places.train)), 3, 70)
        areas: Floats = np.clip(usual * self.weights, usual / 8, 300)
        return areas

    @property
    def rings(self) -> Floats:
        """Their diameters."""
        return 1.45 * np.sqrt(self.areas) + (3 if len(self.places.train) <= _FEW_POINTS else 1)


@dataclass(frozen=True, eq=False)
class PlaneFigure:
    panels: Sequence[Panel]
    classes: Ints  # of each point, from 0
    class_names: Sequence[str]

    def __call__(self) -> "Figure":
        count = len(self.panels)
        columns, rows = min(count, 2), (count + 1) // 2
        figure = new_figure(FULL_WIDTH if count > 1 else 4.6, 0.35 + (2.35 * rows if count > 1 else 3.1))
        for place, panel in enumerate(self.panels, 1):
            axes = figure.add_subplot(rows, columns, place)
            _shade(axes, panel.vote)
            self._scatter(axes, panel)
            axes.set_title(printable(panel.title), loc="left")
            axes.set(xlabel=printable(panel.axis_names[0]), ylabel=printable(panel.axis_names[1]))
            axes.set(xlim=panel.vote.extent[0], ylim=panel.vote.extent[1])
            axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
            if not panel.axis_names[1]:
                axes.set_yticks([])
        self._legend(figure)
        settle(figure)
        for axes, panel in zip(figure.axes, self.panels, strict=True):
            if panel.names:
                _name_points(axes, panel)
        return figure

    def _scatter(self, axes: "Axes", panel: Panel) -> None:
        drawn, x, y = panel.places.train, panel.places.x, panel.places.y
        few, areas = len(drawn) <= _FEW_POINTS, panel.areas
        shared: dict[str, Any] = {"rasterized": len(drawn) > _MOST_VECTOR_POINTS, "zorder": 3}
        for index in np.unique(self.classes[drawn]):
            own = drawn[self.classes[drawn] == index]
            style: dict[str, Any] = {"color": class_colour(index), "marker": class_marker(index)}
            axes.scatter(
                x[own],
                y[own],
                areas[own],
                edgecolors=INK if few else "white",
                linewidths=0.3,
                **style,
                **shared,
            )
        wrong = drawn[panel.wrong[drawn]]
        axes.scatter(
            x[wrong],
            y[wrong],
            panel.rings[wrong] ** 2,
            facecolors="none",
            edgecolors=INK,
            linewidths=0.8 if few else 0.35,
            **shared,
        )

    def _legend(self, figure: "Figure") -> None:
        from matplotlib.lines import Line2D
        from matplotlib.patches import Patch

        def dot(label: str, marker: str, colour: str, size: float = 6) -> Line2D:
            return Line2D([], [], ls="", label=label, marker=marker, mfc=colour, mec=INK, mew=0.5, ms=size)

        names = [printable(name) for name in self.class_names]
        keys: list[Any] = [dot(name, class_marker(k), class_colour(k)) for k, name in enumerate(names)]
        keys += [
            Patch(label=f"predicts {sign}", facecolor=_tint(k), edgecolor=INK, lw=0.4)
            for k, sign in enumerate(("−1", "+1"))
        ]
        keys.append(dot("mistake", "o", "none", 9))
        figure.legend(
            handles=keys,
            loc="outside lower center",
            ncols=5 if len("".join(names)) <= 12 * min(2, len(self.panels)) else 3,
            columnspacing=1.1,
            handletextpad=0.4,
            handlelength=1.4,
        )


def _name_points(axes: "Axes", panel: Panel) -> None:
    """Once the layout is settled. Lengths are in typographic points, with y running down."""
    from matplotlib.transforms import Affine2D

    scale = 72 / axes.figure.dpi
    from_corner = Affine2D().translate(-axes.bbox.x0, -axes.bbox.y1).scale(scale, -scale)
    on_paper = (axes.transData + from_corner).transform
    places = np.column_stack([panel.places.x, panel.places.y])[: len(panel.names)]
    style: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center", "fontsize": 7.5}
    labels = [
        axes.annotate(name, tuple(place), (0, 0), **style)
        for name, place in zip(panel.names, places, strict=True)
    ]
    radii = np.where(panel.wrong, panel.rings, np.sqrt(panel.areas)) / 2 + 2
    lines = on_paper(np.column_stack(panel.vote.boundary(panel.vote.classes()))).reshape(-1, 2, 2)
    boxes = label_boxes(
        boxes_around(on_paper(places), radii[:, None]),
        scale * np.array([label.get_window_extent().size for label in labels]),
        boxes_around(lines.mean(axis=1), np.ptp(lines, axis=1) / 2 + 1.5),
        scale * np.array(axes.bbox.size),
    )
    for label, (right, down) in zip(labels, boxes.mean(axis=1) - on_paper(places), strict=True):
        label.xyann = right, -down


def _tint(index: int) -> tuple[float, float, float]:
    """One light and one darker, so that they also differ in grey."""
    from matplotlib.colors import to_rgb

    red, green, blue = 1 - (0.07, 0.36)[index] * (1 - np.array(to_rgb(class_colour(index))))
    return red, green, blue


def _shade(axes: "Axes", vote: VoteMap) -> None:
    """One path for all of +1, since viewers show seams between separate cells."""
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    classes = vote.classes()
    x, y = (
        np.interp(np.append(0, cells.cumsum()), (0, cells.sum()), span)
        for cells, span in zip((vote.widths, vote.heights), vote.extent, strict=True)
    )
    rows, columns = np.nonzero(np.diff(classes == 1, axis=1, prepend=False, append=False))
    left, right, low, high = x[columns[::2]], x[columns[1::2]], y[rows[::2]], y[rows[::2] + 1]
    corners = np.array([(left, low), (right, low), (right, high), (left, high)]).transpose(2, 0, 1)
    axes.set_facecolor(_tint(0))
    axes.add_patch(PathPatch(Path.make_compound_path_from_polys(corners), facecolor=_tint(1), lw=0))
    across, up = (np.insert(each, np.arange(2, len(each), 2), np.nan) for each in outline(vote, classes)[:2])
    axes.plot(across, up, color=INK, lw=1.1, zorder=2)
