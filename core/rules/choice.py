"""From settings to the method that they mean."""

from pathlib import PurePath
from typing import Any, NoReturn

from core.base import validate
from core.base.errors import InputError
from core.learners import LEARNERS, own_file
from core.learners.base import Learner, LearnerKind
from core.learners.plugged import plugged_learner
from core.learners.voting import STUMP
from core.model.target import Target
from core.rules.base import ANY_CLASSIFIER, Method, Rule
from core.rules.settings import NO_LEARNER, Boosting, rules_for


def why_unsuited(rule: Rule, target: Target) -> str:
    """The start of a sentence; empty where the rule takes this target."""
    return "" if isinstance(target, rule.targets) else f"{rule.title} needs {rule.targets[0].kind}"


def method_for(boosting: Boosting, target: Target, own: Learner | None = None, seed: int = 0) -> Method:
    """`own` takes the place of the learner that `boosting` names."""
    rule, name = boosting.rule(target), boosting.learner_name(target)
    if reason := why_unsuited(rule, target):
        others = " or ".join(each.name for each in rules_for(target))
        raise InputError(f"{reason}, not {target.n_classes or target.kind}. Use {others}.")
    kind = _kind_of(rule, name, target, own)
    applicable = boosting.applicable(target)
    options = {key: applicable[key].checked(value) for key, value in boosting.values(target).items()}
    learner = kind.make(options, target)
    return Method(rule.for_target(target), target, boosting.rounds, options, name, kind, learner, seed)


def _kind_of(rule: Rule, name: str, target: Target, own: Learner | None) -> LearnerKind:
    if own is None and name == NO_LEARNER and rule.learners == ():
        return LearnerKind(name, lambda *_: _undeclared, seconds=STUMP.seconds, blocks=False)
    if own is None and name not in LEARNERS:
        raise InputError(
            f"There is no weak learner {name!r}. "
            f"Choose from: {', '.join(LEARNERS)}, or a file of your own whose name ends in .py."
        )
    if rule.learners is not ANY_CLASSIFIER and (own or name not in rule.learners):
        only = " and ".join(f"{each}s" for each in rule.learners) or "its own learner"
        others = " or ".join(each.name for each in rules_for(target) if each.learners is ANY_CLASSIFIER)
        hint = f" For another weak learner, use {others}." * bool(others)
        raise InputError(f"{rule.title} works with {only} only.{hint}")
    return rule.learner_kind(name) if own is None else LearnerKind(name, lambda *_: own, blocks=False)


def _undeclared(*_: object) -> NoReturn:
    raise TypeError("A rule that calls method.learner must declare its `learners`.")


def scripted_method(target: Target, learner: object = None, seed: int = 0, **settings: Any) -> Method:
    """For scripts, whose learner is a name, a file's path or (train, classify), and runs in their process."""
    validate.whole_number(seed, "The seed", 0, validate.MAX_SEED)
    if learner is None or isinstance(learner, str | PurePath):
        name = None if learner is None else str(learner)
        own = own_file.FileLearner.read(name) if own_file.is_file(name) else None
        return method_for(Boosting(learner=name, **settings), target, own, seed)
    if isinstance(learner, tuple | list) and len(learner) == 2 and all(map(callable, learner)):
        return method_for(Boosting(**settings), target, plugged_learner(*learner), seed)
    raise InputError(
        f"learner must be one of {', '.join(LEARNERS)}, the path of a .py file, or a pair of functions "
        f"(train, classify), not {learner!r:.60}."
    )
