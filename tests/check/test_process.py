"""`boostgui check FILE.py`, with the code in a real child process."""

import csv
import time

import numpy as np
import pytest

from core.check.code import CodeFile
from core.check.own_run import OwnRun
from core.check.submission import check_code
from core.data.source import DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.rules.settings import Boosting
from tests.cancelling import cancelled_once

# As the reference breaks ties, and with its constant stump, so that the curves must be the same.
LIKE_REFERENCE = """
import core
def train(X, w, y): return core.train(X, w, y)
def classify(X, pars): return core.classify(X, pars)
"""


def words(text):
    return " ".join(text.split())


def test_a_chatty_file_named_core_passes(cli, student, tmp_path, monkeypatch):
    (tmp_path / "beside.txt").write_text("1")
    noise = (
        "    best, least",
        "    print('ε' * 999); os.write(1, b'junk'); os.write(2, b'junk')\n    best, least",
    )
    path = student(
        ("import numpy as np", "import os, numpy as np\nopen('beside.txt').close()"),
        (noise[0] + " = None", noise[1] + " = None"),
        "if __name__ == '__main__': 1 / 0",
        name="core.py",
    )
    monkeypatch.chdir(tmp_path)
    status, out, err = cli("check", path.name)
    assert (status, err) == (0, "")
    assert "junk" not in out
    assert out.endswith("core.py: no difference found, 2 notes.\n")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            (
                "    return best",
                "    while True:\n        try: above(np.zeros(10**6), 0)\n        except: pass",
            ),
            "WRONG train: It did not finish within the time limit of 0.3 s, and was stopped at line 25",
        ),
        (
            ("    return best", "    def nap(): import time; time.sleep(0.01)\n    while True: nap()"),
            "WRONG train: It did not finish within the time limit of 0.3 s, and was stopped at line 25",
        ),
        (
            ("    return np.array(alpha)", "    import os; os._exit(7)\n    return np.array(alpha)"),
            "WRONG adaboost: It brought Python down",
        ),
    ],
    ids=["endless loop", "loop that is always in a helper", "hard crash"],
)
def test_code_that_does_not_return_is_a_finding(cli, student, change, expected):
    status, out, _ = cli(
        "check", student(change), "--time-limit", 0.3 if "0.3 s" in expected else 30, "--data", "ten-points"
    )
    assert status == 1
    assert expected in words(out)
    assert "skipped experiment" in words(out)


def test_cancelling_the_check_ends_the_code(student, tmp_path):
    beats = tmp_path / "beats"
    code = CodeFile.read(
        student(("    return best", f"    while True: open({str(beats)!r}, 'a').write('.')"))
    )
    with cancelled_once(beats.exists):
        list(check_code(code))
    size = beats.stat().st_size
    time.sleep(0.1)
    assert beats.stat().st_size == size


def test_the_template_is_a_start(cli, tmp_path, student):
    status, template, _ = cli("check", "--template")
    path = tmp_path / "start.py"
    assert (status, cli("check", "--template", path)[0], path.read_text("ascii")) == (0, 0, template)
    assert cli("check", "--template", path)[0] == 2
    status, out, _ = cli("check", path)
    assert (status, "train: It is not written yet" in words(out)) == (1, True)
    path.write_text(template + LIKE_REFERENCE)
    status, out, _ = cli("check", path, "--data", "ten-points", "--rounds", 3)
    assert status == 0
    assert "skipped adaboost: It is not written yet. skipped agg_class" in words(out)
    assert "with the boosting loop and the vote from boostgui" in words(out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a FILE.py"),
        (["absent.py"], "Cannot read absent.py"),
        (["mine.R"], "not a Python"),
        (["--results", "r.csv"], "--data"),
        (["mine.py", "--role", "stump=train"], "ROLE is one of"),
        (["mine.py", "--role", "train=fit"], "The code has no fit. It has thresholds"),
        (["mine.py", "--rounds", "5"], "--data"),
        (["mine.py", "--out", "x"], "needs FILE.py and --data"),
        (["mine.py", "--results", "r.csv"], "not allowed with"),
        (["mine.py", "--time-limit", "0"], "time limit"),
        (["mine.py", "--data", "digits"], "--positive"),
        (["--template", "--data", "bupa"], "no other option"),
        (["--data", "bupa", "--export", "mine.py"], "must end in .mat"),
    ],
)
def test_bad_input_exits_2(cli, student, monkeypatch, arguments, message):
    monkeypatch.chdir(student().parent)
    status, out, err = cli("check", *arguments)
    assert (status, out) == (2, "")
    assert message in err


