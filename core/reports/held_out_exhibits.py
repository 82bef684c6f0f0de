"""Exhibits of how good the model is on rows that it has not seen."""

from dataclasses import replace

import numpy as np

from core.analysis.confusion import judge, training_verdicts
from core.analysis.pictures.curves import curves_picture, own_series
from core.analysis.pictures.marks import Line
from core.analysis.pictures.predicted import predicted_pictures
from core.analysis.pictures.verdicts import Judged, plots_for
from core.analysis.rows import row_table
from core.analysis.words import phrases
from core.base import wording
from core.base.palette import SPREADS
from core.base.table import ValueTable, readable
from core.evaluation.guessing import guess_name
from core.reports.estimate import estimate_table
from core.reports.exhibit import Exhibit, PrintedTable, Study
from core.reports.figures import FULL_WIDTH, Plate

_MOST_CLASSES, _WORST_ROWS, _ROW_COLUMNS = 10, 10, 7
_HALF = (FULL_WIDTH / 2 - 0.1, 2.9)
_EXPLAINED = {
    "roc": "The dotted line is chance.",
    "precision-recall": "The area is the average precision, and the dotted line is chance.",
    "calibration": "Each dot is a tenth of the rows. True probabilities lie on the dotted line.",
    "threshold": "A threshold chosen by this plot looks a little better in it than it is.",
}


def _printed(table: ValueTable, alignment: str) -> PrintedTable:
    lines = (table.columns, *table.rows)
    return PrintedTable([[wording.shorten(readable(cell), 22) for cell in line] for line in lines], alignment)


def _spread(study: Study) -> str:
    return study.result.subject + f", {SPREADS[study.view.spread]}" * (study.result.plan.size > 1)


def estimate(study: Study) -> Exhibit | None:
    result, last = study.result, study.round
    if (table := estimate_table(result, study.view.spread, last)) is None:
        return None
    found = ((each, result.history.estimate(each.test_curve, last)) for each in result.metrics)
    numbers = [(each.name, own.mean, own.sd, result.guess(each)) for each, own in found if own]
    caption = (
        f"The estimate after round {last:,} ({_spread(study)}), beside what "
        f"{guess_name(result.task.target)} would score. "
        + "If this round was chosen by these curves, the estimate is optimistic. "
        * (last < result.method.rounds)
        + result.rarity_warning
    )
    exact = ValueTable(["metric", "test_mean", "test_sd", "guess"], numbers)
    return Exhibit("The estimate", caption.strip(), exact, _printed(table, "lrrl"))


def metric(study: Study) -> Exhibit | None:
    """The errors have a figure of their own."""
    result, chosen, last = study.result, study.result.chosen_metric, study.result.method.rounds
    view = replace(study.view, losses=False)
    if chosen.is_error or not (series := own_series(result, view, metric=chosen)):
        return None
    levels = result.rival_levels(chosen.test_curve)
    picture = curves_picture(
        result, view, series, levels, rounds=last, shown=last, marked=True, metric=chosen
    )
    columns = {f"{each.curve}_mean": each.trace.mean.tolist() for each in series}
    title = wording.capitalised(chosen.title)
    return Exhibit(
        title,
        f"{title} against the round: {_spread(study)}.",
        ValueTable.of_columns({"round": range(1, last + 1), **columns}),
        drawing=Plate([picture], (FULL_WIDTH, 3.1)),
    )


def _judged(study: Study) -> Judged | None:
    fit, task, held = study.result.fit, study.result.task, study.held_out
    if not (held and task.groups):
        return None
    threshold = fit.method.threshold
    verdicts = {
        "train": training_verdicts(fit, study.judged.t, threshold),
        "test": judge(fit.method.loss, held.scores, held.y, np.ones(len(held.y)), threshold),
    }
    names = [phrases.class_label(task, code) for code in range(len(task.groups))]
    return Judged(verdicts, {"train": "training", "test": held.title}, names, threshold or 0.5)


def _whose(study: Study) -> str:
    result, held = study.result, study.held_out
    assert held
    pooled = f", pooled over the {result.plan.unit}s" * (result.plan.size > 1)
    return f"{held.adjective} predictions after round {study.round:,}{pooled}"


def confusion(study: Study) -> Exhibit | None:
    if (judged := _judged(study)) is None or len(judged.classes) > _MOST_CLASSES:
        return None
    lines = [
        [name, *counts] for name, counts in zip(judged.classes, judged.last.matrix.tolist(), strict=True)
    ]
    table = ValueTable(["true \\ predicted", *judged.classes], lines)
    matrix = judged.last.matrix
    recall, precision = (
        [
            wording.number(hit / total if total else None)
            for hit, total in zip(matrix.diagonal(), totals, strict=True)
        ]
        for totals in (matrix.sum(axis=1), matrix.sum(axis=0))
    )
    rated = ValueTable(
        [*table.columns, "recall"],
        [*([*line, each] for line, each in zip(lines, recall, strict=True)), ["precision", *precision, ""]],
    )
    at = f", at threshold {judged.threshold:g}" * (len(lines) == 2)
    caption = f"The confusion matrix of the {_whose(study)}{at}."
    return Exhibit("Confusion matrix", caption, table, _printed(rated, "lr" + "r" * len(lines)))


def verdict_plot(name: str, study: Study) -> Exhibit | None:
    judged, plot = _judged(study), plots_for(study.result.task.target.n_classes).get(name)
    if not (judged and plot):
        return None
    picture = replace(plot.picture(judged), subject=plot.title)
    panel, columns = picture.panels[0], []
    for curve, mark in panel.marks.items():
        if isinstance(mark, Line) and mark.colour != "faint":
            columns += [[curve, x, y] for x, y in zip(mark.x.tolist(), mark.y.tolist(), strict=True)]
    return Exhibit(
        plot.title,
        f"{plot.title}, from the {_whose(study)}. {_EXPLAINED[name]}",
        ValueTable(["curve", panel.x.title, panel.y.title], columns),
        drawing=Plate([picture], _HALF),
        half_width=True,
    )


def predicted(study: Study) -> Exhibit | None:
    if study.result.task.groups or not (held := study.held_out):
        return None
    # Each has its numbers in its title, since a figure has one legend.
    pictures = [
        replace(each, subject=f"{each.keys[0].text}: {each.keys[-1].text}", keys=())
        for each in predicted_pictures(study.judged, held)
        if each
    ]
    return Exhibit(
        "Predicted against true",
        f"Predicted against true values: the model on {study.result.fit.name}, and the {_whose(study)}.",
        ValueTable.of_columns({"true": held.y.tolist(), "predicted": held.scores.tolist()}),
        drawing=Plate(pictures, (FULL_WIDTH, 3.1)),
    )


def worst_rows(study: Study) -> Exhibit | None:
    if not study.held_out:
        return None
    rows = row_table(study.judged, study.held_out)
    points = rows.worst_first[:_WORST_ROWS]
    shown = [each for each in rows.columns if not each.of_whole_model][:_ROW_COLUMNS]
    lines = zip(
        *([each.text(value) for value in each.values()[points].tolist()] for each in shown), strict=True
    )
    table = _printed(ValueTable([each.title for each in shown], list(lines)), "r" + "l" * (len(shown) - 1))
    caption = f"The rows that are predicted worst, with their first columns: {rows.summary}. "
    caption += "Row 1 is the first example, not the header."
    return Exhibit("The worst rows", caption, rows.exported(points), table)
