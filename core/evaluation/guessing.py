"""What can be scored without looking at any feature, and when that makes the error rate mislead."""

import numpy as np

from core.base.wording import shorten
from core.data.task import Task
from core.evaluation.metrics import Metric
from core.evaluation.protocols import Plan
from core.model.gradient_losses import Squared
from core.model.sample import Problem, Sample
from core.model.target import Target
from core.rules.bagging import Brier

# Past these, one guess from all rows stands for the replicates' own, which hardly differ from it.
_MOST_REPLICATES, _MOST_CELLS = 1000, 1_000_000
_RARE = 0.25  # of the share that each class would have if all were equal


def guess_name(target: Target) -> str:
    return "the majority class" if target.n_classes else "the mean"


def guess_score(metric: Metric, task: Task, plan: Plan) -> float:
    """The mean over the replicates, each guessing from its training rows; NaN where none can be scored."""
    problem = task.problem
    if plan.resamples and plan.size <= min(_MOST_REPLICATES, _MOST_CELLS // len(problem.y)):
        samples = (plan.sample(problem, replicate) for replicate in range(plan.size))
        scores = np.array([_score(metric, each, problem.y[each.held_out]) for each in samples])
        return float(np.nanmean(scores)) if np.isfinite(scores).any() else np.nan
    tested: Problem = task.test if task.test and not plan.resamples else problem
    return _score(metric, Sample.whole(problem), tested.y)


def _score(metric: Metric, sample: Sample, y: np.ndarray) -> float:
    """The guess's probabilities are the classes' shares."""
    target = sample.problem.target
    guess = np.average(target.votes(sample.problem.y), axis=0, weights=sample.counts)
    loss = (Brier if target.n_classes else Squared)(target)
    return metric.of(loss, y, target.zero_scores(len(y)) + guess)


def rarity_warning(task: Task, metric: Metric) -> str:
    """Empty unless the error rate judges a task with a rare class."""
    target, y = task.target, task.problem.y
    if not (target.n_classes and metric.is_error):
        return ""
    shares = np.bincount(target.codes(y), minlength=target.n_classes) / len(y)
    rarest = int(np.where(shares > 0, shares, 1).argmin())
    if shares[rarest] * np.count_nonzero(shares) >= _RARE:
        return ""
    share = f"{100 * shares[rarest]:.2g}%"
    return (
        f"Only {share} of the rows are “{shorten(task.class_names[rarest])}”, so the error rate misleads: "
        f"missing every one of them costs just {share}."
    )
