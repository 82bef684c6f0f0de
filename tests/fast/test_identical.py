"""The compiled path gives the plain one's results, to the last bit."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import core
from core.base.numeric import summable
from core.data.source import DataSource
from core.evaluation.replicates import sample_batches
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.fast.arrays import TILE
from core.model.sample import Problem, Sample
from core.model.target import TWO_CLASSES
from core.rules.choice import scripted_method
from core.rules.measure import measure
from core.rules.settings import Boosting

COLUMNS = (
    lambda random, n: random.normal(size=n),
    lambda random, n: random.integers(3, size=n),
    lambda random, n: random.integers(40, size=n),
    lambda random, n: random.normal(size=n) * (random.random(n) < 0.3),
    lambda random, n: np.maximum(random.normal(size=n), 0),
    lambda random, n: 1 + random.integers(4, size=n) * np.finfo(float).eps,
    lambda random, n: random.choice([-1.7e308, -0.0, 0.0, 5e-324, 1.7e308], n),
    lambda random, n: np.zeros(n),
)


def awkward(seed, rows=None, replicates=None):
    """Ties within and between features, gaps, and replicates of one row, one class or huge counts."""
    random = np.random.default_rng(seed)
    n = rows or random.choice([2, 3, 5, 15, 16, 17, 40, 150, 400])
    X = np.array([COLUMNS[kind](random, n) for kind in random.integers(len(COLUMNS), size=4)], float).T
    y = np.where(
        (X[:, 0] > np.sort(X[:, 0])[n // 3]) ^ (random.random(n) < random.choice([0, 0.2, 0.5])), 1, -1
    )
    y[:2] = -1, 1
    X[random.random(X.shape) < random.choice([0, 0, 0, 0.2, 0.9, 1], 4)] = np.nan
    X = X[:, random.integers(4, size=random.integers(1, 7))]
    X *= random.choice([-1, 1], X.shape[1])
    kinds = (
        lambda: np.ones(n),
        lambda: random.poisson(1, n),
        lambda: random.random(n) < 0.05,
        lambda: y > 0,
        lambda: random.choice([0, 1, 2**31 - 1], n),
    )
    chosen = random.choice(5, replicates or random.integers(1, 6), p=[0.2, 0.5, 0.1, 0.05, 0.15])
    counts = np.array([kinds[kind]() for kind in chosen], np.int64)
    counts[~counts.any(axis=1), 0] = 1
    return X, y, counts


def assert_same_curves(fast, plain):
    for name in ("train", "test", "bound"):
        assert_array_equal(getattr(fast, name), getattr(plain, name), name)


def bits(steps):
    return [{name: float(value).hex() for name, value in step.values.items()} for step in steps]


def assert_same_steps(fast, plain):
    assert [step.round for step in fast] == [step.round for step in plain]
    assert bits(fast) == bits(plain)


def check_curves(loader, kernels, X, y, counts, rounds, threads=(1,), **options):
    loader.kernels = None
    plain = core.error_curves(X, y, counts, rounds, **options)
    for count in threads:
        loader.kernels = kernels._replace(threads=count)
        assert_same_curves(core.error_curves(X, y, counts, rounds, **options), plain)


def test_every_round_of_one_fit(loader, kernels):
    loader.kernels, endings, constants = kernels, set(), 0
    for seed in range(300):
        X, y, counts = awkward(seed)
        sample, method = (
            Sample(Problem(X, y), counts[0]),
            scripted_method(TWO_CLASSES, rounds=15, learning_rate=(1.0, 0.3)[seed % 2]),
        )
        fast = [step for batch in sample_batches(sample, method) for step in batch]
        assert_same_steps(fast, list(measure(sample, method)))
        endings.add(fast[-1].round.stop)
        constants += any(step.round.stump.threshold == -np.inf for step in fast)
    assert endings == {None, "perfect", "stalled"} and constants > 20


def test_replicates_side_by_side(loader, kernels):
    for seed in range(300, 420):
        check_curves(loader, kernels, *awkward(seed), 12)


def test_any_number_of_threads(loader, kernels):
    check_curves(loader, kernels, *awkward(5, 150, 37), 12, threads=(1, 2, 3, 7, 64))


@pytest.mark.parametrize("rows", [TILE - 1, TILE, TILE + 1, 2 * TILE, 2 * TILE + 700])
def test_rows_beyond_one_tile(loader, kernels, rows):
    for seed in range(3):
        check_curves(loader, kernels, *awkward(rows + seed, rows, 3), 8, threads=(1, 3))


def test_a_long_run_whose_weights_reach_the_floor(loader, kernels):
    X = np.random.default_rng(0).normal(size=(40, 2))
    y = np.where(X[:, 0] + (X[:, 1] > 0) > 0.5, 1, -1)
    check_curves(loader, kernels, X, y, [np.ones(40), np.arange(40) % 3], 3000)


def test_errors_closer_than_the_fixed_point_can_tell(loader, kernels):
    """Rounding to 2⁻³⁰ drops the light rows altogether, though they decide between the two features."""
    heavy = [[0, 0], [1, 1], [1, 0], [0, 1]]
    X = np.array(heavy + [[1, 0]] * 60, float)
    y = np.array([-1, 1, 1, 1] + [-1] * 60)
    counts = np.array([2**31 - 1, 2**31 - 1, 2**29 + 40, 2**29] + [1] * 60)
    loader.kernels = kernels
    (step,), *_ = filter(
        None, sample_batches(Sample(Problem(X, y), counts), scripted_method(TWO_CLASSES, rounds=1))
    )
    assert step.round.stump.feature == 1


@pytest.mark.parametrize("arrange", [np.asfortranarray, lambda X: X[::-1, ::2], lambda X: X[:, :1]])
def test_any_memory_order_and_read_only(loader, kernels, arrange):
    random = np.random.default_rng(0)
    X = arrange(random.normal(size=(50, 6)))
    X.flags.writeable = False
    check_curves(loader, kernels, X, random.choice([-1, 1], 50), random.poisson(1, (3, 50)), 10)


@pytest.mark.parametrize(
    ("data", "evaluation"),
    [
        ("nested-spheres", Evaluation("all")),
        ("house-votes", Evaluation("bootstrap", repeats=18)),
        ("spambase", Evaluation("cv", folds=2)),
        ("ten-points", Evaluation("loo")),
    ],
)
def test_whole_experiments(loader, kernels, data, evaluation):
    experiment = Experiment(DataSource(data), boosting=Boosting(22), evaluation=evaluation)
    plain = run(experiment)
    loader.kernels = kernels
    fast = run(experiment)
    assert fast.fit.rounds == plain.fit.rounds
    for t in range(len(plain.fit.rounds), -1, -1):
        assert_array_equal(fast.fit.scores(t), plain.fit.scores(t))
    for curve in plain.history.curves:
        assert_array_equal(fast.history.stored(curve), plain.history.stored(curve))


def test_usps(loader, kernels, shared):
    X, y = np.loadtxt(shared / "usps/uspsdata.txt"), np.loadtxt(shared / "usps/uspscl.txt")
    check_curves(loader, kernels, X, y, np.random.default_rng(0).poisson(1, (4, 200)), 100)


def test_rounded_weights_sum_alike_in_any_order():
    random = np.random.default_rng(0)
    weights = random.dirichlet(np.full(5000, 0.1))
    signed = summable(weights) * random.choice([-1, 1], 5000)
    assert np.abs(np.abs(signed) - weights).max() <= 2.0**-53
    assert len({np.cumsum(random.permutation(signed))[-1] for _ in range(20)}) == 1
