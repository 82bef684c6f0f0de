"""Every step of every built-in lesson: its numbers exist, its formulas typeset, and what it says is so.

A claim is checked from the run's rows and scores by plain arithmetic wherever it can be.
"""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog

import core
from core.analysis.rivals.network import network_at
from core.lessons.library import LESSONS
from core.rivals.network.line import approximate
from tests.lessons.screens import LECTURES, ON_TREES, check, printed, steps_of


def line_separates(s):
    rows = -s.y[:, None] * np.column_stack([s.X, np.ones(len(s.X))])
    return linprog(np.zeros(3), rows, -np.ones(len(rows)), bounds=(None, None)).success


def least_depth(X, y):
    """Of any tree with cuts along the axes."""
    if len(set(y)) == 1:
        return 0
    sides = [column > value for column in X.T for value in np.unique(column)[:-1]]
    return 1 + min(max(least_depth(X[side], y[side]), least_depth(X[~side], y[~side])) for side in sides)


def four_points(start, first, half, two, three, table, weights):
    assert start.y.tolist() == [-1, 1, 1, -1] and start.said == {"weight row=1": "1/4", "epsilon": "1/4"}
    assert start.stump_errors().min() == 1 / 4 and (start.stump_errors() == 1 / 4).sum() == 4
    assert [first.said[name] for name in ("mistakes", "alpha", "z")] == ["#2", "½ ln 3", "(√3)/2"]
    assert (first.said["weight round=2 row=2"], first.said["weight round=2 row=1"]) == ("1/2", "1/6")
    assert half.D(2) == approx([1 / 6, 1 / 2, 1 / 6, 1 / 6])
    assert half.said["epsilon round=2"] == "1/6" and half.stump_errors(2).min() == approx(1 / 6)
    assert two.fit.rounds[1].alpha > two.fit.rounds[0].alpha and two["train"] == two.curve("train")[0] == 0.25
    assert ((two.lead(2) < 0) == two.wrong(2)).all() and two.said["mistakes"] == "#3"
    assert [np.flatnonzero(three.wrong(t)).tolist() for t in (1, 2, 3, 4)] == [[1], [2], [3], [0]]
    assert (three.lead(3) > 0).all() and three["train"] == 0 and three.said["epsilon round=4"] == "1/18"
    assert (
        table.said["bound"] == "(√255)/90" and (np.diff([each.alpha for each in table.fit.rounds]) > 0).all()
    )
    assert math.prod(each.z for each in table.fit.rounds) == approx(math.sqrt(255) / 90)
    for t, each in enumerate(weights.fit.rounds, 1):
        divisor = 2 * np.where(weights.wrong(t), each.epsilon, 1 - each.epsilon)
        assert weights.D(t + 1) == approx(weights.D(t) / divisor)
        assert weights.D(t + 1)[weights.wrong(t)] == approx([0.5])


def ten_points(first, weights, second, third, vote):
    assert first.stump_errors().min() == approx(0.3) and first.wrong(1).sum() == 3
    assert (first.said["weight round=2 row=3"], first.said["weight round=2 row=1"]) == ("1/6", "1/14")
    assert 3 * Fraction(weights.said["weight row=3"]) == Fraction(1, 2)
    assert second.wrong(2).sum() == 3 and second.D(2)[second.wrong(2)] == approx([1 / 14] * 3)
    assert second.said["epsilon"] == "3/14" and second.stump_errors(2).min() == approx(3 / 14)
    assert not (third.wrong(3) & (third.wrong(1) | third.wrong(2))).any() and third.said["epsilon"] == "3/22"
    shown = third.moment.weights[third.moment.mistakes]
    assert shown == approx([1 / 22] * 3) and third.said["alpha"] == "½ ln(19/3)"
    a, b, c = (vote[f"alpha round={t}"] for t in (1, 2, 3))
    assert a < b < c and vote["score row=1"] == approx(a + b - c, abs=2e-3) and a + b > c
    assert vote.X[:, 0].argmin() == 0 and [vote.wrong(t)[0] for t in (1, 2, 3)] == [False, False, True]
    assert vote["train"] == 0


def two_notations(schapire, hastie, same, mixed):
    assert (schapire.said["alpha"], hastie.said["alpha"]) == ("½ ln(7/3)", "ln(7/3)")
    for each in (schapire, hastie):
        mistake, other = (Fraction(each.said[f"weight round=2 row={row}"]) for row in (3, 1))
        assert mistake / other == Fraction(7, 3)
    assert hastie.said["weight round=2 row=1"] == "1/10" and hastie["weight_sum round=2"] == 1.4
    assert hastie.said["epsilon round=2"] == "3/14"
    assert same.moment.score_factor == 2 and same["train"] == 0
    assert same["loss"] == printed(np.exp(-same.lead(3)).mean())
    alpha = mixed.step.view.trial_alpha
    assert alpha == approx(2 * mixed.fit.rounds[0].alpha)
    assert (0.3 * math.exp(alpha), 0.7 * math.exp(-alpha)) == approx((0.7, 0.3))


