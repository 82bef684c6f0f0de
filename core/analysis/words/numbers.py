"""A round's numbers as people are shown them: in their notation, and exactly if they ask and it is short."""

import math
from collections.abc import Callable

import numpy as np

from core.analysis.moment import Moment
from core.analysis.words import phrases
from core.base import wording
from core.base.exact import Exact, decimal, from_log, plain
from core.base.notation import SCHAPIRE
from core.base.numeric import Floats
from core.evaluation.fit import Fit
from core.rules.parts import Emphasis


def number(moment: Moment, key: str, t: int) -> Exact:
    """One of round t's quantities, a curve of this model, its "start", or "squares" for its Σe²."""
    if exact := moment.exact and moment.exact.number(key, t, moment.notation):
        return exact
    fit, method = moment.fit, moment.fit.method
    if key == "start":
        return plain(float(fit.combination.start), 3)
    if key == "squares":
        return plain(sum_of_squares(fit, t), 3)
    if not t:
        return decimal(fit.mean_at_start(key))
    if quantity := method.quantities(moment.notation).get(key):
        return (from_log if quantity.logarithmic else decimal)(quantity.of(moment.fit.rounds[t - 1]))
    return (from_log if key in moment.result.history.logarithmic else decimal)(moment.fit.values[t - 1][key])


def sum_of_squares(fit: Fit, t: int) -> float:
    """Σe² over the training rows, for a number."""
    return (fit.values[t - 1]["train"] if t else fit.mean_at_start("train")) * float(fit.sample.counts.sum())


def log_weight_sum(moment: Moment, rounds: int) -> float:
    """Schapire's weights sum to 1, while Hastie's sum grows."""
    return 0.0 if moment.notation is SCHAPIRE else float(moment.arrays.log_growth[:rounds].sum())


def log_emphasis(moment: Moment, rounds: int) -> Floats:
    """The size of each row's after so many rounds, as a logarithm since Hastie's weights overflow."""
    return moment.fit.log_emphasis(rounds) + log_weight_sum(moment, rounds)


def emphasis_values(moment: Moment, rounds: int) -> Floats:
    """For spreadsheets."""
    if not emphasis_kind(moment).relative:
        return moment.fit.emphasis(rounds)
    with np.errstate(over="ignore"):
        return np.exp(log_emphasis(moment, rounds))


def emphases(moment: Moment, rounds: int) -> Callable[[int], Exact]:
    """From a row to its weight, residual or count after so many rounds."""
    relative = emphasis_kind(moment).relative
    values = log_emphasis(moment, rounds) if relative else moment.fit.emphasis(rounds)
    digits = max(3, math.ceil(np.log10(len(values))) + 1)

    def shown(row: int) -> Exact:
        exact = moment.exact and moment.exact.emphasis(rounds, row, moment.notation)
        return exact or (from_log(float(values[row]), digits) if relative else plain(float(values[row]), 3))

    return shown


def emphasis(moment: Moment, rounds: int, row: int) -> Exact:
    return emphases(moment, rounds)(row)


def emphasis_kind(moment: Moment) -> Emphasis:
    return moment.fit.method.rule.emphasis_kind(moment.notation)


def emphasis_name(moment: Moment, rounds: int) -> str:
    """That after so many rounds: "D₃" after two."""
    return moment.notation.indexed(emphasis_kind(moment).symbol, rounds + 1)


def point_name(moment: Moment, point: int) -> str:
    """Rows are numbered as in the data set, whichever classes were left out. X1 would read as a feature."""
    rows = moment.task.source_rows
    return f"#{rows[point] + 1}" if point < len(rows) else f"test row {point - len(rows) + 1}"


def point_class(moment: Moment, point: int) -> str:
    """Or its number to predict."""
    if not moment.task.groups:
        return f"y = {wording.threshold(float(moment.fit.y[point]), 4)}"
    return phrases.class_label(moment.task, int(moment.task.target.codes(moment.fit.y[point])))
