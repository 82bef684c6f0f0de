"""The child's side of running someone's code on an experiment: its rounds judged, and its curves."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base import wording
from core.base.numeric import Floats, Ints
from core.check.cases import Case, missing_value_variants
from core.check.code import CodeFile
from core.check.findings import Finding
from core.check.judge_boosting import judged_rounds, standard_of
from core.check.program import Caller, CallFailed
from core.check.readers import FIELDS
from core.check.replay import Replay, log_odds
from core.check.roles import RoleSearch
from core.check.student import Ensemble, Student
from core.check.submission import loaded
from core.check.watchdog import Send
from core.evaluation.protocols import make_plan
from core.experiment import Experiment
from core.model.sample import Problem
from core.rules.stream import Block

PART = "experiment"
_MAX_LOG_LOSS = 100  # wrong code can make the loss overflow


@dataclass(frozen=True)
class FunctionsUsed:
    """Which of the file's functions make the curves."""

    functions: dict[str, str]  # by role


@dataclass(frozen=True)
class WholeTrainingError:
    """Per round, of the model fitted on all rows."""

    curve: Floats


def run_code(
    send: Send,
    code: CodeFile,
    roles: Mapping[str, str],
    seconds: float,
    experiment: Experiment,
    problem: Problem,
    test: Problem | None,
) -> None:
    with loaded(send, code, seconds) as program:
        student = RoleSearch(Caller(program, send, seconds, {}), roles).student()
        broken = [each for each in student.problems.values() if each.kind == "failed"]
        if broken:
            send(replace(broken[0], part=PART, title=f"Before the run: {broken[0].title}"))
        elif not student.has_rounds or (student.loop and student.loop.fixed_rounds):
            title = "Curves need code that takes a number of rounds and keeps each round's stump and α."
            send(Finding("skipped", PART, title))
        else:
            send(FunctionsUsed({role: name for role, name in student.roles().items() if name != FIELDS}))
            _run(send, student, experiment, problem, test)


def _run(
    send: Send, student: Student, experiment: Experiment, problem: Problem, test: Problem | None
) -> None:
    plan = make_plan(experiment.evaluation, problem, experiment.seed)
    rounds, doing = experiment.boosting.rounds, f"On all {len(problem.y):,} rows"
    try:
        ensemble = _boosted(student, problem.X, problem.y, rounds, send)
        send(_judgement(student, problem, ensemble, rounds))
        if "e632" in plan.test_curves:
            once = np.ones(len(problem.y), np.int64)
            send(WholeTrainingError(_curves(student, ensemble, rounds, problem, once, None)["train"][0]))
        for replicate in range(plan.size):
            counts = plan.counts(replicate)
            if plan.resamples:
                doing = f"In {plan.name(replicate)}"
                drawn = np.repeat(np.arange(len(counts)), counts)
                ensemble = _boosted(student, problem.X[drawn], problem.y[drawn], rounds, send)
            values = _curves(student, ensemble, rounds, problem, counts, test)
            send(Block(range(replicate, replicate + 1), range(values["train"].size), values, last=True))
    except CallFailed as error:
        missing = "missing values, which reach the code as NaN." if problem.has_missing else ""
        send(Finding("failed", PART, f"{doing}: {error}", cause=missing))


def _boosted(student: Student, X: Floats, y: Ints, rounds: int, send: Send) -> Ensemble:
    """A failure at ε = 0 earns only a note, so it must not end the run."""
    case = Case.of(X, y)
    try:
        return student.boost(case, rounds)
    except CallFailed:
        if not student.learner:
            raise
        alone = student.learner.ensemble(student.caller, case, 1)
        if (alone.stump_labels(0, X) != y).any():
            raise
    send(
        Finding(
            "note", PART, "Where your first stump has ε = 0, adaboost fails, so that stump decides alone."
        )
    )
    return replace(alone, alpha=np.array([np.inf]))


def _judgement(student: Student, problem: Problem, ensemble: Ensemble, rounds: int) -> Finding:
    where = f"On all {len(problem.y):,} rows"
    failures = []
    for missing, variant in missing_value_variants(problem):
        outcome = judged_rounds(student, variant, ensemble, rounds, problem.X, standard_of(student))
        if isinstance(outcome, Replay):
            done = wording.plural(outcome.last.number if outcome.last else 0, "round")
            return Finding("passed", PART, f"{where}: the right stump and α in {done}{missing}.")
        failures.append(outcome)
    furthest = max(failures, key=lambda each: each.round or 0)
    return replace(furthest, part=PART, title=f"{where}: {furthest.title}")


def _curves(
    student: Student,
    ensemble: Ensemble,
    rounds: int,
    problem: Problem,
    counts: Ints,
    test: Problem | None,
) -> dict[str, Floats]:
    n = len(problem.y)
    X = problem.X if test is None else np.concatenate([problem.X, test.X])
    y = problem.y if test is None else np.concatenate([problem.y, test.y])
    tested = np.flatnonzero(counts == 0) if test is None else np.arange(n, len(y))
    drawn, share = np.flatnonzero(counts), counts / counts.sum()
    done = min(ensemble.rounds, rounds)
    labels: list[Floats | Ints] = []
    stump = partial(ensemble.stump_labels, rows=X)
    bounds, factor = [], 1.0
    for t, scores in enumerate(_scores(ensemble, done, len(y), stump)):
        if t == 0 and done:
            factor = _to_schapire(ensemble.alpha[0], share @ (np.sign(scores[:n]) != problem.y))
        losses = np.log(share[drawn]) - factor * y[drawn] * scores[drawn]
        bounds.append(min(np.logaddexp.reduce(losses), _MAX_LOG_LOSS))
        labels.append(problem.target.predict(scores).astype(np.int8))
    if student.vote and student.vote.callee and done and np.isfinite(ensemble.alpha[:done]).all():
        # Asking for their vote after every round takes quadratic time, so do it only if it votes differently.
        probes = (
            {t for t in (1, 2, 3, 4, 5, done // 2, done) if 1 <= t <= done} if ensemble.alpha_at else {done}
        )
        if any((_vote_after(student, ensemble, t, X) != labels[t - 1]).any() for t in sorted(probes)):
            labels = [_vote_after(student, ensemble, t, X) for t in range(1, done + 1)]
    wrong = [each != y for each in labels]
    values = {
        "train": [share @ each[:n] for each in wrong],
        "test": [each[tested].mean() if len(tested) else np.nan for each in wrong],
        "all_rows": [each[:n].mean() for each in wrong],
        "bound": bounds,
    }
    return {name: np.array([curve]) for name, curve in values.items()}


def _vote_after(student: Student, ensemble: Ensemble, rounds: int, X: Floats) -> Floats:
    if rounds < len(ensemble.alpha):
        ensemble = (
            ensemble.first(rounds) if ensemble.alpha_at else student.boost(ensemble.fitted.case, rounds)
        )
    return student.votes(ensemble, X)


def _scores(ensemble: Ensemble, done: int, rows: int, stump: Callable[[int], Floats]) -> Iterator[Floats]:
    scores: Floats = np.zeros(rows)
    if not done:
        yield scores
    for t in range(done):
        # Finite, so that an infinite α decides alone without making NaN.
        scores = scores + np.nan_to_num(ensemble.alpha[t], posinf=1e300, neginf=-1e300) * np.nan_to_num(
            stump(t)
        )
        yield scores


def _to_schapire(alpha: float, epsilon: float) -> float:
    """½ if the first α is nearer to Hastie's than to Schapire's."""
    return 0.5 if abs(alpha) > 0.75 * log_odds(epsilon) else 1.0
