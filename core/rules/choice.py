"""From an experiment's settings to the method that boosts it."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from core.base.errors import InputError
from core.data.task import Task
from core.experiment import Experiment
from core.learners import LEARNERS, own_file
from core.learners.base import Learner
from core.learners.plugged import plugged_learner
from core.rules import RULES
from core.rules.base import Method, Rule
from core.rules.discrete import DISCRETE
from core.rules.settings import Boosting


def named_rule(boosting: Boosting) -> Rule | None:
    if boosting.algorithm is None:
        return None
    if not isinstance(boosting.algorithm, str) or boosting.algorithm not in RULES:
        raise InputError(f"There is no rule named {boosting.algorithm!r}. Choose from: {', '.join(RULES)}.")
    return RULES[boosting.algorithm]


def rule_for(boosting: Boosting, n_classes: int) -> Rule:
    """The rule as it runs: with two classes, those for many are discrete AdaBoost under their own name."""
    fitting = [rule for rule in RULES.values() if rule.many_classes or n_classes == 2]
    rule = named_rule(boosting) or fitting[0]
    if rule not in fitting:
        names = " or ".join(each.name for each in fitting)
        raise InputError(f"{rule.title} needs two classes, not {n_classes}. For more, use {names}.")
    if rule.many_classes and n_classes == 2:
        return replace(DISCRETE, name=rule.name, title=rule.title)
    return rule


def choose_rule(boosting: Boosting, task: Task) -> Rule:
    rule, n_classes = named_rule(boosting), task.problem.n_classes
    if rule and not rule.many_classes and n_classes > 2:
        raise InputError(
            f"{rule.title} needs two classes, but {task.dataset.label} has {n_classes}: "
            f"{task.dataset.class_list()}. Choose which are +1 (--positive) and −1 (--negative), "
            "or a rule for many classes (--algorithm samme)."
        )
    return rule_for(boosting, n_classes)


def method_for(boosting: Boosting, n_classes: int, own: Learner | None = None) -> Method:
    """`own` takes the place of the learner that `boosting` names."""
    rule = rule_for(boosting, n_classes)
    if own is None and boosting.learner not in LEARNERS:
        raise InputError(
            f"There is no weak learner {boosting.learner!r}. "
            f"Choose from: {', '.join(LEARNERS)}, or a file of your own whose name ends in .py."
        )
    if rule.stumps_only and (own or boosting.learner != "stump"):
        others = " or ".join(each.name for each in RULES.values() if not each.stumps_only)
        raise InputError(f"{rule.title} works with stumps only. For another weak learner, use {others}.")
    learner = own or LEARNERS[boosting.learner].make(boosting, n_classes)
    return Method(rule, learner, int(boosting.rounds), float(boosting.learning_rate))


def scripted_method(n_classes: int, learner: object = "stump", **settings: Any) -> Method:
    """For scripts, whose learner is a name, a file's path or (train, classify), and runs in their process."""
    if isinstance(learner, str | PurePath):
        name = str(learner)
        own = own_file.FileLearner.read(name) if own_file.is_file(name) else None
        return method_for(Boosting(learner=name, **settings), n_classes, own)
    if isinstance(learner, tuple | list) and len(learner) == 2 and all(map(callable, learner)):
        return method_for(Boosting(**settings), n_classes, plugged_learner(*learner))
    raise InputError(
        f"learner must be one of {', '.join(LEARNERS)}, the path of a .py file, or a pair of functions "
        f"(train, classify), not {learner!r:.60}."
    )


def choose_method(experiment: Experiment, task: Task) -> Method:
    boosting = experiment.boosting
    choose_rule(boosting, task)  # for its refusal, which can list the classes
    isolated = own_file.is_file(boosting.learner)
    own = own_file.picked_learner(boosting.learner, experiment.seed) if isolated else None
    method = method_for(boosting, task.problem.n_classes, own)
    placed = {each.round: each.stump for each in experiment.placed}
    if placed and not method.classic:
        raise InputError("A stump can be placed by hand only in discrete AdaBoost with stumps.")
    if any(not 0 <= stump.feature < len(task.dataset.features) for stump in placed.values()):
        raise InputError("A stump placed by hand uses a feature that this data does not have.")
    return replace(method, placed=placed, isolated=isolated)
