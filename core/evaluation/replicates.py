"""The run over replicates, as a stream of blocks. Closing the stream cancels it."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.boosting.base import Method
from core.evaluation.measure import Measured, measure
from core.evaluation.protocols import Plan
from core.learners.sample import Problem, Sample
from core.numeric import Floats

BLOCK_SECONDS = 0.02


@dataclass(frozen=True)
class Block:
    """Values of some replicates over some rounds. Each replicate's rounds arrive in order."""

    replicates: range
    rounds: range  # from 0
    values: dict[str, Floats]  # by curve, (replicates, rounds)
    last: bool = False  # these replicates end here, and keep their last values up to the final round


def in_batches(steps: Iterable[Measured]) -> Iterator[list[Measured]]:
    """Group rounds by time, which keeps both the stream lively and its overhead small."""
    batch, due = [], time.monotonic() + BLOCK_SECONDS
    for step in steps:
        batch.append(step)
        if time.monotonic() >= due:
            yield batch
            batch, due = [], time.monotonic() + BLOCK_SECONDS
    if batch:
        yield batch


def block_of(replicate: int, start: int, batch: Sequence[Measured]) -> Block:
    values = {name: np.array([[step.values[name] for step in batch]]) for name in batch[0].values}
    stopped = batch[-1].round.stop is not None
    return Block(range(replicate, replicate + 1), range(start, start + len(batch)), values, stopped)


def plain_blocks(problem: Problem, plan: Plan, method: Method) -> Iterator[Block]:
    for replicate in range(plan.size):
        done = 0
        for batch in in_batches(measure(Sample(problem, plan.counts(replicate)), method)):
            yield block_of(replicate, done, batch)
            done += len(batch)


def replicate_blocks(problem: Problem, plan: Plan, method: Method) -> Iterator[Block]:
    return plain_blocks(problem, plan, method)