def the_bound(claim, costs, unrolled, summed, chosen, least, proved, edge, ring):
    loss = np.exp(-claim.lead(2))
    assert 0 < claim["train"] == (claim.lead(2) <= 0).mean() < claim["bound"]
    assert costs.t == 2 and (loss >= (costs.lead(2) <= 0)).all() and (np.diff(claim.curve("bound")) < 0).all()
    by_hand = math.exp(-unrolled["score row=1"]) / (unrolled["rows"] * unrolled["bound"])
    assert unrolled.y[0] == 1 and unrolled["weight round=3 row=1"] == printed(by_hand)
    assert summed["train"] < summed["loss"] == printed(loss.mean())
    assert summed["loss"] == approx(summed["z round=1"] * summed["z round=2"], abs=2e-3)
    alphas = np.linspace(0, 2, 20_001)
    z = np.exp(np.outer(alphas, np.where(least.wrong(2), 1, -1))) @ least.D(2)
    assert (least["alpha"], least["z"]) == printed((alphas[z.argmin()], z.min()))
    assert least.D(3)[least.wrong(2)].sum() == approx(0.5)
    e, alpha, z = np.array([(each.epsilon, each.alpha, each.z) for each in chosen.fit.rounds]).T
    assert (1 - e) * np.exp(-alpha) == approx(e * np.exp(alpha)) == z / 2
    gammas = 0.5 - e
    assert z == approx(np.sqrt(1 - 4 * gammas**2)) and (z <= np.exp(-2 * gammas**2)).all()
    assert (proved.curve("train") <= np.exp(-2 * np.cumsum(gammas**2))).all()
    assert edge["bound"] < edge["edge_bound"] == printed(math.exp(-2 * gammas @ gammas))
    certain = int(edge["first_certain"])
    assert edge.curve("bound")[certain - 1] < 1 / 10 <= edge.curve("bound")[certain - 2]
    assert edge["first_zero"] == 3 < certain and not edge.curve("train")[2:].any()
    assert ring["test"] > 10 * ring["bound"]


def stuck_at_half(corners, flat, stalled, sample, trees):
    assert (corners.stump_errors() == 0.5).all() and corners.said["epsilon"] == "1/2"
    assert flat.said == {"alpha": "0", "z": "1", "weight round=2 row=1": "1/4"}
    assert stalled.fit.stop == "stalled"
    for column in stalled.X.T:
        assert sorted(column[stalled.y > 0]) == sorted(column[stalled.y < 0])
    assert sample.fit.stop == "completed" and sample["train"] < 0.2 and 0.45 < sample["test"] < 0.55
    assert (trees.X == sample.X).all() and trees["first_zero"] < 15 and trees["test"] < 0.05


def margins(fitted, falling, narrow, wider, noisy):
    assert fitted.t == 5 and fitted.curve("train")[3] > 0 and not falling.curve("train")[4:].any()
    assert falling.t == 60 and len(falling.fit.test_points) == 18_000
    before, after = falling["test round=5"], falling["test"]
    assert (before, after) == (fitted["test"], fitted["test round=60"])
    assert after < 2 / 3 * before and before - after > 15 * math.sqrt(before * (1 - before) / 18_000)
    assert 0 < narrow["least_margin"] == printed(narrow.margins(5).min())
    assert narrow.moment.weights.argmax() == narrow.margins(5).argmin()
    assert wider["least_margin"] > 3 * wider["least_margin round=5"]
    assert noisy["least_margin"] < 0.01 and noisy["test"] > noisy["best_test"] + 0.04


def label_noise(start, early, late, clean, slow):
    flipped = start.y != np.where((start.X**2).sum(axis=1) < 2 / np.pi, 1, -1)
    assert flipped.mean() == 0.2 and (start.fit.test.y == clean.fit.test.y).all()
    assert (
        early["test"] < early.curve("train")[early.t - 1] and (early.lead(early.t)[flipped] < 0).mean() > 0.5
    )
    assert 0.3 < early["flipped_weight"] == printed(early.D(early.t + 1)[flipped].sum())
    assert late.curve("train")[-1] == 0 and late["test"] > 2 * late["best_test"] == 2 * early["test"]
    assert (clean.X == start.X).all() and ((clean.y != start.y) == flipped).all()
    assert clean["test pinned=1"] == late["test"]
    assert clean["test"] < late["test"] / 2
    assert slow["best_test"] + 0.03 < slow["test"] < slow["test pinned=1"] == late["test"]
    assert slow["best_test"] == approx(late["best_test"], abs=0.01) and slow["best_round"] > 5 * early.t


