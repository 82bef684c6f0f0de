import numpy as np
import pytest

from core.evaluation.history import History
from core.evaluation.protocols import make_plan
from core.evaluation.settings import Evaluation
from core.model.sample import Problem
from core.model.target import classes
from core.rules.stream import Block

Y = np.repeat([-1, 1], [7, 23])


def counts(seed=0, **settings):
    plan = make_plan(Evaluation(**settings), Problem(None, Y, classes(len(set(Y)))), seed)
    return np.array([plan.counts(replicate) for replicate in range(plan.size)])


@pytest.mark.parametrize(("fraction", "held_out"), [(0.1, 3), (0.11, 4), (0.001, 1), (0.999, 29)])
def test_splits_hold_out_the_rounded_up_share(fraction, held_out):
    assert (counts(protocol="splits", test_fraction=fraction) == 0).sum(axis=1).tolist() == [held_out] * 50
    assert len(counts(protocol="holdout", repeats=9)) == 1


def test_folds_partition_the_rows_and_balance_the_classes():
    tested = (counts(protocol="cv", folds=4, repeats=2) == 0).reshape(2, 4, 30)
    assert (tested.sum(axis=1) == 1).all()
    assert np.ptp(tested.sum(axis=2)) == np.ptp(tested[:, :, Y < 0].sum(axis=2)) == 1
    assert (tested[0] != tested[1]).any()


def test_leave_one_out_and_bootstrap():
    assert (counts(protocol="loo") == 1 - np.eye(30)).all()
    draws = counts(protocol="bootstrap")
    assert draws.sum(axis=1).tolist() == [30] * 200
    assert (draws == 0).mean() == pytest.approx((29 / 30) ** 30, abs=0.02)
    assert (draws == counts(protocol="bootstrap")).all()
    assert (draws != counts(1, protocol="bootstrap")).any()


def test_history_summarises_blocks_in_any_order_and_skips_untested_replicates():
    values = np.random.default_rng(0).random((40, 6))
    values[[3, 20]] = np.nan
    history = History(["test"], 40, 6)
    for replicate in np.random.default_rng(1).permutation(40):
        history.add(Block(range(replicate, replicate + 1), range(6), {"test": values[[replicate]]}))
        history.summary("test")
    assert history.summary("test").mean == pytest.approx(np.nanmean(values, axis=0))
    assert history.summary("test").sd == pytest.approx(np.nanstd(values, axis=0, ddof=1))
    assert history.untested == 2


def test_a_stopped_history_keeps_whole_replicates():
    history = History(["test"], 3, 4)
    history.add(Block(range(1), range(2), {"test": np.array([[0.4, 0.2]])}, last=True))
    history.add(Block(range(1, 2), range(1), {"test": np.array([[1.0]])}))
    history.keep_finished()
    assert history.summary("test").mean.tolist() == [0.4, 0.2, 0.2, 0.2]


def test_the_632_estimate(run_json):
    found = run_json("ten-points", "--protocol", "bootstrap", "--repeats", 20, "--rounds", 3)
    train = np.array([each["train_error"] for each in found["rounds"]])
    assert found["curves"]["e632"]["mean"] == pytest.approx(
        0.368 * train + 0.632 * np.array(found["curves"]["test"]["mean"])
    )
    assert len(found["curves"]["all_rows"]["sd"]) == 3
