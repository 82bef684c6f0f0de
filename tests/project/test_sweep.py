"""Choosing settings."""

from dataclasses import replace

import numpy as np
import pytest

from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment
from core.experiment.result import Result, run
from core.rules.settings import Boosting
from core.saving.codec import from_data, to_data

CV = ("--protocol", "cv", "--folds", 3)


def write(path, X, y):
    names = ",".join([*(f"x{j}" for j in range(X.shape[1])), "label"])
    np.savetxt(path, np.column_stack([X, y]), delimiter=",", header=names, comments="")
    return path


@pytest.mark.parametrize(("data", "metric", "best"), [("bupa", "auc", max), ("diabetes", "mae", min)])
def test_each_cell_is_the_run_with_its_settings(run_json, data, metric, best):
    common = data, *CV, "--metric", metric, "--algorithm", "gradient", "--depth", 1
    cells = run_json(*common, "--vary", "learning-rate=0.1,1", "--vary", "rounds=2,6", "--rounds", 6)["sweep"]
    assert [tuple(cell["settings"].values()) for cell in cells] == [(0.1, 2), (0.1, 6), (1, 2), (1, 6)]
    for cell in cells:
        rate, rounds = cell["settings"]["learning_rate"], cell["settings"]["rounds"]
        curve = run_json(*common, "--learning-rate", rate, "--rounds", rounds)["metrics"][metric]["test"][
            "mean"
        ]
        assert cell["curve"] == curve
        assert (cell["best"], cell["best_round"]) == (best(curve), curve.index(best(curve)) + 1)


def test_the_rule_is_swept_and_each_takes_what_applies_to_it(cli, run_json):
    common = "bupa", *CV, "--rounds", 3, "--depth", 2
    cells = run_json(*common, "--vary", "algorithm=discrete,newton,forest")["sweep"]
    for cell in cells:
        alone = run_json(*common, "--algorithm", cell["settings"]["algorithm"])
        assert cell["curve"] == alone["curves"]["test"]["mean"]
    _, out, err = cli("run", *common, "--vary", "algorithm=discrete,newton")
    assert "optimistic" in out
    assert "no effect" not in err


def test_the_nested_choice_is_a_sweep_of_the_training_rows_alone(run_json, tmp_path):
    random = np.random.RandomState(0)
    X = random.randn(90, 3)
    y, trains = X[:, 0] + random.randn(90) > 0, np.arange(90) % 3 > 0
    np.savetxt(tmp_path / "counts.csv", trains, "%d")
    sweep = "--rounds", 8, "--vary", "learning-rate=0.2,1", "--balance"
    outer = run_json(
        write(tmp_path / "all.csv", X, y), "--counts", tmp_path / "counts.csv", *sweep, "--nested"
    )
    inner = run_json(write(tmp_path / "train.csv", X[trains], y[trains]), "--protocol", "cv", *sweep)["sweep"]
    place = min(range(2), key=lambda at: inner[at]["best"])
    round = inner[place]["best_round"]
    assert outer["nested"]["chosen"] == [{"settings": inner[place]["settings"], "round": round}]
    assert outer["nested"]["mean"] == outer["sweep"][place]["curve"][round - 1]


def test_on_noise_the_best_cell_flatters_and_the_nested_estimate_is_chance(run_json, tmp_path):
    best, nested = [], []
    for seed in range(12):
        path = write(tmp_path / "noise.csv", np.random.RandomState(seed).randn(60, 6), np.arange(60) % 2)
        result = run_json(path, *CV, "--rounds", 12, "--vary", "learning-rate=0.3,1", "--nested")
        best.append(min(cell["best"] for cell in result["sweep"]))
        nested.append(result["nested"]["mean"])
    assert np.mean(nested) == pytest.approx(0.5, abs=0.04)  # two standard errors
    assert np.mean(best) < 0.46


def test_a_separate_test_set_and_the_bootstrap(run_json):
    for rows in (("--train-rows", 200), ("--protocol", "bootstrap", "--repeats", 2)):
        result = run_json("bupa", *rows, "--rounds", 4, "--vary", "learning-rate=0.5", "--nested")
        alone = run_json("bupa", *rows, "--rounds", 4, "--learning-rate", 0.5)
        assert result["sweep"][0]["curve"] == alone["curves"]["test"]["mean"]
        assert len(result["nested"]["chosen"]) == result["replicates"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--vary", "learning-rate=0.5"), "--protocol cv"),
        (("--importance",), "--protocol cv"),
        (("--importance", "--protocol", "loo"), "only one"),
        ((*CV, "--vary", "depth"), "depth=1,2,3"),
        ((*CV, "--vary", "depth="), "no values"),
        ((*CV, "--vary", "depth=1,deep"), "deep"),
        ((*CV, "--vary", "learning-rate=2"), "learning rate"),
        ((*CV, "--vary", "colour=red"), "Choose from"),
        ((*CV, "--vary", "learner=mine.py"), "stump, tree"),
        ((*CV, "--vary", "depth=1", "--vary", "depth=2"), "twice"),
    ],
)
def test_refusals_name_the_cause(cli, arguments, words):
    status, _, err = cli("run", "bupa", *arguments)
    assert status == 2
    assert words in err


def test_a_setting_without_effect_earns_a_note(cli):
    assert "no effect" in cli("run", "bupa", *CV, "--rounds", 2, "--vary", "depth=1,2")[2]


def test_it_is_saved_and_adopting_a_cell_repeats_no_other():
    tuning = Tuning(
        (Varied.parsed("depth", "1, none"), Varied.parsed("learning-rate", "1, 0.5")), nested=True
    )
    boosting = Boosting(2, "gradient", leaves=3)
    experiment = Experiment(
        DataSource("bupa"), boosting=boosting, evaluation=Evaluation("cv", 2), tuning=tuning
    )
    assert from_data(Experiment, to_data(experiment)) == experiment
    first = run(experiment)
    assert (first.complete, first.progress) == (True, 1)
    adopted = replace(experiment, boosting=first.choice.cell.boosting)
    for changed, repeats in ((adopted, False), (replace(adopted, seed=1), True)):
        second = Result(changed, first.task)
        second.reuse(first)
        assert (next(second.sweep.compute(), None) is not None) == repeats
        assert repeats or second.fill().sweep.nested == first.sweep.nested
