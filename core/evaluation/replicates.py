"""The run over replicates, as a stream of blocks. Closing the stream cancels it."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.base.numeric import Floats
from core.evaluation.isolated import isolated_batches, isolated_replicates
from core.evaluation.long_rounds import from_child, needs_child
from core.evaluation.measure import Measured, curve_names, measure
from core.evaluation.protocols import Plan
from core.fast.loader import LOADER
from core.fast.runs import Piece, boosted
from core.model.sample import Problem, Sample
from core.rules.base import Method, Round
from core.rules.compiled import fast_steps

BLOCK_SECONDS = 0.02


@dataclass(frozen=True)
class Block:
    """Values of some replicates over some rounds. Each replicate's rounds arrive in order."""

    replicates: range
    rounds: range  # from 0
    values: dict[str, Floats]  # by curve, (replicates, rounds)
    last: bool = False  # these replicates end here, and keep their last values up to the final round


# Nothing new, but a chance to stop.
HEARTBEAT = Block(range(0), range(0), {})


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
    if not batch:
        return HEARTBEAT
    values = {name: np.array([[step.values[name] for step in batch]]) for name in batch[0].values}
    stopped = batch[-1].round.stop is not None
    return Block(range(replicate, replicate + 1), range(start, start + len(batch)), values, stopped)


def sample_batches(
    sample: Sample, method: Method, test: Problem | None = None, stride: int | None = None
) -> Iterator[list[Measured]]:
    """One sample's rounds, of which every `stride`-th has scores. An empty list is a heartbeat.

    The plain path runs until the compiled code is there, which then catches up and takes over.
    """
    if method.isolated:
        yield from isolated_batches(sample, method, test, stride)
        return
    if needs_child(sample.problem, method.learner):
        yield from from_child([], sample_batches, sample, method, test, stride)
        return
    suits = _can_be_fast(method) and sample.counts.dtype.kind == "i"
    if suits:
        LOADER.prepare(sample.problem.X.size, method.rounds)
    steps = enumerate(measure(sample, method, test), 1)
    plain = in_batches(
        step if stride and t % stride == 0 else replace(step, scores=None) for t, step in steps
    )
    done = 0
    while not (suits and LOADER.kernels):
        if not (batch := next(plain, None)):
            return
        yield batch
        done += len(batch)
    del plain, steps
    for batch in fast_steps(LOADER.kernels, sample, method, test, stride):
        yield batch[done:]
        done = max(0, done - len(batch))


def rounds_of(sample: Sample, method: Method) -> list[Round]:
    if not _can_be_fast(method):
        return list(method.boost(sample))
    return [step.round for batch in sample_batches(sample, method) for step in batch]


def replicate_blocks(problem: Problem, plan: Plan, method: Method) -> Iterator[Block]:
    if method.isolated:
        yield from (block_of(*each) for each in isolated_replicates(problem, plan, method))
        return
    if needs_child(problem, method.learner):
        yield from from_child(HEARTBEAT, replicate_blocks, problem, plan, method)
        return
    suits = _can_be_fast(method)
    if suits:
        LOADER.prepare(problem.X.size, plan.size * method.rounds)
    for replicate in range(plan.size):
        if suits and LOADER.kernels:
            pieces = boosted(LOADER.kernels, problem, method, range(replicate, plan.size), plan.counts)
            yield from (_block_from(piece, method) if piece else HEARTBEAT for piece in pieces)
            return
        done = 0
        for batch in sample_batches(Sample(problem, plan.counts(replicate)), method):
            yield block_of(replicate, done, batch)
            done += len(batch)


def _can_be_fast(method: Method) -> bool:
    return method.classic and not method.placed


def _block_from(piece: Piece, method: Method) -> Block:
    values: dict[str, Any] = {name: piece.records[name] for name in curve_names(method)}
    return Block(piece.replicates, piece.rounds, values, piece.stopped)
