"""Why a sum of stumps does what none does alone, on data small enough to list them all."""

import numpy as np

from core.analysis.words import numbers, phrases
from core.base import wording
from core.base.table import Cell, ValueTable
from core.model.stump import Stump, midpoints
from core.reports.exhibit import Exhibit, Printed, PrintedTable, Study
from core.reports.round_exhibits import FEW_ROWS, WEIGHED_ROUNDS, first_rounds

_MOST_THRESHOLDS = 20


def _is_small(study: Study) -> bool:
    return study.result.method.classic and len(study.result.task.problem.y) <= FEW_ROWS


def every_stump(study: Study) -> Exhibit | None:
    moment, task = study.moment, study.result.task
    X, y = task.problem.X, task.problem.y
    if not _is_small(study) or task.problem.has_missing:
        return None
    splits = [
        (j, at) for j, values in enumerate(map(np.unique, X.T)) for at in midpoints(values[:-1], values[1:])
    ]
    if len(splits) > _MOST_THRESHOLDS:
        return None
    rows: list[list[Printed]] = [["Where", *("Vote", "Wrong", "Error") * 2]]
    cells: list[list[Cell]] = []
    fewest = len(y)
    for feature, threshold in [*splits, (0, -np.inf)]:
        stumps = [Stump(feature, float(threshold), sign, sign) for sign in (1, -1)]
        where = phrases.condition(task, stumps[0]) if np.isfinite(threshold) else "anywhere"
        line: list[Printed] = [wording.short_feature(where, 30)]
        for stump, vote in zip(stumps, ("+1", "−1"), strict=True):
            wrong = [
                numbers.point_name(moment, row) for row in np.flatnonzero(stump.predict(X) != y).tolist()
            ]
            line += [
                vote,
                wording.shorten(", ".join(wrong), 24) or "none",
                f"{len(wrong)}/{len(y)}",
            ]
            cells.append([where, stump.sign, " ".join(wrong), len(wrong) / len(y)])
            fewest = min(fewest, len(wrong))
        rows.append(line)
    verdict = (
        f"Each gets at least {wording.plural(fewest, 'point')} wrong, so no single stump suffices."
        if fewest
        else "One of them gets every point right."
    )
    return Exhibit(
        "Every stump",
        f"Every way in which a stump can label these points: its vote on one side, and the opposite on the "
        f"other. {verdict}",
        ValueTable(["where", "vote", "wrong", "error"], cells),
        PrintedTable(rows, "l" + "clc" * 2),
    )


def weighted_sum(study: Study) -> Exhibit | None:
    """Up to the first round whose vote gets every point right."""
    moment, fit, problem = study.moment, study.result.fit, study.result.task.problem
    if not _is_small(study):
        return None
    shown = first_rounds(study, WEIGHED_ROUNDS)
    last = next((t for t in shown if not fit.values[t - 1]["train"]), shown[-1])
    factor, rounds = moment.notation.alpha_factor, fit.rounds[:last]
    terms = np.array([factor * each.scale * each.hypothesis.predict(problem.X) for each in rounds]).T
    names = [f"α{wording.subscript(t)}h{wording.subscript(t)}" for t in range(1, last + 1)]
    votes, rows, cells = problem.target.predict(terms.sum(axis=1) / factor), [], list[list[Cell]]()
    for row, (own, y, vote) in enumerate(
        zip(terms.tolist(), problem.y.tolist(), votes.tolist(), strict=True)
    ):
        marked = [_signed(each) + " ×" * (each * y < 0) for each in own]
        name = numbers.point_name(moment, row)
        rows.append([name, _signed(y, 0), *marked, _signed(sum(own)), _signed(vote, 0) + " ×" * (vote != y)])
        cells.append([name, y, *own, sum(own), vote])
    wrong = int((votes != problem.y).sum())
    verdict = (
        f"The sum f still gets {wording.plural(wrong, 'point')} wrong."
        if wrong
        else "Wherever a stump is wrong, the others outweigh it, so the sum f gets every point right."
    )
    return Exhibit(
        "The sum of the stumps",
        f"The weighted sum after {wording.plural(last, 'round')}; × marks a wrong sign. {verdict}",
        ValueTable(["point", "y", *(f"term_{t + 1}" for t in range(last)), "f", "vote"], cells),
        PrintedTable([["Point", "y", *names, "f", "Vote"], *rows], "l" * (last + 4)),
    )


def _signed(value: float, digits: int = 3) -> str:
    return "+" * (value > 0) + f"{value + 0:.{digits}f}".replace("-", "−")
