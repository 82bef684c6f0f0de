import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from core import BoostClassifier
from core.data.load import load
from core.data.source import DataSource


def test_iris(shared):
    table = np.array([line.split(",") for line in (shared / "uci" / "iris.data").read_text().split()])
    X, y = table[:, :4].astype(float), table[:, 4]
    samme, mh = (BoostClassifier(3, algorithm=rule).fit(X, y).rounds_ for rule in ("samme", "mh"))
    assert_allclose([each.epsilon for each in samme], [0.3333, 0.1667, 0.1067], atol=5e-5)
    assert mh[1].epsilon == pytest.approx(0.1807, abs=5e-5)


def test_letter_with_trees():
    rows = load(DataSource("letter")).rows
    X, y = rows.X, rows.codes
    model = BoostClassifier(5, learner="tree", depth=None, min_leaf=2).fit(X[:16000], y[:16000])
    assert model.score(X[:16000], y[:16000]) == 1
    assert 0.07 <= 1 - model.score(X[16000:], y[16000:]) <= 0.08


def test_trees_learn_xor_and_stumps_do_not():
    X = np.random.default_rng(0).uniform(-1, 1, (2200, 2))
    y = X.prod(axis=1) > 0
    stumps, trees = (BoostClassifier(30, learner=each).fit(X[:200], y[:200]) for each in ("stump", "tree"))
    assert stumps.score(X[200:], y[200:]) < 0.6
    assert trees.score(X[200:], y[200:]) > 0.97


@pytest.mark.parametrize("missing", [0, 0.2])
def test_a_tree_predicts_as_scikit_learns_does(missing):
    random = np.random.default_rng(1)
    X, y = random.integers(1000, size=(600, 3)).astype(float), random.integers(3, size=600)
    X[random.random(X.shape) < missing] = np.nan
    ours = BoostClassifier(1, learner="tree", depth=5).fit(X[:128], y[:128])
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=5, random_state=0).fit(X[:128], y[:128])
    assert (ours.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize("learner", ["tree", "logistic"])
@pytest.mark.parametrize("values", [[1e9, 1e9 + 1], [0, 1e-300], [-1.7e308, 1.7e308]])
def test_values_beyond_float32_are_separated(learner, values):
    X = np.array(values * 2)[:, None]
    assert BoostClassifier(learner=learner).fit(X, [0, 1, 0, 1]).predict(X).tolist() == [0, 1, 0, 1]


def test_a_line_separates_what_no_stump_does():
    X, y = [(1, 2), (3, 4), (5, 6), (2, 1), (4, 3), (6, 5)], [1, 1, 1, -1, -1, -1]
    assert BoostClassifier(1).fit(X, y).rounds_[0].epsilon == pytest.approx(1 / 3)
    assert BoostClassifier(1, learner="logistic").fit(X, y).stop_ == "perfect"


@pytest.mark.parametrize("learner", ["stump", "tree", "logistic"])
@pytest.mark.parametrize("kept", [(0,), (0, 2)])
def test_a_sample_may_lack_classes(learner, kept):
    X, y = load_iris(return_X_y=True)
    drawn = np.isin(y, kept)
    model = BoostClassifier(learner=learner).fit(X, y, sample_weight=drawn)
    assert model.stop_ == "perfect"
    assert (model.predict(X[drawn]) == y[drawn]).all()


@pytest.mark.parametrize("min_leaf", [2, 3, 7])
def test_a_weight_counts_as_copies_in_a_leaf(min_leaf):
    random = np.random.default_rng(min_leaf)
    X, y, counts = random.normal(size=(60, 1)), random.integers(2, size=60), random.integers(5, size=60)
    weighed = BoostClassifier(4, learner="tree", min_leaf=min_leaf).fit(X, y, counts)
    copied = BoostClassifier(4, learner="tree", min_leaf=min_leaf).fit(X.repeat(counts, 0), y.repeat(counts))
    assert weighed.decision_function(X) == pytest.approx(copied.decision_function(X))


def test_one_heavy_row_fills_a_leaf():
    X, y = [[0], [1], [2], [3]], [1, 0, 0, 0]
    assert BoostClassifier(1, learner="tree", min_leaf=3).fit(X, y, [3, 1, 1, 1]).predict(X).tolist() == y
