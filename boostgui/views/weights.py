"""Every row's weight in every round, and how each round voted on the selected row."""

from functools import lru_cache, partial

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
from core.analysis.weights import MOST_COLUMNS, WeightMap, votes_on, weight_map
from core.analysis.words import numbers, phrases
from core.base.table import Cell, ValueTable
from core.rules.parts import CHOICE, REWEIGHTING

MOST_TABLE_ROWS = 60
_SHADES = (-2, 4)  # the palest and the deepest, as powers of 2 times the equal weight
_QUICK_CELLS = 200_000


class Weights(View):
    def build(self) -> None:
        self.table = TableView(self.theme, "Weights", "Click a cell to select its row and go to its round")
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
            self.votes.show_picture(point_votes(moment, point, votes[: moment.horizon()]))
        self._draw_table(moment) if small else self._draw_heat(moment)
        self.votes.setVisible(point is not None)
        self.table.setVisible(small)
        self.heat.setVisible(not small)
        self.copy.setEnabled(small)
        rows = moment.task.source_rows
        self.point.set_most(int(rows[-1]) + 1)
        self.point.display(0 if point is None or point >= len(rows) else int(rows[point]) + 1)
        return f"{fit.name}; {moment.notation.weight_symbol}: {moment.notation.weight_rule}"

    def _draw_table(self, moment: Moment) -> None:
        rows = moment.fit.train_points.tolist()
        logs = lru_cache(64)(partial(numbers.log_emphasis, moment))
        wrong = lru_cache(64)(moment.mistakes_of)
        chosen, columns = moment.horizon(CHOICE), moment.horizon(REWEIGHTING) + 1

        def text(line: int, t: int) -> str:
            weight = numbers.emphasis(moment, t, rows[line], logs(t)).text
            return f"{weight} ✗" if t < chosen and wrong(t + 1)[rows[line]] else weight

        def tint(line: int, t: int) -> QColor:
            marked = (t == moment.reweighted) + (rows[line] == moment.selection)
            return self.theme.colour("accent", 0.16 * marked)

        def title(line: int) -> str:
            return f"{numbers.point_name(moment, rows[line])}  {numbers.point_class(moment, rows[line])} "

        def export(lines: list[int]) -> ValueTable:
            names = [f"{moment.notation.weight_symbol}{t + 1}" for t in range(columns)]
            with np.errstate(over="ignore"):
                values = np.exp([logs(t)[rows] for t in range(columns)]).T.tolist()
            cells: list[list[Cell]] = [[numbers.point_name(moment, rows[at]), *values[at]] for at in lines]
            return ValueTable(["row", *names], cells)

        name = partial(numbers.emphasis_name, moment)
        self.table.show_cells(
            Cells(len(rows), columns, text, name, tint=tint, row_title=title, export=export)
        )
        widest = max(len(text(line, moment.reweighted)) for line in range(len(rows)))
        self.table.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("0" * max(10, widest + 3))
        )
        line = rows.index(moment.selection) if moment.selection in rows else self.table.rowAt(0)
        self.table.keep_in_sight(line, 0 if moment.view.round is None else moment.reweighted)
        self.legend.set_keys([Key("✗: wrong in that round, so it grows")])

    def _draw_heat(self, moment: Moment) -> None:
        fit, rounds = moment.fit, len(moment.fit.rounds)
        slow = (
            len(fit.y) * max(min(rounds, MOST_COLUMNS), rounds // 4) > _QUICK_CELLS
            or not fit.method.uses_stumps
        )
        self._map = heat = self.computed("map", (fit, rounds), partial(weight_map, fit, rounds), slow=slow)
        shown = int(np.searchsorted(heat.rounds, moment.horizon(REWEIGHTING), side="right"))
        self.computed("image", (heat, shown), partial(self._show_map, moment, heat, shown))
        self._cursor.setPos(moment.reweighted + 1)
        place = np.flatnonzero(heat.order == moment.selection)
        self._row_mark.setVisible(bool(len(place)))
        self._row_mark.setPos(place.sum() + 0.5)

    def _show_map(self, moment: Moment, heat: WeightMap, shown: int) -> None:
        paper, ink = (np.array(self.theme.colour(name).toTuple()) for name in ("paper", "accent"))
        shades = np.linspace(paper, ink, 256).astype(np.uint8)
        rows, span = len(heat.order), int(heat.rounds[-1]) + 1
        self.image.setImage(heat.log2_ratio[:, :shown].clip(*_SHADES), levels=_SHADES, lut=shades)
        self.image.setRect(QRectF(0.5, 0, span * shown / len(heat.rounds), rows))
        self.heat.set_range((0.5, span + 0.5), (0, rows))
        classes = moment.task.target.codes(moment.fit.y[heat.order])
        names = [
            (np.flatnonzero(classes == k).mean(), phrases.class_label(moment.task, k))
            for k in np.unique(classes)
        ]
        self.heat.set_names("left", names[:: 1 + len(names) // 9])
        keys = [
            Key(
                f"{2.0**power:g}×",
                QColor(*shades[round(np.interp(power, _SHADES, (0, 255)))].tolist()).name(),
                marker="s",
            )
            for power in (0, 2, 4)
        ]
        self.legend.set_keys([*keys, Key("the equal weight"), Key("a line per row; click to select")])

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
