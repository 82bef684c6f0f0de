"""The lectures. A screen that repeats a lesson's, notes aside, has its claims checked with that lesson."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from core.analysis.effects import effects
from core.data.builtin import BUILT_IN
from core.lessons.library import LESSONS
from tests.lessons.screens import LECTURES, check, printed, steps_of


def lecture_adaboost(title, stump, vote, turn, by_hand, xor, descent, odds, folds, summary):
    assert stump.t == 1 and stump.stump_errors().min() > 0.1 and vote["test"] < stump["test"] / 4
    assert turn.said["epsilon"] == "3/10" and np.isclose(turn.stump_errors(), 0.3).sum() == 3
    assert (by_hand.said["alpha"], by_hand.said["z"]) == ("½ ln(7/3)", "(√21)/5")
    stumps = xor.reading.moments[1].fit.rounds
    assert (
        xor["test"] < 0.1
        and xor["test pinned=1"] > 0.4
        and np.median([each.epsilon for each in stumps]) > 0.44
    )
    losses = np.array([np.exp(-descent.lead(t)).mean() for t in range(21)])
    assert losses[1:] / losses[:-1] == approx([each.z for each in descent.fit.rounds])
    assert (descent.lead(descent.t) > 0).all() and descent["loss"] == printed(losses[descent.t])
    f, p = np.linspace(-3, 3, 60_001), odds.fit.method.loss.probabilities(odds.fit.scores(3))[0, 1]
    assert f[(p * np.exp(-f) + (1 - p) * np.exp(f)).argmin()] == approx(odds.fit.scores(3)[0], abs=1e-4)
    assert (sum(folds.result.plan.counts(each) == 0 for each in range(10)) == 1).all()
    assert folds["best_test"] == printed(folds.curve("test").min())


def lecture_gradient(title, gradient, algorithm, shuffled, explained, summary):
    y, F = gradient.y, gradient.fit.scores(3)[: len(gradient.y)]
    slope = ((y - F - 1e-6) ** 2 - (y - F + 1e-6) ** 2) / 2 / 2e-6
    assert gradient.fit.emphasis(3) == approx(-slope, abs=1e-6)
    model, X, y = (
        shuffled.fit.model(),
        shuffled.X[shuffled.fit.test_points],
        shuffled.y[shuffled.fit.test_points],
    )
    column, mixed = shuffled.result.task.dataset.features.index(shuffled.said["importance.column"]), X.copy()
    mixed[:, column] = np.random.default_rng(0).permutation(X[:, column])
    before, after = (((y - model.scores(each)) ** 2).mean() for each in (X, mixed))
    assert shuffled["test"] == printed(before) and shuffled["importance"] == approx(after - before, rel=0.1)
    assert shuffled["importance"] > 5 * before
    twins = explained.X[:50].copy()
    twins[:, 0] = twins[0, 0]
    _, parts = effects(explained.fit.counted_model(), twins)
    assert explained.said["effect.column"].startswith("MedInc") and abs(parts[0]).argmax() == 0
    assert explained["effect"] == printed(parts[0, 0]) and np.ptp(parts[:, 0]) > 0.1
    assert explained["base"] == printed(explained.y[explained.fit.train_points].mean())


@pytest.mark.parametrize("name", LECTURES)
def test_what_the_lecture_says_is_so(name):
    checked = {step for lesson in LESSONS if lesson not in LECTURES for step in steps_of(lesson)}
    own = [step for step in steps_of(name) if replace(step, notes="") not in checked]
    check(own, globals()[name.replace("-", "_")])


@pytest.mark.parametrize("name", LECTURES)
def test_a_lecture_takes_75_minutes_and_no_download(name):
    steps = steps_of(name)
    assert sum(int(re.match(r"(\d+) min\. \w", step.notes)[1]) for step in steps) == 75 and len(steps) >= 20
    assert not any(BUILT_IN[step.experiment.data.name].downloads for step in steps)
