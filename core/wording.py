"""Numbers, stumps and results in words, the same in the window, the terminal and reports."""

import math

import numpy as np

from core.boosting.base import Round
from core.data.task import Task
from core.evaluation.fit import Fit
from core.learners.stump import AnyStump, Stump, Vote
from core.notation import Notation, alpha_formula


def number(value: float | None, digits: int = 3) -> str:
    """Fixed decimals where they say enough, else a power of ten."""
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    fixed = value == 0 or 10.0 ** (1 - digits) / 2 <= abs(value) < 1e6
    return (f"{value + 0:.{digits}f}" if fixed else f"{value:.{max(1, digits - 2)}e}").replace("-", "−")


def from_log(log: float | None, digits: int = 3) -> str:
    """exp(log), also where a float cannot hold it."""
    if log is None or not math.isfinite(log) or abs(log) < 600:
        return number(None if log is None else math.exp(log), digits)
    exponent, rest = divmod(log / math.log(10), 1)
    return f"{10**rest:.1f}e{exponent:+.0f}".replace("-", "−")


def threshold(value: float, digits: int = 6) -> str:
    """Large values keep their decimals, so that a threshold between two dates is not shown as one."""
    if math.isinf(value):
        return number(value)
    whole = len(str(int(abs(value)))) if abs(value) < 1e15 else 0
    return f"{value + 0:.{max(digits, whole + 2)}g}".replace("-", "−")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shorten(text: str, most: int = 28) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def class_label(task: Task, index: int) -> str:
    """A class for a legend: "+1", "+1 (spam)", or its name alone among more than two."""
    name = shorten(task.class_names[index], 20)
    if len(task.groups) > 2:
        return name
    sign = ("−1", "+1")[index]
    return sign if name == ("-1", "1")[index] else f"{sign} ({name})"


def vote(task: Task, value: Vote) -> str:
    if not isinstance(value, tuple):
        return (f"{value:+.0f}" if value in (1, -1) else f"{value:+.3f}").replace("-", "−")
    favoured = [task.class_names[index] for index in np.flatnonzero(np.array(value) > 0)]
    return shorten(", ".join(favoured) or "none", 40)


def condition(task: Task, stump: AnyStump, digits: int = 4) -> str:
    """When a row is above the threshold."""
    name = task.dataset.features[stump.feature]
    if stump.threshold == -math.inf:
        return "always" if stump.votes.missing == stump.votes.above else f"{name} is known"
    if stump.feature in task.dataset.indicators and 0 <= stump.threshold < 1:
        return name
    return f"{name} > {threshold(stump.threshold, digits)}"


def stump_rule(task: Task, stump: AnyStump, scale: float = 1) -> str:
    """As in "gammagt > 20.5 → +1". `scale` applies to real-valued votes."""
    above, below = stump.votes.above, stump.votes.below
    if isinstance(stump, Stump) or stump.threshold == -math.inf:
        return f"{condition(task, stump)} → {vote(task, above)}"
    if not (isinstance(above, tuple) or isinstance(below, tuple)):
        above, below = scale * above, scale * below
    return f"{condition(task, stump)} → {vote(task, above)}, else {vote(task, below)}"


def hypothesis(task: Task, round: Round) -> str:
    """Other weak learners describe themselves through `str`."""
    return str(round.hypothesis) if round.stump is None else stump_rule(task, round.stump)


def alpha_definition(fit: Fit, notation: Notation) -> str:
    rule = fit.method.rule
    classes = 2 if rule.has_bound else fit.task.problem.n_classes
    return f"α = {alpha_formula(notation, fit.method.learning_rate, classes)}" if rule.has_alpha else ""


def ending(fit: Fit) -> str:
    """Why the run ended before its last round, or nothing."""
    last = len(fit.rounds)
    if fit.stop == "perfect":
        return f"Round {last:,} is perfect: its classifier makes no mistake, so α = ∞ and it decides alone."
    if fit.stop == "stalled":
        return f"Stalled in round {last:,}: the weak learner is no better than chance, so the weights stay."
    return ""
