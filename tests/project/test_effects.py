"""A row's effects, against Shapley's definition and against XGBoost."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from core.analysis.effects import effects
from core.model.encoder import Encoder
from core.model.model import Model
from core.model.sample import Problem, Sample
from core.model.target import NUMBER, classes
from core.model.tree import LEAF, side_of
from core.rules.choice import scripted_method


def table(rows=120):
    random = np.random.RandomState(0)
    X = random.randn(rows, 4).astype(np.float32).astype(float)
    y = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 0]) + X[:, 2] + 0.1 * random.randn(rows)
    X[random.rand(rows) < 0.2, 2] = np.nan
    return X, y


def fitted(X, y, target, **settings):
    method, sample = scripted_method(target, **settings), Sample.whole(Problem(X, y, target))
    return Model(
        Encoder.of_numbers("abcd"), method.loss, method.combination(sample), list(method.boost(sample))
    )


def expected(tree, x, known, node=0):
    if tree.feature[node] == LEAF:
        return tree.value[node]
    if tree.feature[node] in known:
        side = side_of(x[tree.feature[node]], tree.threshold[node])
        return expected(tree, x, known, tree.children[node, side])
    parts = (tree.rows[each] * expected(tree, x, known, each) for each in set(tree.children[node]))
    return sum(parts) / tree.rows[node]


@pytest.mark.parametrize("algorithm", ["gradient", "forest"])
def test_they_are_shapley_values(algorithm):
    X, y = table()
    y = np.digitize(y, [-0.5, 0.5])
    model = fitted(X, y, classes(3), algorithm=algorithm, rounds=2, depth=6)
    base, parts = effects(model, X)
    np.testing.assert_allclose(base + parts.sum(axis=1), model.scores(X), atol=1e-12)

    def worth(x, known):
        total = sum(np.ravel([expected(tree, x, known) for tree in each.trees]) for each in model.rounds)
        return model.combination.scores(total, 2)

    for row in (0, np.isnan(X[:, 2]).argmax()):
        for j in range(4):
            sets = (each for size in range(4) for each in combinations(set(range(4)) - {j}, size))
            value = sum(
                (worth(X[row], (*each, j)) - worth(X[row], each)) / (4 * math.comb(3, len(each)))
                for each in sets
            )
            np.testing.assert_allclose(parts[row, j], value, atol=1e-12)


def test_they_equal_xgboosts():
    import xgboost

    X, y = table(300)
    model = fitted(X, y, NUMBER, algorithm="newton", rounds=5, depth=4, min_hessian=15)
    settings = {"tree_method": "exact", "max_depth": 4, "eta": 0.1, "min_child_weight": 15, "nthread": 1}
    booster = xgboost.train(settings | {"base_score": y.mean()}, xgboost.DMatrix(X, label=y), 5)
    base, parts = effects(model, X)
    theirs = booster.predict(xgboost.DMatrix(X), pred_contribs=True)
    np.testing.assert_allclose(parts, theirs[:, :-1], atol=1e-5)
    np.testing.assert_allclose(base, theirs[:, -1], atol=1e-5)


def test_a_categorys_features_are_summed():
    X, y = table()
    model = fitted(X, y, NUMBER, algorithm="gradient", rounds=3)
    joined = replace(model, encoder=Encoder(("a", "kind"), (None, ("u", "v", "w"))))
    np.testing.assert_allclose(effects(joined, X)[1][:, 1], effects(model, X)[1][:, 1:].sum(axis=1))
