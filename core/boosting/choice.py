"""From an experiment's settings to the method that boosts it."""

from core.boosting import RULES
from core.boosting.base import Method, Rule
from core.data.task import Task
from core.errors import InputError
from core.experiment import Experiment
from core.learners import LEARNERS
from core.settings import Boosting


def named_rule(boosting: Boosting) -> Rule | None:
    if boosting.algorithm is None:
        return None
    if boosting.algorithm not in RULES:
        raise InputError(f"There is no rule named {boosting.algorithm!r}. Choose from: {', '.join(RULES)}.")
    return RULES[boosting.algorithm]


def choose_rule(boosting: Boosting, task: Task) -> Rule:
    many = task.problem.n_classes > 2
    fitting = [rule for rule in RULES.values() if rule.many_classes or not many]
    rule = named_rule(boosting) or next(iter(fitting), RULES["discrete"])
    if rule not in fitting:
        raise InputError(
            f"{rule.title} needs two classes, but {task.dataset.label} has {task.problem.n_classes}: "
            f"{task.dataset.class_list()}. Choose which are +1 (--positive) and −1 (--negative)."
        )
    return rule


def choose_method(experiment: Experiment, task: Task) -> Method:
    boosting = experiment.boosting
    rule = choose_rule(boosting, task)
    if boosting.learner not in LEARNERS:
        raise InputError(
            f"There is no weak learner {boosting.learner!r}. Choose from: {', '.join(LEARNERS)}."
        )
    if rule.stumps_only and boosting.learner != "stump":
        raise InputError(f"{rule.title} works with stumps only.")
    placed = {each.round: each.stump for each in experiment.placed}
    if any(not 0 <= stump.feature < len(task.dataset.features) for stump in placed.values()):
        raise InputError("A stump placed by hand uses a feature that this data does not have.")
    return Method(
        rule, LEARNERS[boosting.learner].make(boosting), boosting.rounds, boosting.learning_rate, placed
    )
