"""Predicting 1,000,000 rows of California with a saved model of 100 rounds."""

import tempfile
import tracemalloc
from pathlib import Path

import numpy as np
from sklearn import ensemble

import core
from tests.benchmarks.tools import best_seconds, duration, print_table, threads, verdict

ROWS, TRAINING_ROWS = 1_000_000, 4000
MOST_GROWTH = 1.5  # of the working memory, when the rows grow tenfold


def run():
    data = core.load_data("california")
    random = np.random.RandomState(0)
    X, y = np.nan_to_num(data.X.to_numpy()), data.y.to_numpy()
    own, many = random.choice(len(X), TRAINING_ROWS, replace=False), X[random.randint(len(X), size=ROWS)]
    pairs = [
        ("stumps", core.BoostClassifier(), ensemble.AdaBoostClassifier(n_estimators=100), y > np.median(y)),
        ("depth 3", core.GradientRegressor(), ensemble.GradientBoostingRegressor(), y),
        ("depth 6", core.GradientRegressor(depth=6), ensemble.GradientBoostingRegressor(max_depth=6), y),
        ("forest", core.ForestRegressor(), ensemble.RandomForestRegressor(max_features=1 / 3), y),
    ]
    rows = (
        (name, *compare(saved(ours.fit(X[own], labels[own])), theirs.fit(X[own], labels[own]), many))
        for name, ours, theirs, labels in pairs
    )
    memory = "Working memory at 100,000 rows", "at 1,000,000"
    with threads(1):
        print_table(["Trees", "scikit-learn's", "Its time", "Ours", "Speed", *memory, "Met"], rows)


def saved(model):
    with tempfile.TemporaryDirectory() as folder:
        model.save(Path(folder, "model.json"))
        return core.load_model(Path(folder, "model.json"))


def compare(ours, theirs, X):
    reference, seconds = (best_seconds(lambda each=each: each.predict(X), 1) for each in (theirs, ours))
    few, many = working_bytes(ours, X[: ROWS // 10]), working_bytes(ours, X)
    times = duration(reference), duration(seconds), f"{reference / seconds:.1f}×"
    met = verdict(seconds <= reference and many <= MOST_GROWTH * few)
    return f"`{type(theirs).__name__}`", *times, f"{few / 1e6:.0f} MB", f"{many / 1e6:.0f} MB", met


def working_bytes(model, X):
    """The peak, beyond the rows and their scores."""
    tracemalloc.start()
    scores = model.decision_function(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - scores.nbytes
