"""A result's curves and replicates, as tables."""

import io

import numpy as np

from core.base.errors import InputError
from core.base.table import Cell, ValueTable
from core.experiment.result import Result

MAX_COUNT_CELLS = 200_000_000


def curves_table(result: Result) -> ValueTable:
    reached = int(result.history.done.max())
    columns: dict[str, list[Cell]] = {"round": list(range(1, reached + 1))}
    for curve in result.curves:
        summary = result.summary(curve)
        for statistic in ("mean", "sd"):
            values = getattr(summary, statistic, None)
            filled = [] if values is None else values.tolist()
            columns[f"{curve}_{statistic}"] = filled + [None] * (reached - len(filled))
    columns["replicates"] = [] if (train := result.summary("train")) is None else train.count.tolist()
    return ValueTable.of_columns(columns)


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


def counts_csv(result: Result) -> bytes:
    file = io.BytesIO()
    np.savetxt(file, counts_matrix(result), fmt="%d", delimiter=",")
    return file.getvalue()
