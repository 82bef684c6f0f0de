"""The scores that replicates give the rows which they did not train on, pooled.

A run keeps only its curves, so the replicates are boosted again, once for a whole stretch of rounds.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.evaluation.replicates import sample_batches
from core.experiment.result import Result
from core.model.target import Labels
from core.process.progress import report

MOST_POOLED_SCORES = 4_000_000  # in one round; later replicates are left out
MOST_KEPT_SCORES = 8_000_000  # over a stretch of rounds


@dataclass(frozen=True, eq=False)
class HeldOut:
    title: str
    whose: str  # these rows and the training rows are
    scores: Floats
    y: Labels
    points: Ints  # of the model shown. A pool may hold one several times.

    @property
    def adjective(self) -> str:
        return self.title.replace(" ", "-")


@dataclass(frozen=True, eq=False)
class Pool:
    """A row is in it once for each replicate that held it out."""

    result: Result
    held_out: dict[int, Ints]  # by replicate
    y: Ints

    @property
    def name(self) -> str:
        plan, count = self.result.plan, len(self.held_out)
        if count == 1:
            return plan.name(next(iter(self.held_out)))
        return f"{f'{count:,} of ' * (count < plan.size)}{plan.size:,} {plan.unit}s"

    def judged(self, scores: Floats, t: int) -> HeldOut:
        """From round t's scores."""
        result = self.result
        title = "out of bag" if result.experiment.evaluation.protocol == "bootstrap" else "held out"
        whose = (
            f"{title}: pooled from {self.name}; training: the model on {result.fit.name}; after round {t:,}"
        )
        return HeldOut(title, whose, scores, self.y, np.concatenate(list(self.held_out.values())))

    def stretch(self, t: int) -> range:
        """The rounds whose scores are kept together with round t's."""
        per_round = len(self.y) * self.result.task.target.zero_scores(1).size
        length = max(1, MOST_KEPT_SCORES // per_round)
        first = t - (t - 1) % length
        return range(first, min(first + length, self.result.method.rounds + 1))

    def scores(self, rounds: range) -> Floats:
        """An entry for each of these rounds. A replicate that has stopped keeps its last scores."""
        problem, plan = self.result.task.problem, self.result.plan
        method = replace(self.result.method, rounds=rounds[-1], placed={})
        kept, start = np.empty((len(rounds), *problem.target.zero_scores(len(self.y)).shape)), 0
        for replicate, rows in self.held_out.items():
            own, start = kept[:, start : start + len(rows)], start + len(rows)
            # A user's own learner has answered for the whole table, and for no part of it.
            X, part = (problem.X, rows) if method.isolated else (problem.X[rows], slice(None))
            sample = method.weighted(plan.sample(problem, replicate))
            sums, t, combination = problem.target.zero_scores(len(rows)), 0, method.combination(sample)
            for batch in sample_batches(sample, method):
                for step in batch:
                    sums, t = sums + step.round.addition(X)[part], t + 1
                    if t in rounds:
                        own[t - rounds.start] = combination.scores(sums, t)
                report()
            own[max(0, t + 1 - rounds.start) :] = combination.scores(sums, t)
        return kept


def pool_of(result: Result, replicates: Iterable[int]) -> Pool | None:
    """None where these replicates hold out no row."""
    problem, held_out = result.task.problem, dict[int, Ints]()
    room = MOST_POOLED_SCORES // problem.target.zero_scores(1).size
    for replicate in replicates:
        rows = np.flatnonzero(result.plan.counts(replicate) == 0)
        room -= len(rows)
        if room < 0 and held_out:
            break
        if len(rows):
            held_out[replicate] = rows
        report()
    return Pool(result, held_out, problem.y[np.concatenate(list(held_out.values()))]) if held_out else None


def out_of_bag(fit: Fit, t: int) -> tuple[Ints, Floats]:
    """The training rows that any of the first t rounds left out, and the mean of those rounds' votes."""
    X, sums = fit.task.problem.X, fit.task.target.zero_scores(len(fit.sample.counts))
    votes = np.zeros(len(sums))
    for number, round in enumerate(fit.rounds[:t], 1):
        report()
        rows = np.flatnonzero(
            fit.sample.drawn & (fit.method.rule.counts(fit.sample, fit.method, number) == 0)
        )
        sums[rows] += round.addition(X[rows])
        votes[rows] += 1
    rows = np.flatnonzero(votes)
    return rows, (sums[rows].T / votes[rows]).T


def own_held_out(fit: Fit, t: int) -> HeldOut | None:
    """The model's test rows, or else those out of its trees' bags."""
    whose = f"{fit.name}, after round {t:,}"
    if len(rows := fit.test_points):
        return HeldOut("test", whose, fit.scores(t)[rows], fit.y[rows], rows)
    if not (t and fit.method.rule.averages):
        return None
    rows, scores = out_of_bag(fit, t)
    whose += "; out of bag: each row by the trees that never saw it"
    return HeldOut("out of bag", whose, scores, fit.y[rows], rows) if len(rows) else None


def finally_held_out(result: Result, round: int | None = None) -> HeldOut | None:
    """Of a finished run, after this round or its last."""
    last = round or result.method.rounds
    if result.plan.resamples and (pool := pool_of(result, range(result.plan.size))):
        return pool.judged(pool.scores(range(last, last + 1))[0], last)
    return own_held_out(result.fit, min(last, len(result.fit.rounds)))
