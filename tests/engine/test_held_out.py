import numpy as np
import pytest

from core.analysis import held_out
from core.analysis.confusion import judge
from core.data.dataset import Dataset, Rows
from core.data.source import DataSource, ToySettings
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run
from core.learners import own_file
from core.model.encoder import Encoder
from core.rules.settings import Boosting

SMALL = DataSource("moons", ToySettings(24, noise=0.4))


def pooled(result, t):
    pool = held_out.pool_of(result, range(result.plan.size))
    rounds = pool.stretch(t)
    return pool, pool.scores(rounds)[t - rounds.start]


@pytest.mark.parametrize(
    ("protocol", "data", "boosting"),
    [
        ("cv", DataSource("digits"), Boosting(5, "samme")),
        ("splits", SMALL, Boosting(5, "gentle")),
        ("bootstrap", DataSource("ten-points"), Boosting(5, learner="tree", depth=3)),  # these stop early
        ("loo", SMALL, Boosting(5)),
    ],
)
@pytest.mark.parametrize("kept", [1, 10**7])
def test_each_row_is_scored_by_the_replicate_that_held_it_out(protocol, data, boosting, kept, monkeypatch):
    monkeypatch.setattr(held_out, "MOST_KEPT_SCORES", kept)
    evaluation = Evaluation(protocol, folds=2, repeats=1 if protocol == "cv" else 3)
    result = run(Experiment(data, boosting=boosting, evaluation=evaluation))
    pool, scores = pooled(result, 4)
    assert len(pool.stretch(4)) == min(kept, 5)
    fits = [result.replicate_fit(each).complete() for each in range(result.plan.size)]
    own = [fit.scores(min(4, len(fit.rounds)))[fit.test_points] for fit in fits]
    assert scores == pytest.approx(np.concatenate(own))
    error = np.average(result.history.values("test")[:, 3], weights=list(map(len, own)))
    assert judge(result.method.loss, scores, pool.y, np.ones(len(pool.y))).error == pytest.approx(error)


def test_pure_noise_has_no_held_out_skill():
    random = np.random.default_rng(0)
    rows = Rows(random.normal(size=(300, 10)), random.integers(2, size=300))
    result = run(
        Experiment(evaluation=Evaluation("cv")),
        Dataset("noise", rows, ("p", "q"), Encoder.of_numbers("abcdefghij")),
    )
    pool, scores = pooled(result, 100)
    assert result.fit.values[-1]["train"] < 0.25
    assert judge(result.method.loss, scores, pool.y, np.ones(300)).area == pytest.approx(0.5, abs=0.08)


def test_a_pool_too_large_says_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr(held_out, "MOST_POOLED_SCORES", 13)
    pool, scores = pooled(run(Experiment(SMALL, boosting=Boosting(2), evaluation=Evaluation("cv", 4))), 1)
    assert (pool.name, len(scores)) == ("2 of 4 folds", 12)


def test_a_users_own_learner_is_pooled_like_the_same_one_built_in(tmp_path):
    (tmp_path / "mine.py").write_text("from core import classify, train\n")
    own, built_in = (
        pooled(run(Experiment(SMALL, boosting=Boosting(3, learner=each), evaluation=Evaluation("cv", 2))), 3)[
            1
        ]
        for each in (own_file.pick(str(tmp_path / "mine.py")), "stump")
    )
    assert own == pytest.approx(built_in)
