"""A sweep: each combination's curve, or a heat map of their best rounds."""

from dataclasses import dataclass

import numpy as np

from core.analysis.geometry.plane import padded_range
from core.analysis.pictures.marks import (
    Band,
    Dots,
    Key,
    Line,
    Marks,
    Notes,
    Panel,
    Picture,
    Scale,
    list_scale,
)
from core.analysis.words import tuning as words
from core.base.numeric import Ints
from core.base.palette import class_colour
from core.evaluation.sweep import BestCell, Cell, Sweep
from core.experiment.result import Result
from core.rules.settings import Boosting

_COLOURS = (2, 3, 7, 5, 8, 6, 9, 4)  # of the classes past the two that mean −1 and +1
_MOST_CURVES = 60
_DASHES = ((), (5, 2), (2, 2), (6, 2, 1, 2))


@dataclass(frozen=True, eq=False)
class Grid:
    """The heat map's places. One setting runs across, and the others down."""

    cells: Ints  # (rows, columns): places in the sweep's list
    across: Scale
    down: list[str]

    @classmethod
    def of(cls, sweep: Sweep) -> "Grid":
        vary = sweep.tuning.vary
        # Numbers are shorter than names, and so fit side by side.
        last = max(range(len(vary)), key=lambda at: (not vary[at].option.choices, at))
        places = np.arange(len(sweep.cells)).reshape([len(each.values) for each in vary])
        cells = np.moveaxis(places, last, -1).reshape(-1, len(vary[last].values))
        name, option = vary[last].name, vary[last].option
        names = tuple(enumerate(words.value_name(name, value) for value in vary[last].values))
        across = Scale(option.title.lower(), (-0.5, len(names) - 0.5), names=names[:: -(-len(names) // 10)])
        others = ({k: v for k, v in sweep.cells[at].settings.items() if k != name} for at in cells[:, 0])
        return cls(cells, across, list(map(words.settings_name, others)))

    def cell_at(self, x: float, y: float) -> int:
        row, column = np.clip([round(-y), round(x)], 0, np.subtract(self.cells.shape, 1))
        return int(self.cells[row, column])


def current_cell(result: Result) -> Cell | None:
    """The one with the settings of the run itself."""
    target, own = result.task.target, result.experiment.boosting

    def meaning(each: Boosting) -> object:
        return each.rounds, each.rule(target), each.learner_name(target), each.values(target)

    alike = [
        cell
        for cell in (result.sweep.cells if result.sweep else ())
        if meaning(cell.boosting) == meaning(own)
    ]
    return min(alike, key=lambda cell: cell.boosting != own, default=None)


def heat_map(sweep: Sweep, current: Cell | None, lines: int, letters: int) -> Picture:
    """There is room for so many lines, and so many letters across the cells."""
    grid, choices, marks = Grid.of(sweep), list(map(sweep.best_round, sweep.cells)), Marks()
    rows, columns = grid.cells.shape
    goodness = np.array([each.value if each else np.nan for each in choices])
    goodness *= 1 if sweep.metric.higher_is_better else -1
    known = goodness[~np.isnan(goodness)]
    notes, with_rounds = [], letters // columns >= 13
    for (row, column), at in np.ndenumerate(grid.cells):
        if choice := choices[at]:
            # By rank, so that one hopeless cell does not make all the others look alike.
            rank = (known <= goodness[at]).mean()
            box = [column - 0.49, column + 0.49], -row - 0.47, -row + 0.47
            marks[f"cell {at}"] = Band(*box, "accent", round(0.04 + 0.42 * rank**2, 2))
            notes.append((column, -row, words.amount(choice.value) + f" ({choice.round:,})" * with_rounds))
    keys = []
    for name, cell, colour, dashes in (
        ("best", sweep.best and sweep.best.cell, "accent", ()),
        ("in use", current, "ink", (2, 2)),
    ):
        if cell:
            ((row, column),) = np.argwhere(grid.cells == sweep.cells.index(cell))
            x, y = column + 0.49 * np.array([-1, 1, 1, -1, -1]), 0.47 * np.array([1, 1, -1, -1, 1]) - row
            marks[name] = Line(x, y, colour, 2, dashes, smooth=False)
            keys.append(Key(name, colour, dashes))
    written = bool(notes) and rows <= lines and letters // columns >= 6
    if written:
        across, down, texts = zip(*notes, strict=True)
        marks["values"] = Notes(np.array(across), np.array(down), texts, plain=True)
    about = f"{sweep.metric.title} (at the best round)" if written and with_rounds else sweep.metric.title
    keys.append(Key(f"held-out {about}; darker is better"))
    return Picture("", [Panel(grid.across, list_scale(grid.down, lines), marks, grid=False)], keys)


def sweep_curves(sweep: Sweep, current: Cell | None) -> Picture:
    best, few = sweep.best, len(sweep.tuning.vary) < 2 and len(sweep.cells) <= len(_COLOURS)
    special = {current: "ink", best.cell if best else None: "accent"}
    shown = [cell for at, cell in enumerate(sweep.cells) if at < _MOST_CURVES or cell in special]
    lines, dots, keys, heights = Marks(), Marks(), [], [np.empty(0)]
    for at, cell in enumerate(shown if few else sorted(shown, key=special.__contains__)):
        curve, choice = sweep.curve(cell), sweep.best_round(cell)
        colour = class_colour(_COLOURS[at]) if few else special.get(cell, "faint")
        dashes = _DASHES[at % len(_DASHES)] if few else (5, 2) * (colour == "ink")
        width, opacity = (1, 0.45) if colour == "faint" else (2, 1)
        lines[f"curve {at}"] = Line(np.arange(1.0, len(curve) + 1), curve, colour, width, dashes, opacity)
        # The first rounds are far worse, and would flatten the rest.
        heights.append(curve[cell.boosting.rounds // 10 :])
        if choice:
            size = 6 if colour == "faint" else 10
            dots[f"best {at}"] = Dots(np.array([choice.round]), np.array([choice.value]), colour, size)
            heights.append(np.array([choice.value]))
        if colour != "faint":
            state = ", in use" * (cell is current and len(shown) > 1)
            keys.append(Key(words.cell_name(cell) + _reached(choice) + state, colour, dashes))
    across = Scale("round", (0, 1.02 * max(cell.boosting.rounds for cell in sweep.cells)), whole=True)
    up = Scale(f"held-out {sweep.metric.title}", padded_range(np.concatenate(heights)))
    return Picture("", [Panel(across, up, lines | dots)], keys)


def _reached(choice: BestCell | None) -> str:
    return f": {words.amount(choice.value)} in round {choice.round:,}" if choice else ""
