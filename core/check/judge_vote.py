"""Is their prediction the sign of the α-weighted vote?"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce

import numpy as np

from core.base.numeric import Floats, Ints, random_stream
from core.base.table import ValueTable
from core.check.findings import UNNAMED, Finding, precise
from core.check.program import CallFailed
from core.check.student import Student
from core.check.trials import ROUNDS, TEN, Pace, Run, probes

_MOST_ROUNDS = 60
_TIE = 1e-6

# From α and the stumps' labels, (rounds, rows), to the score that each mistake takes the sign of.
VOTE_MISTAKES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "an unweighted vote. Multiply each stump's label by its α before adding.": lambda a, h: h.sum(axis=0),
    "the sign of the vote is reversed.": lambda a, h: -a @ h,
    "only the last stump counts: the sum is overwritten instead of added to.": lambda a, h: h[-1],
    "only the first stump counts: the function may return inside its loop.": lambda a, h: h[0],
    "the last stump is left out.": lambda a, h: a[:-1] @ h[:-1],
    "the first stump is left out.": lambda a, h: a[1:] @ h[1:],
    "the sign is taken inside the loop. Add up all the rounds first.": lambda a, h: reduce(
        lambda total, vote: np.sign(total + vote), a[:, None] * h, np.zeros(h.shape[1])
    ),
}


@dataclass(frozen=True, eq=False)
class _Trial:
    rows: Floats
    alpha: Floats
    stumps: Floats  # (rounds, rows)
    given: Floats

    def differs(self, scores: Floats) -> Ints:
        return np.flatnonzero((np.abs(scores) > _TIE) & (self.given != np.sign(scores)))

    @property
    def scores(self) -> Floats:
        return self.alpha @ self.stumps


def judge_vote(student: Student) -> Iterator[Finding]:
    assert student.vote
    part = student.vote.name
    trials: list[_Trial] = []
    student.caller.script = ""
    runs = [Run(TEN, rounds) for rounds in range(1, ROUNDS + 1)] + [Run(case, ROUNDS) for case in probes()]
    crashes: list[Finding] = []
    for run in Pace(student.caller, [*runs, Run(probes()[0], _MOST_ROUNDS)]):
        try:
            trials += _trials(student, run)
        except CallFailed as error:
            crashes.append(error.finding(part))
    # A vote that leaves out a stump has nothing to add after one round, but its later labels say why.
    if failures := [each for each in trials if len(each.differs(each.scores))]:
        yield _difference(part, failures[0], _cause(trials))
    elif crashes:
        yield crashes[0]
    elif not trials:
        yield Finding("skipped", part, "It is checked once the loop returns some stumps.")
    else:
        yield Finding(
            "passed", part, f"The sign of the weighted vote, for {len(trials)} choices of α and stumps."
        )
        if _tie_gives_zero(student):
            yield Finding(
                "note", part, "A tied vote gives 0, as sgn(0) = 0. That is no class; boostgui says −1."
            )


def _trials(student: Student, run: Run) -> Iterator[_Trial]:
    """None where the loop fails, which is not the vote's fault."""
    rows = run.case.mixed_rows
    try:
        ensemble = student.boost(run.case, run.rounds)
        stumps = np.array([ensemble.stump_labels(t, rows) for t in range(ensemble.rounds)])
    except CallFailed:
        return
    if not len(stumps) or not np.isfinite(ensemble.alpha).all() or (np.abs(stumps) != 1).any():
        return
    others = _other_alphas(len(stumps)) if ensemble.alpha_at and len(stumps) == len(ensemble.alpha) else []
    for each in [ensemble, *map(ensemble.reweighted, others)]:
        given = student.votes(each, rows)
        yield _Trial(rows[-len(given) :], each.alpha[: len(stumps)], stumps[:, -len(given) :], given)


def _other_alphas(rounds: int) -> list[Floats]:
    """Not the code's own: a mistake in the loop then hides none here, and every stump gets to decide."""
    leaders = [np.where(np.arange(rounds) == t, 0.9, 0.1) for t in {0, rounds // 2, rounds - 1}]
    return [*random_stream(rounds).uniform(0.1, 1.5, (2, rounds)).round(2), *leaders]


def _cause(trials: list[_Trial]) -> str:
    if all(np.allclose(each.given, each.scores) for each in trials):
        return "it returns the score itself. Return its sign."
    if all(set(each.given.tolist()) <= {0, 1} for each in trials):
        return "one class is written as 0, or as False. The labels are −1 and +1."
    for cause, scores in VOTE_MISTAKES.items():
        if not any(len(each.differs(scores(each.alpha, each.stumps))) for each in trials):
            return cause
    return f"{UNNAMED} the vote: start from 0, add α times h(x) for every round, then take the sign."


def _difference(part: str, trial: _Trial, cause: str) -> Finding:
    row = trial.differs(trial.scores)[0]
    score = trial.scores[row]
    votes = [
        [str(t + 1), precise(alpha), precise(trial.stumps[t, row])] for t, alpha in enumerate(trial.alpha)
    ]
    return Finding(
        "failed",
        part,
        f"The label of x = ({', '.join(map(precise, trial.rows[row]))}) is not the sign of Σ α h(x).",
        (
            ("yours", precise(trial.given[row])),
            ("expected", f"{precise(np.sign(score))}, as Σ α h(x) = {precise(score)}"),
        ),
        cause,
        ValueTable(["round", "α", "h(x)"], votes).aligned(),
    )


def _tie_gives_zero(student: Student) -> bool:
    """Two stumps in a row always disagree somewhere."""
    with suppress(CallFailed):
        if (ensemble := student.boost(TEN, 2)).alpha_at:
            return bool(
                (student.votes(ensemble.reweighted(np.ones(len(ensemble.alpha))), TEN.mixed_rows) == 0).any()
            )
    return False
