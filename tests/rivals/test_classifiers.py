import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import core
from core.model.sample import Problem, Sample
from core.rivals import RIVALS
from core.rivals.gram import gram_of
from core.rivals.settings import Rivals
from core.rivals.svm import fit_svm
from core.rivals.svm_dual import approach, dual_of

DIAGONAL = [(1, 2), (3, 4), (5, 6), (2, 1), (4, 3), (6, 5)], [1, 1, 1, -1, -1, -1]
NINE = [*DIAGONAL[0], (7, 8), (8, 7), (3, 6)], [*DIAGONAL[1], 1, -1, -1]
XOR = [(0, 0), (1, 1), (0, 1), (1, 0)], [1, 1, -1, -1]


def noisy(rows=80):
    random = np.random.RandomState(1)
    X = random.normal(size=(rows, 3))
    return X * [1, 10, 100], np.where(X[:, 0] + X[:, 1] ** 2 + random.normal(size=rows) > 1, 1, -1)


def test_a_line_separates_where_no_stump_does():
    errors = {name: core.baseline(name, *DIAGONAL).train[0] for name in ("stump", "logistic", "linear-tree")}
    assert errors == {"stump": pytest.approx(1 / 3), "logistic": 0, "linear-tree": 0}


def test_the_linear_tree_is_shallower():
    tree, linear = core.baseline("tree", *NINE), core.baseline("linear-tree", *NINE)
    assert (tree.train[0], linear.train[0], linear.facts["depth"]) == (0, 0, 2)
    assert tree.facts["depth"] >= 3
    assert core.baseline("logistic", *NINE).train[0] > 0


@pytest.mark.parametrize("name", ["tree", "linear-tree"])
def test_trees_learn_xor_stop_at_identical_rows_and_keep_to_their_depth(name):
    assert core.baseline(name, *XOR).train[0] == 0
    assert core.baseline(name, [[1], [1], [1]], [1, 1, -1]).facts == {"depth": 0, "leaves": 1}
    assert core.baseline(name, *noisy()).train[0] == 0
    assert core.baseline(name, *noisy(), max_depth=2).facts["depth"] == 2


def test_a_tree_splits_midway_between_the_rows_of_each_node():
    X = [(0, 0), (0, 100), (1, 1), (1, 2), (1, 3), (1, 101), (1, 102), (1, 103), (0, -1)]
    tree = core.baseline("tree", X, [-1, 1, -1, -1, -1, -1, -1, -1, -1])
    assert tree.classify([(0, 49.9), (0, 50.1)]).tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("name", "settings", "reference"),
    [
        ("logistic", {}, LogisticRegression(C=100)),
        ("svm", {"svm_c": 3}, SVC(C=3, kernel="linear", tol=1e-6)),
        ("svm", {"kernel": "rbf(0.5)"}, SVC(gamma=0.5, tol=1e-6)),
        ("svm", {"kernel": "poly(2)"}, SVC(kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-6)),
    ],
)
def test_scores_agree_with_a_scikit_learn_pipeline(name, settings, reference):
    X, y = noisy()
    expected = make_pipeline(StandardScaler(), reference).fit(X, y).decision_function(X / 2)
    np.testing.assert_allclose(core.baseline(name, X, y, **settings).scores(X / 2), expected, atol=1e-4)


@pytest.mark.parametrize("name", RIVALS)
def test_a_replicate_equals_its_rows_repeated_and_never_sees_the_others(name):
    X, y = noisy()
    X[::7, 1] = np.nan
    counts = np.random.RandomState(2).randint(3, size=len(y))
    X[counts == 0] += 50  # would move the scaling and the filled-in values
    drawn = np.repeat(np.arange(len(y)), counts)
    settings = Rivals(max_depth=2)
    weighted = RIVALS[name].fit(Sample(Problem(X, y), counts), settings)
    repeated = RIVALS[name].fit(Sample.whole(Problem(X[drawn], y[drawn])), settings)
    np.testing.assert_allclose(weighted.predict(X[drawn]), repeated.predict(X[drawn]), atol=1e-4)


@pytest.mark.parametrize("name", RIVALS)
@pytest.mark.parametrize("size", [0, 1e-80, 1e80, np.nan])
def test_awkward_features_and_a_replicate_of_one_class(name, size):
    X = size * np.array([[1, 7], [2, 7], [5, 7], [6, 7]])
    found = core.baseline(name, X, [-1, -1, 1, 1], [[1, 1, 1, 1], [0, 0, 0, 1]])
    assert found.train.tolist() == [0 if size > 0 else 0.5, 0]
    assert np.isnan(found.test[0])
    assert found.test[1] == pytest.approx(2 / 3)


def test_the_svm_on_two_points_by_hand():
    facts = core.baseline("svm", [[0], [4]], [-1, 1], scaled=False).facts
    assert (facts["margin"], facts["primal"], facts["dual"]) == pytest.approx((2, 1 / 8, 1 / 8))
    assert (facts["support_vectors"], facts["bound_support_vectors"]) == (2, 0)


@pytest.mark.parametrize("kernel", ["linear", "2*rbf(0.5) + (linear + 1)^2"])
def test_the_optimality_conditions_hold_and_the_objectives_meet(kernel):
    X, y = noisy()
    svm = fit_svm(Sample(Problem(X, y), np.arange(len(y)) % 3), Rivals(kernel=kernel, svm_c=0.3))
    gram = svm.space.gram()
    dual = dual_of(svm, gram)
    margins = dual.y * dual.scores
    assert dual.free.any() and dual.bound.any()
    assert dual.balance == pytest.approx(0, abs=1e-10)
    np.testing.assert_allclose(margins[dual.free], 1, atol=1e-4)
    assert (margins[dual.alpha == 0] > 1 - 1e-4).all() and (dual.slacks[~dual.bound] < 1e-4).all()
    _, primals, duals = np.array(list(approach(svm, gram))).T
    assert (duals <= primals + 1e-9).all() and (np.diff(duals) >= -1e-9).all()
    assert primals[0] > 2 * duals[0]
    assert primals[-1] == pytest.approx(duals[-1], rel=1e-5)


def test_only_what_breaks_a_rule_has_negative_eigenvalues():
    sample = Sample.whole(Problem(*noisy()))
    linear, difference = (gram_of(sample, Rivals(kernel=text)) for text in ("linear", "rbf(1) - linear"))
    assert (linear.negative, np.count_nonzero(linear.eigenvalues), linear.broken_rule) == (0, 3, None)
    assert difference.negative == 3
    assert core.gram_matrix("linear - 1", [[1], [2]]).tolist() == [[0, 1], [1, 3]]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("forest", {}, "no rival named"),
        ("tree", {"kernel": "linear"}, "no setting kernel"),
        ("svm", {"svm_c": 0}, "C must"),
    ],
)
def test_bad_settings_are_refused(name, settings, message):
    with pytest.raises(core.InputError, match=message):
        core.baseline(name, *XOR, **settings)
