"""A result as the JSON object that `boostgui run` prints. Always in Schapire's notation."""

import math
from typing import Any

import numpy as np

from core.analysis.duel import Duel
from core.data.task import Task
from core.evaluation.comparison import Comparison
from core.evaluation.history import History, Summary
from core.experiment import Experiment
from core.experiment.result import Result
from core.model.round import Round
from core.model.stump import Stump, VotingStump
from core.model.target import NUMBER
from core.model.tree import LEAF, Tree
from core.reports.estimate import duel_object
from core.reports.tuning import tuning_object
from core.rivals import LEAST_SQUARES
from core.rules.base import Method

# A key never goes away: it is null where the rule has no such number.
_USUAL_NUMBERS = ("epsilon", "alpha", "z", "bound", "log_bound")
_USUAL_CURVES = ("train", "test", "bound")
# Readers of JSON give up on deeper nesting.
_MOST_NODES, _MOST_DEPTH = 200_000, 200
_TOO_LARGE = (
    f"The trees are left out: they have more than {_MOST_NODES:,} nodes in all, "
    f"or one is deeper than {_MOST_DEPTH}."
)


def result_object(result: Result, duel: Duel | None = None) -> dict[str, Any]:
    fit, method = result.fit, result.method
    trees = [tree for round in fit.rounds if not round.stump for tree in round.trees]
    too_large = sum(len(tree.feature) for tree in trees) > _MOST_NODES or any(
        len(tree.feature) > 2 * _MOST_DEPTH and tree.depth > _MOST_DEPTH for tree in trees
    )
    return rivals_object(result.experiment, result.task, result.comparison, result.history) | {
        "algorithm": method.rule.name,
        "learner": method.learner_name,
        "options": dict(method.options),
        "stop": fit.stop,
        "loss": method.loss.name,
        "start": fit.combination.start.ravel().tolist(),
        "rounds": [
            _round(method, round, values) | {"trees": None if too_large else _trees(method, round)}
            for round, values in zip(fit.rounds, fit.values, strict=True)
        ],
        **tuning_object(result),
        "notes": [_TOO_LARGE] * too_large,
        "curves": {name: _curve(result.summary(name)) for name in (*_USUAL_CURVES, *result.curves)},
        "against": duel and duel_object(duel),
        "metrics": {
            each.name: {
                "train": _curve(result.summary(each.train_curve)),
                "test": _curve(result.summary(each.test_curve)),
                "guess": _finite(result.guess(each)),
            }
            for each in result.metrics
        },
    }


def rivals_object(
    experiment: Experiment, task: Task, comparison: Comparison, history: History
) -> dict[str, Any]:
    """The same keys, where nothing is boosted."""
    return {
        "data": {
            "rows": len(task.problem.y),
            "test_rows": None if task.test is None else len(task.test.y),
            "features": list(task.dataset.features),
            "label": task.dataset.label,
            "classes": list(task.class_names) or None,
            "class_counts": task.dataset.class_counts() or None,
        },
        **dict.fromkeys(("algorithm", "learner", "options", "stop", "loss", "start", "metrics", "against")),
        **tuning_object(None),
        "notes": [],
        "protocol": experiment.evaluation.protocol,
        "seed": experiment.seed,
        "rounds": [],
        "replicates": comparison.plan.size,
        "replicates_without_test_rows": history.untested,
        "curves": dict.fromkeys(_USUAL_CURVES),
        "baselines": {name: _rival(name, comparison, task) for name in comparison.results},
    }


def _rival(name: str, comparison: Comparison, task: Task) -> dict[str, Any]:
    """Least squares has each key twice: for the share of mistakes, and with `_mse` for a number."""
    result, measured = comparison.results[name], "_mse" * (task.target == NUMBER)
    record: dict[str, Any] = {}
    for suffix in ("", "_mse") if name == LEAST_SQUARES else ("",):
        for curve in ("train", *comparison.plan.test_curves):
            estimate = result.history.estimate(curve) if suffix == measured else None
            record[curve + suffix] = estimate and estimate.mean
            record[f"{curve}{suffix}_sd"] = estimate and estimate.sd
    return {**record, **result.facts}


def _round(method: Method, round: Round, values: dict[str, float]) -> dict[str, Any]:
    stump = round.stump
    record: dict[str, Any] = {
        "feature": stump.feature if stump else None,
        "threshold": _finite(stump.threshold) if stump else None,
        "sign": stump.sign if isinstance(stump, Stump) else None,
        "missing": stump.missing if isinstance(stump, Stump) else None,
        **dict.fromkeys(_USUAL_NUMBERS),
    }
    for key, quantity in method.quantities().items():
        value = round.numbers[key]
        record |= (
            {key: math.exp(value), f"log_{key}": _finite(value)}
            if quantity.logarithmic
            else {key: _finite(value)}
        )
    record["train_error"] = values["train"]
    if isinstance(stump, VotingStump):
        sides = stump.votes._asdict().items()
        record["votes"] = {side: (round.scale * np.array(vote)).tolist() for side, vote in sides}
    return record


def _trees(method: Method, round: Round) -> list[dict[str, Any]] | None:
    """A stump has keys of its own."""
    return None if round.stump else [_tree(method, tree, round.scale) for tree in round.trees] or None


def _tree(method: Method, tree: Tree, scale: float) -> dict[str, Any]:
    unknown = [None] * len(tree.feature)
    rows = (
        unknown
        if tree.rows is None
        else [int(each) if each.is_integer() else each for each in tree.rows.tolist()]
    )
    gains = unknown if tree.gain is None else tree.gain.tolist()
    features, thresholds, children = tree.feature.tolist(), tree.threshold.tolist(), tree.children.tolist()
    values = (scale * tree.value).tolist()
    shares = (
        method.loss.probabilities(tree.value).tolist()
        if method.rule.averages and method.target.n_classes
        else None
    )

    def node(number: int) -> dict[str, Any]:
        if features[number] == LEAF:
            leaf = {"value": None, "shares": shares[number]} if shares else {"value": values[number]}
            return {"rows": rows[number], **leaf}
        below, above, missing = children[number]
        return {
            "rows": rows[number],
            "feature": features[number],
            "threshold": _finite(thresholds[number]),
            "missing": "below" if missing == below else "above",
            "gain": _finite(gains[number]),
            "below": node(below),
            "above": node(above),
        }

    return node(0)


def _curve(summary: Summary | None) -> dict[str, Any] | None:
    if summary is None:
        return None
    sd = None if summary.sd is None else list(map(_finite, summary.sd.tolist()))
    return {"mean": list(map(_finite, summary.mean.tolist())), "sd": sd}


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
