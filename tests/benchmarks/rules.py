"""The boosting rules, on 5-fold cross-validation of USPS with stumps."""

import time

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import core
from core.data.load import load
from core.data.source import DataSource
from core.evaluation.protocols import make_plan
from core.evaluation.settings import Evaluation
from core.fast import warm_up
from core.model.sample import Problem
from core.model.target import classes
from core.rules import RULES
from tests.benchmarks.tools import best_seconds, duration, print_table, usps, verdict

# Times scikit-learn's speed, for two classes and for many.
FLOORS = {False: 15, True: 5}
# Ten classes have six times the rows, which scikit-learn would take minutes over.
NAMES = ("discrete", "real", "gentle", "logit", "samme", "mh")
ROUNDS = {False: 100, True: 20}


def run():
    warm_up(wait=True)
    digits = [usps([digit], [])[0] for digit in range(10)]
    ten = np.vstack(digits), np.repeat(np.arange(10), [len(each) for each in digits])
    rows = [*compare("5 against 6", *usps([6], [5]), False), *compare("ten digits", *ten, True)]
    print_table(["Data", "Rule", "Rounds", "Test error", "Time", "Speed", "Floor", "Met"], rows)
    letter()


def compare(name, X, y, many):
    plan, rounds = make_plan(Evaluation("cv"), Problem(X, y, classes(len(set(y)))), 0), ROUNDS[many]
    counts, errors = np.array([plan.counts(fold) for fold in range(plan.size)]), {}

    def theirs():
        models = [AdaBoostClassifier(n_estimators=rounds).fit(X[each], y[each]) for each in counts > 0]
        scores = [model.score(X[each], y[each]) for model, each in zip(models, counts == 0, strict=True)]
        errors[None] = 1 - np.mean(scores)

    def ours(rule):
        errors[rule] = core.error_curves(X, y, counts, rounds, algorithm=rule).test[:, -1].mean()

    reference = best_seconds(theirs, 1 if many else 2)
    yield (
        name,
        "scikit-learn's `AdaBoostClassifier`",
        rounds,
        f"{errors[None]:.2%}",
        duration(reference),
        "1×",
        "",
        "",
    )
    for rule in (each for each in RULES.values() if each.takes_all_classes == many and each.name in NAMES):
        seconds = best_seconds(lambda rule=rule: ours(rule.name), 2)
        ratio, floor = reference / seconds, FLOORS[many]
        measured = f"{errors[rule.name]:.2%}", duration(seconds), f"{ratio:.1f}×"
        yield name, rule.title, rounds, *measured, f"{floor}×", verdict(ratio >= floor)


def letter():
    """Too slow for the tests, which stop at round 5."""
    rows, began = load(DataSource("letter")).rows, time.perf_counter()
    counts = np.arange(len(rows.X)) < 16_000
    curves = core.error_curves(
        rows.X, rows.codes, counts, algorithm="samme", learner="tree", depth=None, min_leaf=2
    )
    print(f"SAMME with trees on `letter`, in {duration(time.perf_counter() - began)}:\n")
    table = []
    for t, low, high in ((5, 0.07, 0.08), (100, 0.026, 0.031)):
        train, test = curves.train[0, t - 1], curves.test[0, t - 1]
        met = verdict(train == 0 and low <= test <= high)
        table.append((t, f"{train:.2%}", f"{test:.2%}", f"{low:.1%} to {high:.1%}", met))
    print_table(["Round", "Training error", "Test error", "Expected", "Met"], table)
