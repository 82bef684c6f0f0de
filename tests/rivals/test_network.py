import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.rivals.network.line import LineTarget, approximate
from core.rivals.network.stumps import stump_network
from core.rules.settings import Boosting


@given(st.integers(0, 10**6))
def test_the_network_has_the_stumps_scores_on_thresholds_and_missing_values(seed):
    random = np.random.RandomState(seed)
    X = random.choice([-2, -1, 1, 2, np.nan], (14, 2))
    alpha, stumps = core.adaboost(X, random.permutation([1, -1] * 7), 8)
    values = [np.nan, *np.arange(-2.5, 3, 0.5), np.nextafter(0, 1), np.nextafter(1.5, 2)]
    probes = np.array([(a, b) for a in values for b in values])
    expected = sum(weight * core.classify(probes, stump) for weight, stump in zip(alpha, stumps, strict=True))
    np.testing.assert_allclose(core.as_network(probes, alpha, stumps).scores(probes), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("data", "rule"), [("bupa", "discrete"), ("house-votes", "gentle"), ("digits", "mh")]
)
def test_every_kind_of_stump_makes_a_network(data, rule):
    fit = run(Experiment(DataSource(data), boosting=Boosting(12, rule))).fit
    X = fit.task.problem.X
    network = stump_network(fit.rounds, X.shape[1], range(X.shape[1]) if data == "house-votes" else ())
    np.testing.assert_allclose(network.scores(X), fit.scores(12)[: len(X)], atol=1e-12)


def test_a_network_refuses_rows_that_it_was_not_built_for():
    X = [[0, 0], [1, 0]]
    network = core.as_network(X, *core.adaboost(X, [-1, 1]))
    assert network.units == 1
    for rows, message in [([[np.nan, 0]], "feature 1"), ([[0]], "2 inputs")]:
        with pytest.raises(core.InputError, match=message):
            network.scores(rows)


@pytest.mark.parametrize(
    ("kind", "units", "expected"), [("step", 1, [0, 1, 1, 1]), ("interval", 2, [0, 1, 1, 0])]
)
def test_a_step_and_an_interval_are_exact_at_their_end_points(kind, units, expected):
    built = approximate(LineTarget(kind, 0.1, 0.7))
    points = [[np.nextafter(0.1, 0)], [0.1], [np.nextafter(0.7, 0)], [0.7]]
    assert (built.network.units, built.worst_error) == (units, 0)
    assert built.network.scores(points).tolist() == expected


@given(st.floats(-5, 5), st.floats(0.01, 3), st.floats(0.1, 4), st.floats(0.1, 1))
def test_a_lipschitz_function_is_met_within_epsilon(low, width, slope, epsilon):
    built = core.threshold_network(f"sin({slope!r}*x)", low, low + width, slope, epsilon)
    x = np.linspace(low, low + width, 500, endpoint=False)
    error = np.abs(built.network.scores(x[:, None]) - np.sin(slope * x)).max()
    assert max(error, built.worst_error) <= epsilon * (1 + 1e-9)
    assert built.worst_error >= error - 2e-3
    assert built.network.units <= slope * width / (2 * epsilon) + 2.001
    assert built.network.scores([[low - 1e-9], [low + width]]) == pytest.approx([0, 0], abs=1e-12)


def test_a_line_uses_the_whole_tolerance_and_a_false_constant_shows():
    tight, false = core.threshold_network("3*x", 0, 1, 3, 0.1), core.threshold_network("3*x", 0, 1, 1, 0.1)
    assert (tight.network.units, tight.worst_error) == (16, pytest.approx(0.1))
    assert (false.worst_error, false.steepest) == pytest.approx((0.3, 3))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x", 0, 1, 1, 1e-300), "limit is 2,000 units"),
        (("x", 1, 1, 1, 0.1), "D must exceed C"),
        (("x", 0, 1, 1, 0), "tolerance"),
        (("log(x)", 0, 1, 1, 0.1), "at x = 0"),
    ],
)
def test_a_network_that_cannot_be_built_is_refused(arguments, message):
    with pytest.raises(core.InputError, match=message):
        core.threshold_network(*arguments)
