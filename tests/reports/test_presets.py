import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from core.data.source import DataSource
from core.experiment import Experiment
from core.reports.chapter import ResultCache
from core.reports.presets import PRESETS


def chapters(preset, other=None):
    sources = ResultCache()
    return [sources.chapter(section) for section in PRESETS[preset].sections(other)]


def columns(exhibit):
    return dict(zip(exhibit.numbers.columns, map(list, zip(*exhibit.numbers.rows, strict=True)), strict=True))


def test_four_points(cli, tmp_path, text_of, columns_of):
    out = tmp_path / "new" / "folder"
    status, _, err = cli("report", "four-points", "--out", out, "--name", "Ada", "--title", "Sheet 3")
    assert status == 0, err
    figures = {
        f"figure-{each}.{kind}"
        for each in ("1-each-stump", "2-errors", "3-each-vote")
        for kind in ("pdf", "svg", "png")
    }
    tables = {
        f"table-{each}.{kind}"
        for each in ("1-rounds", "2-weights", "3-every-stump", "4-sum")
        for kind in ("csv", "tex")
    }
    others = {"report.pdf", "experiment.json", "figure-2-errors.csv"}
    assert {path.name for path in out.iterdir()} == figures | tables | others
    rounds, weights = columns_of(out / "table-1-rounds.csv"), columns_of(out / "table-2-weights.csv")
    assert rounds["epsilon_exact"] == ["1/4", "1/6", "1/10", "1/18"]
    assert rounds["alpha_exact"] == ["½ ln 3", "½ ln 5", "½ ln 9", "½ ln 17"]
    assert rounds["z_exact"] == ["(√3)/2", "(√5)/3", "3/5", "(√17)/9"]
    assert rounds["train_error_exact"] == ["1/4", "1/4", "0", "0"]
    assert weights["point"] == ["1", "2", "3", "4"]
    assert weights["D1_exact"] == ["1/4"] * 4
    assert weights["D5_exact"] == ["1/2", "3/34", "5/34", "9/34"]
    assert r"$\frac{9}{34}$" in (out / "table-2-weights.tex").read_text("ascii")
    stumps, terms = columns_of(out / "table-3-every-stump.csv"), columns_of(out / "table-4-sum.csv")
    assert sorted(stumps["error"]) == ["0.25"] * 4 + ["0.5"] * 2 + ["0.75"] * 4
    assert list(map(float, terms["f"])) == pytest.approx(np.log([1 / 135, 15, 27 / 5, 3 / 5]) / 2)
    text = text_of(out / "report.pdf")
    assert "no single stump suffices" in text and "the sum f gets every point right" in text
    for words in ("Sheet 3", "Ada", "Seed 0", "Schapire", "first round with no training error is 3"):
        assert words in text
    assert f"the gap to the bound is {255**0.5 / 90:.4f}" in text

    # The two regions of round 1 differ in grey too.
    grey = np.asarray(Image.open(out / "figure-1-each-stump.png").convert("L"))
    assert int(grey[150, 600]) - int(grey[150, 200]) > 20

    assert cli("report", out / "experiment.json", "--out", tmp_path / "again")[0] == 0
    for path in out.iterdir():
        assert (tmp_path / "again" / path.name).read_bytes() == path.read_bytes(), path.name


def test_bupa(run_json):
    (chapter,) = chapters("bupa")
    stumps, curves = columns(chapter.exhibits["stumps"]), columns(chapter.exhibits["errors"])
    assert stumps["feature"][:5] == ["gammagt", "sgpt", "sgot", "alkphos", "drinks"]
    assert stumps["feature_number"] == [5, 3, 4, 2, 6, 5, 3, 5, 1, 6]
    assert stumps["threshold"] == [20.5, 26.5, 19.5, 59.5, 5.5, 35.5, 19.5, 7.5, 88.5, 3.5]
    assert chapter.exhibits["stumps"].sheet.rows[1] == [
        "1",
        "gammagt",
        "5",
        "20.5",
        "[20, 21)",
        "−1 (1)",
        "+1 (2)",
    ]
    assert stumps["class_above"][:2] == ["2", "1"]
    expected = run_json("bupa", "--protocol", "splits")["curves"]
    marks = chapter.exhibits["errors"].drawing.pictures[0].panels[0].marks
    for curve, title in (("train", "training error"), ("test", "test error"), ("bound", "∏Z")):
        assert curves[f"{curve}_mean"] == marks[title].y.tolist() == expected[curve]["mean"]
        assert curves[f"{curve}_sd"] == expected[curve]["sd"]
        (low, high), at = marks[f"{title} spread"].y[:2], int(marks[f"{title} spread"].x[0]) - 1
        assert (high - low) / 2 == pytest.approx(expected[curve]["sd"][at])
    best, _, gap = chapter.measured
    assert f"best round is {np.argmin(expected['test']['mean']) + 1}," in best
    assert gap.endswith(f"{expected['bound']['mean'][-1] - expected['train']['mean'][-1]:.4f}.")
    assert chapter.set_up["Protocol"] == "50 random splits into 310 training and 35 test rows."
    assert "train/test flag" in chapter.set_up["Source"]


