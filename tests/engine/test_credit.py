"""A constant stump belongs to no feature."""

import math
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.credit import credited_feature
from core.analysis.geometry.plane import Plane
from core.analysis.geometry.vote_map import stump_vote
from core.analysis.moment import Moment
from core.analysis.weights import votes_on
from core.analysis.words import phrases
from core.data.dataset import Dataset, Rows
from core.data.source import DataSource
from core.experiment import Experiment
from core.experiment.result import run
from core.experiment.view_state import ViewState
from core.model.encoder import Encoder
from core.model.stump import Votes, VotingStump
from core.reports.chapter import ResultCache
from core.reports.rounds import readable_rounds, rounds_table
from core.reports.settings import Section
from core.rules.settings import Boosting

RULES = ["discrete", "real", "gentle", "logit", "samme", "mh"]
NAN = math.nan


def moment_on(b, codes, algorithm):
    """`a` is the same in every row."""
    X, classes = np.column_stack([np.ones(len(b)), b]), tuple("pqr"[: max(codes) + 1])
    dataset = Dataset("table", Rows(X, np.array(codes)), classes, Encoder.of_numbers("ab"))
    return Moment.of(run(Experiment(boosting=Boosting(1, algorithm)), dataset), ViewState())


def printed_stump(moment):
    experiment = moment.result.experiment
    sources = ResultCache(results={experiment: moment.result})
    return (
        sources.chapter(Section(experiment, exhibits=("stumps", "each-stump")))
        .exhibits["stumps"]
        .numbers.rows[0]
    )


@pytest.mark.parametrize("algorithm", RULES)
def test_a_constant_stump_is_credited_to_no_feature(algorithm):
    # Rows that lack b are like those that have it.
    codes = [1, 1, 0, 2 if algorithm in ("samme", "mh") else 1] * 2
    moment = moment_on([1] * 4 + [NAN] * 4, codes, algorithm)
    fit = moment.fit
    assert fit.rounds[0].stump.feature == 0
    assert phrases.hypothesis(moment.task, fit.rounds[0]).startswith("always → ")
    assert not moment.arrays.shares(1, 2).any()
    assert rounds_table(fit).rows[0][1:3] == printed_stump(moment)[1:3] == [None, None]
    assert readable_rounds(fit, moment.notation, 1).rows[0][1:3] == ["(constant)", "–"]
    vote = stump_vote(moment.arrays, range(1), (0, 1), ((0, 2), (0, 2)))
    assert vote.scores[0, 0] == pytest.approx(fit.scores(1)[0])
    assert votes_on(moment, 4, 1)[1] > 0


@pytest.mark.parametrize("algorithm", RULES)
def test_a_stump_that_parts_the_missing_from_the_known_says_so(algorithm):
    codes = [0, 0, 0, 2 if algorithm in ("samme", "mh") else 0, 1, 1, 1]
    moment = moment_on([1] * 4 + [NAN] * 3, codes, algorithm)
    rule = phrases.hypothesis(moment.task, moment.fit.rounds[0])
    assert rule.startswith("b is missing → q, else p" if 2 in codes else "b is missing → +")
    assert moment.arrays.shares(1, 2).tolist() == [0, 1]
    assert rounds_table(moment.fit).rows[0][1:3] == printed_stump(moment)[1:3] == ["b is missing", 2]


def test_a_threshold_between_equal_votes_splits_nothing():
    task = moment_on([0, 1, NAN], [0, 1, 1], "gentle").task
    stump = VotingStump(0, 0.5, Votes(0.25, 0.25 + 1e-16, 0.0))
    assert credited_feature(task, stump) is None
    assert phrases.stump_rule(task, replace(stump, feature=1)) == "b is missing → 0, else +0.250"


def test_nested_spheres_treats_its_ten_features_alike():
    moment = Moment.of(run(Experiment(DataSource("nested-spheres"))), ViewState())
    rounds, shares = moment.fit.rounds, moment.arrays.shares(100, 10)
    constant = sum(each.alpha for each in rounds if each.stump.threshold == -math.inf)
    assert 1 - shares.sum() == pytest.approx(constant / sum(each.alpha for each in rounds))
    assert 0.03 < shares.min() < shares.max() < 0.1
    used = np.bincount([each.stump.feature for each in rounds if each.stump.threshold > -math.inf])
    assert sorted(used[list(moment.plane_axes())]) == sorted(used)[-2:]

    # The shading is the model's score, averaged over the rows' other features.
    X = moment.task.problem.X.copy()
    vote = stump_vote(moment.arrays, range(100), (0, 1), Plane(moment.task, (0, 1)).extent)
    X[:, :2] = np.array(vote.extent)[:, 0]
    assert vote.scores[0, 0] == pytest.approx(sum(each.addition(X) for each in rounds).mean())
    assert set(vote.classes().ravel()) == {0, 1}
