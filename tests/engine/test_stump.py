from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import Stump

TAU = 1e-10


def brute_force(X, w, y):
    """Every candidate, one at a time, in the order that breaks ties."""
    X, y, w = X[w > 0], y[w > 0], w[w > 0] / w.sum()
    splits, constants = [], []
    for j, column in enumerate(X.T):
        values = np.unique(column[~np.isnan(column)])
        lead = (w * y)[np.isnan(column)].sum()
        majority = int(np.sign(lead)) if abs(lead) > TAU else 0
        for a, b in pairwise(values):
            splits += [Stump(j, a / 2 + b / 2, sign, majority or -sign) for sign in (1, -1)]
        if len(values):
            constants += [Stump(j, -np.inf, sign, majority or sign) for sign in (1, -1)]
    candidates = splits + constants
    if not candidates:
        sign = 1 if (w * y).sum() >= -TAU else -1
        return Stump(0, -np.inf, sign, sign)

    def vote(stump, x):
        return stump.missing if np.isnan(x) else stump.sign if x > stump.threshold else -stump.sign

    errors = [
        sum(wi for xi, wi, yi in zip(X, w, y, strict=True) if vote(c, xi[c.feature]) != yi)
        for c in candidates
    ]
    return next(c for c, error in zip(candidates, errors, strict=True) if error <= min(errors) + TAU)


def awkward_case(seed):
    random = np.random.default_rng(seed)
    n, d = random.integers(1, 12), random.integers(1, 4)
    X = random.integers(0, random.integers(1, 5), (n, d)).astype(float)
    X[random.random((n, d)) < random.choice([0, 0.3, 0.9])] = np.nan
    w = random.integers(0, 4, n).astype(float)
    w[0] += 1
    return X, w, random.choice([-1, 1], n)


def test_search_equals_brute_force_on_ties_gaps_and_zero_weights():
    for seed in range(1500):
        X, w, y = awkward_case(seed)
        assert core.train(X, w, y) == brute_force(X, w, y), seed


@given(st.integers(0, 2**32))
def test_weights_equal_copies_in_any_order(seed):
    X, w, y = awkward_case(seed)
    copies = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(y)), w.astype(int)))
    assert core.train(X[copies], np.ones(len(copies)), y[copies]) == core.train(X, w, y)


@pytest.mark.parametrize("low", [1.0, np.nextafter(1.0, 2), 1.7e308, -1.7e308, 5e-324, 0.0])
def test_neighbouring_floats_are_separated(low):
    X = np.array([[low], [np.nextafter(low, np.inf)]])
    assert core.classify(X, core.train(X, [1, 1], [-1, 1])).tolist() == [-1, 1]


def test_huge_weights_do_not_overflow():
    assert core.train([[0], [1], [2]], [1e308] * 3, [-1, 1, 1]) == Stump(0, 0.5, 1, -1)