def test_usps_as_courses_hand_it_out(cli, shared, tmp_path, text_of, columns_of):
    data = ("--data", shared / "usps/uspsdata.txt", "--labels", shared / "usps/uspscl.txt")
    status, _, err = cli("report", "usps", *data, "--out", tmp_path, "--rounds", 12)
    assert status == 0, err
    assert sorted(path.stem for path in tmp_path.glob("*.png")) == [
        "figure-1-training-error",
        "figure-2-test-error",
        "figure-3-training-error",
        "figure-4-test-error",
    ]
    text = text_of(tmp_path / "report.pdf")
    for words in ("200 rows, 256 features", "5-fold", "200 bootstrap draws", "Hastie", "standard deviation"):
        assert words in text
    assert text.count("error bars: ±1 SD") == 4
    assert min(map(float, columns_of(tmp_path / "figure-4-test-error.csv")["test_sd"])) > 0
    assert len(json.loads((tmp_path / "experiment.json").read_text("utf-8"))["files"]) == 2


def test_uci_is_in_hasties_notation():
    (chapter,) = chapters("uci")
    rounds = columns(chapter.exhibits["rounds"])
    assert rounds["alpha_hastie"] == pytest.approx([np.log(1 / each - 1) for each in rounds["epsilon"]])
    assert chapter.set_up["Data"].startswith("ionosphere: 351 rows")
    assert chapter.set_up["Protocol"] == "Stratified 5-fold cross-validation."


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("classes", [2, 3])
def test_every_preset_runs_on_other_data(preset, classes, tmp_path, monkeypatch):
    path = tmp_path / "mine.csv"
    path.write_text(
        "a,b,kind\n"
        + "".join(f"{i * 7 % 11},{'' if i == 2 else i % 5},{'xyz'[i % classes]}\n" for i in range(15))
    )
    monkeypatch.setitem(PRESETS, preset, replace(PRESETS[preset], rounds=3))
    for chapter in chapters(preset, Experiment(DataSource(str(path)))):
        assert chapter.set_up["Data"].startswith("mine.csv: 15 rows")
        only_for_some = {"each-stump", "every-stump", "sum"}
        assert set(chapter.exhibits) | only_for_some >= set(PRESETS[preset].parts[0].exhibits)


def test_stumps_trees_and_lines_are_told_apart():
    tables = [columns(each.exhibits["rivals"]) for each in chapters("stumps-trees-lines")]
    six, corners, nine = (dict(zip(each["classifier"], each["train_mean"], strict=True)) for each in tables)
    assert (six["Logistic regression"], six["One stump"]) == (0, pytest.approx(1 / 3))
    assert (corners["Decision tree"], corners["Logistic regression"]) == (0, 0.5)
    assert nine["Decision tree"] == nine["Linear tree"] == 0 < nine["Logistic regression"]


def test_the_leave_one_out_score_is_that_of_the_refits(monkeypatch):
    monkeypatch.setitem(PRESETS, "leave-one-out", replace(PRESETS["leave-one-out"], rounds=1))
    bupa, line = (dict(each.exhibits["leave-one-out"].numbers.rows) for each in chapters("leave-one-out"))
    assert (bupa["loocv"], bupa["loocv_refitted"], bupa["leverage_sum"]) == pytest.approx(
        (304.004, 304.004, 7), abs=1e-3
    )
    assert (line["largest_leverage"], line["loocv"]) == pytest.approx((1, line["loocv_refitted"]))


def test_threshold_network(cli, tmp_path, text_of):
    status, _, err = cli("report", "threshold-network", "--out", tmp_path)
    assert status == 0, err
    text = text_of(tmp_path / "report.pdf")
    for words in (
        "3 stumps in 3 units",
        "network of 1 unit",
        "1 on [1, 2)",
        "network of 9 units",
        "of 33 units",
    ):
        assert words in text


def test_list_names_the_presets(cli):
    listed = cli("list")[1].split("Report presets")[1]
    assert all(f"  {name} " in listed for name in PRESETS)
