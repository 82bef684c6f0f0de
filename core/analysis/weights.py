"""The weights over a whole run, and one point's part in it."""

from dataclasses import dataclass

import numpy as np

from core.analysis.moment import Moment
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.process.progress import report
from core.rules.measure import additions

MOST_LINES = 600
MOST_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class WeightMap:
    """Where rows share a line, it shows the heaviest of them."""

    order: Ints  # the training rows: by class, and then from light to heavy at the end
    rounds: Ints  # per column: after how many rounds
    log2_ratio: Floats  # (lines, columns): against equal weights


def weight_map(fit: Fit, rounds: int) -> WeightMap:
    rows = fit.train_points
    order = rows[np.lexsort((fit.log_weights(rounds)[rows], fit.y[rows]))]
    starts = np.linspace(0, len(order), min(len(order), MOST_LINES), endpoint=False).astype(np.int64)
    shown = np.linspace(0, rounds, min(rounds + 1, MOST_COLUMNS)).round().astype(np.int64)
    columns = []
    for t in shown.tolist():
        columns.append(np.maximum.reduceat(fit.log_weights(t)[order], starts))
        report()
    return WeightMap(order, shown, np.column_stack(columns) / np.log(2) + np.log2(len(rows)))


def votes_on(moment: Moment, point: int, rounds: int) -> Floats:
    """What each round adds in favour of the point's own class; it is negative where the round is wrong."""
    fit, arrays, label = moment.fit, moment.arrays, moment.fit.y[point]
    if fit.method.uses_stumps:
        own = fit.task.problem.X
        values = (own[point] if fit.test is None or point < len(own) else fit.test.X[point - len(own)])[
            arrays.feature[:rounds]
        ]
        added = arrays.sides[np.arange(rounds), (values > arrays.threshold[:rounds]) + 2 * np.isnan(values)]
    else:
        added = fit.task.target.zero_scores(rounds)
        for index, round in enumerate(fit.rounds[:rounds]):
            added[index] = additions(round, fit.task.problem, fit.test)[point]
            report()
    if added.ndim == 1:
        favour: Floats = label * added
        return favour
    return np.where(added[:, label] > 0, 1, -1) * arrays.strength[:rounds]
