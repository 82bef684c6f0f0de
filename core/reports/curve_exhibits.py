"""Exhibits of the curves over an experiment's replicates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from core.analysis.pictures.curves import curves_picture, foreign_series, own_series
from core.analysis.traces import losses_apart, result_traces
from core.analysis.words import phrases
from core.base import wording
from core.base.notation import NOTATIONS
from core.base.palette import SPREADS
from core.base.table import Cell, ValueTable, readable
from core.evaluation.history import Summary
from core.experiment.view_state import ViewState
from core.reports.comparison import comparison_rows, with_spread
from core.reports.exhibit import Exhibit, PrintedTable, Study
from core.reports.figures import FULL_WIDTH, Plate
from core.reports.settings import topic


def summaries(study: Study, curves: Sequence[str] | None = None) -> dict[str, Summary]:
    """Those that exist; by default, all that the experiment's plot shows."""
    if curves is None:
        curves = list(result_traces(study.result, _in_full(study)))
    return {curve: summary for curve in curves if (summary := study.result.summary(curve))}


def _in_full(study: Study) -> ViewState:
    """Paper has room for every loss."""
    return replace(study.view, losses=study.view.losses or bool(losses_apart(study.result.method)))


def after_round(study: Study, summary: Summary, round: int) -> str:
    return with_spread(summary.at(round), study.view.spread)


def errors(study: Study) -> Exhibit:
    return _plot(study, summaries(study))


def training_error(study: Study) -> Exhibit | None:
    return _one_curve(study, "train")


def test_error(study: Study) -> Exhibit | None:
    return _one_curve(study, study.test_curve)


def _one_curve(study: Study, curve: str) -> Exhibit | None:
    shown = summaries(study, [curve])
    return _plot(study, shown, half_width=True) if shown else None


def curve_plot(study: Study, shown: dict[str, Summary], half_width: bool = False) -> Plate:
    result, view, own, last = study.result, _in_full(study), study.own, study.result.method.rounds
    series = [each for each in own_series(result, view) if each.curve in shown]
    if own:
        means = {curve: summary.mean for curve, summary in own.summaries(shown).items()}
        series += foreign_series(result, means, f"{own.label}: ")
    levels = _levels(study, shown, half_width)
    picture = curves_picture(result, view, series, levels, rounds=last, shown=last, marked=True)
    return Plate(
        [replace(picture, subject=f"{wording.shorten(result.task.dataset.name)}: {result.subject}")],
        (FULL_WIDTH / 2 - 0.1, 3.0) if half_width else (FULL_WIDTH, 2.3 + len(picture.panels)),
        phrases.notation_caption(result.fit, NOTATIONS[view.notation]),
        family=(topic(result.experiment), half_width),
    )


def _levels(study: Study, shown: dict[str, Summary], half_width: bool) -> dict[str, float]:
    return study.result.rival_levels(study.test_curve) if study.test_curve in shown and not half_width else {}


def _plot(study: Study, shown: dict[str, Summary], half_width: bool = False) -> Exhibit:
    result, plot = study.result, curve_plot(study, shown, half_width)
    title = wording.capitalised(wording.joined([result.title(curve) for curve in shown]))
    caption = f"{title} against the round: {_whose(study, shown)}."
    if study.view.log_errors and any((summary.mean == 0).any() for summary in shown.values()):
        caption += " An error of 0 lies on the lower edge."
    if _levels(study, shown, half_width):
        caption += f" The level lines are the rivals’ {result.title(study.test_curve)}s."
    numbers = _columns(shown) | (_columns(study.own.summaries(shown), "own_") if study.own else {})
    rounds = range(1, result.method.rounds + 1)
    table = ValueTable(["round", *numbers], list(zip_longest(rounds, *numbers.values())))
    return Exhibit(title, caption, table, drawing=plot, half_width=half_width)


def _columns(shown: dict[str, Summary], prefix: str = "") -> dict[str, list[Cell]]:
    return {
        f"{prefix}{curve}_{statistic}": values.tolist()
        for curve, summary in shown.items()
        for statistic, values in (("mean", summary.mean), ("sd", summary.sd), ("se", summary.spread("se")))
        if values is not None
    }


def _whose(study: Study, shown: dict[str, Summary]) -> str:
    spread = any(summary.sd is not None for summary in shown.values())
    return study.result.subject + (f", {SPREADS[study.view.spread]}" if spread else "")


def milestones(study: Study) -> Exhibit:
    result, shown = study.result, summaries(study)
    last = result.method.rounds
    marks = (1, 5, 10, 20, 50) if last <= 100 else (1, 10, 100, 1000, 10_000, 100_000)
    rounds = [*(t for t in marks if t < last), last]
    rows = [[f"{t:,}", *(after_round(study, each, t) for each in shown.values())] for t in rounds]
    heading = ["Round", *(result.title(curve) for curve in shown)]
    numbers = _columns(shown)
    return Exhibit(
        "Errors after some rounds",
        f"The curves after some rounds: {_whose(study, shown)}.",
        ValueTable(["round", *numbers], [[t, *(each[t - 1] for each in numbers.values())] for t in rounds]),
        PrintedTable([heading, *rows], "r" * len(heading)),
    )


def rivals(study: Study) -> Exhibit | None:
    result, spread = study.result, study.view.spread
    if not result.comparison.results:
        return None
    field = comparison_rows(result, study.round, study.test_curve)
    titles = map(result.title, result.comparison.curves(study.test_curve))
    rows = [
        [each.title, with_spread(each.train, spread), with_spread(each.test, spread), each.description]
        for each in field
    ]
    numbers = [
        [
            each.title,
            *(getattr(one, name, None) for one in (each.train, each.test) for name in ("mean", "sd")),
        ]
        for each in field
    ]
    return Exhibit(
        "Boosting beside its rivals",
        f"Boosting after round {study.round:,} beside its rivals, on the same replicates: "
        f"{_whose(study, summaries(study))}.",
        ValueTable(["classifier", "train_mean", "train_sd", "test_mean", "test_sd"], numbers),
        PrintedTable(
            [["Classifier" if result.task.groups else "Model", *titles, "model on all rows"], *rows], "lrrl"
        ),
    )


def own_code(study: Study) -> Exhibit | None:
    if study.own is None:
        return None
    table = study.own.comparison(study.test_curve)
    rows = [[readable(cell) for cell in row] for row in (table.columns, *table.rows)]
    caption = f"{study.own.label} beside the reference: the last means, and their largest gap in any round."
    return Exhibit("Own curves beside the reference", caption, table, PrintedTable(rows, "lrrr"))
