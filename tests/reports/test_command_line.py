import json
from dataclasses import replace
from pathlib import Path

import pytest

from core.base.errors import InputError
from core.data.source import DataSource
from core.experiment import Experiment
from core.reports.pages import Pages
from core.reports.settings import Report, Section
from core.rules.settings import Boosting
from core.saving.report_folder import write_report
from core.saving.saved import EXPERIMENT_FILE, Saved

LEARNER = """
import numpy as np

def train(X, w, y):
    stumps = [(j, t, s) for j in range(X.shape[1]) for t in X[:, j] for s in (1, -1)]
    return min(stumps, key=lambda pars: w[classify(X, pars) != y].sum())

def classify(X, pars):
    return np.where(X[:, pars[0]] > pars[1], pars[2], -pars[2])
"""


def save(path, data="ten-points", comment="", **settings):
    """An experiment whose report is one table, which is quick."""
    report = Report(sections=(Section(exhibits=("rounds",), comments={"rounds": comment}),))
    EXPERIMENT_FILE.write(
        path, Saved(Experiment(DataSource(str(data)), boosting=Boosting(3, **settings)), report=report)
    )
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_several_experiments_share_a_report(cli, tmp_path, text_of):
    one, two = (
        save(tmp_path / "1.json", comment="First words."),
        save(tmp_path / "2.json", "ring", "Last words."),
    )
    assert cli("report", one, two, "--out", tmp_path / "out", "--notation", "hastie", "--seed", 5)[0] == 0
    text = text_of(tmp_path / "out/report.pdf")
    places = [
        text.index(each)
        for each in ("Ten points", "Table 1.", "First words.", "Ring", "Table 2.", "Last words.")
    ]
    assert places == sorted(places) and text.count("Hastie") == text.count("Seed 5") == 2
    assert cli("report", tmp_path / "out/experiment.json", "--out", tmp_path / "again")[0] == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "out")


def test_pinned_runs_are_sections():
    pinned = Experiment(boosting=Boosting(algorithm="real"))
    assert [each.experiment for each in Saved(Experiment(), pinned=(pinned,)).sections()] == [
        Experiment(),
        pinned,
    ]


def test_a_report_is_replaced_only_when_asked(cli, tmp_path):
    saved, out = save(tmp_path / "a.json"), tmp_path / "out"
    out.mkdir()
    for name in ("report.pdf", "figure-7-errors.png", "figure-1-mine.png"):
        (out / name).write_text("old")
    status, _, err = cli("report", saved, "--out", out)
    assert status == 2 and "--overwrite" in err and set(contents(out).values()) == {b"old"}
    assert cli("report", saved, "--out", out, "--overwrite")[0] == 0
    assert [name for name, content in contents(out).items() if content == b"old"] == ["figure-1-mine.png"]


@pytest.mark.parametrize(
    "failure", [OSError(28, "No space left"), PermissionError(13, "Denied"), KeyboardInterrupt()]
)
@pytest.mark.parametrize(("step", "at"), [("write_bytes", 2), *(("rename", at) for at in range(1, 5))])
def test_a_failure_at_any_step_leaves_the_old_report(tmp_path, monkeypatch, failure, step, at):
    saved = Saved(Experiment())
    write_report(tmp_path, saved, Pages([], b"old"))
    before, real, calls = contents(tmp_path), getattr(Path, step), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == at:
            raise failure
        return real(*arguments)

    monkeypatch.setattr(Path, step, failing)
    with pytest.raises(InputError if isinstance(failure, OSError) else KeyboardInterrupt):
        write_report(
            tmp_path, replace(saved, experiment=Experiment(seed=1)), Pages([], b"new"), overwrite=True
        )
    assert contents(tmp_path) == before


def test_a_failure_leaves_no_new_folder(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(InputError, match="No space left"):
        write_report(tmp_path / "a" / "b", Saved(Experiment()), Pages([], b""))
    assert not list(tmp_path.iterdir())


def test_moved_and_changed_data(cli, tmp_path):
    data, out = tmp_path / "t.csv", ("--out", tmp_path / "out", "--overwrite")
    data.write_text("x,y\n1,a\n2,b\n3,a\n")
    saved = save(tmp_path / "a.json", data)
    moved = data.rename(tmp_path / "renamed.csv")
    status, _, err = cli("report", saved, *out)
    assert status == 2 and "t.csv is missing" in err and "--data" in err
    status, _, err = cli("report", saved, *out, "--data", moved)
    assert status == 0 and "other data" not in err
    assert list(json.loads((tmp_path / "out/experiment.json").read_text("utf-8"))["files"]) == [
        "../renamed.csv"
    ]
    data.write_text("x,y\n1,a\n2,b\n3,b\n")
    status, _, err = cli("report", saved, *out)
    assert status == 2 and "has changed" in err
    assert cli("report", saved, *out, "--accept-changes")[0] == 0


def test_a_saved_learner_runs_only_when_named(cli, tmp_path, text_of):
    code, ran = tmp_path / "mine.py", tmp_path / "ran"
    code.write_text(f"{LEARNER}\nopen({str(ran)!r}, 'w').close()")
    saved = save(tmp_path / "a.json", learner=str(code))
    status, _, err = cli("report", saved, "--out", tmp_path / "out")
    assert status == 2 and "--learner" in err and not ran.exists()
    assert cli("report", saved, "--out", tmp_path / "out", "--learner", code)[0] == 0
    text = text_of(tmp_path / "out/report.pdf")
    assert ran.exists() and "the code in mine.py (SHA-256" in text and tmp_path.name not in text


def test_a_report_says_whose_code_made_it(cli, tmp_path, text_of, columns_of):
    (tmp_path / "mine.py").write_text(LEARNER)
    assert (
        cli("report", save(tmp_path / "a.json"), "--code", tmp_path / "mine.py", "--out", tmp_path / "out")[0]
        == 0
    )
    assert "come from train, classify in mine.py (SHA-256" in text_of(tmp_path / "out/report.pdf")
    assert columns_of(tmp_path / "out/table-2-own-code.csv")["largest gap"] == ["0.0", "0.0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing", "--out", "out"], "The presets: four-points, bupa, usps, uci"),
        (["bupa"], "--out"),
        (["bupa", "--out", "a.json"], "is a file"),
        (["bupa", "--out", "out", "--data", "none.csv"], "none.csv"),
        (["bupa", "--out", "out", "--rounds", "0"], "number of rounds"),
        (["bupa", "--out", "out", "--learner", "x.py"], "--learner is for"),
        (["a.json", "--out", "out", "--label", "1"], "own import settings"),
        ([".", "--out", "out"], "not a file"),
    ],
)
def test_bad_input(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    save(Path("a.json"))
    status, _, err = cli("report", *arguments)
    assert status == 2 and message in err and not Path("out").exists()