def bupa(first, ten, one, fifty, three):
    assert first.said["stump"] == "gammagt > 20.5 → +1" and {20, 21} <= set(first.X[:, 4])
    assert not (first.X[:, 4] % 1).any() and first["epsilon"] == printed(first.stump_errors().min())
    assert min(each.epsilon for each in ten.fit.rounds[:10]) > 1 / 3 and ten["train"] < ten["train round=1"]
    drinks = np.zeros((3, 6))
    drinks[:, ten.step.view.feature] = 0, 4.5, 10
    few, some, many = ten.fit.rounds[4].addition(drinks) + ten.fit.rounds[9].addition(drinks)
    assert some > 10 * max(abs(few), abs(many)) > 0
    assert len(one.fit.test_points) == 35 and one["test"] > one.curve("train")[-1]
    errors = fifty.result.history.values("test")[:, -1]
    assert len(errors) == 50 and np.ptp(errors) > 0.2
    sd = errors.std(ddof=1)
    assert (fifty["test"], fifty["test_sd"], fifty["test_se"]) == printed((errors.mean(), sd, sd / 50**0.5))
    assert three["mean_bound"] > 3 * three["train"] and three["best_round"] < 60
    assert three["best_test"] == printed(three.curve("test").min())


def usps(pixel, folds, bootstrap, both, all_rows, e632):
    assert pixel.said["rows"] == "1,220" and pixel["train round=1"] < 0.15 and pixel["train"] == 0
    assert (sum(folds.result.plan.counts(each) == 0 for each in range(5)) == 1).all() and folds["test"] > 0.01
    assert bootstrap["left_out"] == approx(1 / math.e, abs=0.005) and 1 - bootstrap["left_out"] < 2 / 3
    assert both["test pinned=1"] == folds["test"]
    assert 0 < both["test"] - both["test pinned=1"] < both["test_sd pinned=1"]
    assert all_rows["all_rows"] < all_rows["test"] / 2
    assert e632.fit.curve("train")[-1] == 0 and e632["e632"] == printed(0.632 * e632.curve("test")[-1])


def stumps_trees_lines(six, line, corners, tree, nine, trees):
    assert (np.sign(six.X[:, 1] - six.X[:, 0]) == six.y).all()
    assert all(np.diff(six.y[column.argsort()]).all() for column in six.X.T)
    assert (line["logistic.train"], line["train"]) == (0, 0)
    assert line["stump.train"] == printed(line.stump_errors().min()) and line["stump.train"] == 0.333
    assert line_separates(six) and not line_separates(corners) and (corners.stump_errors() == 0.5).all()
    assert (tree["tree.depth"], tree["tree.train"], tree["logistic.train"]) == (2, 0, 0.5)
    assert (nine.X[:6] == six.X).all() and (*nine.X[8], nine.y[8]) == (3, 6, -1) and not line_separates(nine)
    assert nine["linear-tree.depth"] == trees["linear-tree.depth"] == 2
    assert least_depth(trees.X, trees.y) == 3 < trees["tree.depth"]
    assert [each.history.estimate("train").mean for each in trees.result.comparison.results.values()] == [
        0,
        0,
    ]


def kernels(linear, multiple, added, multiplied, power, metric, gaussian, difference):
    X = linear.X
    (a, b), root = X.T, np.linalg.cholesky([[2, 1], [1, 2]])
    for each, features in (
        (linear, X),
        (multiple, 3**0.5 * X),
        (added, np.column_stack([a**0, a, b])),
        (multiplied, np.column_stack([a**2, b**2, 2**0.5 * a * b])),
        (metric, X @ root),
    ):
        assert each.matrix() == approx(features @ features.T) and not each.gram().negative
    assert [each["kernel.positive"] for each in (linear, added, multiplied, power)] == [2, 3, 3, 10]
    assert not power.gram().negative and multiple.gram("-3 * linear").negative == 2
    assert core.gram_matrix("metric([[1, 2], [2, 1]])", [[1, -1]])[0, 0] == -2
    g = np.exp(-4 * (X**2).sum(axis=1))
    assert gaussian.matrix() == approx(g[:, None] * np.exp(8 * X @ X.T) * g)
    assert gaussian["kernel.positive"] == gaussian["rows"]
    eigenvalues = np.linalg.eigvalsh(gaussian.matrix() - X @ X.T)
    assert difference["kernel.negative"] == (eigenvalues < 0).sum() > 1
    assert difference["kernel.least"] == printed(eigenvalues[0])


