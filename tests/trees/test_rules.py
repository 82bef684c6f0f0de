"""The rules that grow trees: by hand, against other libraries, and by their properties."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import core
from core.evaluation.history import History
from core.evaluation.protocols import given
from core.evaluation.replicates import replicate_blocks, rounds_of, sample_batches
from core.fast.loader import LOADER
from core.learners.tree_search import TreeGrower
from core.model.sample import Problem, Sample
from core.model.target import NUMBER, TWO_CLASSES, classes
from core.rules.choice import scripted_method
from tests.trees.cases import assert_same_tree, table

SIX_X, SIX_Y = np.arange(1.0, 7)[:, None], np.array([1.0, 2, 3, 7, 9, 14])
THREE = classes(3)
SETTINGS = [
    *((NUMBER, {"algorithm": "gradient", "loss": loss}) for loss in ("squared", "absolute", "huber")),
    (NUMBER, {"algorithm": "newton", "leaves": 5, "depth": None}),
    (NUMBER, {"algorithm": "newton", "gamma": 2, "subsample": 0.7}),
    (NUMBER, {"algorithm": "bagging", "min_leaf": 5}),
    (NUMBER, {"algorithm": "forest", "depth": 4}),
    (TWO_CLASSES, {"algorithm": "gradient"}),
    (TWO_CLASSES, {"algorithm": "gradient", "loss": "exponential", "learning_rate": 1}),
    (TWO_CLASSES, {"algorithm": "newton", "l2": 0, "min_hessian": 0, "learning_rate": 1}),
    (TWO_CLASSES, {"algorithm": "forest"}),
    (THREE, {"algorithm": "gradient", "depth": 2, "subsample": 0.5}),
    (THREE, {"algorithm": "newton", "depth": 2}),
    (THREE, {"algorithm": "bagging"}),
]
VOTING = [(TWO_CLASSES, {"algorithm": rule, "learner": "tree"}) for rule in ("real", "gentle", "logit")]


def each_of(settings):
    return pytest.mark.parametrize(("target", "settings"), settings, ids=lambda each: str(each)[:60])


@pytest.fixture(autouse=True)
def compiled(use):
    use("compiled")


def problem_of(target, seed, rows=90):
    random = np.random.RandomState(seed)
    X = table(random, rows, 4)
    y = np.nan_to_num(X[:, 0] - X[:, 1]) / np.nanstd(X) + random.randn(rows)
    codes = np.digitize(y, [-0.5, 0.5] if target == THREE else [0])
    return Problem(X, y if target == NUMBER else target.labels(codes), target)


def sample_of(target, seed):
    return Sample(problem_of(target, seed), np.random.RandomState(seed).poisson(1.2, 90))


def trees_of(rounds):
    return [tree for round in rounds for tree in round.trees]


def assert_same_rounds(some, others):
    for one, other in zip(trees_of(some), trees_of(others), strict=True):
        assert_same_tree(one, other)


def smooth(classes, missing=0.0, rows=300):
    """Values that float32 holds exactly."""
    random = np.random.RandomState(1)
    X = random.randn(rows, 4).astype(np.float32).astype(float)
    y = X[:, 0] + np.sin(2 * X[:, 1]) * X[:, 2] + random.randn(rows) / 2
    X[random.rand(*X.shape) < missing] = np.nan
    return X, np.digitize(y, [-0.4, 0.6][: classes - 1]) if classes else y, random.uniform(1, 2, rows)


@pytest.mark.usefixtures("either_path")
class TestSixPoints:
    def test_three_stumps(self):
        model = core.GradientRegressor(3, depth=1, learning_rate=1).fit(SIX_X, SIX_Y)
        trees = trees_of(model.rounds_)
        assert [tree.threshold[0] for tree in trees] == [3.5, 5.5, 3.5]
        assert_allclose([tree.value[1:] for tree in trees], [[-4, 4], [-0.8, 4], [0.8, -0.8]])
        assert_allclose([((SIX_Y - F) ** 2).sum() for F in model.staged_predict(SIX_X)], [28, 8.8, 4.96])

    def test_newton_s_first_leaves(self):
        model = core.GradientRegressor(1, "newton", depth=1, learning_rate=1).fit(SIX_X, SIX_Y)
        assert model.rounds_[0].trees[0].value[1:].tolist() == [-3, 3]

    @pytest.mark.parametrize(("gamma", "leaves"), [(0, 4), (5, 3), (24, 3), (30, 2), (100, 1)])
    def test_pruning(self, gamma, leaves):
        model = core.GradientRegressor(1, "newton", depth=2, l2=0, gamma=gamma).fit(SIX_X, SIX_Y)
        assert len(model.rounds_[0].trees[0].leaves) == leaves

    def test_absolute_loss_steps_to_the_medians(self):
        model = core.GradientRegressor(1, loss="absolute", depth=1, learning_rate=1).fit(SIX_X, SIX_Y)
        assert model.predict(SIX_X).tolist() == [2, 2, 2, 9, 9, 9]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"leaves": 6, "depth": None}, {"max_leaf_nodes": 6, "max_depth": None}),
        ({"min_leaf": 9}, {"min_samples_leaf": 9}),
    ],
)
def test_regression_agrees_with_scikit_learn(ours, theirs):
    X, y, _ = smooth(0)
    expected = GradientBoostingRegressor(n_estimators=30, **theirs).fit(X, y).predict(X)
    assert_allclose(core.GradientRegressor(30, **ours).fit(X, y).predict(X), expected, atol=1e-11)


@pytest.mark.parametrize(("classes", "loss"), [(2, "log"), (2, "exponential"), (3, "log")])
def test_classification_agrees_with_scikit_learn(classes, loss):
    X, y, weights = smooth(classes)  # the weights break ties
    reference = GradientBoostingClassifier(n_estimators=15, max_depth=2, loss=loss.replace("log", "log_loss"))
    model = core.GradientClassifier(15, loss=loss, depth=2).fit(X, y, weights)
    assert_allclose(model.decision_function(X), reference.fit(X, y, weights).decision_function(X), atol=1e-9)
    assert_allclose(model.predict_proba(X), reference.predict_proba(X), atol=1e-9)


@pytest.mark.parametrize(
    ("classes", "objective"), [(0, "reg:squarederror"), (2, "binary:logistic"), (3, "multi:softprob")]
)
def test_newton_agrees_with_xgboost(classes, objective):
    xgboost = pytest.importorskip("xgboost", reason="xgboost-cpu has no wheel for this platform")
    X, y, weights = smooth(classes, missing=0.1)
    kind = core.GradientClassifier if classes else core.GradientRegressor
    model = kind(10, "newton", l2=2, gamma=3, min_hessian=4).fit(X, y, weights)
    scores = model.decision_function(X) if classes else model.predict(X)
    data = xgboost.DMatrix(
        X, y, weight=weights, base_margin=np.zeros_like(scores) + model._model.combination.start
    )
    settings = {"objective": objective, "tree_method": "exact", "max_depth": 3, "eta": 0.1, "nthread": 1}
    settings |= {"lambda": 2, "gamma": 3, "min_child_weight": 4} | ({"num_class": 3} if classes == 3 else {})
    assert_allclose(scores, xgboost.train(settings, data, 10).predict(data, output_margin=True), atol=1e-6)


@each_of([*SETTINGS, *VOTING, (NUMBER, {"algorithm": "newton", "gamma": 1.5, "depth": 6})])
def test_the_compiled_path_equals_the_plain_one(use, target, settings):
    method = scripted_method(target, rounds=6, **settings)
    for seed, test in enumerate([None, problem_of(target, 9, 25)]):
        runs = []
        for path in ("plain", "compiled"):
            use(path)
            runs.append(
                [step for batch in sample_batches(sample_of(target, seed), method, test, 4) for step in batch]
            )
        assert_same_rounds(*([step.round for step in run] for run in runs))
        np.testing.assert_equal(*([(step.values, step.sums) for step in run] for run in runs))


@each_of(SETTINGS)
def test_counts_equal_copies_in_any_order_and_a_short_run_starts_a_long_one(target, settings):
    method = scripted_method(target, rounds=20, **settings)
    for seed in range(3):
        sample = sample_of(target, seed)
        rows = np.random.RandomState(0).permutation(np.repeat(range(90), sample.counts))
        copies = Sample.whole(Problem(sample.problem.X[rows], sample.problem.y[rows], target))
        assert_same_rounds(rounds_of(sample, method)[:10], rounds_of(copies, replace(method, rounds=10)))


@each_of([SETTINGS[0], SETTINGS[4], SETTINGS[10]])
def test_threads_change_nothing(monkeypatch, target, settings):
    problem, method = problem_of(target, 0, 4000), scripted_method(target, rounds=3, **settings)
    plan, curves = given(np.random.RandomState(0).poisson(1, (5, 4000))), []
    for threads in (1, 4):
        monkeypatch.setattr(LOADER, "kernels", LOADER.kernels._replace(threads=threads))
        history = History.of(method, plan.size)
        for block in replicate_blocks(problem, plan, method):
            history.add(block)
        curves.append([history.values(name) for name in history.curves])
    assert np.isfinite(curves).all()
    assert_array_equal(*curves)
    last = [
        step.values["test"] for batch in sample_batches(plan.sample(problem, 4), method) for step in batch
    ]
    assert history.values("test")[4].tolist() == last


@each_of(SETTINGS[:4] + SETTINGS[5:])
def test_a_round_s_objectives_grow_its_trees_again(target, settings):
    sample, method = sample_of(target, 0), scripted_method(target, rounds=3, **settings)
    steps = [step for batch in sample_batches(sample, method, None, 1) for step in batch]
    objectives = method.rule.objectives(
        sample, method, method.combination(sample).scores(steps[1].sums, 2), 3
    )
    for objective, tree in zip(objectives, steps[2].round.trees, strict=True):
        again, _ = TreeGrower(sample.problem, method.rule.limits(method, 4)).grow(objective)
        assert again.rows[0] == tree.rows[0]
        assert settings["algorithm"] == "forest" or again.gain.tolist() == tree.gain.tolist()


def test_a_subsample_is_a_share_drawn_anew_without_replacement():
    sample, method = sample_of(NUMBER, 0), scripted_method(NUMBER, subsample=0.25)
    first, second = (method.rule.counts(sample, method, t) for t in (1, 2))
    assert first.sum() == round(sample.counts.sum() / 4)
    assert (first <= sample.counts).all()
    others = [second, method.rule.counts(replace(sample, replicate=0), method, 1)]
    assert all(
        (first != each).any() for each in [*others, method.rule.counts(sample, replace(method, seed=1), 1)]
    )


@pytest.mark.parametrize("target", [NUMBER, TWO_CLASSES, THREE], ids=str)
def test_a_forest_s_leaves_and_its_out_of_bag_error(target):
    sample, method = sample_of(target, 1), scripted_method(target, rounds=3, algorithm="forest", depth=2)
    X, y, rounds = sample.problem.X, sample.problem.y, rounds_of(sample, method)
    draws = np.array([method.rule.counts(sample, method, t) for t in (1, 2, 3)])
    assert (draws.sum(axis=1) == sample.counts.sum()).all()
    tree = rounds[0].hypothesis
    in_leaf = draws[0] * (tree.leaf_of(X) == tree.leaves[0])
    assert_allclose(tree.value[tree.leaves[0]], np.average(target.votes(y), 0, in_leaf))
    rows = np.flatnonzero(sample.drawn & (draws == 0).any(axis=0))
    votes = np.array([round.addition(X) for round in rounds])
    means = np.array([votes[draws[:, row] == 0, row].mean(axis=0) for row in rows])
    assert rounds[2].numbers["oob"] == pytest.approx(
        np.average(target.errors(y[rows], means), 0, sample.counts[rows])
    )


def test_a_forest_is_blind_to_an_offset():
    X, y, _ = smooth(0)
    near, far = (
        core.ForestRegressor(3, depth=3).fit(X, y + offset).predict(X) - offset for offset in (0, 1e7)
    )
    assert_allclose(near, far, atol=1e-6)


@pytest.mark.parametrize("rule", ["real", "gentle", "logit"])
def test_a_tree_of_depth_one_votes_as_the_stump(rule):
    X, y, _ = smooth(2)
    counts = np.arange(len(y)) % 3
    stumps = core.BoostClassifier(100, algorithm=rule).fit(X, y, counts)
    trees = core.BoostClassifier(100, algorithm=rule, learner="tree", depth=1).fit(X, y, counts)
    assert_allclose(trees.decision_function(X), stumps.decision_function(X), atol=1e-9)


@pytest.mark.parametrize("rule", ["real", "gentle", "logit"])
def test_voting_trees_learn_xor_and_stay_finite(rule):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    model = core.BoostClassifier(600, algorithm=rule, learner="tree").fit(X, y)
    assert model.predict(X).tolist() == y
    assert np.isfinite(model.decision_function(X)).all()


@pytest.mark.parametrize(
    "settings", [{}, {"loss": "exponential"}, {"algorithm": "newton", "l2": 0, "min_hessian": 0}], ids=str
)
def test_separable_data_stays_finite(settings):
    """The scores pass the largest exponent within 400 rounds, and from there on nothing new happens."""
    model = core.GradientClassifier(2000, learning_rate=1, **settings).fit(SIX_X, SIX_Y > 5)
    assert np.isfinite(model.decision_function(SIX_X)).all()
    assert model.predict_proba(SIX_X)[:, 1].tolist() == [0, 0, 0, 1, 1, 1]


@each_of(SETTINGS + VOTING)
def test_degenerate_samples_stay_finite(target, settings):
    problem, method = problem_of(target, 0), scripted_method(target, rounds=3, **settings)
    samples = [
        Sample(problem, (problem.y == problem.y[0]).astype(int)),  # one class, or one row
        Sample.whole(Problem(np.full((90, 2), np.nan), problem.y, target)),
        Sample.whole(Problem(np.nan_to_num(problem.X).clip(-1, 1) * 1.7e308, problem.y, target)),
        *(
            Sample.whole(Problem(problem.X, problem.y * size, target))
            for size in (0, 1e-310, 1e137)
            if target == NUMBER
        ),
    ]
    for sample in samples:
        *_, last = (step for batch in sample_batches(sample, method, None, 1) for step in batch)
        assert np.isfinite([*last.sums.ravel(), last.values["train"]]).all()