HASTIE = [("0.5 * np.log", "np.log"), ("np.exp(-a * y * h)", "np.exp(a * (h != y))")]


@pytest.mark.parametrize(
    ("data", "evaluation", "changes"),
    [
        (DataSource("bupa"), Evaluation("bootstrap", repeats=3), HASTIE),
        (DataSource("ring"), Evaluation("all"), ["del adaboost"]),
        (DataSource("house-votes"), Evaluation("cv", folds=2), []),
        (DataSource("blobs", ToySettings(size=6, noise=0)), Evaluation("loo"), ["del agg_class"]),
    ],
    ids=["repeated rows", "test set", "missing values", "perfect"],
)
def test_the_same_stumps_give_the_reference_curves(student, data, evaluation, changes):
    reference = run(Experiment(data, boosting=Boosting(12), evaluation=evaluation, seed=3))
    stop = ("        a = ", "        if eps == 0: return [np.inf], [pars]\n        a = ")
    own = OwnRun(reference, CodeFile.read(student(LIKE_REFERENCE, stop, *changes))).complete()
    assert [each.kind for each in own.findings] == ["passed"]
    for curve in own.history.curves:
        np.testing.assert_allclose(own.history.values(curve), reference.history.values(curve), atol=1e-12)
    if evaluation.protocol == "bootstrap":
        np.testing.assert_allclose(own.summary("e632").mean, reference.summary("e632").mean)


def test_the_curves_show_the_students_own_vote(cli, student, tmp_path):
    path = student(LIKE_REFERENCE, ("a * classify", "classify"), name="_$x$.py")
    status, out, _ = cli("check", path, "--data", "bupa", "--rounds", 9, "--out", tmp_path)
    assert status == 1
    assert f"agg_class in {CodeFile.read(path).credit}" in words(out)
    reference = run(Experiment(DataSource("bupa"), boosting=Boosting(9)))
    problem = reference.task.problem
    votes = np.cumsum([each.stump.predict(problem.X) for each in reference.fit.rounds], axis=0)
    rows = csv.DictReader((tmp_path / "own-curves.csv").read_text().splitlines())
    expected = (np.where(votes > 0, 1, -1) != problem.y).mean(axis=1)
    np.testing.assert_allclose([float(row["train_mean"]) for row in rows], expected)
    assert (tmp_path / "own-curves.png").stat().st_size > 10_000


def test_a_failure_in_one_replicate_keeps_the_earlier_ones(student):
    reference = run(Experiment(DataSource("ten-points"), boosting=Boosting(3), evaluation=Evaluation("loo")))
    fussy = ("    w = np.ones", "    assert len(y) != 9 or 7 in X[:, 0]\n    w = np.ones")
    own = OwnRun(reference, CodeFile.read(student(fussy))).complete()
    assert own.findings[-1].title.startswith("In fold 4 of 10: mine.py, line 31: AssertionError")
    assert own.label == "mine.py, 3 of 10 folds"


def test_a_crash_at_zero_error_does_not_end_the_run(student):
    bootstrap = Evaluation("bootstrap", repeats=4)
    reference = run(Experiment(DataSource("ten-points"), boosting=Boosting(3), evaluation=bootstrap))
    perfect = reference.history.values("bound")[:, 0] == 0
    own = OwnRun(reference, CodeFile.read(student())).complete()
    assert [each.kind for each in own.findings] == ["passed", "note"]
    assert own.progress == 1
    assert perfect.any() and not own.history.values("train")[perfect].any()
