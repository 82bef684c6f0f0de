"""The compiled search by a criterion rules out bins and features, and still chooses as the plain one."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.fast import layout, twins
from core.fast.arrays import TILE
from core.learners import split_costs, split_search
from core.model.criterion import CLASS_ERROR, HAMMING, ROOT_PRODUCT, SQUARES, Criterion
from core.model.sample import Problem, Sample
from core.model.target import NUMBER, classes
from core.process.progress import Cancelled, watched_by

CRITERIA = {"root": ROOT_PRODUCT, "squares": SQUARES, "class": CLASS_ERROR, "hamming": HAMMING}
each_criterion = pytest.mark.parametrize("criterion", CRITERIA.values(), ids=CRITERIA)


def case(criterion, seed, rows):
    """Features that nearly repeat each other, and weights of every size, put many candidates near τ."""
    random = np.random.default_rng(seed)
    signal = random.normal(size=(rows, 1))
    X = signal * random.choice([-1, 1], 8) + random.normal(size=(rows, 8)) * random.choice([0, 0.02, 1], 8)
    X = np.where(random.random(8) < 0.3, X.round(random.integers(2)), X)
    X[np.abs(X - random.normal(size=8)) < random.choice([0, 0.7], 8)] = 0
    X[random.random(X.shape) < random.choice([0, 0.2, 1], 8, p=[0.7, 0.2, 0.1]) + (seed % 50 == 7)] = np.nan
    K = 2 if criterion in (ROOT_PRODUCT, SQUARES) else random.choice([3, 10, 15, 16, 35])
    score = signal[:, 0] + random.normal(size=rows) * random.choice([0, 0.3, 100])
    y = np.minimum(score.argsort().argsort() * K * random.choice([1, 1, 5]) // rows, K - 1)
    counts = np.append(1, random.poisson(random.choice([0.1, 1, 9]), rows - 1))
    sample = Sample(Problem(X, y if K > 2 else 2 * y - 1, classes(K)), counts)
    weights = sample.normalised(counts * 10 ** -random.uniform(0, random.choice([0, 2, 12, 300]), rows))
    own = np.eye(K)[y]
    if criterion == SQUARES:
        z = (2 * y - 1) * random.uniform(1, random.choice([1, 4, 1000]), rows)
        return sample, np.column_stack([weights, weights * z])
    return sample, weights[:, None] * ((2 * own - 1) / K if criterion == HAMMING else own)


def assert_same(found, expected):
    assert found[:2] == expected[:2]
    assert np.array_equal(found[2], expected[2])


@each_criterion
@pytest.mark.parametrize(("rows", "cases"), [(2, 20), (12, 100), (300, 200), (TILE, 1), (2 * TILE + 9, 3)])
def test_it_chooses_as_the_plain_search(kernels, criterion, rows, cases):
    for seed in range(cases):
        given = criterion, *case(criterion, seed, rows)
        assert_same(twins.best_split(kernels, *given), split_costs.best_split(*given))


@each_criterion
def test_few_features_get_the_exact_search(kernels, criterion):
    random, scanned = np.random.default_rng(0), []
    sample, columns = case(criterion, 0, 300)
    X = random.normal(size=(300, 40))
    X[:, 17] = sample.problem.y

    def search_on(*given):
        done = kernels.search_on(*given)
        scanned[:] = np.flatnonzero(np.isfinite(given[4].constant))
        return done

    sample = Sample(Problem(X, sample.problem.y, sample.problem.target), sample.counts)
    twins.best_split(kernels._replace(search_on=search_on), criterion, sample, columns)
    assert scanned == [17]


@each_criterion
def test_a_long_search_pauses_to_be_cancelled(kernels, criterion, monkeypatch):
    monkeypatch.setattr(twins, "_CELLS_BETWEEN_REPORTS", 0)
    for seed in range(20):
        given = criterion, *case(criterion, seed, 100)
        assert_same(twins.best_split(kernels, *given), split_costs.best_split(*given))

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled), watched_by(cancel):
        twins.best_split(kernels, *given)


def test_least_squares_takes_a_number_to_predict(kernels):
    y = np.array([-1e12, -1e12, 0.5, 3e12])
    sample = Sample.whole(Problem(np.arange(4.0)[:, None], y, NUMBER))
    assert twins.best_split(kernels, SQUARES, sample, np.column_stack([np.ones(4), y]) / 4)[:2] == (0, 2.5)


def test_threads_share_one_sorting(kernels):
    problem = case(SQUARES, 0, TILE)[0].problem
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: layout.laid_out(kernels, problem), range(4))
    assert all(each is first for each in others)


def test_columns_of_the_wrong_shape_are_refused(kernels):
    sample, columns = case(HAMMING, 0, 12)
    for criterion, given in (SQUARES, columns), (HAMMING, columns[1:]):
        with pytest.raises(ValueError, match="do not fit"):
            twins.best_split(kernels, criterion, sample, given)


def test_a_criterion_without_a_twin_runs_plain(kernels):
    fewest_mistakes = Criterion(lambda sums: sums.min(axis=0))
    y = np.array([0, 0, 1, 0, 1, 1, 1, 1])
    sample = Sample.whole(Problem(np.arange(8.0)[:, None], 2 * y - 1))
    found = split_search.best_split(fewest_mistakes, sample, np.eye(2)[y])
    assert_same(found, (0, 1.5, [[2, 0], [1, 5], [0, 0]]))
