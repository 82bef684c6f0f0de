"""A result as the object that `boostgui run --json` prints. Always in Schapire's notation."""

import math
from typing import Any

import numpy as np

from core.data.dataset import Dataset
from core.evaluation.history import Summary
from core.evaluation.regression import LEAST_SQUARES, Regression
from core.evaluation.standing import Standing
from core.experiment.result import Result
from core.model.stump import Stump, VotingStump
from core.rules.base import Round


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
        "baselines": {
            name: _baseline(name, standing, result.protocol)
            for name, standing in result.comparison.standings.items()
        },
    }


def regression_object(regression: Regression, dataset: Dataset) -> dict[str, Any]:
    """The same keys. Nothing is boosted, and there are no classes."""
    protocol = regression.experiment.evaluation.protocol
    untested = int(np.isnan(regression.standing.values("test")).sum())
    return {
        "data": {
            "rows": len(regression.rows.y),
            "test_rows": None if dataset.test is None else len(dataset.test.X),
            "features": list(dataset.features),
            "label": dataset.target,
            **dict.fromkeys(("classes", "class_counts")),
        },
        **dict.fromkeys(("algorithm", "learner", "stop")),
        "protocol": protocol,
        "seed": regression.experiment.seed,
        "rounds": [],
        "replicates": regression.plan.size,
        "replicates_without_test_rows": untested,
        "curves": dict.fromkeys(("train", "test", "bound")),
        "baselines": {LEAST_SQUARES: _baseline(LEAST_SQUARES, regression.standing, protocol, "_mse")},
    }


def _baseline(name: str, standing: Standing, protocol: str, measured: str = "") -> dict[str, Any]:
    """Least squares has each key twice: for the share of mistakes, and with `_mse` for a numeric column."""
    record: dict[str, Any] = {}
    for suffix in ("", "_mse") if name == LEAST_SQUARES else ("",):
        for curve in ("train", "test", *(("all_rows", "e632") if protocol == "bootstrap" else ())):
            estimate = standing.estimate(curve) if suffix == measured else None
            record[curve + suffix] = estimate and estimate.mean
            record[f"{curve}{suffix}_sd"] = estimate and estimate.sd
    return {**record, **standing.facts}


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
