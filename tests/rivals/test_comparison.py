import subprocess

import numpy as np
import pytest

from core.data.load import load
from core.data.source import DataSource, ToySettings
from core.experiment import Experiment
from core.experiment.result import Result, run, task_of
from core.model.sample import Problem, Sample
from core.model.target import classes
from core.process import progress
from core.rivals import RIVALS, svm
from core.rivals.settings import Rivals
from core.rules.settings import Boosting

ALL = ",".join(RIVALS)


def started(experiment):
    return Result(experiment, task_of(experiment, load(experiment.data)))


def ring(size, *names, **settings):
    return Experiment(
        DataSource("ring", ToySettings(size)), boosting=Boosting(1), rivals=Rivals(names, **settings)
    )


@pytest.mark.parametrize("protocol", ["all", "holdout", "splits", "cv", "loo", "bootstrap"])
def test_one_stump_is_boostings_first_round_on_the_same_replicates(run_json, protocol):
    result = run_json("ring", "--size", 30, "--protocol", protocol, "--rounds", 1, "--baseline", "stump")
    stump = result["baselines"]["stump"]
    for name in ("train", "test", *(("all_rows", "e632") if protocol == "bootstrap" else ())):
        curve = result["curves"][name] or {"mean": [None], "sd": None}
        assert stump[name] == pytest.approx(curve["mean"][0])
        assert stump[f"{name}_sd"] == pytest.approx(curve["sd"] and curve["sd"][0])


def test_a_kernel_buys_the_ring(run_json):
    lines = run_json("ring", "--protocol", "cv", "--baseline", ALL)["baselines"]
    curved = run_json("ring", "--protocol", "cv", "--baseline", "svm", "--kernel", "rbf(1)")["baselines"]
    assert list(lines) == list(RIVALS)
    assert curved["svm"]["test"] < 0.1 < 0.3 < min(lines[name]["test"] for name in ("svm", "logistic"))


@pytest.mark.parametrize("name", RIVALS)
def test_more_than_two_classes(name):
    y = np.arange(60) % 3
    X = np.eye(3)[y] + np.random.RandomState(0).normal(0, 0.1, (60, 3))
    model = RIVALS[name].fit(Sample.whole(Problem(X, y, classes(3))), Rivals())
    assert (classes(3).predict(model.predict(X)) != y).mean() == pytest.approx(
        1 / 3 if name == "stump" else 0
    )
    assert all(value is None or np.isfinite(value) for value in RIVALS[name].facts(model).values())


def test_the_summary_lists_each_rival_and_notes_an_idle_setting(cli):
    status, out, err = cli("run", "ten-points", "--baseline", "tree,linear-tree", "--svm-c", 2)
    assert status == 0
    assert out.count("depth") == 2
    assert "--svm-c has no effect without --baseline svm" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--baseline", "forest"], "Choose from: stump"),
        (["--baseline", "svm", "--kernel", "rbf(1) - linear"], "difference"),
        (["--baseline", "svm", "--kernel", "poly(500)"], "exceeds"),
        (["--baseline", "svm", "--svm-c", "nan"], "C must be"),
        (["--baseline", "tree", "--baseline-depth", 0], "depth"),
        (["--baseline", "svm", "--size", 10_001], "limit is 10,000 rows"),
    ],
)
def test_bad_input_exits_2(cli, arguments, message):
    status, out, err = cli("run", "ring", *arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_refused_rival_leaves_the_rest_to_run():
    result = started(ring(50, "svm", "stump", kernel="-linear"))
    assert list(result.comparison.refusals) == ["svm"]
    shares = [(result.add(event), result.progress)[1] for event in result.compute()]
    assert shares == sorted(shares)
    assert (shares[-1], result.complete, list(result.rival_levels("train"))) == (1, True, ["stump"])


@pytest.mark.parametrize("C", [1, 100])
def test_the_solver_finishes_where_no_line_helps(run_json, C):
    assert run_json("xor", "--svm-c", C, "--baseline", "svm")["baselines"]["svm"]["converged"] is True


def test_a_solver_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(svm, "ATTEMPTS", [(1e-6, 3)])
    assert "step limit in 1 of 1 fits" in run(ring(50, "svm")).notes[-1]


def test_a_large_job_runs_in_a_child_that_stop_ends(monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1])
    comparison = started(ring(3000, "svm", svm_c=1e6)).comparison

    def stop(*_):
        assert children[-1].poll() is None
        raise progress.Cancelled

    with progress.watched_by(stop), pytest.raises(progress.Cancelled):
        next(comparison.compute())
    assert children[-1].poll() is not None


def test_a_child_gives_the_same_numbers_and_uses_the_separate_test_set():
    result = run(ring(600, "stump"))
    assert result.task.test is not None
    assert result.rival_levels() == {"stump": result.summary("test").mean[0]}
