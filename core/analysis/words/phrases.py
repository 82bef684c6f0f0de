"""Classes, votes and stumps in words, the same in the window, the terminal and reports."""

import sys
from pathlib import PurePath

import numpy as np

from core.analysis.credit import asks_if_missing, credited_feature
from core.base.notation import Notation
from core.base.options import Option, Value
from core.base.wording import column, number, short_feature, shorten, threshold
from core.data.task import Task
from core.evaluation.fit import Fit
from core.experiment.result import Result
from core.model.round import Round
from core.model.stump import AnyStump, Stump, Vote
from core.model.target import TWO_CLASSES
from core.rules.base import Method


def class_label(task: Task, index: int) -> str:
    """A class for a legend: "+1", "+1 (spam)", or its name alone among more than two."""
    name = shorten(task.class_names[index], 20)
    if task.target != TWO_CLASSES:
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


def hypothesis(task: Task, round: Round) -> str:
    """Other weak learners describe themselves through `str`."""
    return str(round.hypothesis) if round.stump is None else stump_rule(task, round.stump)


def notation_caption(fit: Fit, notation: Notation) -> str:
    """For the corner of a figure. Rules without α read the same in both notations, and get none."""
    definition = fit.method.definition(notation)
    return definition and f"{notation.title}: {definition}"


def ending(fit: Fit) -> str:
    """Why the run ended before its last round, or nothing."""
    return fit.method.rule.ending(fit.rounds[-1], len(fit.rounds)) if fit.rounds else ""


def learner(result: Result) -> str:
    """The weak learner and the options worth telling, as in "tree (depth = 2)"."""
    method = result.method
    options = result.experiment.boosting.applicable(method.target).values()
    told = [
        each.label(method.options[each.name])
        for each in options
        if _is_telling(each, method.options[each.name])
    ]
    return PurePath(method.learner_name).name + f" ({', '.join(told)})" * bool(told)


def _is_telling(option: Option, value: Value) -> bool:
    """A default of 0 or 1 changes nothing, unless it stands in a formula. Two are told with the rule."""
    idle = value == option.default and value in ((0, None) if option.symbol else (0, 1, None))
    return option.name not in ("loss", "learning_rate") and not idle


def loss_and_rate(method: Method) -> str:
    rate, loss = method.options.get("learning_rate", 1), f", {method.loss.title}" * ("loss" in method.options)
    usual = next((each.default for each in method.rule.options if each.name == "learning_rate"), 1)
    return loss if rate == usual == 1 else f"{loss}, learning rate {rate:g}"


def weighting(result: Result) -> str:
    """Sentences on weights and the threshold, each after a space."""
    weights, method = result.experiment.data.read.weights, result.method
    return (
        (f" Training rows are weighted by {column(weights)}." if weights else "")
        + " The classes are balanced in training." * method.balance
        + (f" +1 is predicted above a probability of {method.threshold:g}." if method.threshold else "")
    )
