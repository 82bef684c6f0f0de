"""Numbers, stumps and results in words, the same in the window, the terminal and reports."""

import math
import re
import sys
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal

import numpy as np

from core.analysis.credit import asks_if_missing, credited_feature
from core.base.notation import Notation, alpha_formula
from core.data.task import Task
from core.evaluation.fit import Fit
from core.model.stump import AnyStump, Stump, Vote
from core.rules.base import Round
from core.rules.settings import Boosting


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
    return _scientific(log).replace("-", "−")


def power_from_log(log: float) -> str:
    """exp(log) for print, as in "1.2 × 10⁻⁴⁰⁰"."""
    factor, power = _scientific(log).split("e")
    return f"{factor} × {ten_to_the(int(power))}"


def _scientific(log: float) -> str:
    return f"{Decimal(log).exp(Context(prec=2, Emin=MIN_EMIN, Emax=MAX_EMAX)):.1e}"


def ten_to_the(power: int) -> str:
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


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


def short_feature(name: str, most: int = 28) -> str:
    """The middle goes, since the end holds a category's value, or tells numbered features apart."""
    name = " ".join(name.split())
    if len(name) <= most:
        return name
    _, equals, value = name.rpartition(" = ")
    end = min(len(equals + value), most // 2) if equals else most // 4
    return shorten(name, most - end) + name[len(name) - end :]


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def column(name: str) -> str:
    """Within a sentence. One that has no name in its file is known by its number."""
    return name if re.fullmatch(r"column \d+", name) else f"the column “{shorten(name, 60)}”"


def class_label(task: Task, index: int) -> str:
    """A class for a legend: "+1", "+1 (spam)", or its name alone among more than two."""
    name = shorten(task.class_names[index], 20)
    if len(task.groups) > 2:
        return name
    sign = ("−1", "+1")[index]
    return sign if name == ("-1", "1")[index] else f"{sign} ({name})"


def favoured(task: Task, votes: tuple[float, ...]) -> str:
    """The classes that a side votes for."""
    names = [task.class_names[index] for index in np.flatnonzero(np.array(votes) > 0)]
    return "all classes" if len(names) == len(votes) else ", ".join(names) or "no class"


def vote(task: Task, value: Vote) -> str:
    if isinstance(value, tuple):
        return shorten(favoured(task, value), 40)
    return {1.0: "+1", 0.0: "0", -1.0: "−1"}.get(value) or ("+" if value > 0 else "") + number(value)


def source_column(task: Task, feature: int) -> str:
    """A category is missing as a whole, not value by value."""
    name = task.dataset.features[feature]
    return name.partition(" = ")[0] if feature in task.dataset.indicators else name


def stump_subject(task: Task, stump: AnyStump, most: int = sys.maxsize) -> str:
    """What it asks about, for a table's column of features."""
    if credited_feature(task, stump) is None:
        return "(constant)"
    if asks_if_missing(task, stump):
        return f"{short_feature(source_column(task, stump.feature), most)} is missing"
    return short_feature(task.dataset.features[stump.feature], most)


def condition(task: Task, stump: AnyStump, digits: int = 4) -> str:
    """The stump's question."""
    if credited_feature(task, stump) is None:
        return "always"
    if asks_if_missing(task, stump):
        return stump_subject(task, stump)
    name = task.dataset.features[stump.feature]
    if stump.feature in task.dataset.indicators and 0 <= stump.threshold < 1:
        return name
    return f"{name} > {threshold(stump.threshold, digits)}"


def stump_rule(task: Task, stump: AnyStump) -> str:
    """As in "gammagt > 20.5 → +1"."""
    question, (below, above, missing) = condition(task, stump), (vote(task, each) for each in stump.votes)
    if asks_if_missing(task, stump):
        return f"{question} → {missing}, else {above}"
    if isinstance(stump, Stump) or credited_feature(task, stump) is None:
        return f"{question} → {above}"
    return f"{question} → {above}, else {below}"


def learner(boosting: Boosting) -> str:
    """The weak learner with its settings, as in "tree (depth at most 2)"."""
    if boosting.learner != "tree":
        return boosting.learner
    depth = "any depth" if boosting.depth is None else f"depth at most {boosting.depth}"
    leaves = f", at least {boosting.min_leaf:,} rows a leaf" if boosting.min_leaf > 1 else ""
    return f"tree ({depth}{leaves})"


def hypothesis(task: Task, round: Round) -> str:
    """Other weak learners describe themselves through `str`."""
    return str(round.hypothesis) if round.stump is None else stump_rule(task, round.stump)


def alpha_definition(fit: Fit, notation: Notation) -> str:
    rule = fit.method.rule
    classes = 2 if rule.has_bound else fit.task.problem.n_classes
    return f"α = {alpha_formula(notation, fit.method.learning_rate, classes)}" if rule.has_alpha else ""


def notation_caption(fit: Fit, notation: Notation) -> str:
    """For the corner of a figure. Rules without α read the same in both notations, and get none."""
    definition = alpha_definition(fit, notation)
    return definition and f"{notation.title}: {definition}"


def ending(fit: Fit) -> str:
    """Why the run ended before its last round, or nothing."""
    last = len(fit.rounds)
    if fit.stop == "perfect":
        return f"Round {last:,} is perfect: its classifier makes no mistake, so α = ∞ and it decides alone."
    if fit.stop == "stalled":
        cause = (
            "the weak learner is no better than chance" if fit.method.rule.has_alpha else "every vote is 0"
        )
        return f"Stalled in round {last:,}: {cause}, so the weights stay."
    return ""