def svm_dual(primal, lagrangian, dual, kinds, slow, kernel):
    found, X, y = primal.dual(), primal.X, primal.y
    alpha = found.alpha
    w = (alpha * y) @ X
    lead = y * (X @ w + found.offset)
    assert primal.step.experiment.rivals.svm_c == 1 and primal["svm.margin"] == printed(1 / np.hypot(*w))
    assert primal["svm.primal"] == printed(w @ w / 2 + np.maximum(1 - lead, 0).sum())
    assert lagrangian["svm.sum_alpha_y"] == approx(0, abs=1e-9) and 0 <= alpha.min() < alpha.max() <= 1
    assert dual["svm.dual"] == printed(alpha.sum() - w @ w / 2)
    assert dual["svm.dual"] == dual["svm.primal"]
    free, capped = (alpha > 0) & (alpha < 1), alpha == 1
    assert (
        free.any() and lead[free] == approx(1, abs=1e-4) and lead[alpha == 0].min() > 1 > lead[capped].max()
    )
    assert (kinds["svm.support_vectors"], kinds["svm.bound_support_vectors"]) == (
        (alpha > 0).sum(),
        capped.sum(),
    )
    fewer = core.baseline("svm", X[alpha > 0], y[alpha > 0], scaled=False)
    assert y * fewer.scores(X) == approx(lead, abs=1e-4)
    assert slow.step.experiment.rivals.svm_c == 20 and slow["svm.margin"] < primal["svm.margin"]
    assert slow["svm.support_vectors"] < kinds["svm.support_vectors"]
    assert kernel["svm.train"] == 0 and not line_separates(kernel)
    assert kernel["svm.dual"] == approx(kernel["svm.primal"], abs=1.1e-3)


def leave_one_out(leverage, derived, check, lone, boosted):
    def by_hand(s):
        A = np.column_stack([np.ones(len(s.X)), s.X])
        H = A @ np.linalg.pinv(A)
        others = ~np.eye(len(A), dtype=bool)
        without = [A[i] @ np.linalg.lstsq(A[kept], s.y[kept])[0] for i, kept in enumerate(others)]
        return H.diagonal(), s.y - H @ s.y, s.y - without

    h, residuals, left_out = by_hand(derived)
    assert h.sum() == approx(leverage["least-squares.rank"]) == leverage["features"] + 1
    assert left_out == approx(residuals / (1 - h)) and (abs(left_out) >= abs(residuals)).all()
    assert check["least-squares.loocv"] == check["least-squares.refit_score"] == printed(left_out @ left_out)
    assert boosted["least-squares.test"] == printed((np.sign(boosted.y - left_out) != boosted.y).mean())
    assert boosted["replicates"] == len(boosted.y) and boosted.result.experiment.evaluation.protocol == "loo"
    h, _, left_out = by_hand(lone)
    assert np.isclose(h, 1).sum() == 1 and lone["least-squares.loocv"] == printed(left_out @ left_out)


def threshold_network(step, interval, coarse, fine, stumps):
    def output(s, *x):
        return approximate(s.step.view.rivals.line).network.scores(np.array(x)[:, None]).tolist()

    assert output(step, 0.999, 1, 5) == [0, 1, 1]
    assert output(interval, 0.999, 1, 1.999, 2) == [0, 1, 1, 0]
    x = np.linspace(0, 1, 20_000, endpoint=False)
    for each, epsilon in ((coarse, 0.4), (fine, 0.1)):
        errors = abs(output(each, *x) - np.sin(2 * np.pi * x))
        assert each["line.units"] == math.ceil(6.3 / (2 * epsilon)) + 1
        assert epsilon > each["line.worst_error"] == printed(errors.max())
    assert fine["line.units"] - 1 == 4 * (coarse["line.units"] - 1)
    assert abs(np.cos(2 * np.pi * x[errors.argmax()])) > 0.99
    grid = np.array(list(product(np.arange(0, 11, 0.5), repeat=2)))
    vote = sum(each.addition(grid) for each in stumps.fit.rounds)
    assert network_at(stumps.fit, 3).network.scores(grid) == approx(vote) and stumps["network.units"] == 3


@pytest.mark.parametrize("name", [name for name in LESSONS if name not in (*LECTURES, *ON_TREES)])
def test_what_the_lesson_says_is_so(name, request):
    if name == "usps":
        request.getfixturevalue("shared")
    check(steps_of(name), globals()[name.replace("-", "_")])
