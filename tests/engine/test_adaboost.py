import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.data.dataset import Dataset, Rows
from core.data.source import DataSource, ToySettings
from core.experiment import Experiment, PlacedStump
from core.experiment.result import run
from core.model.encoder import Encoder
from core.reports.json_result import result_object
from core.rules.settings import Boosting

EXPECTED = Path(__file__).parent.parent / "expected"


def boosted(X, positive, rounds, test=None, **settings):
    features = tuple(map(str, range(X.shape[1])))
    dataset = Dataset(
        "made up", Rows(X, positive.astype(int)), ("-1", "1"), Encoder.of_numbers(features), test=test
    )
    return run(Experiment(boosting=Boosting(rounds, **settings)), dataset)


def assert_trace(found, name):
    expected = json.loads((EXPECTED / f"{name}.json").read_text())["rounds"]
    for got, wanted in zip(found, expected, strict=True):
        assert {key: got[key] for key in wanted} == pytest.approx(wanted, abs=1e-9)


@pytest.mark.parametrize(("name", "rounds"), [("four-points", 4), ("ten-points", 3), ("bupa", 100)])
def test_built_in_traces(run_json, name, rounds):
    assert_trace(run_json(name, "--rounds", rounds)["rounds"], name)


def test_trace_with_missing_values(shared):
    table = np.genfromtxt(shared / "uci/breast-cancer-wisconsin.data", delimiter=",")
    result = boosted(table[:, 1:10], table[:, 10] == 4, 50)
    assert_trace(result_object(result)["rounds"], "breast-cancer-wisconsin")


def test_usps_trace_and_test_error(shared):
    train, test = (np.loadtxt(shared / f"usps/zip.{part}.gz") for part in ("train", "test"))
    train, test = (table[np.isin(table[:, 0], (5, 6))] for table in (train, test))
    result = boosted(train[:, 1:], train[:, 0] == 6, 100, Rows(test[:, 1:], (test[:, 0] == 6).astype(int)))
    assert_trace(result_object(result)["rounds"][:50], "usps-5-6")
    assert result.summary("test").mean[[0, 9, 99]] == pytest.approx([0.1455, 0.0485, 0.0273], abs=5e-5)


def test_bupa_over_fifty_splits(run_json):
    curves = run_json("bupa", "--protocol", "splits")["curves"]
    assert curves["train"]["mean"][-1] == pytest.approx(0.155, abs=0.01)
    assert 0.25 <= curves["test"]["mean"][-1] <= 0.31
    assert curves["bound"]["mean"][-1] == pytest.approx(0.587, abs=0.01)


@pytest.mark.parametrize(("name", "error"), [("ionosphere", 0.09), ("sonar", 0.17)])
def test_published_cross_validation_errors(run_json, name, error):
    found = run_json(name, "--protocol", "cv", "--folds", 10, "--repeats", 5)
    assert found["curves"]["test"]["mean"][-1] == pytest.approx(error, abs=0.02)


def test_nested_spheres(run_json):
    assert 0.11 <= run_json("nested-spheres", "--rounds", 400)["curves"]["test"]["mean"][-1] <= 0.14


def test_xor_stalls_and_keeps_its_values(run_json):
    found = run_json("xor-corners", "--rounds", 3)
    assert found["stop"] == "stalled"
    assert [(each["alpha"], each["z"]) for each in found["rounds"]] == [(0, 1)]
    assert found["curves"]["train"] == {"mean": [0.5] * 3, "sd": None}


def test_a_perfect_stump_decides_alone():
    found = result_object(boosted(np.array([[0.0], [1.0]]), np.array([False, True]), 5, learning_rate=0.1))
    assert found["stop"] == "perfect"
    assert [(each["alpha"], each["z"], each["bound"], each["log_bound"]) for each in found["rounds"]] == [
        (1, 0, 0, None)
    ]


@given(st.integers(0, 2**32), st.sampled_from([1, 0.3]))
def test_identities(seed, rate):
    random = np.random.default_rng(seed)
    X = random.integers(0, 6, (30, 3)).astype(float)
    X[random.random(X.shape) < 0.1] = np.nan
    fit = boosted(X, np.arange(30) % 2 == 0, 12, learning_rate=rate).fit
    for t, (round, values) in enumerate(zip(fit.rounds, fit.values, strict=True), 1):
        if round.stop:
            break
        wrong = round.hypothesis.predict(X) != fit.y
        assert (
            values["train"]
            <= np.exp(-fit.y * fit.scores(t)).mean()
            == pytest.approx(np.exp(round.numbers["bound"]))
        )
        assert fit.weights(t - 1)[wrong].sum() == pytest.approx(round.epsilon)
        if rate == 1:
            assert round.z == pytest.approx(2 * np.sqrt(round.epsilon * (1 - round.epsilon)))
            assert round.numbers["bound"] <= values["edge_bound"] + 1e-12
            assert fit.weights(t)[wrong].sum() == pytest.approx(0.5)


def test_a_hundred_thousand_rounds_stay_finite():
    result = run(Experiment(DataSource("ten-points"), boosting=Boosting(100_000)))
    assert result.fit.stop == "completed"
    assert np.isfinite(result.history.log_mean("bound")).all()
    assert result.history.log_mean("bound")[-1] < -10_000
    assert result.fit.weights(100_000).min() > 0


def test_scores_do_not_depend_on_the_order_of_asking():
    fit = run(Experiment(DataSource("ring", ToySettings(30)), boosting=Boosting(30))).fit
    forward = [fit.scores(t) for t in range(31)]
    for t in np.random.default_rng(0).permutation(31):
        assert (fit.scores(t) == forward[t]).all()


def test_placed_stumps_never_stall_and_are_flipped_above_half():
    placed = (PlacedStump(1, core.Stump(1, 9.0, 1, -1)), PlacedStump(2, core.Stump(0, 0.5, -1, 1)))
    rounds = run(Experiment(DataSource("four-points"), boosting=Boosting(3), placed=placed)).fit.rounds
    assert (rounds[0].alpha, rounds[0].stop) == (0, None)
    assert (rounds[1].hypothesis.sign, rounds[1].epsilon, rounds[1].placed) == (1, 0.25, "flipped")
    assert rounds[2].placed is None
