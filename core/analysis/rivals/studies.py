"""A rival fitted afresh, with all that its view shows."""

import time
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.geometry.vote_map import VoteMap
from core.analysis.rivals.grid import PlaneGrid
from core.base.errors import InputError
from core.base.numeric import Floats, Ints
from core.evaluation.comparison import Comparison
from core.evaluation.history import History
from core.evaluation.protocols import make_plan
from core.experiment import Experiment
from core.model.round import Hypothesis
from core.model.sample import Problem, Sample
from core.model.target import NUMBER
from core.process.progress import report
from core.rivals import LEAST_SQUARES, RIVALS
from core.rivals.least_squares import (
    LeaveOneOut,
    check_least_squares,
    label_targets,
    leave_one_out,
    regress,
)
from core.rivals.settings import Rivals
from core.rivals.svm import check_svm, fit_svm
from core.rivals.svm_dual import APPROACH_CUTS, Dual, approach, dual_of, why_no_dual


def study_models(
    sample: Sample, settings: Rivals, names: tuple[str, ...], sheet: PlaneGrid | None = None
) -> dict[str, tuple[Hypothesis, VoteMap | None]]:
    """Each rival's model, and its vote on a sheet."""
    models = {}
    for done, name in enumerate(names):
        report(share=done / len(names))
        RIVALS[name].check(sample.problem, settings)
        model = RIVALS[name].fit(sample, settings)
        models[name] = model, sheet.vote(model) if sheet else None
    return models


@dataclass(frozen=True, eq=False)
class SvmStudy:
    dual: Dual
    approach: Floats  # (cuts, 3): the solver's steps, the primal and the dual
    converged: bool
    vote: VoteMap | None


def study_svm(sample: Sample, settings: Rivals, sheet: PlaneGrid | None = None) -> SvmStudy:
    check_svm(sample.problem, settings)
    if reason := why_no_dual(sample.problem.target, sample.problem.y[sample.drawn]):
        raise InputError(reason)
    svm = fit_svm(sample, settings)
    gram, cuts = svm.space.gram(), []
    for cut in approach(svm, gram):
        cuts.append(cut)
        report(share=len(cuts) / APPROACH_CUTS)
    return SvmStudy(dual_of(svm, gram), np.array(cuts), svm.converged, sheet.vote(svm) if sheet else None)


@dataclass(frozen=True)
class Race:
    """The leave-one-out score by naive refits, and what each way took."""

    score: float
    formula_seconds: float
    refit_seconds: float


@dataclass(frozen=True, eq=False)
class LeastSquaresStudy:
    """Each array has an entry per training row."""

    rows: Ints  # places in the problem
    leverage: Floats
    residuals: Floats  # (rows, outputs)
    left_out: LeaveOneOut
    rank: int
    coefficients: int
    race: Race | None
    errors: History | None = None  # of a numeric column, under the experiment's protocol


def study_labels(sample: Sample, settings: Rivals, refits: bool) -> LeastSquaresStudy:
    rows = Problem(sample.problem.X, label_targets(sample), NUMBER)
    return _study_least_squares(rows, sample.counts, settings.intercept, refits)


def study_column(sample: Sample, experiment: Experiment, feature: int, refits: bool) -> LeastSquaresStudy:
    """Predict one feature from the others, on all rows that have it."""
    X = sample.problem.X
    known = np.flatnonzero(~np.isnan(X[:, feature]))
    if X.shape[1] < 2 or len(known) < 2:
        raise InputError("Predicting a feature takes another feature, and two rows in which it is known.")
    rows = Problem(np.delete(X[known], feature, axis=1), X[known, feature], NUMBER)
    study = _study_least_squares(rows, np.ones(len(known)), experiment.rivals.intercept, refits)
    plan = make_plan(experiment.evaluation, rows, experiment.seed)
    comparison = Comparison(replace(experiment.rivals, chosen=(LEAST_SQUARES,)), rows, None, plan).fill()
    return replace(study, rows=known, errors=comparison.results[LEAST_SQUARES].history)


def _study_least_squares(
    rows: Problem, counts: Ints | Floats, intercept: bool, refits: bool
) -> LeastSquaresStudy:
    check_least_squares(rows.X, rows.y)
    model = regress(rows.X, rows.y, counts, intercept)
    if refits:
        model.system.check_refits(len(model.leverage))
    # The clock starts after a first fit, which pays for imports.
    started = time.perf_counter()
    left_out = leave_one_out(regress(rows.X, rows.y, counts, intercept) if refits else model)
    between, race = time.perf_counter(), None
    if refits:
        naive = leave_one_out(model, naive=True)
        race = Race(naive.score, between - started, time.perf_counter() - between)
    drawn = np.flatnonzero(counts)
    return LeastSquaresStudy(
        drawn, model.leverage, model.residuals, left_out, model.rank, len(model.beta), race
    )
