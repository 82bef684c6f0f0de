import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.confusion import judge, training_verdicts
from core.analysis.exact_runs import exact_run
from core.analysis.geometry.outline import outline
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.vote_map import VoteMap, stump_vote
from core.analysis.losses import chain
from core.analysis.margins import distribution
from core.analysis.moment import Moment
from core.analysis.placing import stump_attempt
from core.analysis.stump_choice import stump_choice
from core.analysis.traces import thinned
from core.analysis.words import numbers
from core.analysis.words.narration import explanation
from core.base.exact import square_root
from core.base.typeset import Math, typeset
from core.data.source import DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.rules.settings import Boosting


def moment_of(name, rounds, view=None, protocol="all", toy=None, **boosting):
    data = DataSource(name, toy or ToySettings())
    experiment = Experiment(
        data, boosting=Boosting(rounds, **boosting), evaluation=Evaluation(protocol, repeats=2)
    )
    return Moment.of(run(experiment), view or ViewState())


@pytest.mark.parametrize(
    ("name", "toy", "least"),
    [("four-points", None, 12), ("ten-points", None, 12), ("ring", ToySettings(20), 5)],
)
def test_exact_values_equal_the_floats_and_last_long_enough(name, toy, least):
    fit = moment_of(name, 30, toy=toy).fit
    exact = exact_run(fit)
    assert len(exact.epsilons) >= least
    for t, epsilon in enumerate(exact.epsilons):
        assert float(epsilon) == pytest.approx(fit.rounds[t].epsilon)
        assert [float(each) for each in exact.distributions[t + 1]] == pytest.approx(fit.weights(t + 1))


@given(st.fractions(0, 5, max_denominator=3000))
def test_a_square_root_is_right_and_simplified(value):
    top, _, bottom = square_root(value).text.partition("/")
    outside, root, inside = top.strip("()").partition("√")
    inside = int(inside) if root else 1
    assert Fraction(int(outside or 1), int(bottom or 1)) ** 2 * inside == value
    assert all(inside % factor**2 for factor in range(2, math.isqrt(inside) + 1))


@pytest.mark.parametrize(("name", "rate"), [("bupa", 1), ("bupa", 0.3), ("digits", 1)])
def test_hasties_weights_are_those_of_his_own_update(name, rate):
    moment = moment_of(name, 12, ViewState(notation="hastie", replicate=1), "bootstrap", learning_rate=rate)
    counts = moment.fit.sample.counts
    w = counts / counts.sum()
    for t, round in enumerate(moment.fit.rounds, 1):
        assert w[moment.mistakes_of(t)].sum() / w.sum() == pytest.approx(round.epsilon)
        w = w * np.exp(2 * round.alpha * moment.mistakes_of(t))
        assert np.exp(numbers.log_emphasis(moment, t)) == pytest.approx(w)


def test_hasties_weights_are_shown_past_the_largest_float():
    moment = moment_of("four-points", 3000, ViewState(notation="hastie"))
    assert int(numbers.emphasis(moment, 3000, 0).text.partition("e+")[2]) > 308


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle"])
def test_the_chain_of_the_bound(algorithm):
    fit = moment_of("bupa", 20, ViewState(replicate=0), "bootstrap", algorithm=algorithm).fit
    for t in (1, 20):
        links = chain(fit, t)
        assert math.log(links.error) <= links.log_loss == pytest.approx(links.log_bound)
        assert links.log_edge_bound is None or links.log_bound <= links.log_edge_bound


@pytest.mark.parametrize("algorithm", ["discrete", "logit"])
def test_the_map_and_the_step_functions_add_up_to_the_score(algorithm):
    moment = moment_of("ring", 40, algorithm=algorithm)
    plane, arrays = Plane(moment.task, (0, 1)), moment.arrays
    X = np.column_stack([np.tile(plane.centres(0, 50), 50), plane.centres(1, 50).repeat(50)])
    scores = sum(each.addition(X) for each in moment.fit.rounds[:25])
    vote = stump_vote(arrays, range(25), (0, 1), plane.extent, 50)
    assert vote.scores.repeat(vote.heights, 0).repeat(vote.widths, 1).ravel() == pytest.approx(scores)
    steps = [arrays.step_function(feature, 25) for feature in range(2)]
    constant = sum(each.addition(X) for each in moment.fit.rounds[:25] if each.stump.threshold == -math.inf)
    assert constant + sum(
        levels[np.searchsorted(at, x)] for (at, levels), x in zip(steps, X.T, strict=True)
    ) == pytest.approx(scores)


