"""Is `agg_class` the sign of the α-weighted vote?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from core.base.numeric import Floats, Ints, random_stream
from core.base.table import ValueTable
from core.check.cases import ROUNDS, TEN
from core.check.findings import Finding, precise
from core.check.student import Ensemble, StudentCode, is_unwritten
from core.process.user_code import UserCodeError

PART = "agg_class"
_TIE = 1e-9

# From α and the stumps' labels, (rounds, rows), to the score that each mistake takes the sign of.
_MISTAKES: dict[str, Callable[[Floats, Floats], Floats]] = {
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
    alpha: Floats
    stumps: Floats  # (rounds, rows)
    given: Floats

    def differs(self, scores: Floats) -> Ints:
        return np.flatnonzero((np.abs(scores) > _TIE) & (self.given != np.sign(scores)))

    @property
    def scores(self) -> Floats:
        return self.alpha @ self.stumps


def judge_vote(student: StudentCode) -> Iterator[Finding]:
    rows = np.concatenate([TEN.X, TEN.new_rows.round(1) + 0.03])
    trials: list[_Trial] = []
    failure = None
    try:
        # The most rounds first, which settles the form of all_pars; the last failure is then the smallest.
        for rounds in range(ROUNDS, 0, -1):
            student.script = ""
            ensemble = student.boost(TEN.X, TEN.y, rounds)
            stumps = np.array(list(map(student.stump_labels(ensemble, rows), range(len(ensemble.alpha)))))
            for alpha in _other_alphas(len(stumps)) if len(stumps) else ():
                student.script = _script(student, rounds, alpha)
                trials.append(trial := _Trial(alpha, stumps, student.vote(ensemble.reweighted(alpha), rows)))
                if len(trial.differs(trial.scores)):
                    failure = trial
        tie_gives_zero = bool(trials) and _tie_gives_zero(student, student.boost(TEN.X, TEN.y, ROUNDS), rows)
    except UserCodeError as error:
        if is_unwritten(error):
            student.set_aside(PART)
            yield Finding("skipped", PART, "It is not written yet.")
        else:
            yield Finding("failed", PART, str(error), script=student.script)
        return
    if not trials:
        yield Finding("skipped", PART, "It is checked once adaboost returns some stumps.")
        return
    if failure:
        yield _difference(failure, rows, _cause(trials))
        return
    yield Finding(
        "passed", PART, f"The sign of the weighted vote, for {len(trials)} choices of α and stumps."
    )
    if tie_gives_zero:
        yield Finding("note", PART, "A tied vote gives 0, as sgn(0) = 0. That is no class; boostgui says −1.")


def _other_alphas(rounds: int) -> list[Floats]:
    """Not the code's own: a mistake in adaboost then costs nothing here, and every stump gets to decide."""
    leaders = [np.where(np.arange(rounds) == t, 0.9, 0.1) for t in range(rounds)]
    return [*random_stream(rounds).uniform(0.1, 1.5, (3, rounds)).round(2), *leaders]


def _script(student: StudentCode, rounds: int, alpha: Floats) -> str:
    if not student.has("adaboost"):
        return ""
    calls = (
        f"_, all_pars = adaboost(X, y, {rounds})\nprint(agg_class(X, np.array({alpha.tolist()}), all_pars))"
    )
    return TEN.script(student.in_columns, calls, weighted=False)


def _cause(trials: list[_Trial]) -> str:
    if all(np.allclose(each.given, each.scores) for each in trials):
        return "it returns the score itself. Return its sign."
    if all(set(each.given.tolist()) <= {0, 1} for each in trials):
        return "one class is written as 0, or as False. The labels are −1 and +1."
    for cause, scores in _MISTAKES.items():
        if not any(len(each.differs(scores(each.alpha, each.stumps))) for each in trials):
            return cause
    return ""


def _difference(trial: _Trial, rows: Floats, cause: str) -> Finding:
    row = trial.differs(trial.scores)[0]
    score = trial.scores[row]
    votes = [
        [str(t + 1), precise(alpha), precise(trial.stumps[t, row])] for t, alpha in enumerate(trial.alpha)
    ]
    return Finding(
        "failed",
        PART,
        f"The label of x = ({', '.join(map(precise, rows[row]))}) is not the sign of the weighted vote.",
        (
            ("yours", precise(trial.given[row])),
            ("expected", f"{precise(np.sign(score))}, as Σ α h(x) = {precise(score)}"),
        ),
        cause,
        ValueTable(["round", "α", "h(x)"], votes).aligned(),
    )


def _tie_gives_zero(student: StudentCode, ensemble: Ensemble, rows: Floats) -> bool:
    """Two stumps in a row always disagree somewhere."""
    first_two = np.where(np.arange(len(ensemble.alpha)) < 2, 1.0, 0.0)
    return bool((student.vote(ensemble.reweighted(first_two), rows) == 0).any())
