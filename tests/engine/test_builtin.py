import numpy as np
import pytest
from sklearn.datasets import load_diabetes, make_friedman1

from core.data.builtin import BUILT_IN
from core.data.load import load
from core.data.read_settings import ReadSettings
from core.data.source import DataSource, ToySettings


@pytest.mark.parametrize(
    ("name", "file", "columns"),
    [
        ("bupa", "bupa.data", range(6)),
        ("ionosphere", "ionosphere.data", range(34)),
        ("sonar", "sonar.all-data", range(60)),
        ("spambase", "spambase.data", range(57)),
        ("letter", "letter-recognition.data", range(1, 17)),
    ],
)
def test_packaged_sets_equal_the_originals(shared, name, file, columns):
    original = np.loadtxt(shared / "uci" / file, delimiter=",", usecols=columns)
    assert sorted(load(DataSource(name)).rows.X.tolist()) == sorted(original.tolist())


def test_categories_become_indicators_with_gaps():
    votes = load(DataSource("house-votes"))
    assert votes.features[:2] == ("handicapped-infants = n", "handicapped-infants = y")
    assert votes.class_counts() == {"democrat": 267, "republican": 168}
    assert np.isnan(votes.rows.X).sum() == 2 * 392


@pytest.mark.parametrize(
    "name", [name for name, entry in BUILT_IN.items() if entry.toy and "flip" in entry.toy.settings]
)
def test_flipping_changes_that_share_of_training_labels_and_nothing_else(name):
    clean, noisy, other = (
        load(DataSource(name, ToySettings(100, flip=flip, seed=seed)))
        for flip, seed in ((0, 0), (0.2, 0), (0, 1))
    )
    assert (clean.rows.codes != noisy.rows.codes).sum() == 20
    assert (clean.rows.X == noisy.rows.X).all()
    assert (clean.test.codes == noisy.test.codes).all()
    assert (clean.rows.X != other.rows.X).all()


@pytest.mark.parametrize("name", ["wave", "friedman1"])
def test_outliers_move_that_share_of_training_values_far_and_nothing_else(name):
    clean, wild, exact = (
        load(DataSource(name, ToySettings(100, **settings)))
        for settings in ({}, {"outliers": 0.1}, {"noise": 0})
    )
    moved = np.abs(clean.rows.target - wild.rows.target)
    assert np.count_nonzero(moved) == 10 and moved[moved > 0].min() >= 3 * exact.test.target.std()
    assert (clean.rows.X == wild.rows.X).all() and (clean.test.target == wild.test.target).all()
    assert (exact.rows.target == exact.truth(clean.rows.X)).all()
    assert (clean.test.target - exact.test.target).std() == pytest.approx(BUILT_IN[name].toy.noise, rel=0.1)


def test_friedman1_and_diabetes_are_scikit_learns():
    X, y = make_friedman1(20, random_state=0)
    assert load(DataSource("friedman1")).truth(X) == pytest.approx(y)
    (X, y), rows = load_diabetes(return_X_y=True, scaled=False), load(DataSource("diabetes")).rows
    assert (rows.X == X).all() and (rows.target == y).all()


def test_california_equals_the_original(shared):
    original = np.loadtxt(shared / "esl" / "california.csv.gz", delimiter=",", skiprows=1)
    rows = load(DataSource("california")).rows
    assert (np.column_stack([rows.X, rows.target]) == original).all()


def test_a_built_in_number_stays_one_under_other_roles_unless_it_is_cut():
    fewer = load(DataSource("diabetes", read=ReadSettings(ignore=("age",))))
    assert (fewer.target, len(fewer.features)) == ("progression", 9)
    assert load(DataSource("six-points", read=ReadSettings(cut=3))).class_counts() == {"≤ 3": 3, "> 3": 3}
