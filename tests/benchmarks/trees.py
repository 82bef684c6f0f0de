"""Gradient boosting and forests."""

import time
from contextlib import suppress

from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import ensemble
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier, XGBRegressor

import core
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run as run_experiment
from core.process import progress
from core.rules.settings import Boosting
from tests.benchmarks.scale import memory_watch, million_rows, spheres
from tests.benchmarks.tools import best_seconds, built_in, duration, print_table, threads, usps, verdict

PEERS = ("scikit-learn", "XGBoost", "LightGBM")
FOREST_FLOOR, MOST_MEMORY, MOST_STOP_SECONDS = 1.5, 6, 0.5
TURN_SECONDS = 0.3


def fit_seconds(models, X, y):
    """Each model's least processor time. They take turns, so that all meet the same noise."""
    times = [[] for _ in models]
    with threadpool_limits(1):
        for _ in range(3):
            for model, own in zip(models, times, strict=True):
                end = time.process_time() + TURN_SECONDS
                while (began := time.process_time()) < end:
                    model.fit(X, y)
                    own.append(time.process_time() - began)
    return [min(own) for own in times]


def boosting(name, X, y, floors):
    number = y.dtype.kind == "f"
    models = [
        core.GradientRegressor() if number else core.GradientClassifier(),
        ensemble.GradientBoostingRegressor() if number else ensemble.GradientBoostingClassifier(),
        (XGBRegressor if number else XGBClassifier)(
            max_depth=3, learning_rate=0.1, tree_method="exact", n_jobs=1
        ),
        (LGBMRegressor if number else LGBMClassifier)(num_leaves=8, max_depth=3, n_jobs=1, verbose=-1),
    ]
    ours, *theirs = fit_seconds(models, X, y if number else (y + 1) // 2)
    pairs = list(zip(theirs, floors, strict=True))
    ratios = [f"{each / ours:.{int(each < 10 * ours)}f} ({floor})" for each, floor in pairs]
    return [
        name,
        *map(duration, [ours, *theirs]),
        *ratios,
        verdict(all(each >= floor * ours for each, floor in pairs)),
    ]


def forest(name, X, y):
    if y.dtype.kind == "f":
        models = core.ForestRegressor(), ensemble.RandomForestRegressor(max_features=X.shape[1] // 3)
    else:
        models = core.ForestClassifier(), ensemble.RandomForestClassifier()
    ours, theirs = fit_seconds(models, X, y)
    return [
        name,
        duration(ours),
        duration(theirs),
        f"{theirs / ours:.1f}",
        verdict(theirs >= FOREST_FLOOR * ours),
    ]


def replicates(rule):
    experiment = Experiment(
        DataSource("spambase"), boosting=Boosting(100, rule), evaluation=Evaluation("splits", repeats=16)
    )
    seconds = []
    for count in (1, None):
        with threads(count) as used:
            seconds.append(best_seconds(lambda: run_experiment(experiment), 2))
    return [
        f"`{rule}`",
        duration(seconds[0]),
        f"{duration(seconds[1])} on {used}",
        f"{seconds[0] / seconds[1]:.1f}",
    ]


def memory(boosting):
    """The whole experiment, as the window runs it. The peak includes the data."""
    with memory_watch() as peak:
        dataset, began = million_rows(), time.perf_counter()
        size = run_experiment(Experiment(boosting=boosting), dataset).task.problem.X.nbytes
        seconds = time.perf_counter() - began
    name = f"`{boosting.algorithm}`, {boosting.rounds} rounds"
    return [
        name,
        duration(seconds),
        f"{peak[0] / 1e6:,.0f} MB",
        f"{peak[0] / size:.1f}",
        verdict(peak[0] <= MOST_MEMORY * size),
    ]


def stopping(name, model, X, y):
    """Ask at several moments, from the sorting to the depths of a tree, and report the worst."""
    waits = []
    for delay in (0.3, 1, 2, 4, 7):
        asked = time.perf_counter() + delay

        def watch(*_, asked=asked):
            if time.perf_counter() > asked:
                raise progress.Cancelled

        with suppress(progress.Cancelled), progress.watched_by(watch):
            model.fit(X, y)
        waits.append(time.perf_counter() - asked)
    return [name, duration(max(waits)), verdict(max(waits) < MOST_STOP_SECONDS)]


def against_peers():
    sets = {
        "BUPA": (*built_in("bupa"), (30, 3, 1)),
        "Spambase": (*built_in("spambase"), (15, 3, 1)),
        "USPS 5 against 6": (*usps([6], [5]), (15, 3, 1)),
        "California": (*built_in("california"), (15, 3, 0.5)),
    }
    print_table(
        [
            "100 trees of depth 3, one thread",
            "boostgui",
            *PEERS,
            *(f"× {name} (floor)" for name in PEERS),
            "Met",
        ],
        [boosting(name, *each) for name, each in sets.items()],
    )
    print_table(
        [
            "A forest of 100 trees, one thread",
            "boostgui",
            "scikit-learn",
            f"Ratio (at least {FOREST_FLOOR})",
            "Met",
        ],
        [forest(name, X, y) for name, (X, y, _) in sets.items()],
    )


def at_scale():
    print_table(
        ["1,000,000 × 20", "Time", "Peak memory above idle", f"× the data (at most {MOST_MEMORY})", "Met"],
        [memory(Boosting(100, "gradient")), memory(Boosting(3, "forest"))],
    )
    X, y = spheres(1_000_000, 20)
    models = {
        "`gradient`": core.GradientClassifier(1000),
        "`gradient`, no limit on the depth": core.GradientClassifier(10, depth=None),
        "`bagging`": core.ForestClassifier(10, "all"),
    }
    print_table(
        ["1,000,000 × 20", f"Longest time to stop (under {MOST_STOP_SECONDS} s)", "Met"],
        [stopping(name, model, X, y) for name, model in models.items()],
    )


def run():
    with threads():
        at_scale()  # first, while the process holds no freed memory
        against_peers()
    print_table(
        ["Spambase, 16 splits", "One thread", "All", "Ratio"], map(replicates, ("gradient", "forest"))
    )
