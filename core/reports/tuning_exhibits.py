"""Exhibits of the settings that were tried, and of what the model has learnt."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from core.analysis.dependence import Dependence, dependence
from core.analysis.effects import row_effects, why_no_effects
from core.analysis.pictures.learnt import dependence_picture, importance_picture, waterfall
from core.analysis.pictures.sweep import Grid, current_cell, heat_map, sweep_curves
from core.analysis.words import numbers, phrases
from core.analysis.words import tuning as words
from core.base import wording
from core.base.errors import InputError
from core.base.table import Cell, ValueTable
from core.evaluation.importance import SHUFFLES
from core.reports.exhibit import Exhibit, Study
from core.reports.figures import FULL_WIDTH, Plate
from core.reports.tuning import importance_table, sweep_table

_MOST_LINES = 15
_MOST_COLUMNS = 4
_MOST_CELL_LINES, _CELL_LETTERS = 30, 85


def sweep(study: Study) -> Exhibit | None:
    result, sweep = study.result, study.result.sweep
    if sweep is None or sweep.best is None:
        return None
    caption = f"The held-out {sweep.metric.title} of the settings tried: {words.whose(result)}."
    if len(sweep.tuning.vary) > 1:
        names = Grid.of(sweep).down
        letters = _CELL_LETTERS - max(map(len, names))
        picture = heat_map(sweep, current_cell(result), _MOST_CELL_LINES, letters)
        height = _height(min(len(names), _MOST_CELL_LINES) + 1)
    else:
        picture, height = sweep_curves(sweep, current_cell(result)), 3.0
        caption += " A dot marks the best round."
    plate = Plate([picture], (FULL_WIDTH, height))
    return Exhibit("The settings tried", f"{caption} {words.best(sweep)}", sweep_table(sweep), drawing=plate)


def importance(study: Study) -> Exhibit | None:
    found, result = study.importance, study.result
    if found is None or not found.ranked():
        return None
    what = words.shuffling(found.metric.title, found.metric.higher_is_better)
    caption = (
        f"Importance after round {study.round:,}: the {what} when one column is shuffled among the "
        f"test rows, {SHUFFLES} times over; {words.whose(result)}."
    )
    size = FULL_WIDTH, _height(min(len(found.columns), _MOST_LINES))
    plate = Plate([importance_picture(found, _MOST_LINES)], size)
    return Exhibit("Importance of the columns", caption, importance_table(found), drawing=plate)


def partial_dependence(study: Study) -> Exhibit | None:
    """On the columns on screen, or else on each of the most important."""
    moment, view = study.judged, study.view
    fit, task, known = moment.fit, moment.task, moment.task.dataset.encoder.columns
    chosen = tuple(dict.fromkeys(each for each in view.columns if each in known))[:2]
    ranked = [name for name, _, _ in study.importance.ranked()] if study.importance else []
    alone = list(dict.fromkeys([*chosen, *(ranked or known)]))[:_MOST_COLUMNS]
    found: list[Dependence] = []
    for columns in [chosen] if len(chosen) == 2 else [(each,) for each in alone]:
        with suppress(InputError):  # a column without values
            found.append(dependence(fit.model(moment.t), task.problem.X, fit.sample.counts, columns))
    if not found:
        return None
    factor, shown_class = moment.score_factor, view.shown_class % max(1, len(task.groups))
    pictures = [dependence_picture(each, task, factor, shown_class) for each in found]
    names = ", ".join(wording.shorten(levels.column) for each in found for levels in each.levels)
    caption = f"Partial dependence on {names}: the mean score over {fit.name} after round {moment.t:,}, with "
    caption += "both columns set." if len(chosen) == 2 else "that column set. Each panel has its own scale."
    if len(chosen) == 2 and task.target.score_shape:
        caption += f" The score is that of {phrases.class_label(task, shown_class)}."
    size = FULL_WIDTH, 3.2 if len(found) == 1 else 0.5 + 2.0 * -(-len(found) // 2)
    return Exhibit(
        "Partial dependence", caption, _dependence_table(study, found), drawing=Plate(pictures, size)
    )


def _dependence_table(study: Study, found: list[Dependence]) -> ValueTable:
    task, rows = study.result.task, list[list[Cell]]()
    for each in found:
        values = (
            levels.names if levels.categorical else levels.values[:, 0].tolist() for levels in each.levels
        )
        points = list(product(*values))
        for point, scores in zip(points, each.scores.reshape(len(points), -1), strict=True):
            set_to = (
                cell
                for levels, value in zip(each.levels, point, strict=True)
                for cell in (levels.column, value)
            )
            rows.append([*set_to, *(study.moment.score_factor * scores).tolist()])
    heading = ["column", "value", "second_column", "second_value"][: 2 * len(found[0].levels)]
    names = [f"score_{name}" for name in task.class_names] if task.target.score_shape else ["score"]
    return ValueTable([*heading, *names], rows)


def one_row(study: Study) -> Exhibit | None:
    """The selected row, or else the first."""
    moment, fit = study.judged, study.result.fit
    if why_no_effects(fit.model()):
        return None
    point = replace(moment, view=study.view).selection or 0
    row, factor = row_effects(fit.counted_model(moment.t), fit.row(point)), moment.score_factor
    caption = (
        f"What each column adds to the score of {numbers.point_name(moment, point)}, as Shapley values, "
        f"in the model on {fit.name} after round {moment.t:,}. "
        f"{wording.capitalised(words.row_verdict(fit, row, point))}."
    )
    effects = zip(row.names, (factor * row.effects).tolist(), strict=True)
    table = ValueTable(["column", "effect"], [("base value", factor * row.base), *effects])
    size = FULL_WIDTH, _height(min(int(np.count_nonzero(row.effects)), _MOST_LINES) + 2)
    plate = Plate([waterfall(row, moment.task, _MOST_LINES, factor)], size)
    return Exhibit("One row's effects", caption, table, drawing=plate)


def _height(lines: int) -> float:
    return 1.1 + 0.2 * lines
