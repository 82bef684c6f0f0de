"""Against scikit-learn and LightGBM."""

import time
from dataclasses import dataclass

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier
from threadpoolctl import threadpool_limits

import core
from core.evaluation.protocols import make_plan
from core.evaluation.settings import Evaluation
from core.model.sample import Problem
from tests.benchmarks.tools import best_seconds, built_in, duration, print_table, threads, usps, verdict

ROUNDS = 100
# Each peer is fitted to further replicates until it has used this much, but at least twice.
PEER_SECONDS = 3
PEERS = {
    "scikit-learn": lambda: AdaBoostClassifier(n_estimators=ROUNDS, random_state=0),
    "LightGBM": lambda: LGBMClassifier(n_estimators=ROUNDS, num_leaves=2, n_jobs=1, verbose=-1),
}


@dataclass
class PeerRun:
    seconds: float  # of the quickest fit
    errors: list  # on the first replicates' test rows


def fit_peer(make, X, y, counts):
    """Only `fit` is timed, on the drawn rows with their counts as weights: the peer's cheapest way."""
    times, errors = [], []
    for each in counts:
        drawn, model = each > 0, make()
        rows, labels, weights = X[drawn], y[drawn], each[drawn] if each.max() > 1 else None
        with threadpool_limits(1):
            began = time.perf_counter()
            model.fit(rows, labels, sample_weight=weights)
            times.append(time.perf_counter() - began)
        errors.append(np.nan if drawn.all() else np.mean(model.predict(X[~drawn]) != y[~drawn]))
        if len(times) >= 2 and sum(times) > PEER_SECONDS:
            break
    return PeerRun(min(times), errors)


def compare(name, X, y, protocol, floors):
    """A row of times and a row of test errors."""
    plan = make_plan(Evaluation(protocol), Problem(X, y), 0)
    counts = np.array([plan.counts(replicate) for replicate in range(plan.size)])
    with threads(1 if plan.size == 1 else None) as cores:
        ours = best_seconds(lambda: core.error_curves(X, y, counts, ROUNDS))
        tests = core.error_curves(X, y, counts, ROUNDS).test[:, -1]
    runs = [
        fit_peer(make, X, y, np.tile(counts, (2, 1)) if plan.size == 1 else counts) for make in PEERS.values()
    ]
    theirs = [run.seconds * plan.size / cores for run in runs]
    ratios = [
        f"{each / ours:,.{int(each < 10 * ours)}f} ({floor})"
        for each, floor in zip(theirs, floors, strict=True)
    ]
    met = all(each >= floor * ours for each, floor in zip(theirs, floors, strict=True))
    errors = [
        f"{np.mean(run.errors):.1%} ({tests[: len(run.errors)].mean():.1%} on the same {len(run.errors)})"
        for run in runs
    ]
    return (
        [name, *map(duration, [ours, *theirs]), *ratios, verdict(met)],
        [name, f"{tests.mean():.1%}", *errors] if plan.size > 1 else None,
    )


def run():
    pair, parity = usps([6], [5]), usps([0, 2, 4, 6, 8], [1, 3, 5, 7, 9])
    rows = [
        compare("BUPA, 50 splits", *built_in("bupa"), "splits", (200, 6)),
        compare("USPS 5 against 6, 200 draws", *pair, "bootstrap", (250, 15)),
        compare("USPS even against odd, 200 draws", *parity, "bootstrap", (200, 15)),
        compare("USPS 5 against 6, one fit, one thread", *pair, "all", (20, 1)),
        compare("USPS even against odd, one fit, one thread", *parity, "all", (20, 1)),
    ]
    ratios = [f"× {name} (floor)" for name in PEERS]
    print_table(["Job, 100 rounds", "boostgui", *PEERS, *ratios, "Met"], [times for times, _ in rows])
    print_table(
        ["Test error at round 100", "boostgui", *(f"{name} (boostgui)" for name in PEERS)],
        [errors for _, errors in rows if errors],
    )
