"""For rows that are pictures: the classes' means, the pixels that vote, and the examples that weigh most."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from boostgui.views.base import View
from boostgui.widgets.controls import button, column
from boostgui.widgets.legend import Legend
from boostgui.widgets.sheet import Sheet, tiles
from core.analysis.images import class_means, heaviest, pixel_says
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.use import use_name
from core.analysis.words import numbers, phrases
from core.base.numeric import Floats
from core.base.palette import NEGATIVE, POSITIVE, class_colour

_MOST_MEANS = 26
_EXAMPLE_SIZE = 62


@dataclass(frozen=True)
class Tile:
    picture: QImage
    caption: str
    frame: str = "rule"
    point: int | None = None


class Images(View):
    def build(self) -> None:
        self.legend, self.sheet = Legend(self.theme), Sheet(self.theme)
        self.upper: list[Tile] = []
        self.examples: list[Tile] = []
        self.pixel: tuple[int, int] | None = None  # this round's: row and column
        self.controls = [button("Plane", "Show two pixels as a plane of points instead", self._to_plane)]
        self.setLayout(column(self.legend, self.sheet, gap=0))

    def draw(self, moment: Moment) -> str:
        fit, task = moment.fit, moment.task
        means = self.computed("means", fit, partial(class_means, fit))
        low, high = self.computed("levels", task, partial(_levels, task.problem.X))

        def grey(values: Floats) -> QImage:
            return self._picture(
                moment, (np.nan_to_num(values, nan=low).clip(low, high) - low) / (high - low), ["ink"]
            )

        self.upper = [
            Tile(
                grey(mean),
                f"{'mean ' * (len(means) == 2)}{phrases.class_label(task, index)}",
                class_colour(index),
            )
            for index, mean in enumerate(means[:_MOST_MEANS])
        ]
        keys = self._add_says(moment) if use_name(fit.method) else []
        stump = moment.stump
        self.pixel = None
        if stump and np.isfinite(stump.threshold):
            line, place = np.argwhere(task.dataset.picture(np.arange(means.shape[1]) == stump.feature))[0]
            self.pixel = int(line), int(place)
        points = heaviest(
            moment, int(np.clip(self.room.width() // self.theme.px(_EXAMPLE_SIZE), 3, 12))
        ).tolist()
        if (
            moment.selection is not None
            and moment.selection not in points
            and moment.selection < len(task.problem.y)
        ):
            points[-1] = moment.selection
        relative, emphasis = moment.weights * len(fit.train_points), numbers.emphasis_kind(moment)
        self.examples = [
            Tile(
                grey(task.problem.X[point]),
                f"{relative[point]:.1f}×"
                if emphasis.relative
                else numbers.emphasis(moment, moment.reweighted, point).text,
                class_colour(int(task.target.codes(fit.y[point]))),
                point,
            )
            for point in points
        ]
        self.legend.set_keys(keys)
        self.sheet.show_drawing(partial(self._paint, moment))
        return fit.name

    def _add_says(self, moment: Moment) -> list[Key]:
        says, sides = pixel_says(moment)
        picture = self._picture(
            moment, np.sqrt(says / (says.max() or 1)), [NEGATIVE, "accent", POSITIVE], sides + 1
        )
        self.upper.append(Tile(picture, use_name(moment.fit.method)))
        if not moment.fit.method.uses_stumps:
            return []
        keys = [Key("this round's pixel", "accent", marker="s", hollow=True)]
        if moment.task.target.n_classes == 2:
            keys += [Key("ink votes −1", NEGATIVE, marker="s"), Key("ink votes +1", POSITIVE, marker="s")]
        return keys

    def _picture(self, moment: Moment, depth: Floats, inks: list[str], which: Floats | None = None) -> QImage:
        paper, *colours = np.array([self.theme.colour(name).toTuple() for name in ("paper", *inks)])
        ink = np.array(colours)[np.zeros(len(depth), np.intp) if which is None else which.astype(np.intp)]
        rgba = paper + (ink - paper) * depth[:, None]
        pixels = np.stack([moment.task.dataset.picture(each) for each in rgba.T], axis=2).astype(
            np.uint8, order="C"
        )
        return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()

    def _paint(self, moment: Moment, painter: QPainter, area: QRectF) -> None:
        sheet, line, first = self.sheet, self.sheet.line_height, self.upper[0].picture
        aspect, gap = first.width() / first.height(), (self.theme.px(8), line + 4)
        lower = min(0.42 * area.height(), area.width() / len(self.examples) / aspect + 2 * line)
        top = QRectF(area.left() - gap[0] / 2, area.top() - line, area.width(), area.height() - lower)
        bottom = QRectF(top.left(), top.bottom() + line, area.width(), lower - line)
        name, emphasis = numbers.emphasis_name(moment, moment.reweighted), numbers.emphasis_kind(moment)
        heading = (
            f"the heaviest under {name}, against equal weights"
            if emphasis.relative
            else f"the largest {emphasis.noun}s {name}"
        )
        for shown, region in ((self.upper, top), (self.examples, bottom)):
            boxes = tiles(region, len(shown), gap, aspect)
            for tile, box in zip(shown, boxes, strict=True):
                self._tile(painter, moment, tile, box)
        sheet.caption(painter, QRectF(area.left(), boxes[0].top() - 2, area.width(), 0), heading, over=True)

    def _tile(self, painter: QPainter, moment: Moment, tile: Tile, box: QRectF) -> None:
        painter.drawImage(box, tile.picture)
        selected = tile.point is not None and tile.point == moment.selection
        self.sheet.outline(painter, box, "accent" if selected else tile.frame, 4 if selected else 1.5)
        self.sheet.caption(painter, box, tile.caption, "ink")
        if self.pixel:
            side = box.width() / tile.picture.width()
            mark = QRectF(box.left() + self.pixel[1] * side, box.top() + self.pixel[0] * side, side, side)
            self.sheet.outline(painter, mark.adjusted(-1, -1, 1, 1), "paper", 4 if side > 6 else 2.5)
            self.sheet.outline(painter, mark.adjusted(-1, -1, 1, 1), "accent", 2.2 if side > 6 else 1.3)
        if tile.point is not None:
            self.sheet.targets.append(
                (box, partial(self.workspace.set_view, selection=None if selected else tile.point))
            )

    def _to_plane(self) -> None:
        if moment := self.workspace.moment:
            self.workspace.set_view(axes=moment.plane_axes())


def _levels(X: Floats) -> tuple[float, float]:
    some = np.nan_to_num(X[:: 1 + len(X) // 500])
    return float(some.min()), float(max(some.max(), some.min() + 1e-9 * (1 + abs(some.min()))))
