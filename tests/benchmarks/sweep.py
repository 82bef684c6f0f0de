"""A sweep against GridSearchCV."""

import time

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import GridSearchCV

from core.data.load import load
from core.data.source import DataSource
from core.evaluation.settings import Evaluation
from core.evaluation.tuning import Tuning, Varied
from core.experiment import Experiment
from core.experiment.result import run as run_experiment
from core.rules.settings import Boosting
from tests.benchmarks.tools import best_seconds, duration, print_table, threads, verdict

DEPTHS, RATES, ROUNDS = (1, 2, 3), (0.03, 0.1, 0.3), (50, 100, 200)
FLOOR = 15


def run():
    """Both use the same folds and all cores. Only our time also holds a model on all rows."""
    tuning = Tuning((Varied("depth", DEPTHS), Varied("learning_rate", RATES), Varied("rounds", ROUNDS)))
    boosting, source = Boosting(max(ROUNDS), "gradient"), DataSource("spambase")
    experiment = Experiment(source, boosting=boosting, evaluation=Evaluation("cv"), tuning=tuning)
    dataset = load(source)
    with threads() as cores:
        result = run_experiment(experiment, dataset)
        ours = best_seconds(lambda: run_experiment(experiment, dataset))
    counts = map(result.plan.counts, range(result.plan.size))
    search = GridSearchCV(
        GradientBoostingClassifier(random_state=0),
        {"max_depth": DEPTHS, "learning_rate": RATES, "n_estimators": ROUNDS},
        cv=[(np.flatnonzero(each), np.flatnonzero(each == 0)) for each in counts],
        n_jobs=cores,
        refit=False,
    )
    began = time.perf_counter()
    search.fit(result.task.problem.X, result.task.problem.y)
    theirs = time.perf_counter() - began
    least = min(result.sweep.curve(cell)[-1] for cell in result.sweep.cells)
    print_table(
        [
            "Spambase, 5-fold CV",
            "boostgui",
            "GridSearchCV",
            "× (floor)",
            "Met",
            "Least error (GridSearchCV's)",
        ],
        [
            [
                f"{len(DEPTHS)} depths × {len(RATES)} learning rates × {len(ROUNDS)} numbers of rounds",
                duration(ours),
                duration(theirs),
                f"{theirs / ours:,.0f} ({FLOOR})",
                verdict(theirs >= FLOOR * ours),
                f"{least:.2%} ({1 - search.best_score_:.2%})",
            ]
        ],
    )
