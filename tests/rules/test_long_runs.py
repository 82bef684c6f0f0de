import numpy as np
import pytest

import core.fast
from core.model.sample import Problem, Sample
from core.model.target import classes
from core.rules.choice import scripted_method

# The last row is so easy that its weight reaches the floor early.
X = np.array(
    [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2), (0, 10)], float
)
LABELS = {2: np.array([1] * 5 + [-1] * 5 + [1]), 3: np.array([0, 0, 0, 1, 1, 2, 2, 2, 1, 1, 0])}


@pytest.mark.parametrize(("rule", "K"), [("real", 2), ("gentle", 2), ("logit", 2), ("samme", 3), ("mh", 3)])
def test_a_hundred_thousand_rounds_stay_finite(rule, K):
    core.fast.warm_up(wait=True)
    y = LABELS[K]
    rounds = list(
        scripted_method(classes(K), rounds=100_000, algorithm=rule).boost(
            Sample.whole(Problem(X, y, classes(K)))
        )
    )
    assert len(rounds) == 100_000
    assert np.isfinite([each.numbers.get("bound") or each.scale for each in rounds]).all()
    assert np.isfinite([each.stump.votes for each in rounds]).all()
    # The end of the run is still learning the labels, not rounding noise.
    assert (classes(K).predict(sum(each.addition(X) for each in rounds[-500:])) == y).all()


def test_logitboost_lowers_its_loss_where_some_labels_cannot_be_fitted(run_json, shared):
    titanic = shared / "formats" / "titanic_train.csv"
    result = run_json(titanic, "--label", "Survived", "--algorithm", "logit", "--rounds", 1000)
    loss = np.array(result["curves"]["log_loss"]["mean"])
    assert np.diff(loss).max() < 0
    assert loss[-1] == pytest.approx(0.294, abs=0.005)
