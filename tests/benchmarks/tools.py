"""What the benchmark's parts share."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import core.fast
from core.data.load import load
from core.data.source import DataSource
from core.data.task import choose_task
from core.fast.loader import LOADER

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"

missed = []


def print_table(headers, rows):
    for cells in (headers, ["---"] * len(headers)):
        _print_row(cells)
    for cells in rows:
        _print_row(cells)
    print(flush=True)


def _print_row(cells):
    print("| " + " | ".join(map(str, cells)) + " |")


def best_seconds(function, repeats=3):
    """The least wall time: noise from other processes only ever adds to it."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return min(times)


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.{1 if seconds < 100 else 0}f} s"


def verdict(met):
    """A missed target makes the command exit with status 1."""
    if not met:
        missed.append(True)
    return "yes" if met else "NO"


@contextmanager
def threads(count=None):
    """Run with the compiled code warm, on this many threads or on all. Yield their number."""
    core.fast.warm_up(wait=True)
    if core.fast.note():
        raise SystemExit(core.fast.note())
    usual = LOADER.kernels
    LOADER.kernels = usual._replace(threads=count or usual.threads)
    try:
        yield LOADER.kernels.threads
    finally:
        LOADER.kernels = usual


def built_in(name):
    problem = choose_task(load(DataSource(name))).problem
    return problem.X, problem.y


def usps(positive, negative):
    """The training rows of these digits, as X and labels ±1."""
    path = Path(os.environ.get("BOOSTGUI_DATA", SHARED / "usps"), "zip.train.gz")
    if not path.is_file():
        raise SystemExit(f"{path} is missing. Set BOOSTGUI_DATA to the folder that holds USPS.")
    table = np.loadtxt(path)
    table = table[np.isin(table[:, 0], [*positive, *negative])]
    return np.ascontiguousarray(table[:, 1:]), np.where(np.isin(table[:, 0], positive), 1, -1)
