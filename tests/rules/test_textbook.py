"""Each rule against a slow implementation that tries every stump on duplicated rows."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import BoostClassifier
from core.analysis.margins import margins
from core.data.load import load
from core.data.source import DataSource
from core.data.task import Task
from core.evaluation.fit import Fit
from core.fast.loader import LOADER, Loader
from core.learners import split_costs, split_search
from core.model.loss import Exponential
from core.model.sample import Problem, Sample
from core.model.target import classes
from core.rules import RULES
from core.rules.choice import scripted_method

TAU = 1e-10
ROUNDS = 6


def candidates(X):
    """Feature, threshold and the rows of each side, in the order that breaks ties."""
    values = [np.unique(column[~np.isnan(column)]) for column in X.T]
    splits = [(j, a / 2 + b / 2) for j, each in enumerate(values) for a, b in pairwise(each)]
    constants = [(j, -np.inf) for j, each in enumerate(values) if len(each)] or [(0, -np.inf)]
    return [(j, t, (X[:, j] <= t, X[:, j] > t, np.isnan(X[:, j]))) for j, t in splits + constants]


def best(X, judge):
    judged = [(*judge(t, sides), j, t, sides) for j, t, sides in candidates(X)]
    least = min(each[0] for each in judged)
    cost, votes, j, t, sides = next(each for each in judged if each[0] <= least + TAU)
    return cost, np.array(votes), j, t, np.argmax(sides, axis=0)


def real_valued(X, y, rule, rate):
    f = np.zeros(len(y))
    while True:
        p = 1 / (1 + np.exp(-2 * f))
        w = np.maximum(p * (1 - p), np.abs((y > 0) - p) / 4) if rule == "logit" else np.exp(-y * f)
        w /= w.sum()
        z = y * np.minimum(4, 1 + np.exp(-2 * y * f)) if rule == "logit" else y

        def judge(_, sides, w=w, z=z):
            if rule == "real":
                plus, minus = (np.array([w[side & (y == c)].sum() for side in sides]) for c in (1, -1))
                return np.sqrt(plus * minus).sum(), np.log((plus + 1 / len(y)) / (minus + 1 / len(y))) / 2
            means = np.array([np.average(z[side], weights=w[side]) if side.any() else 0 for side in sides])
            return w @ (z - means @ sides) ** 2, means / (2 if rule == "logit" else 1)

        _, votes, j, t, side = best(X, judge)
        f += rate * votes[side]
        yield j, t, f, None


def samme(X, y, _, rate):
    w, f, classes = np.full(len(y), 1 / len(y)), np.zeros((len(y), 3)), np.eye(3)

    def judge(t, sides):
        weights = np.array([w[side] @ classes[y[side]] for side in sides])
        votes = np.argmax(weights >= weights.max(axis=1, keepdims=True) - TAU, axis=1)
        return np.inf if t > -np.inf and votes[0] == votes[1] else w @ (votes @ sides != y), votes

    while True:
        epsilon, votes, j, t, side = best(X, judge)
        alpha = rate * np.log(2 * (1 - epsilon) / epsilon) / 2
        w *= np.exp(np.where(votes[side] != y, alpha, -alpha))
        w /= w.sum()
        f += alpha * classes[votes[side]]
        yield j, t, f, epsilon


def mh(X, y, _, rate):
    Y, f = 2 * np.eye(3)[y] - 1, np.zeros((len(y), 3))
    while True:
        w = np.exp(-Y * f) / np.exp(-Y * f).sum()

        def judge(t, sides, w=w):
            below, above, missing = ((w * Y)[side].sum(axis=0) for side in sides)
            v = np.where(above - below >= -TAU, 1, -1)
            votes = np.array(
                [-v, v, np.where(abs(missing) > TAU, np.sign(missing), -v if t > -np.inf else v)]
            )
            return w[votes[np.argmax(sides, axis=0)] != Y].sum(), votes

        epsilon, votes, j, t, side = best(X, judge)
        f += rate * np.log((1 - epsilon) / epsilon) / 2 * votes[side]
        yield j, t, f, epsilon


TEXTBOOK = {"real": real_valued, "gentle": real_valued, "logit": real_valued, "samme": samme, "mh": mh}


def drawn_sample(seed, rule):
    """Few distinct values, so that ties are common; missing values; counts of 0, 1 and 2."""
    random = np.random.default_rng(seed)
    n, K = random.integers(2, 16), 3 if rule in ("samme", "mh") else 2
    X = random.integers(4, size=(n, 3)).astype(float)
    X[random.random(X.shape) < random.choice([0, 0.2, 0.9])] = np.nan
    y = random.integers(K, size=n)
    return Sample(
        Problem(X, y if K > 2 else 2 * y - 1, classes(K)), np.append(1, random.integers(3, size=n - 1))
    )


@pytest.mark.parametrize("rule", TEXTBOOK)
@settings(max_examples=50)
@given(seed=st.integers(0, 10**6), rate=st.sampled_from([1.0, 0.5]))
def test_rounds_match_the_textbook(rule, seed, rate):
    sample = drawn_sample(seed, rule)
    X, y = (np.repeat(each, sample.counts, axis=0) for each in (sample.problem.X, sample.problem.y))
    method = scripted_method(sample.problem.target, rounds=ROUNDS, algorithm=rule, learning_rate=rate)
    expected, scores = TEXTBOOK[rule](X, y, rule, rate), 0
    for round in method.boost(sample):
        if round.stop == "perfect":
            assert (round.addition(X).argmax(axis=1) == y).all()
            return
        feature, threshold, f, epsilon = next(expected)
        scores = scores + round.addition(X)
        assert (round.stump.feature, round.stump.threshold) == (feature, threshold)
        assert round.epsilon == pytest.approx(epsilon)
        assert_allclose(scores, f, atol=1e-9)
        if "bound" in round.numbers:
            labels = y if scores.ndim == 1 else 2 * np.eye(3)[y] - 1
            assert np.exp(round.numbers["bound"]) == pytest.approx(np.exp(-labels * scores).mean())


@pytest.mark.parametrize("rule", TEXTBOOK)
def test_both_searches_give_one_model(rule, monkeypatch):
    """Digits is large enough for the plain search to take its features in several chunks."""
    rows = load(DataSource("digits")).rows
    X, y = (
        np.hstack([rows.X, rows.X[:, ::-1]]),
        rows.codes if RULES[rule].takes_all_classes else rows.codes > 4,
    )

    def rounds(loader):
        monkeypatch.setattr(split_search, "LOADER", loader)
        return BoostClassifier(4, algorithm=rule).fit(X, y).rounds_

    LOADER.warm_up(wait=True)
    monkeypatch.setattr(Loader, "warm_up", lambda _: None)
    plain = rounds(Loader())
    monkeypatch.delattr(split_costs, "best_split")
    assert rounds(LOADER) == plain


@pytest.mark.parametrize(
    ("rule", "expected"), [("gentle", [1, 1, 1]), ("samme", [1, 1, -1]), ("mh", [1, 0, -1])]
)
def test_margins_span_minus_one_to_one(rule, expected):
    """Above the split AdaBoost.MH also votes for the class that has no rows, which makes a tie."""
    X, K = np.array([[0.0], [1], [1]]), 2 if rule == "gentle" else 3
    y = np.array([-1, 1, 1] if K == 2 else [0, 1, 1])
    problem = Problem(X, y if K == 2 else np.array([0, 1, 0]), classes(K))
    task = Task(None, (), problem, None, None)
    method = scripted_method(classes(K), rounds=1, algorithm=rule)
    fit = Fit(task, method, Sample(problem, np.array([1, 1, 0])), "").complete()
    assert_allclose(margins(fit, 1), expected)
    assert_allclose(margins(fit, 0), 0)


def test_probabilities_survive_huge_scores():
    assert_allclose(
        Exponential(classes(2)).probabilities(np.array([0.3, 1e6]))[:, 1], [1 / (1 + np.exp(-0.6)), 1]
    )
    assert_allclose(
        Exponential(classes(3)).probabilities(np.array([[0, np.log(2) / 2, 0], [1e6, 0, 0]])),
        [[0.25, 0.5, 0.25], [1, 0, 0]],
    )
