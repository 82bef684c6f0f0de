"""Check a table of rounds against the data. It is right if it is right under one of the usual conventions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from core.base import wording
from core.base.errors import InputError
from core.base.numeric import Bools, Floats
from core.check.boost_causes import difference
from core.check.cases import missing_value_variants, two_class_problem
from core.check.findings import Finding
from core.check.replay import Claim, Replay, RoundedNumber, replayed
from core.check.results_table import ReportedRounds, read_rounds
from core.check.stump_causes import NO_CONSTANT
from core.data.task import Task
from core.model.sample import Problem
from core.rules.settings import Boosting

PART = "table"
MAX_CELLS = 400_000_000


@dataclass(frozen=True, eq=False)
class _Convention:
    problem: Problem
    missing: str
    first_feature: int
    sign_above: bool
    strict: bool  # > rather than ≥

    def claims(self, rounds: ReportedRounds) -> Iterator[Claim]:
        fields = (rounds.features, rounds.thresholds, rounds.signs, rounds.epsilons, rounds.alphas)
        for feature, threshold, sign, epsilon, alpha in zip(*fields, strict=True):
            column = self.problem.X[:, feature - self.first_feature]
            above = column > threshold.value if self.strict else column >= threshold.value
            vote = sign if self.sign_above else -sign
            others = partial(_alternatives, column, threshold, above, vote)
            yield Claim(_labels(above, vote), alpha, epsilon, others)

    def words(self, rounds: ReportedRounds) -> str:
        features = "by name" if rounds.named else f"numbered from {self.first_feature}"
        comparison = ("≥>" if self.sign_above else "<≤")[self.strict]
        return f"features {features}, and sign is the vote where x {comparison} threshold{self.missing}"


def check_results(results: Path, task: Task, learning_rate: float = 1.0) -> Iterator[Finding]:
    problem = two_class_problem(task)
    rounds = read_rounds(results, task.dataset.features)
    if len(rounds.features) * len(problem.y) > MAX_CELLS:
        raise InputError(f"Rounds × rows is over the limit of {MAX_CELLS:,}. Check fewer rounds.")
    tried = []
    for convention in _conventions(problem, rounds):
        replay = replayed(convention.problem, convention.claims(rounds), learning_rate)
        tried.append((convention, replay))
        if not replay.wrong:
            break
    convention, replay = max(tried, key=lambda each: each[1].agreement)
    data = f"all {len(problem.y):,} training rows of {task.dataset.name}"
    yield Finding("passed", PART, f"Read against {data}: {convention.words(rounds)}.")
    yield from (Finding("note", PART, note) for note in rounds.notes)
    if replay.wrong:
        yield difference(PART, convention.problem, convention.claims(rounds), replay)
    else:
        yield from _agreement(replay, rounds)


def _agreement(replay: Replay, rounds: ReportedRounds) -> Iterator[Finding]:
    assert replay.last is not None
    done = replay.last.number
    yield Finding(
        "passed",
        PART,
        f"The right stump, ε and α in {wording.plural(done, 'round')}, {replay.notation_found}.",
    )
    if replay.misses_constant:
        yield Finding("note", PART, NO_CONSTANT)
    if replay.last.answer.error == 0:
        rest = " Later rounds are not checked." * (done < len(rounds.alphas))
        yield Finding("note", PART, f"Round {done:,} has ε = 0, so α = ∞ and its stump decides alone.{rest}")


def _conventions(problem: Problem, rounds: ReportedRounds) -> Iterator[_Convention]:
    features = problem.X.shape[1]
    low, high = min(rounds.features), max(rounds.features)
    firsts = [0] if rounds.named else [first for first in (1, 0) if first <= low and high < features + first]
    if not firsts:
        raise InputError(f"The table has features {low} to {high}, but the data has only {features:,}.")
    for missing, variant in missing_value_variants(problem):
        for first, sign_above, strict in product(firsts, (True, False), (True, False)):
            yield _Convention(variant, missing, first, sign_above, strict)


def _labels(above: Bools, vote: int) -> Floats:
    return np.where(above, vote, -vote).astype(np.int8)


def _alternatives(column: Floats, threshold: RoundedNumber, above: Bools, vote: int) -> Iterator[Floats]:
    """Each split that the threshold may be the rounded form of, with missing values on either side."""
    missing = np.isnan(column)
    if missing.any():
        yield _labels(above | missing, vote)
    if not threshold.rounding:
        return
    low, high = threshold.value - threshold.rounding, threshold.value + threshold.rounding
    for cut in (np.nextafter(low, -np.inf), *np.unique(column[(column >= low) & (column <= high)])):
        yield _labels(column > cut, vote)
        if missing.any():
            yield _labels((column > cut) | missing, vote)


def stated_rate(boosting: Boosting) -> float:
    """The learning rate that a table is taken to have: AdaBoost's usual one, unless the user set another."""
    return float(dict(boosting.options).get("learning_rate") or 1)
