"""Boost replicates with the compiled code: sort once, then give each thread a batch at a time."""

import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.base.numeric import LANES, Bools, Floats, Ints
from core.fast.arrays import (
    RECORD,
    RUNNING,
    Records,
    SortedData,
    batch_bytes,
    empty_batch,
)
from core.fast.layout import laid_out
from core.model.sample import Problem
from core.process.progress import POLL_SECONDS
from core.process.threads import on_threads

if TYPE_CHECKING:
    from core.fast.kernels import Kernels

# All threads' batches together may take this, or 1.5 times the data if that is more.
_BATCH_BYTES = 256 << 20
_MOST_ROUNDS = 1024  # in one piece, whose reader holds the GIL


class Piece(NamedTuple):
    replicates: range
    rounds: range  # from 0
    records: Records  # (replicates, rounds)
    stopped: bool  # all of them, early
    scores: Floats | None  # the first replicate's, where the rounds end on a multiple of the stride


def boosted(
    kernels: "Kernels",
    problem: Problem,
    most_rounds: int,
    learning_rate: float,
    replicates: range,
    counts: Callable[[int], Ints],
    stride: int | None = None,
) -> Iterator[Piece]:
    """Each replicate's rounds arrive in order."""
    layout = laid_out(kernels, problem)
    groups, threads = _share_out(replicates, layout, kernels.threads)

    def boost(group: range, cancelled: Bools) -> Iterator[Piece]:
        batch = empty_batch(layout, len(group))
        for lane, replicate in enumerate(group):
            if cancelled[0]:
                return
            batch.counts[lane, : len(problem.y)] = counts(replicate)
            kernels.begin(layout, batch, lane)
        # A first guess at the rounds between two polls; after that, the clock tells.
        step = int(np.clip(2e7 // (problem.X.size + 4 * batch.weights.size), 1, _MOST_ROUNDS))
        done, stopped = 0, False
        while done < most_rounds and not stopped:
            rounds = min(step, most_rounds - done, stride - done % stride if stride else step)
            records, began = np.empty((len(group), rounds), RECORD), time.perf_counter()
            rounds = kernels.advance(layout, batch, learning_rate, records, cancelled)
            pace = rounds * POLL_SECONDS / max(time.perf_counter() - began, 1e-9)
            step, done = min(int(pace) + 1, _MOST_ROUNDS), done + rounds
            stopped = RUNNING not in batch.latest["stop"].tolist()
            scores = batch.scores[0, : len(problem.y)].copy() if stride and done % stride == 0 else None
            yield Piece(group, range(done - rounds, done), records[:, :rounds], stopped, scores)

    yield from on_threads(boost, groups, threads)


def _share_out(replicates: range, layout: SortedData, cores: int) -> tuple[list[range], int]:
    """Even groups, as few as keep every thread busy, and how many threads the memory allows."""
    size, budget = len(replicates), max(_BATCH_BYTES, 3 * layout.X.nbytes // 2)
    lanes = min(LANES, -(-size // cores))
    while lanes > 1 and batch_bytes(layout, lanes) > budget:
        lanes -= 1
    threads = max(1, min(cores, -(-size // lanes), budget // batch_bytes(layout, lanes)))
    groups = min(size, -(-size // (lanes * threads)) * threads)
    ends = [size * group // groups for group in range(groups + 1)]
    return [replicates[start:end] for start, end in pairwise(ends)], threads
