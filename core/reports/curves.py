"""A result's curves and replicates, as tables and files."""

from pathlib import Path

import numpy as np

from core.errors import InputError
from core.evaluation.result import Result
from core.files import replacing
from core.reports.table import Cell, Table

MAX_COUNT_CELLS = 200_000_000


def curves_table(result: Result) -> Table:
    reached = int(result.history.done.max())
    columns: dict[str, list[Cell]] = {"round": list(range(1, reached + 1))}
    for curve in result.curves:
        summary = result.summary(curve)
        for statistic in ("mean", "sd"):
            values = getattr(summary, statistic, None)
            filled = [] if values is None else values.tolist()
            columns[f"{curve}_{statistic}"] = filled + [None] * (reached - len(filled))
    columns["replicates"] = [] if (train := result.summary("train")) is None else train.count.tolist()
    return Table(list(columns), list(zip(*columns.values(), strict=True)))


def counts_matrix(result: Result) -> np.ndarray:
    """(rows, replicates)."""
    rows, plan = len(result.task.problem.y), result.plan
    if rows * plan.size > MAX_COUNT_CELLS:
        raise InputError(
            f"{rows:,} rows × {plan.size:,} replicates is over the limit of {MAX_COUNT_CELLS:,} counts."
        )
    counts = np.empty((rows, plan.size), np.int32)
    for replicate in range(plan.size):
        counts[:, replicate] = plan.counts(replicate)
    return counts


def write_counts(result: Result, path: Path) -> None:
    with replacing(path) as scratch:
        np.savetxt(scratch, counts_matrix(result), fmt="%d", delimiter=",")