@pytest.mark.parametrize("name", ["bupa", "house-votes"])
def test_each_stair_is_the_error_of_a_stump_placed_on_it(name):
    fit = moment_of(name, 5).fit
    choice = stump_choice(fit, 5, 3)
    assert choice.ties[0] == fit.rounds[4].stump
    for stairs in choice.staircases:
        middles = (stairs.edges[1:] + stairs.edges[:-1]) / 2
        errors = [stump_attempt(fit, fit.weights(4), stairs.feature, at, -1).worth for at in middles]
        assert stairs.errors[:, 1] == pytest.approx(errors)


def test_confusion_roc_and_margins_agree_with_scikit_learn():
    from sklearn.metrics import confusion_matrix, roc_auc_score

    fit = moment_of("bupa", 10, ViewState(replicate=0), "bootstrap").fit
    scores, counts = fit.scores(10), fit.sample.counts
    judged = {"train": training_verdicts(fit, 10), "test": judge(fit.method.loss, scores, fit.y, counts == 0)}
    for name, weights in (("train", counts), ("test", 1 * (counts == 0))):
        assert judged[name].area == pytest.approx(
            roc_auc_score(fit.y, scores.round(9), sample_weight=weights)
        )
        assert (judged[name].matrix == confusion_matrix(fit.y, np.sign(scores), sample_weight=weights)).all()
    spread = distribution(fit, 10)
    assert spread.y[spread.x < 0][-1] == pytest.approx(fit.values[9]["train"])


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gentle", "logit", "samme", "mh"])
def test_every_narrated_formula_can_be_typeset(algorithm):
    name = "digits" if algorithm in ("samme", "mh") else "ten-points"
    result = moment_of(name, 2, algorithm=algorithm, learning_rate=0.5).result
    views = [
        ViewState(2, step, notation=notation) for step in range(4) for notation in ("schapire", "hastie")
    ]
    formulas = {
        piece for view in views for piece in explanation(Moment.of(result, view)) if isinstance(piece, Math)
    }
    assert len(formulas) >= 4
    assert all("<path" in typeset(formula).svg for formula in formulas)


def test_thinning_keeps_the_extremes():
    values = np.random.default_rng(0).normal(size=100_000)
    kept = thinned(values)
    assert len(kept) < 1000 and {0, 99_999, values.argmin(), values.argmax()} <= set(kept)


def on_a_grid(score):
    x, y = np.meshgrid(*[(np.arange(128) + 0.5) / 128] * 2)
    vote = VoteMap.of_grid(score(x.ravel(), y.ravel()), ((0, 1), (0, 1)))
    return outline(vote, vote.classes())


@pytest.mark.parametrize("slope", [0.03, 0.4, 1, -7])
def test_a_slanted_boundary_is_one_straight_line(slope):
    x, y, slanted = on_a_grid(lambda x, y: np.sign(y - 0.501 - slope * (x - 0.5)))
    assert slanted and len(x) == 2 and max(np.ptp(x), np.ptp(y)) > 0.98
    assert y == pytest.approx(0.501 + slope * (x - 0.5), abs=np.hypot(1, slope) / 128)


def test_a_curved_boundary_stays_curved_and_a_trees_keeps_its_corners():
    x, y, _ = on_a_grid(lambda x, y: np.hypot(x - 0.5, y - 0.5) - 0.3)
    assert np.hypot(x - 0.5, y - 0.5) == pytest.approx(0.3, abs=1e-3) and len(x) > 100
    x, y, slanted = on_a_grid(lambda x, y: np.where((x > 0.25) & (y > 0.5), 1.0, -1.0))
    assert not slanted and set(zip(x, y, strict=True)) == {(0.25, 0.5), (0.25, 1), (1, 0.5)}


def test_three_classes_meet_in_three_lines():
    x, y, _ = on_a_grid(lambda x, y: np.column_stack([0 * x, x - 0.3 * y - 0.35, y + 0.2 * x - 0.6]))
    assert len(x) in (6, 8) and np.hypot(x - 0.5, y - 0.5).min() < 0.02
    assert np.hypot(x[1::2] - x[::2], y[1::2] - y[::2]).sum() == pytest.approx(1.7, abs=0.15)
