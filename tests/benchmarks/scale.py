"""Scale."""

import threading
import time
from contextlib import contextmanager

import numpy as np
import psutil

import core
from core.data.dataset import Dataset, Rows
from core.data.load import load
from core.data.source import DataSource
from core.evaluation.protocols import make_plan
from core.evaluation.settings import Evaluation
from core.experiment import Experiment
from core.experiment.result import run as run_experiment
from core.model.encoder import Encoder
from core.model.sample import Problem
from tests.benchmarks.tools import best_seconds, duration, print_table, threads, verdict

BASE = {"rows": 10_000, "features": 20, "rounds": 100, "replicates": 5}
MOST_RATIO, NOISE = 12, 1.1
STEPS = [
    ("rows", 1_000),
    ("rows", 10_000),
    ("rows", 100_000),
    ("features", 20),
    ("features", 200),
    ("rounds", 100),
    ("rounds", 1_000),
    ("replicates", 5),
    ("replicates", 50),
]


def spheres(rows, features):
    """Ten Gaussian features decide the label; the others are noise."""
    X = np.random.default_rng(0).normal(size=(rows, features))
    return X, np.where(np.einsum("ij,ij->i", X[:, :10], X[:, :10]) > 9.34, 1, -1)


def job(rows, features, rounds, replicates):
    X, y = spheres(rows, features)
    plan = make_plan(Evaluation("cv", repeats=replicates // 5), Problem(X, y), 0)
    counts = np.array([plan.counts(replicate) for replicate in range(plan.size)])
    return lambda: core.error_curves(X, y, counts, rounds)


def tenfold(name, size):
    """Ten small jobs in a row against one large one, so that both are as exposed to the machine's noise."""
    small, large = (job(**BASE | {name: each}) for each in (size, 10 * size))
    before = best_seconds(lambda: [small() for _ in range(10)], 2) / 10
    after = best_seconds(large, 2)
    ratio = after / before
    return [
        f"{size:,} to {10 * size:,} {name}",
        duration(before),
        duration(after),
        f"{ratio:.1f}",
        verdict(ratio <= MOST_RATIO * NOISE),
    ]


@contextmanager
def memory_watch():
    """Yield a list that ends up holding the peak of resident memory above the present."""
    process, over = psutil.Process(), threading.Event()
    idle, peak = process.memory_info().rss, [0]

    def watch():
        while not over.wait(0.002):
            peak[0] = max(peak[0], process.memory_info().rss - idle)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        over.set()
        watcher.join()


def large_job(name, protocol, make_dataset, most=None):
    """The whole experiment, as the window runs it, with the model on all rows. The peak includes the data."""
    with memory_watch() as peak:
        dataset = make_dataset()
        began = time.perf_counter()
        result = run_experiment(Experiment(evaluation=Evaluation(protocol)), dataset)
        seconds = time.perf_counter() - began
    size = result.task.problem.X.nbytes
    return [
        name,
        duration(seconds),
        f"{result.summary('test').mean[-1]:.1%}",
        f"{size / 1e6:,.0f} MB",
        f"{peak[0] / 1e6:,.0f} MB" + (f", {peak[0] / size:.1f} × the data (at most {most})" if most else ""),
        verdict(peak[0] <= most * size) if most else "",
    ]


def million_rows():
    X, y = spheres(1_000_000, 20)
    return Dataset("spheres", Rows(X, (y + 1) // 2), ("in", "out"), Encoder.of_numbers(map(str, range(20))))


def run():
    with threads():
        jobs = [
            large_job("Spambase, leave one out (4,601 fits)", "loo", lambda: load(DataSource("spambase"))),
            large_job("1,000,000 × 20, 5-fold CV", "cv", million_rows, most=5),
        ]
        print_table(["Job, 100 rounds", "Time", "Test error", "Data", "Peak memory above idle", "Met"], jobs)
        steps = [tenfold(*step) for step in STEPS]
    print(f"From {', '.join(f'{size:,} {name}' for name, size in BASE.items())}, one changed at a time:\n")
    print_table(
        ["Step", "Before", "After", f"Ratio (at most {MOST_RATIO}, give or take {NOISE - 1:.0%})", "Met"],
        steps,
    )
