import numpy as np
import pytest

from core.base import portable
from core.model.gradient_losses import GRADIENT_LOSSES, Absolute, ExponentialLoss, Huber, Log, Squared
from core.model.target import NUMBER, TWO_CLASSES, classes

EVERY = [Squared(NUMBER), Absolute(NUMBER), Huber(NUMBER, 0.7), ExponentialLoss(TWO_CLASSES)]
EVERY += [Log(TWO_CLASSES), Log(classes(3))]


def example(loss, rows=50):
    random, target = np.random.RandomState(0), loss.target
    y = target.labels(random.randint(0, target.n_classes, rows)) if target.n_classes else random.randn(rows)
    return y, random.randn(rows, *target.score_shape), random.randint(1, 4, rows)


def test_every_loss_is_tested():
    assert {type(loss) for loss in EVERY} == set(GRADIENT_LOSSES.values())


@pytest.mark.parametrize("loss", EVERY, ids=str)
def test_residual_and_curvature_are_the_derivatives(loss):
    y, scores, _ = example(loss)
    step = np.zeros_like(scores)
    step.reshape(len(y), -1)[:, 0] = 1e-4
    less, here, more = (loss.of(y, scores + times * step) for times in (-1, 0, 1))
    assert loss.residual(y, scores)[step > 0] == pytest.approx((less - more) / 2e-4, abs=1e-6)
    if loss.has_curvature:
        assert loss.curvature(y, scores)[step > 0] == pytest.approx((less - 2 * here + more) / 1e-8, abs=1e-5)


@pytest.mark.parametrize("loss", EVERY, ids=str)
def test_counts_equal_copies_in_any_order(loss):
    y, scores, counts = example(loss)
    leaves = np.arange(scores.size).reshape(scores.shape) % 4

    def outcome(rows, counts):
        tuned = loss.for_round(y[rows], scores[rows], counts)
        return (
            tuned,
            loss.start(y[rows], counts).tolist(),
            *tuned.leaves(leaves[rows], y[rows], scores[rows], counts),
        )

    copies = np.random.RandomState(0).permutation(np.repeat(range(len(y)), counts))
    assert outcome(slice(None), counts + 0.0) == outcome(copies, np.ones(len(copies)))


def test_starts():
    y, ones = np.array([1.0, 2, 3, 7, 9, 14]), np.ones(6)
    assert [loss(NUMBER).start(y, ones) for loss in (Squared, Absolute, Huber)] == [6, 5, 5]
    labels = np.array([1, 1, 1, 1, -1, -1])
    assert Log(TWO_CLASSES).start(labels, ones) == pytest.approx(np.log(2))
    assert ExponentialLoss(TWO_CLASSES).start(labels, ones) == pytest.approx(np.log(2) / 2)
    assert Log(classes(3)).start(np.arange(3), np.array([1.0, 2, 4])) == pytest.approx(np.log([0.5, 1, 2]))


def test_huber_by_hand():
    y, zeros, ones = np.array([*range(1, 10), 100.0]), np.zeros(10), np.ones(10)
    loss = Huber(NUMBER).for_round(y, zeros, ones)
    assert loss.delta == 9
    assert loss.leaves(np.zeros(10, int), y, zeros, ones) == pytest.approx([5.5 + (-4.5 + 9) / 10])


@pytest.mark.parametrize("loss", EVERY[3:], ids=str)
def test_extreme_scores_and_a_lacking_class_stay_finite(loss):
    y, scores, counts = example(loss)
    scores, leaves = scores * 1e6, np.arange(scores.size).reshape(scores.shape)
    for values in (loss.of(y, scores), loss.leaves(leaves, y, scores, counts), loss.start(y[:1], counts[:1])):
        assert np.isfinite(values).all()


def test_the_portable_functions_are_accurate():
    x = np.linspace(-300, 300, 10_001)
    np.testing.assert_allclose(portable.exp(x), np.exp(x), rtol=1e-15)
    small = np.concatenate([np.linspace(0, 1, 1001), np.exp(x[x < 0])])
    np.testing.assert_allclose(portable.log1p(small), np.log1p(small), rtol=1e-15)
