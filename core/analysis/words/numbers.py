"""A round's numbers as people are shown them: in their notation, and exactly if they ask and it is short."""

import math
import re

import numpy as np

from core.analysis.moment import Moment
from core.base import wording
from core.base.notation import SCHAPIRE
from core.base.numeric import Floats
from core.rules.exact import Exact


def decimal(value: float | None, digits: int = 3) -> Exact:
    return _of_text(wording.number(value, digits))


def _of_text(text: str) -> Exact:
    latex = text.replace("−", "-").replace("∞", r"\infty")
    return Exact(text, re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", latex))


def epsilon(moment: Moment, t: int) -> Exact:
    return (moment.exact and moment.exact.epsilon(t)) or decimal(moment.fit.rounds[t - 1].epsilon)


def alpha(moment: Moment, t: int) -> Exact:
    exact = moment.exact and moment.exact.alpha(t, moment.notation)
    return exact or decimal(moment.notation.alpha(moment.fit.rounds[t - 1]))


def z(moment: Moment, t: int) -> Exact:
    return (moment.exact and moment.exact.z(t)) or decimal(moment.fit.rounds[t - 1].z)


def bound(moment: Moment, t: int) -> Exact:
    return (moment.exact and moment.exact.bound(t)) or from_log(moment.fit.rounds[t - 1].log_bound)


def from_log(log: float | None, digits: int = 3) -> Exact:
    return _of_text(wording.from_log(log, digits))


def log_weight_sum(moment: Moment, rounds: int) -> float:
    """Schapire's weights sum to 1, while Hastie's sum grows."""
    return 0.0 if moment.notation is SCHAPIRE else float(moment.arrays.log_growth[:rounds].sum())


def log_weights(moment: Moment, rounds: int) -> Floats:
    """Each row's weight after so many rounds, as a logarithm since Hastie's overflow."""
    return moment.fit.log_weights(rounds) + log_weight_sum(moment, rounds)


def weight(moment: Moment, rounds: int, row: int, logs: Floats | None = None) -> Exact:
    """Pass the `log_weights` of those rounds, where many rows are wanted."""
    exact = moment.exact and moment.exact.weight(rounds, row, moment.notation)
    digits = max(3, math.ceil(np.log10(len(moment.fit.sample.counts))) + 1)
    return exact or from_log(float((log_weights(moment, rounds) if logs is None else logs)[row]), digits)


def subscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def weight_name(moment: Moment, rounds: int) -> str:
    """The weights after so many rounds: "D₃" after two."""
    return moment.notation.weight_symbol + subscript(rounds + 1)


def point_name(moment: Moment, point: int) -> str:
    """Rows are numbered as in the data set, whichever classes were left out."""
    rows = moment.task.source_rows
    return f"X{rows[point] + 1}" if point < len(rows) else f"test row {point - len(rows) + 1}"


def point_class(moment: Moment, point: int) -> str:
    return wording.class_label(moment.task, int(moment.task.class_index(moment.fit.y[point])))
