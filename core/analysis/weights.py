"""The weights, residuals or counts over a whole run, and one point's part in it."""

from dataclasses import dataclass

import numpy as np

from core.analysis.moment import Moment
from core.base.notation import SCHAPIRE
from core.base.numeric import Floats, Ints
from core.evaluation.fit import Fit
from core.model.tree import side_of
from core.process.progress import report
from core.rules.measure import additions

MOST_LINES = 600
MOST_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class WeightMap:
    """Where rows share a line, it shows the heaviest weight, or else the first row."""

    order: Ints  # the training rows: by class or number, and then from light to heavy at the end
    rounds: Ints  # per column: after how many rounds
    levels: Floats  # (lines, columns): residuals, counts, or log₂ of the weights against equal ones


def weight_map(fit: Fit, rounds: int) -> WeightMap:
    rows, relative = fit.train_points, fit.method.rule.emphasis_kind(SCHAPIRE).relative
    order = rows[np.lexsort((fit.log_weights(rounds)[rows], fit.y[rows]))]
    starts = np.linspace(0, len(order), min(len(order), MOST_LINES), endpoint=False).astype(np.int64)
    shown = np.linspace(0, rounds, min(rounds + 1, MOST_COLUMNS)).round().astype(np.int64)
    columns = []
    for t in shown.tolist():
        if relative:
            columns.append(
                np.maximum.reduceat(fit.log_weights(t)[order], starts) / np.log(2) + np.log2(len(rows))
            )
        else:
            columns.append(fit.emphasis(t)[order[starts]])
        report()
    return WeightMap(order, shown, np.column_stack(columns))


def votes_on(moment: Moment, point: int, rounds: int) -> Floats:
    """What each round adds to the point's score, or among classes to the lead of its own.

    The first entry is what it has before round 1.
    """
    fit, arrays, label, own = moment.fit, moment.arrays, moment.fit.y[point], moment.task.problem.X
    row = own[point] if fit.test is None or point < len(own) else fit.test.X[point - len(own)]
    if fit.method.uses_stumps:
        added = arrays.sides[
            np.arange(rounds), side_of(row[arrays.feature[:rounds]], arrays.threshold[:rounds])
        ]
    else:
        added = fit.task.target.zero_scores(rounds)
        for index, round in enumerate(fit.rounds[:rounds]):
            # A user's own learner has answered for the whole table, and for no part of it.
            added[index] = (
                round.addition(row[None])[0]
                if round.trees
                else additions(round, fit.task.problem, fit.test)[point]
            )
            report()
    if added.ndim > 1 and "alpha" in fit.method.quantities():
        return np.append(0, np.where(added[:, label] > 0, 1, -1) * arrays.strength[:rounds])
    sums = np.cumsum(np.concatenate([fit.task.target.zero_scores(1), added]), axis=0)
    scores = np.array([fit.combination.scores(each, t) for t, each in enumerate(sums)])
    path = fit.task.target.lead(np.full(len(scores), label), scores) if fit.task.groups else scores
    return np.diff(path, prepend=0)
