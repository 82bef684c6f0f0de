"""A result as the object that `boostgui run --json` prints. Always in Schapire's notation."""

import math
from typing import Any

import numpy as np

from core.boosting.base import Round
from core.evaluation.history import Summary
from core.evaluation.result import Result
from core.learners.stump import Stump, VotingStump


def result_object(result: Result) -> dict[str, Any]:
    task, fit = result.task, result.fit
    return {
        "data": {
            "rows": len(task.problem.y),
            "test_rows": None if task.test is None else len(task.test.y),
            "features": list(task.dataset.features),
            "label": task.dataset.label,
            "classes": list(task.class_names),
            "class_counts": task.dataset.class_counts(),
        },
        "algorithm": result.method.rule.name,
        "learner": result.experiment.boosting.learner,
        "protocol": result.protocol,
        "seed": result.experiment.seed,
        "stop": fit.stop,
        "rounds": [_round(round, values) for round, values in zip(fit.rounds, fit.values, strict=True)],
        "replicates": result.plan.size,
        "replicates_without_test_rows": result.history.untested,
        "curves": {name: _curve(result.summary(name)) for name in ("train", "test", "bound", *result.curves)},
        "baselines": {},
    }


def _round(round: Round, values: dict[str, float]) -> dict[str, Any]:
    stump = round.stump
    record = {
        "feature": stump.feature if stump else None,
        "threshold": _finite(stump.threshold) if stump else None,
        "sign": stump.sign if isinstance(stump, Stump) else None,
        "missing": stump.missing if isinstance(stump, Stump) else None,
        "epsilon": round.epsilon,
        "alpha": round.alpha,
        "z": round.z,
        "bound": None if round.log_bound is None else math.exp(round.log_bound),
        "log_bound": _finite(round.log_bound),
        "train_error": values["train"],
    }
    if isinstance(stump, VotingStump):
        votes = {
            side: (round.scale * np.array(vote)).tolist() for side, vote in stump.votes._asdict().items()
        }
        return {**record, "votes": votes}
    return record


def _curve(summary: Summary | None) -> dict[str, Any] | None:
    if summary is None:
        return None
    return {"mean": summary.mean.tolist(), "sd": None if summary.sd is None else summary.sd.tolist()}


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
