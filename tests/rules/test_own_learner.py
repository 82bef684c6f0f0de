import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core.analysis.geometry.plane import Plane
from core.data.load import load
from core.data.source import DataSource
from core.evaluation.isolated import record
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import Result, run, task_of
from core.learners import own_file
from core.learners.base import NotRecorded
from core.process import progress
from core.rules.settings import Boosting

IN_ROWS = """
import core
def train(X, w, y):
    print("ε")
    stump = core.train(X, w, y)
    X[:] = 0
    return lambda X: core.classify(X, stump)
def classify(X, pars):
    return pars(X)
"""
IN_COLUMNS = """
import core
class Pars:
    pass
def train(X, w, y):
    pars = Pars()
    pars.stump = core.train(X.T, w, y)
    return pars
def classify(X, pars):
    return core.classify(X.T, pars.stump)[None, :]
"""
RANDOM = """
import numpy as np
def train(X, w, y):
    return np.random.rand() * 10, np.random.choice([-1, 1])
def classify(X, pars):
    return np.where(X[:, 0] > pars[0], pars[1], -pars[1])
"""
ENDLESS = """
import os
while True:
    with open(__file__ + ".pulse", "a") as file:
        print(os.getpid(), file=file)
"""
CONSTANT = "def classify(X, pars):\n    return [1] * len(X)\n"


@pytest.fixture
def learner(tmp_path):
    def write(source):
        path = tmp_path / "mine.py"
        path.write_text(source, "utf-8")
        return str(path)

    return write


def experiment(path, **more):
    return Experiment(DataSource("ten-points"), boosting=Boosting(3, learner=own_file.pick(path)), **more)


def test_it_gives_the_curves_of_the_same_learner_built_in(run_json, learner):
    options = ("bupa", "--rounds", 4, "--protocol", "bootstrap", "--repeats", 3)
    assert run_json(*options, "--learner", learner(IN_ROWS))["curves"] == run_json(*options)["curves"]


@pytest.mark.parametrize("source", [IN_ROWS, IN_COLUMNS], ids=["rows", "columns"])
def test_the_window_gets_weights_and_a_boundary(learner, source, monkeypatch):
    path = learner(source)
    own, built_in = run(experiment(path)).fit, run(experiment("stump")).fit
    assert_allclose(own.weights(2), built_in.weights(2))
    grid = Plane(own.task, (0, 1)).grid
    with pytest.raises(NotRecorded):
        own.rounds[0].addition(grid)
    learner("edited since the run")
    record(own.rounds, grid)
    for ours, theirs in zip(own.rounds, built_in.rounds, strict=True):
        assert_allclose(ours.addition(grid), theirs.addition(grid))
    monkeypatch.setattr("core.evaluation.isolated.in_child", lambda *_: pytest.fail("asked twice"))
    record(own.rounds, grid)


def test_a_random_learner_refits_a_replicate_as_it_ran(learner):
    result = run(experiment(learner(RANDOM), evaluation=Evaluation("cv")))
    again = result.replicate_fit(3).complete()
    assert_allclose(again.curve("bound"), result.history.stored("bound")[3, : len(again.rounds)])
    assert_allclose(again.curve("train"), result.history.stored("train")[3, : len(again.rounds)])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def train(X, w, y)\n", "mine.py, line 1: SyntaxError"),
        ("def train(X, w, y):\n    return 1 / 0\n" + CONSTANT, "mine.py, line 2: ZeroDivisionError"),
        ("def train(X, w, y):\n    raise SystemExit\n" + CONSTANT, "mine.py, line 2: SystemExit"),
        (CONSTANT, "no function train(X, w, y)"),
        (RANDOM + "def classify(X, pars):\n    return X\n", "line 8: classify must return one label"),
        (RANDOM + "def classify(X, pars):\n    return X[:, 0] > 5\n", "line 8: classify's result must be -1"),
    ],
)
def test_a_fault_is_reported_with_its_line(learner, source, message):
    with pytest.raises(core.InputError) as refusal:
        core.BoostClassifier(learner=learner(source)).fit(np.arange(20).reshape(10, 2), [0, 1] * 5)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("statement", "message"), [("1 / 0", "mine.py, line 2: Zero"), ("__import__('os')._exit(3)", "abruptly")]
)
def test_a_fault_in_the_child_is_bad_input(cli, learner, statement, message):
    status, _, err = cli(
        "run", "bupa", "--learner", learner(f"def train(X, w, y):\n    {statement}\n{CONSTANT}")
    )
    assert status == 2
    assert message in err


def test_stop_ends_an_endless_loop(learner, tmp_path):
    pulse = tmp_path / "mine.py.pulse"
    chosen = experiment(learner(ENDLESS))
    result = Result(chosen, task_of(chosen, load(chosen.data)))

    def stop_once_it_runs(*_):
        if pulse.exists() and pulse.stat().st_size:
            raise progress.Cancelled

    with pytest.raises(progress.Cancelled), progress.watched_by(stop_once_it_runs):
        result.fill()
    assert int(pulse.read_text().split()[0]) != os.getpid()
    pulse.unlink()
    run(experiment("stump"))
    assert not pulse.exists()


def test_a_file_that_only_an_experiment_names_does_not_run(learner):
    path = learner("open(__file__ + '.ran', 'w').close()")
    with pytest.raises(own_file.NotPicked, match="picked it yourself"):
        run(Experiment(DataSource("bupa"), boosting=Boosting(learner=path)))
    assert not Path(f"{path}.ran").exists()


def test_a_students_own_core_wins_over_ours(run_json, learner, tmp_path):
    (tmp_path / "core.py").write_text(f"def train(X, w, y):\n    return 0\n{CONSTANT}")
    rounds = run_json("bupa", "--learner", learner("from core import train, classify"))["rounds"]
    assert rounds[0]["epsilon"] == pytest.approx(145 / 345)
