"""Problems to work by hand: fit to set, and solved as the engine solves their data files."""

import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from pypdf import PdfReader

from core.base.table import ValueTable
from core.exercises.series import KINDS, MAX_EXERCISES, ExerciseSeries
from core.process.progress import Cancelled, watched_by

AS_ON_THE_SHEET = {
    "adaboost": [],
    "gradient": ["--target", "y", "--algorithm", "gradient", "--depth", 1, "--learning-rate", 1],
}


@cache
def exercises(kind, count=25, seed=3):
    return list(ExerciseSeries(kind, count, seed).exercises())


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.fixture
def engine(run_json, tmp_path):
    def call(kind, exercise):
        ValueTable(KINDS[kind].columns, exercise.rows).write_csv(tmp_path / "data.csv")
        return run_json(tmp_path / "data.csv", *AS_ON_THE_SHEET[kind], "--rounds", len(exercise.rounds))

    return call


def sides(X):
    """Every way to split, found apart from the product's own. The first is the constant stump's."""
    return [np.ones(len(X), bool), *(column > value for column in X.T for value in np.unique(column)[:-1])]


def test_adaboost_has_one_answer_and_it_is_the_engines(engine):
    for exercise in exercises("adaboost"):
        X, y = np.array(exercise.rows)[:, :2], np.array(exercise.rows)[:, 2]
        found, w, f = engine("adaboost", exercise)["rounds"], np.full(len(y), 1 / len(y)), 0
        assert [each["train_error"] > 0 for each in found] in ([1, 1, 0], [1, 1, 1, 0])
        assert exercise.query not in [row[:2] for row in exercise.rows]
        for round, worked in zip(found, exercise.rounds, strict=True):
            best = worked.best
            assert (round["feature"], round["threshold"], round["sign"]) == (
                best.feature,
                best.threshold,
                best.above,
            )
            assert (round["epsilon"], round["alpha"]) == pytest.approx((best.cost, math.log(worked.odds) / 2))
            assert w == pytest.approx(worked.before)
            assert math.lcm(*(each.denominator for each in worked.before)) <= 100
            errors = sorted(w @ (np.where(above, s, -s) != y) for above in sides(X) for s in (1, -1))
            assert errors == pytest.approx(sorted(each.cost for each in worked.candidates))
            assert errors[1] - errors[0] > 1e-3
            term = round["alpha"] * round["sign"] * np.where(X[:, best.feature] > round["threshold"], 1, -1)
            w, f = w * np.exp(-y * term) / round["z"], f + term
            assert np.abs(f).min() > 0.04


def test_gradient_boosting_has_one_answer_and_it_is_the_engines(engine):
    for exercise in exercises("gradient"):
        x, y = np.array(exercise.rows).T
        found = engine("gradient", exercise)
        r, left = y - found["start"][0], len(y) * np.array(found["curves"]["train"]["mean"])
        assert list(left > exercise.goal) in ([1, 1, 0], [1, 1, 1, 0])
        assert np.abs(left - exercise.goal).min() > 1e-3
        for round, worked, squares in zip(found["rounds"], exercise.rounds, left, strict=True):
            (tree,), best = round["trees"], worked.best
            values = tree["below"]["value"], tree["above"]["value"]
            assert (tree["threshold"], *values, squares) == pytest.approx(
                (best.threshold, best.below, best.above, best.cost)
            )
            assert r == pytest.approx(worked.before)
            costs = sorted(
                sum(r[side].var() * side.sum() for side in (above, ~above) if side.any())
                for above in sides(x[:, None])
            )
            assert costs == pytest.approx(sorted(each.cost for each in worked.candidates))
            assert costs[1] - costs[0] > 1e-3
            r = r - np.where(x > tree["threshold"], values[1], values[0])
            assert max(Fraction(each).limit_denominator(1000).denominator for each in r) <= 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_different_problems(kind):
    rows = [each.rows for each in exercises(kind)]
    assert len(set(rows)) == len(rows)
    assert [each.rows for each in exercises(kind, 4)] == rows[:4]
    assert not {each.rows for each in exercises(kind, 4, seed=4)} & set(rows)
    answers = [tuple(round.best.cost for round in each.rounds) for each in exercises(kind)]
    assert all(len(set(answers[at : at + 6])) == 6 for at in range(len(answers) - 5))


@pytest.mark.parametrize("kind", KINDS)
def test_the_files(kind, cli, run_json, tmp_path):
    (tmp_path / "data-2.csv").write_text("mine")
    status, _, err = cli("exercise", kind, "--count", 1, "--seed", 3, "--out", tmp_path)
    assert status == 0, err
    assert {each.name for each in tmp_path.iterdir()} == {
        "sheet-1.pdf",
        "solution-1.pdf",
        "data-1.csv",
        "data-2.csv",
    }
    sheet, solution = text_of(tmp_path / "sheet-1.pdf"), text_of(tmp_path / "solution-1.pdf")
    rounds = len(exercises(kind)[0].rounds)
    assert f"It takes {rounds} rounds" in solution and "$" not in sheet + solution
    assert "midway" in sheet and "seed" not in sheet and "seed 3" in solution
    for round in run_json(tmp_path / "data-1.csv", *AS_ON_THE_SHEET[kind], "--rounds", rounds)["rounds"]:
        if kind == "adaboost":
            assert f"ε = {Fraction(round['epsilon']).limit_denominator(100)}" in solution
            assert f"{round['alpha']:.3f}" in solution and f"{round['alpha']:.2f}" not in sheet
        else:
            assert f"The threshold {round['trees'][0]['threshold']} gains most" in solution

    status, _, err = cli("exercise", kind, "--count", 2, "--out", tmp_path)
    assert (status, "already holds sheet-1.pdf and 3 more" in err, "--overwrite" in err) == (2, True, True)
    assert (tmp_path / "data-2.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", 0], "from 1 to 300"),
        (["--count", MAX_EXERCISES + 1], "from 1 to 300"),
        (["--seed", -1], "The seed"),
    ],
)
def test_limits(cli, tmp_path, options, message):
    status, _, err = cli("exercise", "gradient", *options, "--out", tmp_path / "new")
    assert (status, message in err, (tmp_path / "new").exists()) == (2, True, False)


def test_a_stop_writes_nothing(tmp_path):
    def stop_after_one(doing, share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled), watched_by(stop_after_one):
        ExerciseSeries("gradient", 3).write(tmp_path)
    assert not list(tmp_path.iterdir())
