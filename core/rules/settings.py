"""How to boost. The record refuses values that cannot work."""

from contextlib import suppress
from dataclasses import dataclass, replace

from core.base import validate
from core.base.errors import InputError
from core.base.options import Option, Value
from core.learners import LEARNERS
from core.model.target import Target
from core.rules import RULES
from core.rules.base import ANY_CLASSIFIER, Rule

DEFAULT = "default"  # as an option's value: whatever the rule or the learner proposes
NO_LEARNER = "none"  # of a rule that fits its hypotheses by itself


def _declared() -> list[Option]:
    groups = [kind.options for kind in LEARNERS.values()] + [rule.options for rule in RULES.values()]
    return [each for group in groups for each in group]


def all_options() -> dict[str, Option]:
    """Of every rule and learner: the first of each name."""
    options: dict[str, Option] = {}
    for option in _declared():
        options.setdefault(option.name, option)
    return options


def _checked(name: str, value: object) -> Value:
    """Any option of this name may allow it. The rule's own has the last word, in `method_for`."""
    first, *others = (each for each in _declared() if each.name == name)
    for option in others:
        with suppress(InputError):
            return option.checked(value)
    return first.checked(value)


@dataclass(frozen=True, init=False)
class Boosting:
    """Options are given by keyword, here and to `replace`: `Boosting(50, "real", learning_rate=0.5)`."""

    rounds: int
    algorithm: str | None  # None: the usual rule for the target
    learner: str | None  # None: the rule's usual one
    options: tuple[tuple[str, Value], ...]  # those that were set, sorted

    def __init__(
        self,
        rounds: int = 100,
        algorithm: str | None = None,
        *,
        learner: str | None = None,
        options: tuple[tuple[str, Value], ...] = (),
        **more: object,
    ) -> None:
        known, given = all_options(), dict(options) | more
        if unknown := given.keys() - known:
            raise InputError(f"There is no option {min(unknown)}. Known are: {', '.join(sorted(known))}.")
        vars(self).update(
            rounds=validate.whole_number(rounds, "The number of rounds", 1, validate.MAX_ROUNDS),
            algorithm=algorithm,
            learner=learner,
            options=tuple(
                (name, _checked(name, given[name]))
                for name in sorted(given)
                if not (isinstance(given[name], str) and given[name] == DEFAULT)
            ),
        )

    @property
    def named_rule(self) -> Rule | None:
        if self.algorithm is None:
            return None
        if not isinstance(self.algorithm, str) or self.algorithm not in RULES:
            raise InputError(f"There is no rule named {self.algorithm!r}. Choose from: {', '.join(RULES)}.")
        return RULES[self.algorithm]

    def rule(self, target: Target) -> Rule:
        """The one named, or else the usual one."""
        return self.named_rule or next(iter(rules_for(target) or RULES.values()))

    def learner_name(self, target: Target) -> str:
        learners = self.rule(target).learners
        return self.learner or next(iter(LEARNERS if learners is ANY_CLASSIFIER else learners), NO_LEARNER)

    def applicable(self, target: Target) -> dict[str, Option]:
        """The options that have an effect, each with its default under this rule."""
        kind = LEARNERS.get(self.learner_name(target))
        return {
            each.name: each
            for each in (*(kind.options if kind else ()), *self.rule(target).options_for(target))
        }

    def values(self, target: Target) -> dict[str, Value]:
        """Of the options that have an effect."""
        given = dict(self.options)
        return {name: given.get(name, each.default) for name, each in self.applicable(target).items()}

    def switched(self, target: Target, algorithm: str | None, new_target: Target | None = None) -> "Boosting":
        """To another rule, whose own defaults then hold for all that the user had left alone."""
        new_target, before = new_target or target, self.applicable(target)
        learners = Boosting(algorithm=algorithm).rule(new_target).learners
        chosen = self.learner != Boosting(algorithm=self.algorithm).learner_name(target)
        learner = (
            self.learner if chosen and (learners is ANY_CLASSIFIER or self.learner in learners) else None
        )
        switched = replace(self, algorithm=algorithm, learner=learner, options=())
        after = switched.applicable(new_target)
        kept = (
            (name, value)
            for name, value in self.options
            if name in before and name in after and value != before[name].default
            if not after[name].choices or value in after[name].choices
        )
        return replace(switched, options=tuple(kept))


def rules_for(target: Target) -> list[Rule]:
    return [rule for rule in RULES.values() if isinstance(target, rule.targets)]
