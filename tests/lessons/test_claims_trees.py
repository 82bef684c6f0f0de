"""What the lessons on gradient boosting and forests say is so. Each effect has to be plain to the eye."""

import numpy as np
import pytest
from pytest import approx

from tests.lessons.screens import ON_TREES, check, printed, steps_of


def F(s, t):
    """The training rows' scores."""
    return s.fit.scores(t)[: len(s.y)]


def best_stump(x, r):
    """Its threshold and leaves, by trying them all."""
    cut = min(x[:-1] + 0.5, key=lambda cut: sum(len(part) * part.var() for part in (r[x < cut], r[x > cut])))
    return f"x > {cut}", r[x < cut].mean(), r[x > cut].mean()


def residuals(start, first, second, summed, third, wave):
    x, y = start.X[:, 0], start.y
    assert (start["start"], start["squares_before"]) == (y.mean(), ((y - y.mean()) ** 2).sum())
    r = y - y.mean()
    for each in (first, second):
        split, below, above = best_stump(x, r)
        assert each.said["split"] == split
        assert (each["value node=2"], each["value node=3"]) == approx((below, above))
        assert (x > float(split[4:]))[r.argmax()]
        r = r - np.where(x > float(split[4:]), above, below)
    assert first["residual row=6"] - first["value node=3"] == first["residual round=2 row=6"]
    assert (second["squares_before round=1"], second["squares_before"]) == (124, 28)
    assert summed["squares"] == approx(r @ r) and r[:3].mean() > 0
    parts = summed["start"] + summed["value node=3 round=1"] + summed["value node=3"]
    assert summed.fit.model(2).scores(np.array([[6.0], [100]])) == approx(parts) == summed["score row=6"]
    assert third.said["split"] == best_stump(x, r)[0] == first.said["split"]
    assert (F(third, 3) > F(third, 2))[:3].all() and third["squares"] == approx(
        ((y - F(third, 3)) ** 2).sum()
    )
    assert wave["test"] < wave["test round=1"] / 2.5


def losses(squared, pull, absolute, huber, classes, chance, limited):
    assert squared.differences() == {"outliers": (0, 0.05)} and squared["test"] > 2 * squared["test pinned=1"]
    assert squared.fit.emphasis(5) == approx(squared.y - F(squared, 5))
    e, (tree,) = pull.y - F(pull, 5), pull.fit.rounds[5].trees
    assert pull.fit.emphasis(5) == approx(np.sign(e))
    for leaf in tree.leaves:
        assert tree.value[leaf] == approx(0.1 * np.median(e[tree.leaf_of(pull.X) == leaf]))
    assert absolute.differences() == {"loss": ("default", "absolute")}
    assert absolute["test"] < absolute["test pinned=1"] / 2 == squared["test"] / 2
    e, delta = huber.y - F(huber, 5), huber.fit.rounds[5].numbers["delta"]
    assert huber.fit.emphasis(5) == approx(e.clip(-delta, delta)) and (abs(e) <= delta).mean() == approx(0.9)
    assert huber["test"] < squared["test"] / 2 and huber["test pinned=1"] > 3 * huber["test"]
    assert huber.differences() == {"outliers": (0.3, 0.05)}
    r, lead = classes.fit.emphasis(50), classes.y * F(classes, 50)
    assert r == approx((classes.y > 0) - 1 / (1 + np.exp(-F(classes, 50))))
    assert chance["test"] < 0.1 and abs(r[lead < 1]).mean() > 4 * abs(r[lead >= 1]).mean()
    assert abs(limited.fit.emphasis(limited.t)).max() < 1 < np.exp(-lead).max()


def shrinkage(full, part, small, later, many, some):
    assert full.step.experiment.data.toy.noise**2 == approx(0.16)
    assert full["train"] < 0.16 / 8 and full["test"] > 1.8 * 0.16
    assert F(part, 1) - F(part, 0) == approx((F(full, 1) - F(full, 0)) / 10)
    assert small.differences() == {"learning_rate": (1, 0.1)} and small["test"] < 0.7 * small["test pinned=1"]
    assert (
        later.differences() == {"learning_rate": (0.01, 0.1)}
        and later.curve("test")[-1] > 1.4 * small["test"]
    )
    assert later["best_round pinned=1"] == approx(10 * later["best_round"], rel=0.2)
    assert later.curve("test", 1).min() == approx(later.curve("test").min(), rel=0.02)
    assert (
        many.differences() == {"learning_rate": (1, "default")}
        and many["best_test"] < 0.55 * many["best_test pinned=1"]
    )
    tiny = later.varied(learning_rate=0.001, rounds=7000)
    assert tiny.argmin() == approx(5000, rel=0.1) and tiny.min() > 0.98 * later.curve("test", 1).min()
    assert many.varied(learning_rate=0.01, rounds=4000).min() == approx(many["best_test"], rel=0.07)
    assert (
        some.differences() == {"subsample": ("default", 0.3)} and some["test"] < 0.75 * some["test pinned=1"]
    )


