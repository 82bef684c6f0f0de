"""Whether an experiment is cheap enough to run unasked."""

from core.experiment.result import Result

_CHEAP_SECONDS = 2.0
# Rough seconds for one round: a fixed part, and a part per cell of the table.
_ROUND_COST = {"stump": (1e-4, 1e-8), "tree": (1e-3, 1e-7), "logistic": (5e-3, 2e-7)}
_USERS_COST = (1e-2, 1e-6)
_GAIN_SIDE_BY_SIDE = 10


def is_cheap(result: Result) -> bool:
    problem, learner = result.task.problem, result.experiment.boosting.learner
    fixed, per_cell = _ROUND_COST.get(learner, _USERS_COST)
    one_fit = result.method.rounds * (fixed + per_cell * problem.X.size * problem.n_classes / 2)
    replicates = 0.0 if result.protocol == "all" else result.plan.size
    if result.method.classic:
        replicates /= _GAIN_SIDE_BY_SIDE
    return one_fit * (1 + replicates) + result.comparison.seconds <= _CHEAP_SECONDS
