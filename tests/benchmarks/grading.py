"""Grading 60 submissions: Python and MATLAB, right and wrong, in files, folders and archives."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from tests.benchmarks.tools import duration, print_table, verdict
from tests.check.student import RIGHT

MOST_SECONDS = 120
MATLAB = Path(__file__).parents[1] / "check" / "matlab"
BUGS = [("(1, -1):", "(1,):"), ("-a * y * h", "a * y * h"), ("range(X.shape[1])", "range(1, X.shape[1])")]
UNRULY = ["while True: pass", "while True: print('x' * 99)", "input()", "raise SystemExit"]
VERDICTS = {"right": 44, "wrong": 15, "unchecked": 1}  # right code that waits for input cannot be called


def write_class(folder):
    """32 right in Python, 12 wrong, 4 unruly, and 12 in MATLAB. Every fourth is zipped."""
    start = "    best, least = None"
    sources = [RIGHT] * 32 + [RIGHT.replace(*bug) for bug in BUGS] * 4
    sources += [RIGHT.replace(start, f"    {line}\n{start}") for line in UNRULY]
    sources += [MATLAB / "script.m", MATLAB / "stumps-in-cells", MATLAB / "all_in_one.m"] * 4
    for index, source in enumerate(sources):
        (own := folder / f"student-{index * 7 % 60:02}").mkdir()
        if isinstance(source, str):
            (own / "boost.py").write_text(source)
        else:
            (shutil.copytree if source.is_dir() else shutil.copy)(source, own / source.name)
        if index % 4 == 0:
            shutil.make_archive(own, "zip", own)
            shutil.rmtree(own)


def run():
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        write_class(folder)
        command = [sys.executable, "-m", "boostgui", "grade", folder, "--json", "--out", Path(scratch, "out")]
        busy, began = psutil.cpu_percent(1), time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        seconds = time.perf_counter() - began
    verdicts = Counter(each["verdict"] for each in json.loads(output))
    counts = ", ".join(f"{count} {name}" for name, count in verdicts.most_common())
    met = verdict(seconds < MOST_SECONDS and verdicts == VERDICTS)
    print_table(
        ["Verdicts", "Time", "Cores in use beforehand", "Met"],
        [(counts, duration(seconds), f"{busy:.0f}%", met)],
    )
