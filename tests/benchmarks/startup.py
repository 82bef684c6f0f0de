"""Loading the compiled code, and stopping it."""

import tempfile
import time
from contextlib import suppress
from itertools import pairwise

import numpy as np

from core.evaluation.protocols import make_plan
from core.evaluation.replicates import replicate_blocks
from core.evaluation.settings import Evaluation
from core.fast.loader import LOADER, Loader
from core.model.sample import Problem
from core.model.target import TWO_CLASSES
from core.process import progress
from core.rules.choice import scripted_method
from tests.benchmarks.scale import spheres
from tests.benchmarks.tools import duration, print_table, threads, usps


def longest_gap(times):
    return max(later - earlier for earlier, later in pairwise(times))


def loading(name, loader):
    """This thread naps, as an idle window does, and notes how late it wakes."""
    times = [time.perf_counter()]
    loader.warm_up()
    while not (loader.kernels or loader.note):
        time.sleep(0.001)
        times.append(time.perf_counter())
    if loader.note:
        raise SystemExit(loader.note)
    return [name, duration(times[-1] - times[0]), duration(longest_gap(times))]


def stopping(name, X, y, protocol):
    """Stop at several moments, from the sorting to the later rounds, and report the worst."""
    plan, gaps, stops = make_plan(Evaluation(protocol), Problem(X, y), 0), [], []
    for delay in np.geomspace(0.02, 2, 5):
        blocks = replicate_blocks(Problem(X, y), plan, scripted_method(TWO_CLASSES, rounds=100_000))
        times = [time.perf_counter()]

        def watch(*_, times=times, delay=delay):
            times.append(time.perf_counter())
            if times[-1] - times[0] > delay:
                raise progress.Cancelled

        with suppress(progress.Cancelled), progress.watched_by(watch):
            for _ in blocks:
                pass
        stops.append(time.perf_counter() - times[-1])
        gaps.append(longest_gap(times))
    return [name, duration(max(gaps)), duration(max(stops))]


def run():
    rows = [loading("First use in this process: import numba, read the cache", LOADER)]
    from core.fast.jit import CONFIG

    with tempfile.TemporaryDirectory() as CONFIG.CACHE_DIR:
        rows.append(loading("Empty cache: compile in a child process", Loader()))
    print_table(["In the background", "Time", "Longest pause of another thread"], rows)
    with threads():
        rows = [
            stopping(
                "USPS even against odd, 200 draws", *usps([0, 2, 4, 6, 8], [1, 3, 5, 7, 9]), "bootstrap"
            ),
            stopping("1,000,000 × 20, 5-fold CV", *spheres(1_000_000, 20), "cv"),
        ]
    print_table(["Job", "Longest gap in the stream", "Longest time to stop"], rows)
