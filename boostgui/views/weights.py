"""Every row's weight, residual or count in every round, and how each round voted on the selected row."""

from functools import lru_cache, partial
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QModelIndex, QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from boostgui.views.base import View
from boostgui.views.point_votes import point_votes
from boostgui.widgets.beside import Beside
from boostgui.widgets.controls import WholeNumber, button, column, described
from boostgui.widgets.legend import Legend
from boostgui.widgets.plot import Plot
from boostgui.widgets.plot_picture import PictureWidget
from boostgui.widgets.table import Cells, TableView, copy_text
from core.analysis.moment import Moment
from core.analysis.pictures.marks import Key
from core.analysis.weights import MOST_COLUMNS, MOST_LINES, WeightMap, votes_on, weight_map
from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.palette import FALL, RISE
from core.base.table import Cell, ValueTable
from core.rules.parts import CHOICE, NEXT_ROUND

MOST_TABLE_ROWS = 60
_QUICK_CELLS = 200_000


class Weights(View):
    def build(self) -> None:
        self.table = TableView(
            self.theme, "Rows by round", "Click a cell to select its row and go to its round"
        )
        self.table.clicked.connect(self._cell_clicked)
        self.heat = Plot(self.theme, "round", grid=False)
        self.heat.axis("bottom").whole = True
        self.heat.pressed.connect(self._heat_clicked)
        self.image = self.heat.add(pg.ImageItem(axisOrder="row-major"), -10)
        self._cursor = self.heat.rule("ink", 1.5)
        self._row_mark = self.heat.rule("ink", 1, (4, 3), upright=False)
        self._map: WeightMap | None = None
        self.legend, self.votes = Legend(self.theme), PictureWidget(self.theme, for_export=self.for_export)
        self.point = WholeNumber(0, 0, self._number_typed)
        described(self.point, "Selected row", "Select a training row by its number").setSpecialValueText(
            "no row"
        )
        self.copy = button("Copy", "Copy the table for a spreadsheet", self.table.copy)
        self.table.copy_wanted.connect(partial(copy_text, self.workspace))
        self.controls = [self.point, self.copy]
        main = QWidget()
        main.setLayout(column(self.legend, self.table, self.heat, gap=0))
        self.setLayout(column(Beside((main, 6), (self.votes, 5))))

    def draw(self, moment: Moment) -> str:
        fit, point, rounds = moment.fit, moment.selection, len(moment.fit.rounds)
        small = len(fit.train_points) <= MOST_TABLE_ROWS
        if point is not None:
            work = partial(votes_on, moment, point, rounds)
            votes = self.computed("votes", (fit, rounds, point), work, slow=not fit.method.uses_stumps)
            self.votes.show_picture(point_votes(moment, point, votes[: moment.horizon() + 1]))
        self._draw_table(moment) if small else self._draw_heat(moment)
        self.votes.setVisible(point is not None)
        self.table.setVisible(small)
        self.heat.setVisible(not small)
        self.copy.setEnabled(small)
        rows = moment.task.source_rows
        self.point.set_most(int(rows[-1]) + 1)
        self.point.display(0 if point is None or point >= len(rows) else int(rows[point]) + 1)
        kind = numbers.emphasis_kind(moment)
        own = ", for the row's own class" * (kind.signed and bool(moment.task.target.score_shape))
        return f"{fit.name}; {kind.symbol}: {kind.about}{own}"

    def _draw_table(self, moment: Moment) -> None:
        rows = moment.fit.train_points.tolist()
        emphases, kind = lru_cache(64)(partial(numbers.emphases, moment)), numbers.emphasis_kind(moment)
        wrong = lru_cache(64)(moment.mistakes_of)
        chosen, columns = moment.horizon(CHOICE) * kind.relative, _known(moment) + 1

        def text(line: int, t: int) -> str:
            weight = emphases(t)(rows[line]).text
            return f"{weight} ✗" if t < chosen and wrong(t + 1)[rows[line]] else weight

        def tint(line: int, t: int) -> QColor:
            marked = (t == moment.reweighted) + (rows[line] == moment.selection)
            return self.theme.colour("accent", 0.16 * marked)

        def title(line: int) -> str:
            return f"{numbers.point_name(moment, rows[line])}  {numbers.point_class(moment, rows[line])} "

        def export(lines: list[int]) -> ValueTable:
            names = [f"{kind.symbol}{t + 1}" for t in range(columns)]
            values = np.transpose([numbers.emphasis_values(moment, t)[rows] for t in range(columns)]).tolist()
            cells: list[list[Cell]] = [
                [int(moment.task.source_rows[rows[at]]) + 1, *values[at]] for at in lines
            ]
            return ValueTable(["row", *names], cells)

        name = partial(numbers.emphasis_name, moment)
        self.table.show_cells(
            Cells(len(rows), columns, text, name, tint=tint, row_title=title, export=export)
        )
        widest = max(len(text(line, moment.reweighted)) for line in range(len(rows)))
        self.table.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("0" * max(8 if self.theme.large else 10, widest + 3))
        )
        line = rows.index(moment.selection) if moment.selection in rows else self.table.rowAt(0)
        self.table.keep_in_sight(line, 0 if moment.view.round is None else moment.reweighted)
        self.legend.set_keys(
            [Key("✗: wrong in that round, so it grows")] * kind.relative
            + [Key("0: out of the bag")] * kind.whole
        )

    def _draw_heat(self, moment: Moment) -> None:
        fit, rounds = moment.fit, _last(moment)
        slow = (
            len(fit.y) * max(min(rounds, MOST_COLUMNS), rounds // 4) > _QUICK_CELLS
            or not fit.method.uses_stumps
        )
        self._map = heat = self.computed("map", (fit, rounds), partial(weight_map, fit, rounds), slow=slow)
        shown = int(np.searchsorted(heat.rounds, _known(moment), side="right"))
        self.computed("image", (heat, shown), partial(self._show_map, moment, heat, shown))
        self._cursor.setPos(moment.reweighted + 1)
        place = np.flatnonzero(heat.order == moment.selection)
        self._row_mark.setVisible(bool(len(place)))
        self._row_mark.setPos(place.sum() + 0.5)

    def _show_map(self, moment: Moment, heat: WeightMap, shown: int) -> None:
        colours, levels, samples = _shading(moment, heat)
        stops = np.array([self.theme.colour(name).toTuple() for name in colours])
        shades = np.concatenate(
            [np.linspace(a, b, 256 // (len(stops) - 1)) for a, b in pairwise(stops)]
        ).astype(np.uint8)
        rows, span = len(heat.order), int(heat.rounds[-1]) + 1
        self.image.setImage(heat.levels[:, :shown].clip(*levels), levels=levels, lut=shades)
        self.image.setRect(QRectF(0.5, 0, span * shown / len(heat.rounds), rows))
        self.heat.set_range((0.5, span + 0.5), (0, rows))
        self.heat.set_names("left", _line_names(moment, heat))
        keys = [
            Key(text, QColor(*shades[round(np.interp(level, levels, (0, 255)))].tolist()).name(), marker="s")
            for level, text in samples.items()
        ]
        keys += [Key("the equal weight")] * numbers.emphasis_kind(moment).relative
        some = (
            f"{MOST_LINES} of the rows"
            if len(heat.order) > MOST_LINES and not numbers.emphasis_kind(moment).relative
            else "a line per row"
        )
        self.legend.set_keys([*keys, Key(f"{some}; click to select" if self.at_desk else some)])

    def _cell_clicked(self, index: QModelIndex) -> None:
        if moment := self.workspace.moment:
            self.table.clearSelection()
            self.workspace.set_view(selection=int(moment.fit.train_points[index.row()]))
            self.workspace.go_to(index.column())

    def _heat_clicked(self, x: float, y: float) -> None:
        if self._map:
            self.workspace.set_view(
                selection=int(self._map.order[int(np.clip(y, 0, len(self._map.order) - 1))])
            )

    def _number_typed(self, number: int) -> None:
        if task := self.workspace.task:
            self.workspace.set_view(
                selection=int(np.searchsorted(task.source_rows, number - 1)) if number else None
            )


def _last(moment: Moment) -> int:
    """A draw after the last round would belong to no tree."""
    return max(0, len(moment.fit.rounds) - (moment.fit.method.rule.emphasis_step == NEXT_ROUND))


def _known(moment: Moment) -> int:
    """After how many rounds the rows' emphasis may be shown."""
    return min(moment.horizon(moment.fit.method.rule.emphasis_step), _last(moment))


def _shading(moment: Moment, heat: WeightMap) -> tuple[list[str], tuple[float, float], dict[float, str]]:
    """The colours, the levels at their ends, and some levels for the legend."""
    kind = numbers.emphasis_kind(moment)
    if kind.relative:
        return ["paper", "accent"], (-2, 4), {power: f"{2**power}×" for power in (0, 2, 4)}
    if not kind.signed:
        return ["paper", "accent"], (0, 3), {1: "once", 2: "twice", 3: "more often; blank: out of the bag"}
    reach = float(np.quantile(np.abs(heat.levels[:, 0]), 0.9)) or 1.0
    size = wording.threshold(reach, 2)
    return [FALL, "paper", RISE], (-reach, reach), {-reach: f"−{size} or less", reach: f"{size} or more"}


def _line_names(moment: Moment, heat: WeightMap) -> list[tuple[float, str]]:
    y = moment.fit.y[heat.order]
    if not moment.task.groups:
        return [
            (at, f"y = {wording.threshold(y[at], 2)}") for at in (len(y) * part // 10 for part in (1, 5, 9))
        ]
    classes = moment.task.target.codes(y)
    names = [
        (float(np.flatnonzero(classes == k).mean()), phrases.class_label(moment.task, k))
        for k in np.unique(classes)
    ]
    return names[:: 1 + len(names) // 9]
