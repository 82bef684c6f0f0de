import csv
import subprocess
import sys

import matplotlib
import pytest

from core.base.table import ValueTable


def test_summary_shows_the_first_ten_stumps(cli):
    status, out, _ = cli("run", "bupa")
    assert status == 0
    rows = [line.split() for line in out.splitlines()[5:15]]
    assert [f"{row[1]} {row[3]}" for row in rows] == [
        "gammagt 20.5", "sgpt 26.5", "sgot 19.5", "alkphos 59.5", "drinks 5.5",
        "gammagt 35.5", "sgpt 19.5", "gammagt 7.5", "mcv 88.5", "drinks 3.5",
    ]  # fmt: skip


def test_hastie_doubles_alpha_for_people_only(cli, run_json):
    assert "1.0986" in cli("run", "four-points", "--rounds", 1, "--notation", "hastie")[1]
    assert run_json("four-points", "--notation", "hastie")["rounds"][0]["alpha"] == pytest.approx(0.549306)


def test_choosing_classes(run_json):
    data = run_json("digits", "--positive", "8,3", "--negative", "5.0", "--rounds", 1)["data"]
    assert (data["rows"], data["classes"], len(data["class_counts"])) == (174 + 183 + 182, ["5", "3,8"], 10)


def test_written_counts_reproduce_the_run(run_json, tmp_path):
    # The user's own matplotlibrc must not matter.
    with matplotlib.rc_context({"text.usetex": True, "text.latex.preamble": r"\nonesuch"}):
        first = run_json("bupa", "--protocol", "bootstrap", "--repeats", 3, "--rounds", 5, "--out", tmp_path)
    again = run_json("bupa", "--counts", tmp_path / "counts.csv", "--rounds", 5)
    assert again["curves"]["test"] == first["curves"]["test"]
    curves = list(csv.DictReader((tmp_path / "curves.csv").read_text().splitlines()))
    assert [float(row["test_mean"]) for row in curves] == first["curves"]["test"]["mean"]
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("four-points --protocol cv", "more folds (5) than rows (4)"),
        ("digits --algorithm discrete", "3 (183 rows)"),
        ("bupa --positive 1,2", "No class is left"),
        ("bupa --positive 3", "no class '3'"),
        ("bupa --rounds 0", "rounds"),
        ("bupa --rounds many", "--rounds"),
        ("bupa --learning-rate nan", "learning rate"),
        ("bupa --seed -1", "seed"),
        ("bupa --size 10", "generated data"),
        ("ring --size 99999999999", "size"),
        ("spambase --protocol loo --rounds 1000000", "too large"),
        ("nonesuch", "nonesuch"),
    ],
)
def test_bad_input_exits_2_with_one_line(cli, arguments, cause):
    status, out, err = cli("run", *arguments.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_run_needs_no_qt_and_ignores_a_decoy_core(tmp_path):
    for decoy in ("core.py", "PySide6.py"):
        (tmp_path / decoy).write_text("raise SystemExit('decoy')")
    command = [sys.executable, "-X", "importtime", "-m", "boostgui", "run", "four-points"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0
    assert "PySide6" not in done.stderr


def test_list_credits_the_data(cli):
    assert "Forsyth" in cli("list")[1]


def test_spreadsheets_get_text_as_text():
    assert ValueTable(["name"], [["=1+1"], ["-1"], [-0.5]]).delimited().split() == [
        "name",
        "'=1+1",
        "-1",
        "-0.5",
    ]
