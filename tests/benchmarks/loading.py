"""Loading a large CSV file, against pandas.read_csv."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from core.data.load import load
from core.data.source import DataSource
from tests.benchmarks.tools import duration, print_table, verdict

MOST_RATIO = 2
REPEATS = 3


def numbers(rows, columns):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.standard_normal((rows, columns)).round(5)).add_prefix("x")
    return pd.concat([frame, pd.DataFrame({"class": random.choice(["no", "yes"], rows)})], axis=1)


def mixed(rows):
    """Numbers with gaps, two categories and an ID."""
    random = np.random.default_rng(1)
    frame = numbers(rows, 16).mask(random.random((rows, 17)) < [0.05] * 16 + [0])
    frame.insert(0, "id", np.arange(rows))
    frame.insert(1, "colour", random.choice(["red", "green", "deep blue"], rows))
    frame.insert(2, "town", random.choice(["Oslo", "Graz", "Lyon", "Köln"], rows))
    return frame


FILES = {
    "1,000,000 × 50, numbers": lambda: numbers(1_000_000, 50),
    "200 × 50,000, numbers": lambda: numbers(200, 50_000),
    "1,000,000 × 20, with categories and gaps": lambda: mixed(1_000_000),
}


def seconds(function, argument):
    began = time.perf_counter()
    function(argument)
    return time.perf_counter() - began


def measure(name, path):
    FILES[name]().to_csv(path, index=False)
    # In turns, so that a busy spell of the machine hits both.
    times = [(seconds(load, DataSource(str(path))), seconds(pd.read_csv, path)) for _ in range(REPEATS)]
    own, peer = np.min(times, axis=0)
    size = f"{path.stat().st_size / 1e6:.0f} MB"
    return name, size, duration(own), duration(peer), f"{own / peer:.2f}", verdict(own <= MOST_RATIO * peer)


def run():
    with tempfile.TemporaryDirectory() as folder:
        rows = (measure(name, Path(folder, "table.csv")) for name in FILES)
        print_table(["File", "Size", "boostgui", "pandas.read_csv", "Ratio", f"At most {MOST_RATIO}×"], rows)
