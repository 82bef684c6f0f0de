"""The estimators, and the command line's options and JSON."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.utils.estimator_checks import check_estimator

import core
from core.data.load import load
from core.data.source import DataSource
from core.reports import json_result

SIX_X, SIX_Y = np.arange(1.0, 7)[:, None], np.array([1.0, 2, 3, 7, 9, 14])


@pytest.fixture(autouse=True)
def compiled(use):
    use("compiled")


@pytest.fixture
def six(tmp_path):
    pd.DataFrame({"x": SIX_X[:, 0], "y": SIX_Y}).to_csv(tmp_path / "six.csv", index=False)
    return tmp_path / "six.csv", "--target", "y", "--algorithm"


@pytest.mark.parametrize(
    "model",
    [
        core.GradientClassifier(10),
        core.GradientRegressor(20),
        core.ForestClassifier(5),
        core.ForestRegressor(5),
    ],
    ids=str,
)
def test_scikit_learns_contract(model):
    check_estimator(model, on_skip=None)


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (core.GradientRegressor(algorithm="real"), SIX_Y, "'gradient' or 'newton'"),
        (core.GradientRegressor(algorithm="newton", loss="huber"), SIX_Y, "needs a second derivative"),
        (core.GradientRegressor(loss="log"), SIX_Y, "one of squared, absolute, huber, not 'log'"),
        (core.GradientRegressor(subsample=0), SIX_Y, "above 0"),
        (core.GradientRegressor(seed=-1), SIX_Y, "seed"),
        (core.GradientRegressor(), SIX_Y * 1e200, "too large to square"),
        (core.GradientRegressor(), list("abcdef"), "real numbers"),
        (core.GradientClassifier(loss="exponential"), SIX_Y % 3, "use 'log'"),
        (core.ForestRegressor(features_per_split=2), SIX_Y, "has only 1"),
    ],
)
def test_refusals(model, y, message):
    with pytest.raises(core.InputError, match=message):
        model.fit(SIX_X, y)


def test_trees_that_cannot_fit_in_memory_are_refused(cli):
    status, _, err = cli("run", "spambase", "--algorithm", "forest", "--rounds", 100_000)
    assert status == 2
    assert "GB of memory" in err


def test_a_tree_in_json(run_json, six):
    result = run_json(*six, "gradient", "--rounds", 2, "--depth", 1, "--learning-rate", 1)
    assert (result["loss"], result["start"], result["learner"]) == ("squared", [6], "tree")
    leaves = {"below": {"rows": 3, "value": -4}, "above": {"rows": 3, "value": 4}}
    split = {"rows": 6, "feature": 0, "threshold": 3.5, "missing": "below", "gain": 96}
    assert result["rounds"][0]["trees"] == [split | leaves]
    assert result["curves"]["train"]["mean"] == pytest.approx([28 / 6, 8.8 / 6])
    assert result["curves"]["train_loss"]["mean"] == pytest.approx([14 / 6, 4.4 / 6])
    assert list(result["baselines"]) == ["least-squares"]


def test_a_target_alone_mentions_the_rules(cli, six):
    assert "--algorithm gradient, newton, bagging or forest" in cli("run", *six[:-1])[2]


def test_leaves_alone_lift_the_depth_and_min_leaf_does_not(run_json, six):
    depths = [
        run_json(*six, "newton", "--rounds", 1, *each)["options"]["depth"]
        for each in (["--leaves", 5], ["--min-leaf", 2])
    ]
    assert depths == [None, 3]


def test_huber_s_curve_uses_the_last_delta(run_json, six):
    result = run_json(*six, "gradient", "--loss", "huber", "--rounds", 5, "--learning-rate", 0.5)
    first, *_, last = (each["delta"] for each in result["rounds"])
    model = core.GradientRegressor(1, loss="huber", learning_rate=0.5).fit(SIX_X, SIX_Y)
    errors = np.abs(SIX_Y - model.predict(SIX_X))
    assert last < errors.max() < first
    expected = np.where(errors <= last, errors**2 / 2, last * (errors - last / 2)).mean()
    assert result["curves"]["train_loss"]["mean"][0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("data", "rule"), [("house-votes", "forest"), ("digits", "bagging"), ("digits", "newton")]
)
def test_the_json_s_trees_are_the_estimator_s_model(run_json, data, rule):
    rows, result = (
        load(DataSource(data)).rows,
        run_json(data, "--algorithm", rule, "--rounds", 2, "--seed", 3),
    )

    def leaf(node, x):
        if "feature" not in node:
            return node["value"] if rule == "newton" else node["shares"]
        value, threshold = x[node["feature"]], np.inf if node["threshold"] is None else node["threshold"]
        return leaf(
            node[node["missing"] if np.isnan(value) else "above" if value > threshold else "below"], x
        )

    votes = np.array(
        [[[leaf(tree, x) for tree in each["trees"]] for x in rows.X] for each in result["rounds"]]
    )
    if rule == "newton":
        model = core.GradientClassifier(2, rule).fit(rows.X, rows.codes)
        assert_allclose(votes.sum(axis=0) + result["start"], model.decision_function(rows.X))
    else:
        model = core.ForestClassifier(2, "all" if rule == "bagging" else None, seed=3).fit(rows.X, rows.codes)
        assert_allclose(votes.mean(axis=0)[:, 0], model.predict_proba(rows.X), atol=1e-12)
        assert result["curves"]["oob"]["mean"] == [each.numbers["oob"] for each in model.rounds_]


@pytest.mark.parametrize("limit", ["_MOST_NODES", "_MOST_DEPTH"])
def test_large_trees_are_left_out_of_the_json(run_json, monkeypatch, limit):
    monkeypatch.setattr(json_result, limit, 5)
    result = run_json("bupa", "--algorithm", "forest", "--rounds", 1)
    assert result["rounds"][0]["trees"] is None
    assert "left out" in result["notes"][0]
