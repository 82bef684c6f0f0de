"""A sweep and the columns' importance, as JSON, tables and text."""

import math
from typing import Any

from core.analysis.words import tuning as words
from core.base.remedies import via
from core.base.table import ValueTable
from core.evaluation.importance import SHUFFLES, Importance
from core.evaluation.sweep import Sweep
from core.experiment.result import Result

_MOST_LINES = 30


def tuning_object(result: Result | None) -> dict[str, Any]:
    """Each key is null unless it was asked for."""
    sweep, importance = (result.sweep, result.importance) if result else (None, None)
    return {
        "sweep": sweep and _cells(sweep),
        "nested": _nested(sweep) if sweep and sweep.tuning.nested else None,
        "importance": importance
        and {name: {"mean": mean, "sd": sd} for name, mean, sd in importance.ranked()},
    }


def _cells(sweep: Sweep) -> list[dict[str, Any]]:
    return [
        {
            "settings": dict(cell.settings),
            "best_round": best and best.round,
            "best": best and best.value,
            "curve": [each if math.isfinite(each) else None for each in sweep.curve(cell).tolist()],
        }
        for cell, best in zip(sweep.cells, map(sweep.best_round, sweep.cells), strict=True)
    ]


def _nested(sweep: Sweep) -> dict[str, Any]:
    estimate = sweep.nested
    chosen = [{"settings": dict(each.cell.settings), "round": each.round} for each in sweep.nested_choices]
    return {"mean": estimate and estimate.mean, "sd": estimate and estimate.sd, "chosen": chosen}


def sweep_table(sweep: Sweep) -> ValueTable:
    """The best first."""
    sign, vary = -1 if sweep.metric.higher_is_better else 1, sweep.tuning.vary
    choices = sorted(filter(None, map(sweep.best_round, sweep.cells)), key=lambda each: sign * each.value)
    return ValueTable(
        [*(each.option.title for each in vary), "Best round", f"Held-out {sweep.metric.title}"],
        [
            [*(words.value_name(*setting) for setting in each.cell.settings.items()), each.round, each.value]
            for each in choices
        ],
    )


def importance_table(importance: Importance) -> ValueTable:
    return ValueTable(["Column", "Mean", "SD"], importance.ranked())


def tuning_text(result: Result) -> list[str]:
    """Paragraphs of the summary."""
    parts = []
    if sweep := result.sweep:
        table = f"Settings tried, {words.whose(result)}:\n{_first_lines(sweep_table(sweep))}\n"
        nested = f"{words.nested(sweep)} {words.nested_choices(sweep)}".strip()
        hint = f"Nested cross-validation {via('nested')} gives an honest estimate." * (
            not sweep.tuning.nested
        )
        parts.append(table * bool(sweep.tuning.vary) + f"{words.best(sweep)}\n{nested or hint}")
    if importance := result.importance:
        what = words.shuffling(importance.metric.title, importance.metric.higher_is_better)
        whose = " under the settings of the first lines, not the sweep's" * bool(result.sweep)
        parts.append(
            f"Importance{whose}: the {what} when a column is shuffled, {SHUFFLES} times in each "
            f"{result.plan.unit}:\n{_first_lines(importance_table(importance))}"
            if importance.ranked()
            else words.no_importance(importance.metric.title)
        )
    return parts


def _first_lines(table: ValueTable) -> str:
    more = len(table.rows) - _MOST_LINES
    rest = f"\nand {more:,} more, which the JSON lists" * (more > 0)
    return ValueTable(table.columns, table.rows[:_MOST_LINES]).aligned() + rest
