import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core


def by_refits(A, y):
    fits = (np.linalg.pinv(np.delete(A, row, 0), rcond=1e-10) @ np.delete(y, row) for row in range(len(y)))
    return sum((y[row] - A[row] @ beta) ** 2 for row, beta in enumerate(fits))


@pytest.mark.parametrize(
    ("arguments", "score"),
    [(["bupa"], 304.004), (["bupa", "--no-intercept"], 308.39), (["ionosphere"], 175.766)],
)
def test_the_published_scores(run_json, arguments, score):
    found = run_json(*arguments, "--rounds", 1, "--baseline", "least-squares")["baselines"]["least-squares"]
    assert found["loocv"] == pytest.approx(score, abs=0.005 if score == 308.39 else 0.0005)


def test_every_row_is_refitted_where_features_outnumber_rows(shared):
    fit = core.least_squares(np.loadtxt(shared / "usps/uspsdata.txt"), np.loadtxt(shared / "usps/uspscl.txt"))
    assert (round(fit.loocv, 2), len(fit.refitted_rows)) == (4700.18, 200)


@given(st.integers(0, 10**6), st.integers(2, 9), st.integers(1, 7), st.booleans())
def test_one_fit_gives_the_score_of_the_refits_on_collinear_columns(seed, rows, features, intercept):
    random = np.random.RandomState(seed)
    X, y = random.choice([0.0, 0, 0, 1, 5], (rows, features)), random.normal(size=rows)
    X = np.column_stack([X, 3 * X[:, 0]])
    A = np.column_stack([np.ones(rows), X]) if intercept else X
    fit, inverse = core.least_squares(X, y, intercept=intercept), np.linalg.pinv(A, rcond=1e-10)
    assert fit.loocv == pytest.approx(by_refits(A, y), rel=1e-7)
    assert core.least_squares(X, y, intercept=intercept, naive=True).loocv == pytest.approx(
        fit.loocv, rel=1e-7
    )
    np.testing.assert_allclose(fit.leverage, np.diag(A @ inverse), atol=1e-10)
    np.testing.assert_allclose(fit.coefficients, (inverse @ y)[intercept:], atol=1e-9)


def test_only_the_row_with_leverage_one_is_refitted():
    X = np.column_stack([np.arange(8.0), np.arange(8) == 5])
    assert core.least_squares(X, np.arange(8) ** 2).refitted_rows.tolist() == [5]


@pytest.mark.parametrize("columns", [[0, 1], [0, 1, 1]])
def test_the_units_of_the_features_do_not_matter(columns):
    X = np.random.RandomState(0).normal(size=(30, 2))
    y = X @ [1, 2] + np.arange(30) % 2
    plain, scaled = core.least_squares(X, y), core.least_squares((X * [1e-9, 1e9])[:, columns], y)
    assert scaled.loocv == pytest.approx(plain.loocv)


def test_the_hat_matrix_is_never_formed():
    X = np.random.RandomState(0).normal(size=(20_000, 3))
    tracemalloc.start()
    fit = core.least_squares(X, X[:, 0] ** 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert fit.leverage.sum() == pytest.approx(4)
    assert peak < 30 * X.nbytes


def test_too_many_refits_are_refused():
    with pytest.raises(core.InputError, match=r"100,000 refits, and the limit"):
        core.least_squares(np.random.RandomState(0).normal(size=(100_000, 12)), np.ones(100_000), naive=True)


def test_a_numeric_column_reports_squared_errors(run_json):
    result = run_json("bupa", "--target", "drinks", "--baseline", "least-squares", "--protocol", "loo")
    found = result["baselines"]["least-squares"]
    assert found["test_mse"] == pytest.approx(found["loocv"] / 345)
    assert found["train_mse"] < found["test_mse"]
    assert (found["train"], found["test"], result["rounds"]) == (None, None, [])
    assert "drinks" not in result["data"]["features"]
    boosted = run_json("four-points", "--baseline", "least-squares")
    assert (result.keys(), result["data"].keys()) == (boosted.keys(), boosted["data"].keys())
    assert found.keys() == boosted["baselines"]["least-squares"].keys()


def test_a_numeric_column_is_for_least_squares_alone(cli):
    assert "Mean squared error" in cli("run", "bupa", "--target", "drinks")[1]
    status, _, error = cli("run", "bupa", "--target", "drinks", "--baseline", "svm")
    assert (status, "SVM: It cannot predict a number" in error) == (2, True)
