"""A student's curves from a file, beside ours; and the scale that plots share."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.io import savemat

from core.base.errors import InputError
from core.check.beside import FileCurves
from core.check.curves_file import read_curves
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.reports.chapter import ResultCache, drawn_together
from core.reports.presets import PRESETS
from core.reports.settings import Section
from core.rules.settings import Boosting

THREE = Experiment(DataSource("ten-points"), boosting=Boosting(3), evaluation=Evaluation("cv"))
TRAIN, TEST = [0.3, 0.25, 0.0], [0.5, 0.425, 0.4]
reference = cache(run)


@pytest.fixture
def read(tmp_path):
    def call(content, experiment=THREE):
        path = tmp_path / ("mine.csv" if isinstance(content, str) else "mine.npz")
        path.write_text(content.replace(" | ", "\n"), "utf-8") if isinstance(content, str) else np.savez(
            path, **content
        )
        return FileCurves(reference(experiment), read_curves(path, experiment.boosting.rounds))

    return call


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("round,train_error,test_error | 1,0.3,0.5 | 2,0.25,0.425 | 3,0,0.4", "train_error and test_error"),
        ("CV error;train sd;errTrain | 0,5;0,1;0,3 | 0,425;0,1;0,25 | 0,4;0,1;0", "errTrain and CV error"),
        ("train,3/10,1/4,0 | test,1/2,0.425,2/5", "train and test"),
        ("t,train,test | 1,30,50 | 2,25,42.5 | 3,0,40", "test is read as percent"),
        ("train,test | 30%,50% | 25%,42.5% | 0%,40%", ""),
        ("Training error (%),test_share | 30,0.5 | 25,0.425 | 0,0.4", ""),
        ("train_acc,test_acc | 70,50 | 75,57.5 | 100,60", "The error is 1 less test_acc"),
        (",train,test | 0,0.3,0.5 | 1,0.25,0.425 | 2,0,0.4", "round 0 is taken as round 1"),
        ("iteration,train,test | 0,0.5,0.5 | 1,0.3,0.5 | 2,0.25,0.425 | 3,0,0.4", "before the first round"),
        ("round,train,test | 1,0.3,0.5 | 2,0.25,0.425 | 3,0,0.4 | 4,0,0.9", "has 4 rounds, not 3"),
        ({"Xtrain": np.eye(3), "ytrain": [1, 1, -1], "B": 3, "err_train": TRAIN, "testErr": [TEST]}, ""),
        (
            {
                "train_err": [np.add(TRAIN, [0.1, 0, 0]), np.add(TRAIN, [-0.1, 0, 0])],
                "cv_err": np.c_[TEST, TEST],
            },
            "(mean)",
        ),
    ],
)
def test_each_form_gives_the_same_curves(read, content, said):
    curves = read(content)
    assert curves.summary("train").mean == pytest.approx(TRAIN)
    assert curves.summary("test").mean == pytest.approx(TEST)
    assert said in curves.statement


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0.3,0.5 | 0.25,0.425 | 0,0.4", "only numbers without headings"),
        ("train,test | 3,1 | 2,1 | 0,0", "percent or counts of mistakes"),
        ("train,test | 0.3,50 | 0.25,42.5 | 0,40", "percent or shares"),
        ("train,test | 300.5,50 | 25,42.5 | 0,40", "above 100%"),
        ("train,test | 0.5,0.5 | 0.3,0.5 | 0.25,0.425 | 0,0.4", "4 values for 3 rounds"),
        ("round,train | 0,0.3 | 1,0.25", "unclear whether 0 is the first round"),
        ("round,train | 1,0.3 | 10,0.25 | 20,0", "where 2 should be"),
        ("round,train | 1,0.3 | 2, | 3,0", "value 2 of train is missing"),
        ("round,train | 1,0.3 | 2,-0.1 | 3,0", "value 2 of train is “-0.1”"),
        ("train_err,trainError | 0.3,0.3 | 0.2,0.1", "could each be the same curve"),
        ({"train_err": np.zeros((3, 3))}, "unclear which way"),
        ({"X": np.eye(3)}, "no curve, only X"),
    ],
)
def test_what_is_unclear_is_not_guessed(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_squared_error_is_never_percent_and_a_missing_curve_is_named(read):
    six = Experiment(DataSource("six-points"), boosting=Boosting(3))
    curves = read("train_mse,test_mse | 18,19 | 15,17 | 12,16", six)
    assert curves.summary("train").mean.tolist() == [18, 15, 12]
    assert "test_mse is left out" in curves.statement


def test_in_a_report_that_reproduces_without_the_file(cli, tmp_path, text_of, columns_of):
    savemat(tmp_path / "mine.mat", {"train_err": [25, 25, 12.5], "prodZ": [0.866, 0.645, 0.387, 0.177]})
    status, _, err = cli("report", "four-points", "--curves", tmp_path / "mine.mat", "--out", tmp_path / "a")
    assert status == 0, err
    (tmp_path / "mine.mat").unlink()
    status, _, err = cli("report", tmp_path / "a/experiment.json", "--out", tmp_path / "b")
    assert status == 0, err
    (plotted,), (compared,) = (tmp_path.glob(f"b/*-{name}.csv") for name in ("errors", "own-code"))
    assert columns_of(plotted)["own_train_mean"] == ["0.25", "0.25", "0.125", ""]
    assert columns_of(compared)["largest gap"][0] == "0.125"
    text = text_of(tmp_path / "b/report.pdf")
    assert "mine.mat: training error" in text and "boostgui has not computed them" in text


def test_our_own_curves_file_has_no_gap(cli, tmp_path):
    assert cli("run", "ten-points", "--rounds", 3, "--protocol", "cv", "--out", tmp_path)[0] == 0
    curves = FileCurves(reference(THREE), read_curves(tmp_path / "curves.csv", 3))
    assert [row[3] for row in curves.comparison().rows] == [0, 0, 0]


def axes_of(sections):
    cache = ResultCache()
    chapters = drawn_together([cache.chapter(each) for each in sections])
    return [
        each.drawing().axes[0] for chapter in chapters for each in chapter.exhibits.values() if each.drawing
    ]


def test_plots_to_compare_share_a_scale(monkeypatch):
    monkeypatch.setattr("core.reports.chapter.images_of", lambda drawing: {})
    sections = [
        replace(each, experiment=replace(each.experiment, boosting=Boosting(3)))
        for each in PRESETS["usps"].sections(THREE)
    ]
    alone = [axes_of([each])[0].get_ylim() for each in sections]
    assert alone[0] != alone[1]
    other = Section(replace(THREE, data=DataSource("bupa")), exhibits=("test-error",))
    *four, apart = (each.get_ylim() for each in axes_of([*sections, other]))
    assert four == [max(alone, key=lambda span: span[1])] * 4 and apart != four[0]


def test_zero_stays_on_the_lower_edge_of_a_shared_log_axis(monkeypatch):
    monkeypatch.setattr("core.reports.chapter.images_of", lambda drawing: {})
    runs = (Experiment(THREE.data, boosting=Boosting(rounds)) for rounds in (3, 60))
    short, long = axes_of([Section(each, ViewState(log_errors=True), ("errors",)) for each in runs])
    assert short.get_ylim() == long.get_ylim()
    assert short.lines[0].get_ydata()[-1] == short.get_ylim()[0] < -3
