"""The tree grower on its own, plain and compiled."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.base.grid import summable_counts
from core.fast.trees import driver
from core.learners.grower import Limits
from core.learners.objectives import Gini, RootProduct, Squares
from core.learners.pruning import pruned
from core.learners.tree_search import TreeGrower
from core.model.sample import Problem
from core.model.tree import ABOVE, BELOW, LEAF, MISSING
from core.process.progress import Cancelled, watched_by
from tests.trees.cases import assert_same_tree, table

NAN = np.nan
SIX_X, SIX_R = np.arange(1.0, 7)[:, None], np.array([1.0, 2, 3, 7, 9, 14]) - 6


def grown(X, objective, seed=1, **limits):
    X = np.array(X, float).reshape(len(X), -1)
    tree, leaves = TreeGrower(Problem(X, np.zeros(len(X))), Limits(**limits)).grow(objective, seed)
    assert leaves.tolist() == tree.leaf_of(X).tolist()
    return tree


def fitted(X, r, **limits):
    return grown(X, Squares(np.ones(len(r)), np.array(r, float)), **limits)


def case(seed, most_rows=400):
    random = np.random.RandomState(seed)

    def one_of(*options):
        return options[random.randint(len(options))]

    n = one_of(1, 2, 5, 30, 100, most_rows)
    X, noise = table(random, n, one_of(1, 2, 5)), random.randn(n)
    counts = one_of(np.ones(n), random.poisson(1, n) + 0.0)
    counts[0] = 1
    r = one_of(noise, np.sign(noise), noise + np.nan_to_num(X[:, 0]), noise * np.exp(20 * random.randn(n)))
    objective = one_of(
        Squares(counts, r),
        Squares(counts, r, random.rand(n), one_of(0.0, 1.0), one_of(0.0, 1.0), needs_gain=True),
        Squares(counts, r, np.abs(r)),
        RootProduct(counts, r / np.abs(r).sum()),
        Gini(counts, random.randint(0, 3, n)),
    )
    limits = {
        "depth": one_of(1, 3, 6, None if n <= 100 else 3),
        "leaves": one_of(None, None, 2, 6, 40),
        "min_leaf": one_of(1, 1, 4),
        "features_per_split": one_of(None, None, 1, 2),
    }
    return X, objective, limits


def on_rows(objective, rows, counts):
    per_row = {name: value[rows] for name, value in vars(objective).items() if isinstance(value, np.ndarray)}
    return replace(objective, **per_row | {"counts": counts})


def test_the_compiled_grower_equals_the_plain_one(use):
    for seed in range(200):
        X, objective, limits = case(seed)
        if seed % 3 == 0:  # weights
            weights = objective.counts * np.random.RandomState(seed).rand(len(X)) * 3
            objective = replace(objective, counts=summable_counts(weights))
        use("plain")
        plain = grown(X, objective, seed + 1, **limits)
        use("compiled")
        assert_same_tree(plain, grown(X, objective, seed + 1, **limits))


def test_more_leaves_wait_than_there_are_histograms(use):
    random = np.random.RandomState(0)
    X, trees = random.randint(0, 16, (6000, 3)), []
    for path in ("plain", "compiled"):
        use(path)
        trees.append(fitted(X, np.sin(X @ [0.3, 0.5, 0.7]), leaves=200))
    assert_same_tree(*trees)


def test_a_tree_that_outlasts_its_budget_is_grown_again_on_a_thread(use, monkeypatch):
    use("compiled")
    X = np.random.RandomState(0).randn(100, 3)
    models, trees = (
        (
            core.ForestRegressor(3),
            core.GradientRegressor(9, subsample=0.9),
            core.GradientRegressor(3, depth=9, subsample=0.8),
        ),
        [],
    )
    for budget in (1e9, 1000, 300, 10):
        monkeypatch.setattr(driver, "_BRIEF_VALUES", budget)
        trees.append([round.hypothesis for model in models for round in model.fit(X, X[:, 0]).rounds_])
    for others in trees[1:]:
        for pair in zip(trees[0], others, strict=True):
            assert_same_tree(*pair)


def test_counts_equal_copies_in_any_order(use):
    use("compiled")
    for seed in range(300):
        X, objective, limits = case(seed, 2000)
        if isinstance(objective, RootProduct):
            continue  # its sums are on no grid, so their last digits differ
        copies = np.random.RandomState(seed).permutation(
            np.repeat(range(len(X)), objective.counts.astype(int))
        )
        copied = on_rows(objective, copies, np.ones(len(copies)))
        assert_same_tree(grown(X, objective, **limits), grown(X[copies], copied, **limits))


def test_the_root_gains_the_most_that_any_split_does(either_path):
    for seed in range(20):
        random = np.random.RandomState(seed)
        X, r, h = table(random, 40, 3), random.randn(40), random.rand(40)
        sides = [
            np.where(np.isnan(x), missing, x > value)
            for x in X.T
            for value in x[x == x]
            for missing in (0, 1)
        ]
        worths = [
            sum(r[above == side].sum() ** 2 / (h[above == side].sum() + 2) for side in (0, 1))
            for above in sides
            if 3 <= above.sum() <= 37
        ]
        tree = grown(X, Squares(np.ones(40), r, h, 2.0), depth=1, min_leaf=3)
        assert tree.gain[0] == pytest.approx(max(worths) - r.sum() ** 2 / (h.sum() + 2), abs=1e-12)


@pytest.mark.usefixtures("either_path")
class TestByHand:
    def test_ties_go_to_the_lowest_feature_and_then_the_lowest_threshold(self):
        tree = fitted([[0, 3, 1], [0, 2, 2], [0, 1, 3]], [0.1, 0.2, 0.3], depth=1)
        assert (tree.feature[0], tree.threshold[0]) == (1, 1.5)

    @pytest.mark.parametrize(
        ("x", "r", "threshold", "side"),
        [
            ([1, 2, NAN], [0, 5, 5], 1.5, ABOVE),
            ([1, 2, NAN], [0, 5, 0], 1.5, BELOW),
            ([1, 2, NAN], [0, 0, 5], np.inf, ABOVE),
            ([1, 2, NAN], [-1, 1, 0], 1.5, BELOW),  # a tie
            ([1, 2, 3], [0, 5, 5], 1.5, ABOVE),  # none was seen
            ([1, 2, 3], [0, 0, 5], 2.5, BELOW),
            ([1, 2], [0, 5], 1.5, BELOW),
        ],
    )
    def test_missing_values(self, x, r, threshold, side):
        tree = fitted(x, r, depth=1)
        assert (tree.threshold[0], tree.children[0, MISSING]) == (threshold, tree.children[0, side])

    def test_the_leaf_that_gains_most_is_split_first_and_below_at_a_tie(self):
        assert fitted([1, 2, 3, 4], [0, 1, 10, 12], leaves=3).threshold[:3].tolist() == [2.5, 0, 3.5]
        assert fitted([1, 2, 3, 4], [0, 0.1, 10, 10.1], leaves=3).threshold[:3].tolist() == [2.5, 1.5, 0]

    def test_only_newton_needs_a_gain(self):
        corners, r, ones = [[0, 0], [0, 1], [1, 0], [1, 1]], np.array([1.0, -1, -1, 1]), np.ones(4)
        assert len(fitted(corners, r).leaves) == len(grown(corners, RootProduct(ones, r / 4)).leaves) == 4
        assert len(grown(corners, Squares(ones, r, ones, needs_gain=True)).leaves) == 1

    def test_residuals_that_differ_by_rounding_alone_are_not_split(self):
        assert len(fitted([1, 2], [0.3, 0.1 + 0.2]).leaves) == 1

    def test_a_node_of_tiny_residuals_is_split_as_exactly_as_any(self):
        tree = fitted(np.arange(7), [1, *SIX_R * 1e-40], depth=2)
        assert tree.threshold[[0, 2]].tolist() == [0.5, 3.5]
        assert tree.gain[2] / 1e-80 == pytest.approx(96)

    @pytest.mark.parametrize("size", [1e-300, 1e140])
    def test_extreme_values(self, size):
        x = [-1.7e308, -1e308, 1, np.nextafter(1, 2), 1e308, 1.7e308]
        tree = fitted(x[::-1], SIX_R[::-1] * size)
        assert tree.threshold[0] == 1
        assert len(tree.leaves) == 6

    def test_each_side_needs_its_rows_and_its_hessian(self):
        counts, r = np.array([1.0, 1, 1, 2]), np.array([9.0, 0, 0, -1])
        assert grown([1, 2, 3, 4], Squares(counts, r), min_leaf=2).rows.tolist() == [5, 2, 3]
        assert grown([1, 2, 3, 4], Squares(counts, r, np.full(4, 0.1), 0, 0.2)).rows.tolist() == [5, 2, 3]

    def test_further_features_are_drawn_until_one_can_split(self):
        X = np.zeros((6, 9))
        X[:, 4] = SIX_X[:, 0]
        assert len(fitted(X, SIX_R, features_per_split=1).leaves) == 6

    def test_every_feature_is_drawn_as_often(self):
        objective, seeds = (
            Squares(np.ones(2), np.arange(2.0)),
            np.random.RandomState(0).randint(1, 2**31 - 1, 300),
        )
        roots = [
            grown([[0] * 3, [1] * 3], objective, int(seed), features_per_split=1).feature[0] for seed in seeds
        ]
        assert np.bincount(roots).min() > 80

    def test_a_weak_split_stays_if_a_strong_one_hangs_below(self):
        tree = fitted([[0, 0], [0, 1], [1, 0], [1, 1]], [1, -1, -3, 3])
        assert pruned(tree, 8)[0].gain[:3].tolist() == [4, 8, 8]
        assert pruned(tree, 9)[0].feature.tolist() == [LEAF]

    def test_pruning_hands_a_leaf_s_rows_to_its_parent(self):
        tree = fitted(SIX_X, SIX_R)
        smaller, heirs = pruned(tree, 5)
        assert heirs[tree.leaf_of(SIX_X)].tolist() == smaller.leaf_of(SIX_X).tolist() == [1, 1, 1, 3, 3, 4]

    def test_stop_ends_a_deep_tree(self):
        polls = []
        # Each split takes off a single row, so this tree would need minutes.
        X, objective = np.arange(300_000.0)[:, None], Gini(np.ones(300_000), np.arange(300_000) % 2)
        grower = TreeGrower(Problem(X, objective.codes), Limits())
        grower.grow(replace(objective, codes=np.ones(300_000, int)))  # the sorting is done

        def stop_once_begun(*_):
            polls.append(1)
            if len(polls) == 2:
                raise Cancelled

        with pytest.raises(Cancelled), watched_by(stop_once_begun):
            grower.grow(objective)