def tree_depth(stumps, corners, trees, matched, deep):
    a, b, c, d = stumps.fit.model().scores(np.array([[-0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [0.5, -0.5]]))
    assert a + b == approx(c + d) and stumps.curve("test").min() > 0.35
    (tree,) = corners.fit.rounds[0].trees
    assert tree.feature[tree.feature >= 0].tolist() == [0, 1, 1]
    assert (np.sign(tree.predict(corners.X)) == corners.y).all()
    assert trees.differences() == {"depth": (1, 2)} and trees["test"] < 0.07
    assert trees["test pinned=1"] == stumps["test"]
    assert matched.differences() == {"depth": (1, 2)} and matched["test"] < 0.72 * matched["test pinned=1"]
    assert deep.differences() == {"depth": (2, 8)} and deep["test"] > 1.5 * deep["test pinned=1"]
    assert deep.curve("test")[19] < deep.curve("test", 1)[19] and deep.curve("train")[99] < 0.01


def newton(step, pulled, small, priced, stopped, classes):
    r = (step.y - step.y.mean())[3:]
    w = np.linspace(0, 6, 601)
    change = ((r - w[:, None]) ** 2 - r**2).sum(axis=1) / 2 + w**2 / 2
    G, H = pulled["G node=3"], pulled["H node=3"]
    assert (r.sum(), 3) == (G, H) and change == approx(-G * w + (H + 1) * w**2 / 2)
    assert pulled["value node=3"] == approx(w[change.argmin()]) == G / (H + 1)
    assert change.min() == approx(-(G**2) / (H + 1) / 2) and pulled["value node=3 pinned=1"] == r.mean()
    assert small.differences() == {"l2": (0, 20)} and small["test"] < small["test pinned=1"] / 2
    assert (priced["gain"], priced["gain node=3"]) == (2 * 12**2 / 3, 4**2 / 2 + 8**2 - 12**2 / 3)
    assert len(priced.moment.tree.leaves) == 3 and priced["leaves pinned=1"] == 2
    assert priced.differences() == {"gamma": (30, 5)} and stopped.differences() == {"gamma": (0, 1)}
    assert all(each.trees[0].depth == 0 for each in stopped.fit.rounds[30:])
    assert stopped["test"] < 0.85 * stopped["test pinned=1"]
    p = 1 / (1 + np.exp(-F(classes, classes.t - 1)))
    assert classes["H"] == approx(p @ (1 - p), abs=0.05) and classes["H round=1"] == classes["rows"] / 4
    assert classes["H"] < classes["H round=1"] / 3


def forests(one, bagged, differing, out_of_bag, beside, further):
    drawn = one.fit.emphasis(0) > 0
    assert F(one, 1)[drawn] == approx(one.y[drawn]) and one.fit.emphasis(0).sum() == one["rows"]
    assert bagged["test"] < 0.83 * bagged["test round=1"] and bagged["test"] > 1.3 * 0.4**2
    assert differing.differences() == {"algorithm": ("bagging", "forest")}
    assert differing["test"] < 0.8 * differing["test pinned=1"]
    assert differing["test round=1"] > differing["test pinned=1 round=1"]
    assert out_of_bag["oob"] == approx(out_of_bag["test"], rel=0.1)
    assert out_of_bag.curve("oob")[9] > 1.2 * out_of_bag.curve("test")[9]
    bagging = beside.reading.moments[1].fit
    assert F(beside, beside.t).std() < 0.7 * bagging.scores(beside.t)[: len(beside.y)].std()
    assert beside["best_test"] < beside["test pinned=1 round=200"] < beside["test round=1000"] / 1.25
    assert np.ptp(beside.curve("test", 1)[49:]) < 0.015
    assert further["test pinned=1"] == printed(out_of_bag.curve("test")[-1])
    assert further["test"] < 0.7 * further["test pinned=1"] < 0.7 * further.varied(learning_rate=1)[-1]


@pytest.mark.parametrize("name", ON_TREES)
def test_what_the_lesson_says_is_so(name):
    check(steps_of(name), globals()[name.replace("-", "_")])
