"""Follow someone's rounds with the right weights.

Their own stumps move the weights, so any way of breaking ties is right.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from core.base.notation import NOTATIONS, Notation
from core.base.numeric import WEIGHT_FLOOR, Floats
from core.check.cases import SLACK, Case
from core.check.findings import precise
from core.check.stump_causes import Answer
from core.model.sample import Problem
from core.process.progress import report

# Lets pass the tiny constant that many add to ε to keep the logarithm finite.
TOLERANCE = 1e-4
_LARGEST_GUARD = 1.2e-4  # in code; it also moves the weights, and so the next few rounds
_FADING = 0.8
_NEARLY_HALF = 0.499


@dataclass(frozen=True)
class RoundedNumber:
    """A number, and how far rounding may have moved it."""

    value: float
    rounding: float = 0.0

    def matches(self, right: float, allowance: float = 0.0) -> bool:
        return abs(self.value - right) <= self.rounding + TOLERANCE + allowance


@dataclass(frozen=True, eq=False)
class Claim:
    """One round as its author tells it."""

    labels: Floats
    alpha: RoundedNumber
    epsilon: RoundedNumber | None = None
    # What else the labels may be, where the threshold is rounded or the vote for missing values unknown.
    alternatives: Callable[[], Iterable[Floats]] = tuple
    guarded: bool = False  # it comes from code, which may add a little to ε
    is_good: Callable[[Answer], bool] = lambda answer: answer.right


@dataclass(frozen=True, eq=False)
class ReplayedRound:
    """A claim under the right weights."""

    number: int  # from 1
    claim: Claim
    answer: Answer
    turned: bool  # a stump that is worse than chance with a negative α is its opposite with a positive one
    learning_rate: float
    allowance: float = 0.0  # in ln((1 − ε)/ε)

    @property
    def epsilon(self) -> float:
        return 1 - self.answer.error if self.turned else self.answer.error

    def alpha(self, notation: Notation) -> float:
        return self.learning_rate * notation.alpha_factor * 0.5 * log_odds(self.epsilon)

    def fits(self, notation: Notation) -> bool:
        return self.claim.alpha.matches(self.alpha(notation), self.allowance * notation.alpha_factor / 2)

    def next_weights(self) -> Floats:
        case = self.answer.case
        D = case.w * np.exp(self.learning_rate * log_odds(self.answer.error) * (self.answer.labels != case.y))
        floored: Floats = np.maximum(D / D.sum(), WEIGHT_FLOOR)
        return floored


@dataclass
class Replay:
    learning_rate: float = 1.0
    last: ReplayedRound | None = None  # the first wrong round, if there is one
    notations: list[Notation] = field(default_factory=lambda: list(NOTATIONS.values()))  # that fit so far
    wrong: Literal["stump", "ε", "α"] | None = None
    misses_constant: bool = False

    @property
    def agreement(self) -> tuple[bool, int, int]:
        """For comparing two conventions on the same rounds."""
        return (
            not self.wrong,
            self.last.number if self.last else 0,
            ("stump", "ε", "α", None).index(self.wrong),
        )

    @property
    def notation_found(self) -> str:
        if len(self.notations) > 1:
            return "in either notation"
        return f"in {self.notations[0].title}'s notation: α = {self.notations[0].alpha_formula}"

    def may_end(self, problem: Problem) -> bool:
        """Whether the last round or the next is perfect or stalled."""
        if self.last and not 0 < self.last.answer.error < _NEARLY_HALF:
            return True
        case = Case(problem, self.last.next_weights()) if self.last else Case.of(problem.X, problem.y)
        return not SLACK < case.least_split_error < _NEARLY_HALF

    def values(self) -> tuple[tuple[str, str], ...]:
        """Both sides of the wrong number."""
        step = self.last
        assert step is not None
        if self.wrong == "ε" and step.claim.epsilon:
            yours, right = f"ε = {precise(step.claim.epsilon.value)}", f"ε = {precise(step.epsilon)}"
        elif self.wrong == "α":
            yours = f"α = {precise(step.claim.alpha.value)}"
            options = " or ".join(f"{precise(step.alpha(each))} ({each.title})" for each in self.notations)
            right = f"α = {options}, from ε = {precise(step.epsilon)}"
        else:
            return step.answer.values()
        return ("yours", yours), ("expected", right)


def log_odds(epsilon: float) -> float:
    if not 0 < epsilon < 1:
        return math.inf if epsilon == 0 else math.nan
    return math.log((1 - epsilon) / epsilon)


def allowances(errors: Iterable[float]) -> Iterator[float]:
    """For each round, how far a guard against ε = 0 may have moved ln((1 − ε)/ε)."""
    allowance = 0.0
    for epsilon in errors:
        yield (allowance := _with_guard(allowance, epsilon))


def _with_guard(earlier: float, epsilon: float) -> float:
    return _FADING * earlier + math.log1p(_LARGEST_GUARD / max(epsilon * (1 - epsilon), 1e-300))


def steps(problem: Problem, claims: Iterable[Claim], learning_rate: float = 1.0) -> Iterator[ReplayedRound]:
    D, allowance = np.full(len(problem.y), 1 / len(problem.y)), 0.0
    for number, claim in enumerate(claims, 1):
        report()
        case = Case(problem, D)
        turned = claim.alpha.value < 0 and case.error(claim.labels) > 0.5 + SLACK
        side = -1 if turned else 1
        answer = Answer(case, side * claim.labels, allowance)
        if not answer.right:
            others = (Answer(case, side * labels) for labels in claim.alternatives())
            answer = next((other for other in others if other.right), answer)
        allowance = _with_guard(allowance, answer.error) if claim.guarded else 0.0
        step = ReplayedRound(number, claim, answer, turned, learning_rate, allowance)
        yield step
        if not math.isfinite(log_odds(answer.error)):
            return
        D = step.next_weights()


def replayed(problem: Problem, claims: Iterable[Claim], learning_rate: float = 1.0) -> Replay:
    replay = Replay(learning_rate)
    for step in steps(problem, claims, learning_rate):
        replay.last, epsilon = step, step.claim.epsilon
        if not step.claim.is_good(step.answer):
            replay.wrong = "stump"
        elif epsilon and not epsilon.matches(step.epsilon):
            replay.wrong = "ε"
        elif step.answer.error == 0:
            break  # α is infinite, and everyone has their own way to write that
        elif fitting := [each for each in replay.notations if step.fits(each)]:
            replay.notations = fitting
        else:
            replay.wrong = "α"
        if replay.wrong:
            break
        replay.misses_constant |= step.answer.misses_constant
    return replay
